//! The one place where the stages are wired together.

mod reproduce;

use crate::analysis::Results;
use crate::files::write_whole;
use crate::measure::{Limits, Reply, Supervisor, Task};
use crate::store::{Destination, Manifest, Run, RunWriter};
use crate::study::Plan;
use crate::verify::{Judge, Status};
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
    let limits = Limits::of(study);
    let mut solvers: Vec<_> =
        study.solvers.iter().map(|solver| Supervisor::new(solver, limits)).collect();
    solvers.iter().try_for_each(Supervisor::check)?;
    let mut judge = Judge::new(study, plan.first_isomorphs())?;
    let mut manifest = Manifest::new(plan, command);
    for (record, solver) in manifest.study.solvers.iter_mut().zip(&solvers) {
        record
            .process
            .iter_mut()
            .for_each(|process| process.startup_ns = solver.startup_ns(&plan.instances[0].puzzle));
    }
    let mut writer = RunWriter::create(destination, plan, manifest)?;
    if study.saves_proofs {
        judge.save_proofs(writer.folder().join("proofs"));
    }
    // For each solver, its gravest fault and the first instance with that.
    let mut faults = vec![(Status::Unsupported, None); solvers.len()];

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
            let (verdicts, references) = judge.judge(&tasks, replies)?;
            writer.append_references(&references)?;
            for (&solver, verdicts) in turns.iter().zip(&verdicts) {
                writer.append(solver, round, block, verdicts)?;
                for (verdict, &instance) in verdicts.iter().zip(block) {
                    if verdict.status > faults[solver].0 {
                        faults[solver] = (verdict.status, Some(instance));
                    }
                }
            }
        }
        solvers.iter_mut().for_each(Supervisor::retire);
    }
    let mut reproducers = Vec::new();
    for (solver, instance) in
        faults.iter().enumerate().filter_map(|(solver, fault)| Some((solver, fault.1?)))
    {
        progress.set_message("shrinking a fault");
        reproducers.extend(reproduce::reproduce(
            study,
            solver,
            &plan.instances[instance].puzzle,
            writer.folder(),
        )?);
    }
    writer.finish(reproducers)
}

/// Summarises a stored run into `summary.csv` and figures, which go to `plots` or else beside it.
pub(crate) fn summarise(folder: &Path, plots: Option<&Path>) -> Result<Results> {
    let results = Results::of(Run::open(folder)?)?;
    let summary = results.run.folder().join("summary.csv");
    let written = write_whole(&summary, |file| report::write_summary(&results, file));
    // With the figures going elsewhere, a run that is read-only can still be reported on.
    if plots.is_none() || !summary.exists() {
        written?;
    }
    let plots = plots.map_or_else(|| folder.join("plots"), Path::to_owned);
    std::fs::create_dir_all(&plots)
        .with_context(|| format!("cannot create {}", plots.display()))?;
    for figure in plot::figures(&results)? {
        // Data that would be a large file is left for `export` to give.
        let mut data = std::io::Cursor::new(vec![0; plot::MOST_BYTES].into_boxed_slice());
        let fits = report::write_figure_data(&results, figure.name, &mut data).is_ok();
        let data = fits.then(|| ("csv", &data.get_ref()[..data.position() as usize]));
        for (extension, bytes) in
            [("svg", figure.svg.as_bytes()), ("png", &figure.png)].into_iter().chain(data)
        {
            write_whole(&plots.join(figure.name).with_extension(extension), |file| {
                Ok(file.write_all(bytes)?)
            })?;
        }
    }
    Ok(results)
}
