//! One solver on one corpus, before and after.

use super::{Match, Rules, Verdict};
use crate::analysis::ratio::Paired;
use crate::analysis::{InstanceResult, Ratio, Results};
use crate::verify::Status;

const MOST_MOVED: usize = 3;

pub(crate) struct Cell {
    pub(crate) solver: String,
    pub(crate) corpus: String,
    pub(crate) correctness: Verdict,
    /// The instances that have newly become wrong, crashes, unsupported or past a limit.
    pub(crate) newly: Vec<(Status, Vec<String>)>,
    pub(crate) effort: Option<Verdict>,
    /// Before and after, summed over the instances that have them in both.
    pub(crate) trials: Option<(u128, u128)>,
    pub(crate) guesses: Option<(u128, u128)>,
    pub(crate) time: Option<Verdict>,
    /// New over base.
    pub(crate) ratio: Option<Ratio>,
    /// By trials if those changed, and otherwise by time.
    pub(crate) moved: Vec<Moved>,
}

#[derive(serde::Serialize)]
pub(crate) struct Moved {
    pub(crate) instance: String,
    pub(crate) time_ns: (f64, f64),
    pub(crate) trials: Option<(u64, u64)>,
    #[serde(skip)]
    pub(crate) distance: f64,
}

impl Cell {
    pub(super) fn of(
        base: &Results,
        new: &Results,
        Match { name, base: one, new: two, alpha }: &Match,
        corpus: &str,
        rules: &Rules,
    ) -> Self {
        let [old_range, range] =
            [base, new].map(|results| results.range_of(corpus).expect("both have the corpus"));
        let (before, after) = (base.side(*one, &old_range), new.side(*two, &range));
        let pairs = || {
            (before.results.iter().zip(after.results).enumerate())
                .filter_map(|(index, (a, b))| Some((index, (*a)?, (*b)?)))
        };
        let place = |index: usize| new.run.instances[range.start + index].place();

        let newly = |status: Status| {
            // From one way of failing to a milder one is no loss.
            let is_new = |old: Status| old.is_solved() || (status >= Status::Crash && old < status);
            let found = pairs().filter(|(_, a, b)| b.status == status && is_new(a.status));
            (status, found.map(|(index, ..)| place(index)).collect::<Vec<_>>())
        };
        let failures =
            [Status::Wrong, Status::Crash, Status::Unsupported, Status::Memory, Status::Timeout];
        let newly: Vec<_> =
            failures.into_iter().map(newly).filter(|(_, places)| !places.is_empty()).collect();
        let is_mended =
            pairs().any(|(_, a, b)| a.status >= Status::Unsupported && b.status.is_solved());
        let correctness = match newly.first() {
            Some((status, _)) if *status >= Status::Unsupported => Verdict::Regressed,
            _ if pairs().any(|(.., b)| b.status >= Status::Crash) => Verdict::Inconclusive,
            _ if is_mended => Verdict::Improved,
            _ => Verdict::Unchanged,
        };

        let is_exact = !base.solvers[*one].counters_vary && !new.solvers[*two].counters_vary;
        let total = |counter: fn(&InstanceResult) -> Option<u64>| {
            let counted = pairs()
                .filter_map(|(_, a, b)| Some((u128::from(counter(&a)?), u128::from(counter(&b)?))));
            counted.reduce(|sum, pair| (sum.0 + pair.0, sum.1 + pair.1)).filter(|_| is_exact)
        };
        let (trials, guesses) = (total(|result| result.trials), total(|result| result.guesses));
        let effort = trials
            .into_iter()
            .chain(guesses)
            .map(|(before, after)| Verdict::of_cost(before, after))
            .max();

        let paired = Paired::of(after, before, new.isomorphs(corpus));
        let ratio = paired.ratio(paired.differences.estimate_on_these_puzzles(*alpha));
        let has_new_overrun = newly.iter().any(|(status, _)| *status < Status::Unsupported);
        let by_ratio = ratio.map(|ratio| Verdict::of_time(&ratio, rules.threshold));
        // What was attempted and could not be timed is not thereby unchanged.
        let is_attempted = pairs()
            .any(|(_, a, b)| a.status != Status::Unsupported && b.status != Status::Unsupported);
        let time = if has_new_overrun {
            Some(Verdict::Regressed)
        } else {
            by_ratio.or(is_attempted.then_some(Verdict::Inconclusive))
        };

        let by_trials = trials.is_some_and(|(before, after)| before != after);
        let distance =
            |&(index, a, b): &(usize, InstanceResult, InstanceResult)| match a.trials.zip(b.trials)
            {
                Some((a, b)) if by_trials => ((b as f64 + 1.0) / (a as f64 + 1.0)).ln().abs(),
                _ if by_trials || a.status.max(b.status) > Status::Timeout => 0.0,
                _ => (after.median(index) / before.median(index)).ln().abs(),
            };
        let mut moved: Vec<_> =
            pairs().map(|pair| (distance(&pair), pair.0)).filter(|pair| pair.0 > 0.0).collect();
        moved.sort_by(|a, b| b.0.total_cmp(&a.0));
        let describe = |&(distance, index): &(f64, usize)| Moved {
            instance: place(index),
            time_ns: (before.median(index), after.median(index)),
            trials: before.results[index]
                .and_then(|a| a.trials)
                .zip(after.results[index].and_then(|b| b.trials)),
            distance,
        };
        let moved = moved.iter().take(MOST_MOVED).map(describe).collect();
        Self {
            solver: name.clone(),
            corpus: corpus.into(),
            correctness,
            newly,
            effort,
            trials,
            guesses,
            time,
            ratio,
            moved,
        }
    }
}
