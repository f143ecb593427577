//! A solver's instruction counts, added up over a corpus in each round that counted them.

use super::solver_results::{Counted, CountsByRound};
use super::stats::{Differences, mean};
use super::{Ratio, Side};
use crate::ordering::{grouped, map_of};
use std::collections::BTreeMap;

/// One solver on one corpus.
pub(crate) struct InstructionTotals {
    /// How many instances or files are added up.
    pub(crate) parts: usize,
    /// These have a total for each round.
    solves: Vec<f64>,
    startups: Vec<f64>,
    times_ns: Vec<f64>,
}

/// New over base.
pub(crate) struct InstructionChange {
    pub(crate) differences: Differences,
    pub(crate) totals: (f64, f64),
    /// Whether each side's total was the same in every round, of two or more.
    pub(crate) is_exact: bool,
    /// For a program whose start has grown dearer: its cost for one puzzle, before and after.
    pub(crate) dearer_start: Option<(f64, f64)>,
}

impl InstructionTotals {
    /// Over the instances that have a count in every round.
    pub(crate) fn of(side: Side<'_>) -> Option<Self> {
        let [totals] = Self::shared([counts(side)])?;
        Some(totals)
    }

    /// The totals of several solvers over the instances and rounds that all of them have.
    fn shared<const N: usize>(sides: [CountsByRound; N]) -> Option<[Self; N]> {
        let rounds = sides.iter().map(|side| side.values().map(BTreeMap::len).max()).min()?? as u32;
        let is_whole =
            |counts: &BTreeMap<u32, Counted>| (1..=rounds).all(|round| counts.contains_key(&round));
        let is_shared =
            |part: &&usize| sides.iter().all(|side| side.get(part).is_some_and(is_whole));
        let parts: Vec<&usize> = sides[0].keys().filter(is_shared).collect();
        let totals = |side: &CountsByRound| {
            let by_round = |read: fn(&Counted) -> u64| {
                let total = |round| parts.iter().map(|part| read(&side[part][&round])).sum::<u64>();
                (1..=rounds).map(|round| total(round) as f64).collect()
            };
            Self {
                parts: parts.len(),
                solves: by_round(|counted| counted.count.solve),
                startups: by_round(|counted| counted.count.startup.unwrap_or(0)),
                times_ns: by_round(|counted| counted.time_ns),
            }
        };
        (rounds > 0 && !parts.is_empty()).then(|| sides.each_ref().map(totals))
    }

    pub(crate) fn instructions(&self) -> f64 {
        mean(&self.solves)
    }

    /// What was taken off for one start of a process, if anything was.
    pub(crate) fn startup(&self) -> Option<f64> {
        Some(mean(&self.startups) / self.parts as f64).filter(|&startup| startup > 0.0)
    }

    pub(crate) fn time_ns(&self) -> f64 {
        mean(&self.times_ns)
    }

    /// The range of the rounds' totals, as a share of their mean. One round has none.
    pub(crate) fn spread(&self) -> Option<f64> {
        let [least, most] = [f64::min, f64::max]
            .map(|pick| self.solves.iter().copied().reduce(pick).unwrap_or(0.0));
        (self.solves.len() > 1).then(|| (most - least) / self.instructions().max(1.0))
    }
}

impl InstructionChange {
    /// `None` if the two share no counted instance, or the base's solves are lost in its start-up.
    pub(crate) fn of(sides: [Side<'_>; 2]) -> Option<Self> {
        let [base, mut new] = InstructionTotals::shared(sides.map(counts))?;
        // Work that a program does for every puzzle, however easy, cannot be told from its start.
        let starts = base.startup().zip(new.startup()).filter(|_| !sides[1].record().is_batch());
        let dearer_start = starts.filter(|(before, after)| after > before);
        if dearer_start.is_some() {
            for (round, solves) in new.solves.iter_mut().enumerate() {
                *solves += new.startups[round] - base.startups[round];
            }
        }
        let logs: Vec<f64> = new
            .solves
            .iter()
            .zip(&base.solves)
            .map(|(new, base)| (new.max(1.0) / base).ln())
            .collect();
        logs.iter().all(|log| log.is_finite()).then(|| Self {
            differences: Differences::of_one(&logs),
            totals: (base.instructions(), new.instructions()),
            is_exact: [base.spread(), new.spread()] == [Some(0.0); 2],
            dearer_start,
        })
    }

    /// The ratio of the totals, with an interval over the rounds.
    pub(crate) fn ratio(&self, alpha: f64) -> Option<Ratio> {
        self.differences.estimate_on_these_puzzles(alpha).map(Ratio::of)
    }
}

/// The counts on a side's instances, numbered from its first, or else on its files.
fn counts(side: Side<'_>) -> CountsByRound {
    if !side.record().is_batch() {
        let counted = side.solver.instruction_counts.range(side.range());
        return map_of(counted.map(|(index, counts)| (index - side.first, counts.clone())));
    }
    let files = grouped(side.files().map(|file| {
        let counted =
            file.instructions.map(|count| (file.round, Counted { count, time_ns: file.time_ns }));
        ((file.shard, &file.layout), counted)
    }));
    map_of(files.into_iter().map(|(_, rounds)| map_of(rounds.into_iter().flatten())).enumerate())
}
