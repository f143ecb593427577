//! The one place where the stages are wired together.

mod ab;
pub(crate) mod baseline;
mod interrupt;
mod parallel;
mod reproduce;
mod session;
pub(crate) mod slurm;

pub(crate) use ab::race;
pub(crate) use parallel::{check_jobs, pin, run_shards};

use crate::analysis::Results;
use crate::files::write_whole;
use crate::measure::{Limits, Supervisor};
use crate::store::{Destination, Manifest, Run};
use crate::study::{Plan, Study};
use crate::{plot, report};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use session::Session;
use std::path::{Path, PathBuf};

/// Takes, verifies and stores every measurement of a plan that is not stored yet. Returns the run's folder.
pub(crate) fn measure(
    plan: &Plan,
    destination: &Destination,
    manifest: Manifest,
    progress: &ProgressBar,
) -> Result<PathBuf> {
    let mut session = match (Session::open(plan, destination, manifest, progress)?, destination) {
        (Some(session), _) => session,
        (None, Destination::Resumed(folder)) => return Ok(folder.clone()),
        (None, _) => unreachable!("only a run that is resumed can be there already"),
    };
    interrupt::advise_on_interrupt(session.folder());
    let (advice, rounds) = (interrupt::resume_advice(session.folder()), plan.study.rounds);
    let taken = (1..=rounds).try_for_each(|round| {
        progress.set_message(format!("round {round} of {rounds}"));
        session.take_round(round)
    });
    taken.and_then(|()| session.finish()).map_err(|error| anyhow!("{error:#}; {advice}"))
}

/// Starts each solver and stops it again, to learn before any timing whether all can run.
pub(crate) fn check_solvers(study: &Study) -> Result<()> {
    study.solvers.iter().try_for_each(|solver| Supervisor::new(solver, Limits::of(study)).check())
}

/// Summarises a stored run into `summary.csv` and figures, which go to `plots` or else beside it.
pub(crate) fn summarise(folder: &Path, plots: Option<&Path>) -> Result<Results> {
    let results = Results::of(Run::open(folder)?)?;
    ensure!(!results.corpora.is_empty(), "{} is a shard with no puzzles", folder.display());
    let summary = results.run.folder().join("summary.csv");
    let written = write_whole(&summary, |file| report::write_summary(&results, file));
    // With the figures going elsewhere, a run that is read-only can still be reported on.
    if plots.is_none() || !summary.exists() {
        written?;
    }
    let plots = plots.map_or_else(|| folder.join("plots"), Path::to_owned);
    for figure in plot::figures(&results)? {
        // Data that would be a large file is left for `export` to give.
        let mut data = std::io::Cursor::new(vec![0; plot::MOST_BYTES].into_boxed_slice());
        let fits = report::write_figure_data(&results, figure.name, &mut data).is_ok();
        let data = fits.then(|| ("csv", &data.get_ref()[..data.position() as usize]));
        save(&plots, &figure, data.as_slice())?;
    }
    Ok(results)
}

/// Writes a figure into `folder`, and under the same name each of `others` with its extension.
pub(crate) fn save(
    folder: &Path,
    figure: &plot::Figure,
    others: &[(&str, impl AsRef<[u8]>)],
) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let others = others.iter().map(|(extension, bytes)| (*extension, bytes.as_ref()));
    for (extension, bytes) in
        [("svg", figure.svg.as_bytes()), ("png", &figure.png)].into_iter().chain(others)
    {
        write_whole(&folder.join(figure.name).with_extension(extension), |file| {
            Ok(file.write_all(bytes)?)
        })?;
    }
    Ok(())
}
