//! `generate`: seeded puzzles, alone or as a data set.

use super::terminal::tell;
use super::words::one_of;
use crate::files::{expect_new, write_whole};
use crate::ordering::Sort;
use crate::puzzles::example::{Example, as_npz};
use crate::puzzles::generator::{
    Generator, Givens, MOST_CLIMB_ISOMORPHS, USUAL_STEPS, usual_layout,
};
use crate::puzzles::ordered;
use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use dokubench_solvers::features::FeatureRanges;
use dokubench_solvers::generate::{GridMethod, Kind, RatingRange, Symmetry, Variant};
use dokubench_solvers::{Budget, Layout, Rater, SolverSpec};
use serde::Serializer;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

/// Generate puzzles. A seed gives the same ones on every machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench generate --count 100 --seed 7
  dokubench generate --count 100000 --out train.npz    # with solutions and ratings
  dokubench generate --kind unique --givens 30 --symmetry half-turn
  dokubench generate --count 6 --rating 2.6..3.4
  dokubench generate --variant killer --count 10
  dokubench generate --variant kenken --layout latin:9
  dokubench generate --layout 4x4 --kind random --givens 45%
  dokubench generate --climb dfs --steps 200    # a worst case for naive search")]
pub(super) struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Which puzzles [default: a number that follows from the other settings]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give the puzzles the rules of this variant
    #[arg(long, value_name = "NAME", value_parser = one_of::<Variant>())]
    variant: Option<Variant>,
    /// A box shape such as 3x3 or 2x3, latin:9 or jigsaw:REGIONS, with +diagonals if wanted [default: 3x3, or a variant's usual one]
    #[arg(long, value_name = "SPEC")]
    layout: Option<Layout>,
    /// What is promised of the solutions [default: minimal, or unique with --givens, --symmetry or --variant]
    #[arg(long, value_parser = one_of::<Kind>())]
    kind: Option<Kind>,
    /// Exactly this many givens, or this share of the cells, such as 45%
    #[arg(long, value_name = "N|PERCENT", value_parser = Givens::parse)]
    givens: Option<Givens>,
    /// The symmetry of the pattern of givens
    #[arg(long, value_parser = one_of::<Symmetry>(), default_value = "none")]
    symmetry: Symmetry,
    /// Keep only puzzles that `rate` gives this rating, such as 2.6, 2.6..3.4, 4.2.. or '>4.4'
    #[arg(long, value_name = "RANGE")]
    rating: Option<RatingRange>,
    /// Keep only puzzles with these values from `features`, such as backdoor=2,mean_guesses=5..
    #[arg(long, value_name = "RANGES")]
    features: Option<FeatureRanges>,
    /// How full grids are made [default: search up to 9x9, walk for Latin squares, else propagation]
    #[arg(long, value_name = "METHOD", value_parser = one_of::<GridMethod>())]
    grids: Option<GridMethod>,
    /// Climb toward puzzles that cost this solver the most trials
    #[arg(long, value_name = "SPEC")]
    climb: Option<SolverSpec>,
    /// How many neighbours a climb tries
    #[arg(long, value_name = "N", default_value_t = USUAL_STEPS, requires = "climb")]
    steps: u32,
    /// Climb on the cost over this many isomorphs; 0 takes the puzzle as it stands
    #[arg(long, value_name = "N", default_value_t = 0, requires = "climb", value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_CLIMB_ISOMORPHS)))]
    isomorphs: u32,
    /// The form to write; all but `line` have solutions and ratings [default: by --out's ending, or line]
    #[arg(long, visible_alias = "format", value_enum, value_name = "FORM")]
    to: Option<Form>,
    /// A new file to write, in place of standard output
    #[arg(long, value_name = "FILE", required_if_eq("to", "npz"))]
    out: Option<PathBuf>,
    /// Start with a comment that holds the command to make these puzzles again; a climb always does
    #[arg(long)]
    header: bool,
    /// How many threads to use; the puzzles do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// A line for each puzzle
    #[value(alias = "txt")]
    Line,
    /// A table with a header
    Csv,
    /// An object on each line
    #[value(alias = "jsonl")]
    Json,
    /// numpy's arrays
    Npz,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let form = self.form()?;
        let mut generator = Generator {
            count: self.count,
            seed: 0,
            variant: self.variant,
            layout: self.layout.map_or_else(|| usual_layout(self.variant, None), Ok)?,
            kind: self.kind,
            givens: self.givens,
            symmetry: self.symmetry,
            rating: self.rating,
            features: self.features,
            grids: self.grids,
            climb: self.climb,
            steps: self.steps,
            isomorphs: self.isomorphs,
        };
        generator.check()?;
        generator.seed = self.seed.unwrap_or_else(|| generator.seed_of_settings());
        if self.seed.is_none() {
            tell(format_args!("The seed is {}.", generator.seed));
        }
        let write =
            |out: &mut (dyn Write + Send)| write(&generator, form, self.header, self.jobs, out);
        match &self.out {
            Some(path) => write_whole(path, write)?,
            None => write(&mut io::stdout())?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn form(&self) -> Result<Form> {
        let mut form = self.to.unwrap_or(Form::Line);
        if let Some(path) = &self.out {
            expect_new(path)?;
            if let (None, Some(ending)) = (self.to, path.extension()) {
                form = Form::from_str(&ending.to_string_lossy(), true).map_err(|_| {
                    anyhow!("the file must end in .txt, .csv, .jsonl or .npz, unless you give --to")
                })?;
            }
        }
        ensure!(form == Form::Line || !self.header, "--header is for --to line only");
        Ok(form)
    }
}

/// Anything above the puzzles waits until the first has been made, so that a refusal writes nothing.
fn write(
    generator: &Generator,
    form: Form,
    has_header: bool,
    jobs: Option<NonZeroUsize>,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let (recipe, kept) = (&generator.recipe(), &Mutex::new(Vec::new()));
    ordered::process(&mut (0..generator.count).map(Ok), jobs, out, &|| {
        let mut rater = Rater::default();
        Box::new(move |&index, output| {
            let example = Example::generate(recipe, generator.seed, index, Budget::default())?;
            let out = &mut output.bytes;
            match form {
                Form::Line if index == 0 => {
                    writeln!(out, "{}{}", generator.preamble(has_header), example.puzzle)?
                }
                Form::Line => writeln!(out, "{}", example.puzzle)?,
                Form::Csv => write_csv(&example.rated(&mut rater), index == 0, out)?,
                Form::Json => write_json(&example.rated(&mut rater), out)?,
                Form::Npz => {
                    let example = example.rated(&mut rater);
                    kept.lock().expect("keeping does not panic").push((index, example));
                }
            }
            Ok(())
        })
    })?;
    if form == Form::Npz {
        let mut kept = std::mem::take(&mut *kept.lock().expect("keeping does not panic"));
        kept.order_by_key(|&(index, _)| index);
        out.write_all(&as_npz(&Vec::from_iter(kept.into_iter().map(|(_, example)| example)))?)?;
    }
    Ok(())
}

fn write_csv(example: &Example, is_first: bool, out: &mut Vec<u8>) -> Result<()> {
    let (fields, mut csv) = (example.fields(), csv::Writer::from_writer(out));
    if is_first {
        csv.write_record(fields.iter().map(|(name, _)| name))?;
    }
    csv.write_record(fields.iter().map(|(_, text)| text.as_deref().unwrap_or_default()))?;
    Ok(csv.flush()?)
}

fn write_json(example: &Example, out: &mut Vec<u8>) -> Result<()> {
    serde_json::Serializer::new(&mut *out).collect_map(example.fields())?;
    Ok(writeln!(out)?)
}
