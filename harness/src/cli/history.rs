//! `history`: how a series of runs has moved.

use super::terminal::{Notes, exit_code, print, tell};
use crate::analysis::Results;
use crate::ordering::Sort;
use crate::regression::history::{self, History};
use crate::regression::publish;
use crate::store::RunFolder;
use crate::units;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;
use std::process::ExitCode;

/// Show how times and trials have moved over a series of runs, and where each shift began.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dokubench history results/nightly-* --out trend")]
pub(super) struct Args {
    /// Run folders of one study
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The order of the runs [default: commit if every run has one, and otherwise date]
    #[arg(long, value_enum)]
    by: Option<Order>,
    /// The least shift in time to mark
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = units::parse_percent)]
    threshold: f64,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write the history here, as history.html and in every other format
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Text,
    /// For a pull request
    Markdown,
    /// For other programs
    Json,
    /// The last run, for that action's `customSmallerIsBetter`
    GithubActionBenchmark,
    /// The last run, in the Bencher Metric Format
    Bencher,
    /// The same in its version 0
    BencherV0,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// When each run's commit was made
    Commit,
    /// When each started
    Date,
    /// By label or folder name, with numbers in their order: v9 before v10
    Label,
    /// As on the command line
    Given,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let open = |folder: &PathBuf| Results::of(RunFolder::open(folder)?);
        let mut runs: Vec<Results> = self.runs.iter().map(open).collect::<Result<_>>()?;
        sort(&mut runs, self.by)?;
        let history = History::of(&runs, self.threshold)?;
        ensure!(!history.series.is_empty(), "the runs have no puzzles");
        if let Some(folder) = &self.out {
            publish::write_history(&history, folder, &Notes)?;
            tell(format_args!("The page is {}", folder.join("history.html").display()));
        }
        let last = history.runs.len() - 1;
        let is_for_tracker = !matches!(self.format, Format::Text | Format::Markdown | Format::Json);
        let mut hides_fault = false;
        for series in history.series.iter().filter(|_| is_for_tracker || self.out.is_some()) {
            let mut of_last_run = series.points.iter().filter(|point| point.run == last);
            if of_last_run.any(|point| point.wrong + point.crashed > 0) {
                // A tracker would take the gap for a pass.
                hides_fault |= is_for_tracker;
                tell(format_args!(
                    "note: {} has a fault in the last run, so the JSON for trackers leaves it out",
                    series.name()
                ));
            }
        }
        print(&match self.format {
            Format::Text => history::table(&history).terminal() + "\n",
            Format::Markdown => history::table(&history).markdown(),
            Format::Json => history::json(&history),
            Format::GithubActionBenchmark => history::github_action_benchmark(&history),
            Format::Bencher => history::bencher(&history),
            Format::BencherV0 => history::bencher_v0(&history),
        })?;
        Ok(exit_code(hides_fault))
    }
}

fn sort(runs: &mut [Results], order: Option<Order>) -> Result<()> {
    let without_commit = runs.iter().find(|results| results.run.manifest.revision.is_none());
    let order = order.unwrap_or(if without_commit.is_none() { Order::Commit } else { Order::Date });
    if let (Order::Commit, Some(results)) = (order, without_commit) {
        bail!("{} records no commit; use --by date", results.run.folder().display());
    }
    let commit = |run: &RunFolder| {
        run.manifest.revision.as_ref().map(|own| (own.time, own.depth, own.has_changes))
    };
    runs.order_by(|Results { run: a, .. }, Results { run: b, .. }| {
        let by_date = a.manifest.started.cmp(&b.manifest.started);
        match order {
            Order::Commit => commit(a).cmp(&commit(b)).then(by_date),
            Order::Date => by_date,
            Order::Label => alphanumeric_sort::compare_str(a.label(), b.label()),
            Order::Given => std::cmp::Ordering::Equal,
        }
    });
    Ok(())
}
