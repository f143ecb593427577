//! `gate`: whether a change to the user's repository makes its solver worse.

use super::compare::GateArgs;
use super::study::StudyArgs;
use super::terminal::NotesAndBar;
use super::words::own_command;
use crate::regression::gate::{self, Options};
use crate::units;
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Build your solver at two commits of its repository, and race them. A regression exits 1.
#[derive(clap::Args)]
#[command(
    after_help = "Your files, index and branches are left alone. --rounds is the most to take.

Examples:
  dokubench gate study.toml --base main --metric instructions
  dokubench gate study.toml --base v1.2 --new main --threshold 1% --budget 2m
  dokubench gate study.toml --base v1.2 --bisect"
)]
pub(super) struct Args {
    /// The branch, tag or commit to judge against
    #[arg(long, value_name = "REF")]
    base: String,
    /// The one to judge [default: the working tree]
    #[arg(long, value_name = "REF")]
    new: Option<String>,
    /// Find the commit that caused a regression
    #[arg(long)]
    bisect: bool,
    /// Stop adding rounds to a race after about this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = units::parse_duration)]
    budget: Duration,
    /// Keep the run and the comparison in this new or empty folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where to keep the builds of commits [default: ~/.cache/dokubench]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Build each commit afresh, even if a build of it is kept
    #[arg(long)]
    rebuild: bool,
    /// Take on trust that each side runs its own code, where that cannot be traced
    #[arg(long)]
    untraced: bool,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let spec = self.study.spec("gate")?;
        let options = Options {
            base: self.base,
            new: self.new,
            rules: self.gate.rules(spec.resolve()?.gauge),
            budget: self.budget,
            bisects: self.bisect,
            cache: self.cache,
            rebuilds: self.rebuild,
            traces: !self.untraced,
            out: self.out,
        };
        let comparison = gate::judge(&spec, &options, own_command(), &NotesAndBar::default())?;
        self.gate.conclude(&comparison, options.out.as_deref())
    }
}

/// Run a command, and log the files that it uses.
#[derive(clap::Args)]
pub(super) struct TraceArgs {
    log: PathBuf,
    #[arg(last = true)]
    command: Vec<String>,
}

impl TraceArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        gate::follow(&self.command, &self.log).map(ExitCode::from)
    }
}
