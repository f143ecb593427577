//! More solvers for a finished run.
//!
//! The newcomers take turns with one old solver, which is *retimed*. How far its times
//! have moved is what lets the new solvers be compared with the old.

use super::repeat::stored_study;
use crate::analysis::{Results, SolverResults, Summary};
use crate::store::{self, RunFolder};
use crate::study::{Overrides, Study, StudySpec};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// The run to extend, and the study of its extension, whose first solver is the retimed one.
pub(super) fn extension_of(
    folder: &Path,
    newcomers: &StudySpec,
    retimed: Option<&str>,
) -> Result<(RunFolder, Study)> {
    if let Some(flag) = newcomers.overrides.flags().first() {
        bail!(
            "{flag} does not go with --extend: the new solvers are measured just as the old ones were"
        );
    }
    let old = Results::of(RunFolder::open(folder)?)?;
    let (manifest, shown) = (&old.run.manifest, folder.display());
    ensure!(manifest.finished.is_some(), "{shown} is unfinished; {}", store::how_to_finish(folder));
    ensure!(manifest.shard.is_none(), "{shown} is only a shard; merge it with the others first");

    let is_old = |label: &str| manifest.study.solvers.iter().any(|solver| solver.label == label);
    let mut added = newcomers.solvers()?;
    if let Some(solver) =
        added.iter().find(|solver| is_old(&solver.label) && !newcomers.overrides.solvers.is_empty())
    {
        bail!(
            "{shown} has a solver `{}` already; to add another build of it, give that a `label` in a study file",
            solver.label
        );
    }
    added.retain(|solver| !is_old(&solver.label));
    ensure!(!added.is_empty(), "the study has no solver that {shown} lacks");

    let solvers = vec![choose_retimed(&old, retimed)?];
    let mut study = stored_study(&old.run, &Overrides { solvers, ..Overrides::default() })?;
    study.solvers.extend(added);
    Ok((old.run, study))
}

/// Unless one is named: the solver that solved the most, and of those a backend, and then the quickest.
fn choose_retimed(old: &Results, named: Option<&str>) -> Result<String> {
    let is_fit = |solver: &&SolverResults| old.record_of(solver).extension.is_none();
    let fit: Vec<&SolverResults> = old.trusted().filter(is_fit).collect();
    if let Some(name) = named {
        let labels = || fit.iter().map(|solver| &*solver.label);
        ensure!(
            labels().any(|label| label == name),
            "`{name}` is not a solver of the first sitting with no fault; {}",
            text::suggest(name, labels())
        );
        return Ok(name.into());
    }
    let merit = |solver: &&SolverResults| {
        let summary = Summary::of(&solver.instances, old.cap.cost);
        let is_backend = old.record_of(solver).spec.is_some();
        let cost = summary.costs.as_ref().map(|costs| costs.par2 as u64);
        (summary.solved(), is_backend, std::cmp::Reverse(cost))
    };
    let best = fit.into_iter().max_by_key(merit).filter(|best| merit(best).0 > 0).context(
        "no solver of the run solved anything without a fault, so none can link two sittings",
    )?;
    Ok(best.label.clone())
}
