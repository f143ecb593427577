//! Every solver on every corpus, before and after, and the verdict on them all.

use super::{Bisection, Cell, Rules, Verdict};
use crate::analysis::{Results, Side, SolverResults};
use crate::measure::Incident;
use crate::store::git::Revision;
use crate::study::Gauge;
use crate::text;
use std::time::Duration;

pub(crate) struct Comparison {
    pub(crate) rules: Rules,
    /// Why the two runs' times cannot be compared at all, if they cannot.
    pub(super) why_times_differ: Option<&'static str>,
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

impl Match<'_> {
    /// What a reader must know of the two, whatever the corpus.
    fn notes(&self, new_run: &Results) -> Vec<String> {
        let (Self { name, base, new, .. }, mut notes) = (self, Vec::new());
        if new_run.record_of(new).is_batch() {
            notes
                .push(format!("`{name}` is a batch program, so its cost is that of a whole file."));
        }
        if let Some(fault) = new.faults.iter().max_by_key(|fault| fault.status.gravity()) {
            let place = new_run.run.instances[fault.instance].place();
            let detail = text::shorten(&fault.detail.replace('`', "'"), 300);
            notes.push(format!(
                "`{name}` is wrong or crashes in the new run. On {place}: `{detail}`"
            ));
        }
        if base.counters_vary || new.counters_vary {
            notes.push(format!(
                "The counters of `{name}` vary between rounds, so they are not judged."
            ));
        }
        if stalls(new) > 0 {
            let [before, after] = [base, new].map(|side| text::counted(stalls(side), "time"));
            notes.push(format!(
                "The new `{name}` stalled or hung {after} on no puzzle in particular, and the base {before}."
            ));
        }
        for (side, doubt) in [("base", base.clock_doubt), ("new", new.clock_doubt)] {
            if let Some(doubt) = doubt {
                notes.push(format!("The clock of the {side} `{name}` is in doubt: it {doubt}"));
            }
        }
        notes
    }
}

fn stalls(solver: &SolverResults) -> usize {
    solver.conditions.incidents.iter().filter(|incident| incident.0 == Incident::Stall).count()
}

impl Comparison {
    /// The two sides of each match may be in one run.
    pub(crate) fn of_matches(
        base: &Results,
        new: &Results,
        matches: &[Match<'_>],
        rules: &Rules,
    ) -> Self {
        let mut cells = Vec::new();
        for (index, (corpus, old_range)) in base.corpora.iter().enumerate() {
            let Some(range) = new.range_of(corpus) else { continue };
            for it in matches {
                let sides = [Side::new(base, it.base, old_range), Side::new(new, it.new, &range)];
                cells.push(Cell::of(&it.name, corpus, sides, it.alphas[index], rules));
            }
        }
        Self {
            rules: *rules,
            why_times_differ: None,
            cells,
            vanished: Vec::new(),
            has_findings: matches.iter().any(|matched| matched.new.is_faulty()),
            has_new_stall: matches.iter().any(|it| stalls(it.new) > 0 && stalls(it.base) == 0),
            round_time: None,
            revisions: None,
            bisection: None,
            notes: matches.iter().flat_map(|matched| matched.notes(new)).collect(),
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
        if !self.vanished.is_empty() && !self.rules.allows_missing {
            return Verdict::Regressed;
        }
        self.cells.iter().map(|cell| cell.correctness).fold(Verdict::Unchanged, Verdict::max)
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
            || self.has_new_stall
            || self.cells.iter().any(|cell| cell.has_nothing_to_judge)
        {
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
