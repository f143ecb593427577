//! The one place where the stages are wired together.

mod batches;
mod check;
mod extend;
mod instructions;
mod ledger;
mod live;
mod parallel;
pub(crate) mod publish;
mod repeat;
mod reproduce;
mod runner;
pub(crate) mod skips;
pub(crate) mod slurm;
mod stored;

pub(crate) use batches::files as batch_files;
pub(crate) use check::{Cases, Check};
pub(crate) use live::LiveRun;
pub use runner::Runner;
pub(crate) use runner::{Consent, Prepared};
pub use stored::{Measurement, Ratio, Run, Summary};

use crate::measure::{Limits, Supervisor};
use crate::store;
use crate::study::{Entrant, Gauge, Launch, Study};
use anyhow::{Context, Result, anyhow};
use std::path::Path;

/// An error that has left an unfinished run in `folder`.
pub(crate) fn with_advice(error: &anyhow::Error, folder: &Path) -> anyhow::Error {
    anyhow!("{error:#}; {}", store::how_to_finish(folder))
}

/// Runs each different `build` command once.
pub(crate) fn build_solvers<'a>(solvers: impl IntoIterator<Item = &'a Entrant>) -> Result<()> {
    const LONGEST_BUILD: std::time::Duration = std::time::Duration::from_secs(1800);
    let mut built = std::collections::HashSet::new();
    for solver in solvers {
        if let (Launch::External { folder, .. }, Some(words)) = (&solver.launch, &solver.build)
            && built.insert((folder, words))
        {
            crate::measure::build(solver, LONGEST_BUILD)
                .with_context(|| format!("cannot build `{}`", solver.label))?;
        }
    }
    Ok(())
}

/// Starts each solver and stops it again, to learn before any timing whether all can run.
fn check_solvers(study: &Study) -> Result<()> {
    if study.gauge == Gauge::Instructions {
        crate::measure::expect_valgrind()?;
    }
    study
        .solvers
        .iter()
        .try_for_each(|solver| Supervisor::start(solver, Limits::of(study)).map(drop))
}
