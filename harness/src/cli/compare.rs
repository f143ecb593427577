//! `compare`: whether one stored run is worse than another.

use super::terminal::{Notes, exit_code, print};
use super::words::one_of;
use crate::analysis::Results;
use crate::regression::comparison::{Comparison, Rules};
use crate::regression::{change, publish};
use crate::store::RunFolder;
use crate::study::Gauge;
use crate::units;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Judge a new run against a base: correctness, search effort and time. A regression exits 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dokubench compare results/main results/branch
  dokubench compare results/main results/branch --format markdown --out comparison")]
pub(super) struct Args {
    /// The run folder to judge against
    base: PathBuf,
    /// The run folder to judge
    new: PathBuf,
    /// Let times and new timeouts fail the gate, though the runs were not interleaved
    #[arg(long)]
    gate_time: bool,
    /// Only report a solver or corpus that the new run lacks, or a solver that solves nothing in either run
    #[arg(long)]
    allow_missing: bool,
    /// Also write the comparison here, as Markdown, JSON and a figure
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    gate: GateArgs,
}

#[derive(clap::Args)]
pub(super) struct GateArgs {
    /// What to judge, beside answers and counters [default: time, unless the study says otherwise]
    #[arg(long, value_parser = one_of::<Gauge>())]
    metric: Option<Gauge>,
    /// The change that does not count [default: 5% of time, or 0.5% of instructions]
    #[arg(long, value_name = "PERCENT", value_parser = units::parse_percent)]
    threshold: Option<f64>,
    /// Exit 1 on an inconclusive verdict too
    #[arg(long)]
    strict: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    /// For a terminal
    Text,
    /// For a pull request
    Markdown,
    /// For other programs
    Json,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let base = Results::of(RunFolder::open(&self.base)?)?;
        let new = Results::of(RunFolder::open(&self.new)?)?;
        let gauges = [&base, &new].map(|results| results.run.manifest.study.gauge());
        let is_counted = gauges == [Gauge::Instructions; 2];
        let rules = Rules {
            gates_time: self.gate_time,
            allows_missing: self.allow_missing,
            ..self.gate.rules(if is_counted { Gauge::Instructions } else { Gauge::Time })
        };
        self.gate.conclude(&Comparison::of_runs(&base, &new, &rules)?, self.out.as_deref())
    }
}

impl GateArgs {
    /// The rules for a race, in a study that has this `metric`.
    pub(super) fn rules(&self, metric: Gauge) -> Rules {
        Rules::for_race(self.metric.unwrap_or(metric), self.threshold, self.strict)
    }

    pub(super) fn conclude(
        &self,
        comparison: &Comparison,
        folder: Option<&Path>,
    ) -> Result<ExitCode> {
        if let Some(folder) = folder {
            publish::write_comparison(comparison, folder, &Notes)?;
        }
        print(&match self.format {
            Format::Text => change::terminal(comparison),
            Format::Markdown => change::markdown(comparison),
            Format::Json => change::json(comparison),
        })?;
        match comparison.untested() {
            Some(what) if !comparison.fails() => anyhow::bail!("not judged: {what}"),
            _ => Ok(exit_code(comparison.fails())),
        }
    }
}
