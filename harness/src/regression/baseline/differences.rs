//! How the counters of today differ from a baseline's.

use super::file::{Baseline, Totals};
use crate::regression::comparison::Verdict;
use crate::units;
use anyhow::{Result, ensure};

/// A line for each thing that differs.
pub(super) fn differences(baseline: &Baseline, now: &[Totals]) -> Result<Vec<(Verdict, String)>> {
    let is_twin =
        |one: &Totals, other: &Totals| (&one.solver, &one.corpus) == (&other.solver, &other.corpus);
    let mut lines = Vec::new();
    for old in &baseline.totals {
        let cell = format!("{} on {}", old.solver, old.corpus);
        let Some(new) = now.iter().find(|new| is_twin(old, new)) else {
            lines.push((Verdict::Regressed, format!("{cell}: no longer counted")));
            continue;
        };
        ensure!(
            old.puzzles == new.puzzles,
            "the puzzles or the limit of `{}` are not the baseline's; accept it again",
            old.corpus
        );
        let unsolved =
            format!("{cell}: unsolved within the budget {} → {}", old.unsolved, new.unsolved);
        lines.push((Verdict::of_cost(old.unsolved, new.unsolved), unsolved));
        // With another set of puzzles solved, only trials, which count the budget, are alike.
        let is_alike = |name: &str| old.unsolved == new.unsolved || name == "trials";
        for (name, &before) in old.counters.iter().filter(|(name, _)| is_alike(name)) {
            let Some(&after) = new.counters.get(name) else {
                lines.push((Verdict::Regressed, format!("{cell}: {name} is no longer counted")));
                continue;
            };
            let change = units::change(after as f64 / before as f64);
            let line = format!("{cell}: {name} {before} → {after} ({change})");
            lines.push((Verdict::of_cost(before, after), line));
        }
    }
    let added = now.iter().filter(|new| !baseline.totals.iter().any(|old| is_twin(old, new)));
    lines.extend(added.map(|new| {
        (Verdict::Inconclusive, format!("{} on {}: not in the baseline", new.solver, new.corpus))
    }));
    lines.retain(|(verdict, _)| *verdict != Verdict::Unchanged);
    Ok(lines)
}
