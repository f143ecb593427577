//! `baseline`: a committed record of exact counters, to check or to accept.

use super::terminal::{Notes, exit_code, print, tell};
use crate::regression::baseline::{BaselineFile, BaselineRecipe, Checked, Counted};
use crate::regression::comparison::Verdict;
use crate::text;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const USUAL_FILE: &str = "dokubench-baseline.toml";

/// Keep exact search effort in a small file, and check later builds against it on any machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench baseline accept --study study.toml
  dokubench baseline check")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    /// How long a solver may be silent before it is taken to hang [default: by the budget, at least 20s]
    #[arg(long, global = true, value_name = "TIME", value_parser = crate::units::parse_duration)]
    timeout: Option<Duration>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count again, and exit 1 if any counter has risen or any answer is wrong
    #[command(after_help = "Example:\n  dokubench baseline check --strict")]
    Check {
        /// The baseline
        #[arg(default_value = USUAL_FILE)]
        file: PathBuf,
        /// Exit 1 on any difference, so that the file stays current
        #[arg(long)]
        strict: bool,
    },
    /// Count, and write the file. What the flags leave out stays as the file has it
    #[command(after_help = "Example:\n  dokubench baseline accept --solver dlx --corpus hard-v1")]
    Accept {
        /// The baseline
        #[arg(default_value = USUAL_FILE)]
        file: PathBuf,
        #[command(flatten)]
        recipe: RecipeArgs,
    },
}

#[derive(clap::Args)]
struct RecipeArgs {
    /// A TOML file or a built-in study [default: gate, with --solver]
    #[arg(long)]
    study: Option<PathBuf>,
    /// A solver in place of the study's; repeat it for each
    #[arg(long = "solver", value_name = "SPEC")]
    solvers: Vec<String>,
    /// A corpus in place of the study's; repeat it for each
    #[arg(long = "corpus", value_name = "PATH|NAME")]
    corpora: Vec<PathBuf>,
    /// Draw this many puzzles from each corpus
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Replace each puzzle by this many isomorphs
    #[arg(long, value_name = "N")]
    isomorphs: Option<u32>,
    /// The budget of one solve [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    trials: Option<u64>,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let (Action::Check { file, .. } | Action::Accept { file, .. }) = &self.action;
        let file = BaselineFile { path: &file.clone(), patience: self.timeout, observer: &Notes };
        match self.action {
            Action::Check { strict, .. } => check(&file, strict),
            Action::Accept { recipe, .. } => accept(&file, recipe),
        }
    }
}

fn check(file: &BaselineFile<'_>, is_strict: bool) -> Result<ExitCode> {
    let path = file.path;
    let accept = text::shell_words(["dokubench", "baseline", "accept", &path.to_string_lossy()]);
    let Checked { counted, differences, verdict } = file.check()?;
    let listing: String = differences
        .iter()
        .map(|(verdict, line)| format!("{}: {}\n", verdict.name(), text::one_line(line)))
        .collect();
    print(&format!("{listing}{}Verdict: {}\n", coverage(&counted), verdict.name()))?;
    if verdict != Verdict::Unchanged && counted.faults.is_empty() {
        tell(format_args!("If that is meant: {accept}"));
    }
    Ok(exit_code(verdict == Verdict::Regressed || (is_strict && verdict != Verdict::Unchanged)))
}

fn accept(file: &BaselineFile<'_>, flags: RecipeArgs) -> Result<ExitCode> {
    let RecipeArgs { study, solvers, corpora, sample, isomorphs, trials } = flags;
    let counted =
        file.accept(BaselineRecipe { study, solvers, corpora, sample, isomorphs, trials })?;
    print(&match counted.faults.first() {
        Some(fault) => format!("Not accepted. {}\n", text::one_line(fault)),
        None => format!("{}Wrote {}\n", coverage(&counted), file.path.display()),
    })?;
    Ok(exit_code(!counted.faults.is_empty()))
}

fn coverage(counted: &Counted) -> String {
    match &counted.not_covered[..] {
        [] => String::new(),
        names => format!(
            "Effort is not covered for these, since they count no trials: {}\n",
            names.join(", ")
        ),
    }
}
