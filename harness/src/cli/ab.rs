//! `ab`: two builds, interleaved in one run.

use super::compare::GateArgs;
use super::study::StudyArgs;
use super::terminal::{NotesAndBar, tell};
use super::words::own_command;
use crate::regression::race::{Contest, Sides};
use crate::run::Runner;
use crate::store::Destination;
use crate::units;
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Race two builds in one run, adding rounds until the verdict is clear. A regression exits 1.
#[derive(clap::Args)]
#[command(after_help = "With no STUDY it runs the built-in `gate`. --rounds is the most to take.

Examples:
  dokubench ab --base old/dokubench
  dokubench ab --base old/dokubench --solver band --corpus hard-v1 --budget 20s
  dokubench ab study.toml --pair released candidate")]
pub(super) struct Args {
    /// An older dokubench, whose backends are raced against this one's
    #[arg(long, value_name = "PROGRAM", required_unless_present = "pair", conflicts_with = "pair")]
    base: Option<PathBuf>,
    /// The dokubench to judge [default: this one]
    #[arg(long, value_name = "PROGRAM", requires = "base")]
    new: Option<PathBuf>,
    /// Two of the study's labels, or two specs; repeat it for each pair
    #[arg(long, num_args = 2, value_names = ["BASE", "NEW"])]
    pair: Vec<String>,
    /// Stop adding rounds after about this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = units::parse_duration)]
    budget: Duration,
    /// A new or empty folder for the run and the comparison [default: results/STUDY-TIMESTAMP]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only print the comparison, and write no file or figure of it
    #[arg(long)]
    no_report: bool,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let study = self.study.spec("gate")?.resolve()?;
        let sides = match self.base {
            Some(base) => Sides::Builds { base, new: self.new },
            None => Sides::Named(self.pair),
        };
        let contest = Contest {
            pairs: sides.pairs(&study)?,
            most_rounds: self.study.overrides().rounds,
            budget: self.budget,
            revisions: None,
            rules: self.gate.rules(study.gauge),
            study,
        };
        let destination = self.out.map_or(Destination::Stamped, Destination::Folder);
        let (comparison, folder) = Runner::for_command(own_command(), &NotesAndBar::default())
            .race(contest, &destination)?;
        let code = self.gate.conclude(&comparison, (!self.no_report).then_some(&folder))?;
        let kept = if self.no_report { "The run is" } else { "The run and the comparison are" };
        tell(format_args!("\n{kept} in {}", folder.display()));
        Ok(code)
    }
}
