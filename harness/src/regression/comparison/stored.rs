//! Two stored runs, and whether they can be compared at all.

use super::{Comparison, Match, Rules};
use crate::analysis::Results;
use crate::store::how_to_finish;
use crate::study::Gauge;
use anyhow::{Result, bail, ensure};

impl Comparison {
    /// Their solvers and corpora are matched by name.
    pub(crate) fn of_runs(base: &Results, new: &Results, rules: &Rules) -> Result<Self> {
        check_comparable(base, new)?;
        for run in [&base.run, &new.run] {
            ensure!(
                rules.gauge == Gauge::Time || run.manifest.study.gauge() == rules.gauge,
                "{} has no counts of instructions; run it with --metric instructions",
                run.folder().display()
            );
        }
        let matches = matches(base, new)?;
        let mut comparison = Self::of_matches(base, new, &matches, rules);
        comparison.vanished = only_in(base, new);
        ensure!(
            !comparison.cells.is_empty(),
            "the runs have no solver and corpus in common: the new one lacks {}",
            comparison.vanished.join(", ")
        );
        comparison.revisions = base
            .run
            .manifest
            .revision
            .clone()
            .zip(new.run.manifest.revision.clone())
            .map(Into::into);
        comparison.why_times_differ = why_times_differ(base, new);
        let notes = &mut comparison.notes;
        if comparison.why_times_differ.is_some() {
            for cell in &mut comparison.cells {
                cell.time = None;
                cell.moved.retain(|moved| moved.trials.is_some_and(|(old, new)| old != new));
            }
        } else {
            note_other_settings(base, new, notes);
        }
        notes.extend(only_in(new, base).iter().map(|name| format!("Only the new run has {name}.")));
        for matched in &matches {
            let before = base.record_of(matched.base).definition();
            let after = new.record_of(matched.new).definition();
            if before != after {
                notes.push(format!("`{}` was {before} and is {after}.", matched.name));
            }
        }
        Ok(comparison)
    }
}

fn matches<'a>(base: &'a Results, new: &'a Results) -> Result<Vec<Match<'a>>> {
    let mut matches = Vec::new();
    for old in base.everyone() {
        let (name, alphas) = (old.label.clone(), vec![0.05; base.corpora.len()]);
        let Some(solver) = new.everyone().find(|solver| solver.label == name) else { continue };
        ensure!(
            base.record_of(old).is_batch() == new.record_of(solver).is_batch(),
            "`{name}` is a `batch` program in only one of the runs, so its times are not of one kind"
        );
        matches.push(Match { name, base: old, new: solver, alphas });
    }
    Ok(matches)
}

/// The solvers and corpora of `one` that `other` lacks.
fn only_in(one: &Results, other: &Results) -> Vec<String> {
    let [mut own, others] = [one, other].map(|results| {
        let solvers = results.everyone().map(|solver| format!("the solver `{}`", solver.label));
        let corpora = results.corpora.iter().map(|(name, _)| format!("the corpus `{name}`"));
        solvers.chain(corpora).collect::<Vec<_>>()
    });
    own.retain(|name| !others.contains(name));
    own
}

/// Why the times of two runs are not of one kind, if they are not.
pub(crate) fn why_times_differ(base: &Results, new: &Results) -> Option<&'static str> {
    if base.run.manifest.processors() != new.run.manifest.processors() {
        return Some("the runs are from different machines, with different processors");
    }
    let has_other_clock = base.study().clock != new.study().clock;
    has_other_clock.then_some("one run is ranked by wall time and the other by CPU time")
}

/// These settings may differ, and still let times be compared.
fn note_other_settings(base: &Results, new: &Results, notes: &mut Vec<String>) {
    if base.cap.cost != new.cap.cost {
        let limit = crate::units::time(base.cap.cost.min(new.cap.cost));
        notes.push(format!("The runs have different time limits, so both count at most {limit}."));
    }
    if base.run.manifest.machines() != new.run.manifest.machines() {
        notes.push("The runs are from hosts of different names, with the same processor.".into());
    }
}

/// Refuses runs that are unfinished, or whose instances differ where they share a corpus.
pub(crate) fn check_comparable(base: &Results, new: &Results) -> Result<()> {
    for results in [base, new] {
        let is_finished = results.is_finished() && results.run.manifest.finished.is_some();
        let folder = results.run.folder();
        ensure!(is_finished, "{} is unfinished; {}", folder.display(), how_to_finish(folder));
    }
    let shard = |results: &Results| results.run.manifest.shard.as_ref().map(|record| record.shard);
    let is_resized = |name, size| new.range_of(name).is_some_and(|other| other.len() != size);
    let resized = base.corpora.iter().find(|(name, range)| is_resized(name, range.len()));
    let difference = match (base.study().why_incomparable(new.study()), resized) {
        (Some(difference), _) => difference,
        _ if shard(base) != shard(new) => "they are not the same shard".into(),
        (_, Some((name, _))) => format!("the corpus `{name}` has another number of instances"),
        _ => return Ok(()),
    };
    let [base, new] = [base, new].map(|results| results.run.folder().display());
    bail!("{base} and {new} are not comparable: {difference}")
}
