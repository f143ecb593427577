//! `validate`: whether each finished grid is valid.

use super::puzzles::PuzzleArgs;
use crate::ordered::Output;
use dokubench_solvers::format::Entry;
use dokubench_solvers::validate;
use serde_json::json;
use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

/// Check finished grids.
#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A sentence for each
    Text,
    /// An object on each line
    Json,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let saw_invalid = AtomicBool::new(false);
        self.puzzles.for_each(|| {
            |file: &str, entry: &Entry, output: &mut Output<'_, '_>| {
                let fault =
                    validate::check_grid(entry.puzzle().layout(), entry.puzzle().givens()).err();
                saw_invalid.fetch_or(fault.is_some(), Ordering::Relaxed);
                let line = match (self.format, &fault) {
                    (Format::Json, _) => {
                        json!({"valid": fault.is_none(), "code": fault.as_ref().map(|f| f.code())})
                            .to_string()
                    }
                    (Format::Text, None) => format!("{file}: line {}: valid", entry.line()),
                    (Format::Text, Some(fault)) => format!(
                        "{file}: line {}: invalid ({}): {fault}",
                        entry.line(),
                        fault.code()
                    ),
                };
                Ok(writeln!(output.bytes, "{line}")?)
            }
        })?;
        Ok(super::exit_code(saw_invalid.into_inner()))
    }
}
