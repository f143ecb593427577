//! Solvers as flags name them.

use crate::study::{Entrant, SolverTable};
use anyhow::Result;
use std::path::Path;

/// Each `--solver`: the label of one of a study's own solvers, or else a spec or a sweep of specs.
pub(super) fn choose(names: &[String], known: &[Entrant]) -> Result<Vec<Entrant>> {
    let mut chosen = Vec::new();
    for name in names {
        match known.iter().find(|entrant| entrant.label == *name) {
            Some(entrant) => chosen.push(entrant.clone()),
            None => chosen.extend(SolverTable::of_spec(name).entrants(Path::new(""))?),
        }
    }
    Ok(chosen)
}
