//! Whether a change made things worse. Correctness, search effort and time are judged apart.

mod bisection;
mod cell;
pub(super) mod files;
mod instructions;
mod losses;
mod moved;
mod rules;
mod sensitivity;
mod untested;
mod verdict;

pub(crate) use bisection::{Bisection, Blame, Finding, Probe, Symptom, narrow};
pub(super) use cell::shared_total;
pub(crate) use cell::{Cell, Moved};
pub(crate) use instructions::InstructionVerdict;
pub(crate) use rules::Rules;
pub(crate) use sensitivity::Sensitivity;
pub(crate) use untested::why_unsolved;
pub(crate) use verdict::{Verdict, alpha_of_look};

use crate::analysis::{Results, SolverResults};
use crate::measure::Incident;
use crate::store::git::Revision;
use crate::study::Gauge;
use crate::text;
use anyhow::{Result, bail, ensure};
use std::time::Duration;

pub(crate) struct Comparison {
    pub(crate) rules: Rules,
    /// Why the two runs' times cannot be compared at all, if they cannot.
    why_times_differ: Option<&'static str>,
    pub(crate) cells: Vec<Cell>,
    /// Solvers and corpora that only the base has.
    pub(crate) vanished: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// Whether a solver is wrong or crashes in the new run, newly or not.
    pub(crate) has_findings: bool,
    /// Whether a solver stalled in the new run, and not in the base.
    has_new_stall: bool,
    /// In a race, how long one more round would take.
    pub(crate) round_time: Option<Duration>,
    /// What the base and the new side were built from, if that is known.
    pub(crate) revisions: Option<[Revision; 2]>,
    pub(crate) bisection: Option<Bisection>,
}

/// A solver before and after.
pub(crate) struct Match<'a> {
    pub(crate) name: String,
    pub(crate) base: &'a SolverResults,
    pub(crate) new: &'a SolverResults,
    /// For each corpus of the base, the chance that its interval misses.
    pub(crate) alphas: Vec<f64>,
}

impl Comparison {
    /// Two stored runs, whose solvers and corpora are matched by name.
    pub(crate) fn of_runs(base: &Results, new: &Results, rules: &Rules) -> Result<Self> {
        check_comparable(base, new)?;
        for run in [&base.run, &new.run] {
            ensure!(
                rules.gauge == Gauge::Time || run.manifest.study.gauge() == rules.gauge,
                "{} has no counts of instructions; run it with --metric instructions",
                run.folder().display()
            );
        }
        let labels = |results: &Results| {
            results.everyone().map(|solver| solver.label.clone()).collect::<Vec<_>>()
        };
        let corpora = |results: &Results| {
            results.corpora.iter().map(|corpus| corpus.0.clone()).collect::<Vec<_>>()
        };
        let only_in = |one: &Results, other: &Results| {
            let lacks = |names: Vec<String>, others: Vec<String>, kind: &'static str| {
                names
                    .into_iter()
                    .filter(move |name| !others.contains(name))
                    .map(move |name| format!("the {kind} `{name}`"))
            };
            lacks(labels(one), labels(other), "solver")
                .chain(lacks(corpora(one), corpora(other), "corpus"))
                .collect::<Vec<_>>()
        };
        let mut matches = Vec::new();
        for old in base.everyone() {
            if let Some(solver) = new.everyone().find(|solver| solver.label == old.label) {
                ensure!(
                    base.record_of(old).is_batch() == new.record_of(solver).is_batch(),
                    "`{}` is a `batch` program in only one of the runs, so its times are not of one kind",
                    old.label
                );
                let alphas = vec![0.05; base.corpora.len()];
                matches.push(Match { name: old.label.clone(), base: old, new: solver, alphas });
            }
        }

        let mut comparison = Self::of_matches(base, new, &matches, rules);
        ensure!(
            !comparison.cells.is_empty(),
            "the runs have no solver and corpus in common: the new one lacks {}",
            only_in(base, new).join(", ")
        );
        comparison.revisions = base
            .run
            .manifest
            .revision
            .clone()
            .zip(new.run.manifest.revision.clone())
            .map(Into::into);
        comparison.why_times_differ = why_times_differ(base, new);
        if comparison.why_times_differ.is_some() {
            for cell in &mut comparison.cells {
                cell.time = None;
                cell.moved.retain(|moved| moved.trials.is_some_and(|(old, new)| old != new));
            }
        } else {
            comparison.notes.extend(other_settings(base, new));
        }
        comparison.vanished = only_in(base, new);
        comparison
            .notes
            .extend(only_in(new, base).iter().map(|name| format!("Only the new run has {name}.")));
        for Match { name: label, base: one, new: two, .. } in &matches {
            let [one, two] = [(base, one), (new, two)]
                .map(|(results, solver)| results.record_of(solver).definition());
            comparison
                .notes
                .extend((one != two).then(|| format!("`{label}` was {one} and is {two}.")));
        }
        Ok(comparison)
    }

    /// The two sides of each match may be in one run.
    pub(crate) fn of_matches(
        base: &Results,
        new: &Results,
        matches: &[Match<'_>],
        rules: &Rules,
    ) -> Self {
        let mut cells = Vec::new();
        for (index, (corpus, _)) in base.corpora.iter().enumerate() {
            for matched in matches.iter().filter(|_| new.range_of(corpus).is_some()) {
                cells.push(Cell::of(base, new, matched, corpus, matched.alphas[index], rules));
            }
        }
        let (mut notes, mut has_new_stall) = (Vec::new(), false);
        for matched in matches {
            let Match { name: label, base: old, new: solver, .. } = matched;
            if new.record_of(solver).is_batch() {
                notes.push(format!(
                    "`{label}` is a batch program, so its cost is that of a whole file."
                ));
            }
            if let Some(fault) = solver.faults.iter().max_by_key(|fault| fault.status.gravity()) {
                notes.push(format!(
                    "`{label}` is wrong or crashes in the new run. On {}: `{}`",
                    new.run.instances[fault.instance].place(),
                    text::shorten(&fault.detail.replace('`', "'"), 300)
                ));
            }
            if old.counters_vary || solver.counters_vary {
                notes.push(format!(
                    "The counters of `{label}` vary between rounds, so they are not judged."
                ));
            }
            let [old_stalls, stalls] = [old, solver].map(|side| {
                side.conditions
                    .incidents
                    .iter()
                    .filter(|incident| incident.0 == Incident::Stall)
                    .count()
            });
            if stalls > 0 {
                notes.push(format!(
                    "The new `{label}` stalled or hung {} on no puzzle in particular, and the base {}.",
                    text::counted(stalls, "time"),
                    text::counted(old_stalls, "time")
                ));
                has_new_stall |= old_stalls == 0;
            }
            for (side, doubt) in [("base", old.clock_doubt), ("new", solver.clock_doubt)] {
                if let Some(doubt) = doubt {
                    notes
                        .push(format!("The clock of the {side} `{label}` is in doubt: it {doubt}"));
                }
            }
        }
        Self {
            rules: *rules,
            why_times_differ: None,
            cells,
            vanished: Vec::new(),
            has_findings: matches.iter().any(|matched| matched.new.is_faulty()),
            has_new_stall,
            round_time: None,
            revisions: None,
            bisection: None,
            notes,
        }
    }

    /// Why times have no part in the verdict, if they have none.
    pub(crate) fn why_time_is_not_judged(&self) -> Option<&'static str> {
        let not_asked = match self.rules.gauge {
            Gauge::Time => "stored runs are not interleaved; --gate-time judges them anyway",
            Gauge::Instructions => "the metric is instructions",
        };
        self.why_times_differ.or((!self.rules.gates_time).then_some(not_asked))
    }

    /// The worst slowdown beyond the threshold that shows in times which are not gated.
    pub(crate) fn ungated_slowdown(&self) -> Option<f64> {
        let timed = self.cells.iter().filter(|cell| !self.rules.gates_time && cell.time.is_some());
        let slower = timed.filter_map(|cell| {
            let value = cell.ratio?.value;
            // Beside instructions, time has so few rounds that only its interval means anything.
            let is_over = self.rules.gauge == Gauge::Time && value > 1.0 + self.rules.threshold;
            (is_over || cell.time == Some(Verdict::Regressed)).then_some(value)
        });
        slower.max_by(f64::total_cmp)
    }

    /// Whether the two sides share no solved instance, so that there was nothing to judge.
    pub(crate) fn is_empty_handed(&self) -> bool {
        self.cells.iter().all(|cell| cell.solved_by_both == 0)
    }

    pub(crate) fn correctness(&self) -> Verdict {
        let lost =
            (!self.vanished.is_empty() && !self.rules.allows_missing).then_some(Verdict::Regressed);
        self.cells
            .iter()
            .map(|cell| cell.correctness)
            .chain(lost)
            .max()
            .unwrap_or(Verdict::Unchanged)
    }

    pub(crate) fn effort(&self) -> Option<Verdict> {
        self.cells.iter().filter_map(|cell| cell.effort).max()
    }

    pub(crate) fn time(&self) -> Option<Verdict> {
        self.cells.iter().filter_map(|cell| cell.time).max()
    }

    pub(crate) fn instructions(&self) -> Option<Verdict> {
        self.cells.iter().filter_map(|cell| Some(cell.instructions.as_ref()?.verdict)).max()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let mut verdict = self.effort().into_iter().fold(self.correctness(), Verdict::max);
        if self.rules.gates_time {
            verdict = verdict.max(self.time().unwrap_or(Verdict::Inconclusive));
        }
        if self.rules.gauge == Gauge::Instructions {
            verdict = verdict.max(self.instructions().unwrap_or(Verdict::Inconclusive));
        }
        let judges_cost = self.rules.gates_time || self.rules.gauge == Gauge::Instructions;
        let has_unjudged_cost =
            |cell: &Cell| cell.lost > 0 || cell.counters_vary || cell.is_clock_in_doubt;
        if (!judges_cost && self.cells.iter().any(has_unjudged_cost))
            || (self.rules.is_strict && self.ungated_slowdown().is_some())
        {
            verdict = verdict.max(Verdict::Inconclusive);
        }
        if self.has_new_stall || self.cells.iter().any(|cell| cell.has_nothing_to_judge) {
            verdict = verdict.max(Verdict::Inconclusive);
        }
        // Mending a solver that was always wrong is a finding of its own.
        if self.is_empty_handed() && verdict == Verdict::Unchanged {
            verdict = Verdict::Inconclusive;
        }
        verdict
    }

    /// The verdict in words, which do not let a passing verdict cover times that it did not gate.
    pub(crate) fn headline(&self) -> String {
        let (verdict, name) = (self.verdict(), self.verdict().name());
        match self.ungated_slowdown().map(crate::units::change) {
            _ if self.has_findings && verdict != Verdict::Regressed => {
                "failed, on a fault that the base has too".into()
            }
            Some(change) if verdict < Verdict::Inconclusive => {
                let judged = if self.instructions().is_some() {
                    "answers, effort and instructions"
                } else {
                    "answers and effort"
                };
                format!("{judged} {name}; time is not gated, and shows {change}")
            }
            _ => name.into(),
        }
    }

    /// Whether the gate has failed, whatever is still inconclusive.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_findings || self.verdict() == Verdict::Regressed
    }

    /// Whether the gate fails.
    pub(crate) fn fails(&self) -> bool {
        self.has_findings || self.verdict().fails(self.rules.is_strict)
    }
}

/// Why the times of two runs are not of one kind, if they are not.
pub(super) fn why_times_differ(base: &Results, new: &Results) -> Option<&'static str> {
    let (before, after) = (&base.run.manifest, &new.run.manifest);
    if before.processors() != after.processors() {
        Some("the runs are from different machines, with different processors")
    } else {
        (before.study.clock != after.study.clock)
            .then_some("one run is ranked by wall time and the other by CPU time")
    }
}

/// Notes on settings that differ, and still let times be compared.
fn other_settings(base: &Results, new: &Results) -> Vec<String> {
    let mut notes = Vec::new();
    if base.cap.cost != new.cap.cost {
        let limit = crate::units::time(base.cap.cost.min(new.cap.cost));
        notes.push(format!("The runs have different time limits, so both count at most {limit}."));
    }
    if base.run.manifest.machines() != new.run.manifest.machines() {
        notes.push("The runs are from hosts of different names, with the same processor.".into());
    }
    notes
}

/// Refuses runs that are unfinished, or whose instances differ where they share a corpus.
pub(super) fn check_comparable(base: &Results, new: &Results) -> Result<()> {
    for results in [base, new] {
        let is_finished = results.is_finished() && results.run.manifest.finished.is_some();
        ensure!(
            is_finished,
            "{} is unfinished; {}",
            results.run.folder().display(),
            crate::store::how_to_finish(results.run.folder())
        );
    }
    let (before, after) = (&base.run.manifest, &new.run.manifest);
    let [one, two] =
        [before, after].map(|manifest| manifest.shard.as_ref().map(|record| record.shard));
    let resized = base
        .corpora
        .iter()
        .find(|(name, range)| new.range_of(name).is_some_and(|other| other.len() != range.len()));
    let difference =
        (before.study.why_incomparable(&after.study))
            .or((one != two).then(|| "they are not the same shard".into()))
            .or(resized
                .map(|(name, _)| format!("the corpus `{name}` has another number of instances")));
    match difference {
        Some(difference) => bail!(
            "{} and {} are not comparable: {difference}",
            base.run.folder().display(),
            new.run.folder().display()
        ),
        None => Ok(()),
    }
}
