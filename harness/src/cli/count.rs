//! `count`: how many solutions each puzzle has.

use super::puzzles::{self, PuzzleArgs, SolvingArgs};
use crate::ordered::Output;
use crate::units;
use dokubench_solvers::Search;
use dokubench_solvers::format::Entry;
use std::process::ExitCode;

/// Print the number of solutions of each puzzle.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench count puzzles.txt
  dokubench count --limit 2 puzzles.txt    # 1 means unique")]
pub(super) struct Args {
    /// Stop counting at this many [default: all]
    #[arg(long, value_name = "N", value_parser = units::parse_limit)]
    limit: Option<u64>,
    #[command(flatten)]
    solving: SolvingArgs,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let limit = self.limit.unwrap_or(u64::MAX);
        self.puzzles.for_each(|| {
            let (mut engine, mut digits) = (self.solving.engine(), itoa::Buffer::new());
            move |_: &str, entry: &Entry, output: &mut Output<'_, '_>| {
                let outcome = engine.solve(entry.puzzle(), Search::up_to(limit));
                let word =
                    puzzles::unfinished(&outcome).unwrap_or_else(|| digits.format(outcome.count()));
                word.bytes().chain(*b"\n").for_each(|byte| output.bytes.push(byte));
                Ok(())
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
