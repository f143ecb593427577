//! The one place where the stages are wired together.

use crate::analysis::Results;
use crate::measure::{Limits, Reply, Supervisor, Task};
use crate::store::{self, Destination, Run, RunWriter};
use crate::study::Plan;
use crate::verify::Judge;
use crate::{plot, report};
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};

/// Takes, verifies and stores every measurement of a plan. Returns the run's folder.
pub(crate) fn measure(
    plan: &Plan,
    destination: &Destination,
    command: Vec<String>,
    progress: &ProgressBar,
) -> Result<PathBuf> {
    let study = &plan.study;
    let limits = Limits { solutions: study.limit, time: study.timeout, memory: study.memory };
    let mut solvers: Vec<_> =
        study.solvers.iter().map(|solver| Supervisor::new(solver, limits)).collect();
    solvers.iter().try_for_each(Supervisor::check)?;
    let mut judge = Judge::new(plan)?;
    let mut writer = RunWriter::create(destination, plan, command)?;

    progress.set_length((plan.instances.len() * solvers.len()) as u64 * u64::from(study.rounds));
    for round in 1..=study.rounds {
        progress.set_message(format!("round {round} of {}", study.rounds));
        for (number, block) in plan.blocks(round).iter().enumerate() {
            let tasks: Vec<Task<'_>> =
                block.iter().map(|&index| (index, &plan.instances[index].puzzle)).collect();
            let turns = plan.turns(round, number);
            let take_turn = |&solver: &usize| {
                let replies = solvers[solver].take_turn(&tasks);
                progress.inc(tasks.len() as u64);
                replies
            };
            let replies: Vec<Vec<Reply>> = turns.iter().map(take_turn).collect();

            // No solver is running now, so checking and writing cannot disturb a timing.
            let (verdicts, references) = judge.judge(&tasks, replies);
            writer.append_references(&references)?;
            for (&solver, verdicts) in turns.iter().zip(&verdicts) {
                writer.append(solver, round, block, verdicts)?;
            }
        }
        solvers.iter_mut().for_each(Supervisor::retire);
    }
    writer.finish()
}

/// Summarises a stored run into `summary.csv` and figures, which go to `plots` or else beside it.
pub(crate) fn summarise(folder: &Path, plots: Option<&Path>) -> Result<Results> {
    let results = Results::of(Run::open(folder)?)?;
    let summary = results.run.folder().join("summary.csv");
    let written = store::write_whole(&summary, |file| report::write_summary(&results, file));
    // With the figures going elsewhere, a run that is read-only can still be reported on.
    if plots.is_none() || !summary.exists() {
        written?;
    }
    let plots = plots.map_or_else(|| folder.join("plots"), Path::to_owned);
    std::fs::create_dir_all(&plots)
        .with_context(|| format!("cannot create {}", plots.display()))?;
    for (name, bytes) in plot::figures(&results)? {
        store::write_whole(&plots.join(name), |file| Ok(file.write_all(&bytes)?))?;
    }
    Ok(results)
}
