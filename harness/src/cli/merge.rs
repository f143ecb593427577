//! `merge`: shards become one run.

use super::report::ReportArgs;
use super::words::own_command;
use std::path::PathBuf;
use std::process::ExitCode;

/// Join the shards of a study into one run, and report on it.
#[derive(clap::Args)]
#[command(after_help = "Example:
  dokubench run study.toml --shard 1/2 --out part-1    # on one machine
  dokubench run study.toml --shard 2/2 --out part-2    # on another
  dokubench merge part-1 part-2 --out results/whole")]
pub(super) struct Args {
    /// Run folders made with --shard, or a folder that has them in shards/
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// A new or empty folder for the run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        self.report.report(&crate::store::merge(&self.shards, &self.out, own_command())?)
    }
}
