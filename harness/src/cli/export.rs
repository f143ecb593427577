//! `export`: a stored run, for other tools.

use crate::analysis::Results;
use crate::report;
use crate::store::Run;
use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::process::ExitCode;

/// Print a stored run for other tools.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dokubench export results/reference --format csv > measurements.csv"
)]
pub(super) struct Args {
    /// A run folder
    run: PathBuf,
    #[arg(long, value_enum, default_value = "csv")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A row for each measurement
    Csv,
    /// An array with an object for each measurement
    Json,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        // Reading it all first means that a damaged run prints nothing.
        let results = Results::of(Run::open(&self.run)?)?;
        report::findings(&results).iter().for_each(super::tell);
        let out = BufWriter::new(io::stdout().lock());
        match self.format {
            Format::Csv => report::export_csv(&results.run, out)?,
            Format::Json => report::export_json(&results.run, out)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
