//! One solver on one corpus, before and after.

use super::{InstructionVerdict, Moved, Rules, Sensitivity, Verdict, files, losses, moved};
use crate::analysis::{Coverage, InstanceResult, Ratio, Side};
use crate::study::Gauge;
use crate::verify::Status;

pub(crate) struct Cell {
    pub(crate) solver: String,
    pub(crate) corpus: String,
    /// Whether the new side is a backend of ours.
    pub(super) is_built_in: bool,
    /// Whether the new side solved any instance.
    pub(super) solves_some: bool,
    pub(crate) correctness: Verdict,
    /// For each status, from the gravest, the instances that have newly fallen to it.
    pub(crate) newly: Vec<(Status, Vec<String>)>,
    /// How many instances the base solved in every round, and the new build in none.
    pub(crate) lost: usize,
    /// How many instances both solved. With none, nothing here has been compared.
    pub(crate) solved_by_both: usize,
    /// Whether each instance is unsupported on one side or both.
    pub(crate) is_declined: bool,
    /// If the base solved nothing, and failed in some other way than by a wrong answer or a limit: how.
    pub(crate) base_breakdown: Option<String>,
    pub(crate) effort: Option<Verdict>,
    /// Before and after, summed over the instances that have them in both.
    pub(crate) trials: Option<(u128, u128)>,
    pub(crate) guesses: Option<(u128, u128)>,
    pub(crate) time: Option<Verdict>,
    /// New over base.
    pub(crate) ratio: Option<Ratio>,
    pub(crate) sensitivity: Option<Sensitivity>,
    /// Present if instructions are judged, and the solver attempted this corpus.
    pub(crate) instructions: Option<InstructionVerdict>,
    pub(crate) coverage: Coverage,
    /// Whether either side's clock is implausible, so that no more rounds could settle the time.
    pub(crate) is_clock_in_doubt: bool,
    /// Whether either side's counters differ between rounds, so that its effort is not judged.
    pub(crate) counters_vary: bool,
    /// Whether the two sides tried some instance, and share no solved one, and no fault came or went.
    pub(crate) has_nothing_to_judge: bool,
    /// By trials if those changed, and otherwise by time.
    pub(crate) moved: Vec<Moved>,
}

impl Cell {
    /// `sides` are the base and then the new one, and `alpha` is the chance that an interval misses.
    pub(super) fn of(
        solver: &str,
        corpus: &str,
        sides: [Side<'_>; 2],
        alpha: f64,
        rules: &Rules,
    ) -> Self {
        let ([before, after], threshold) = (sides, rules.time_threshold());
        let (lost, newly) = (losses::lost(sides), newly(sides));
        let correctness = judge_correctness(sides, &newly, &lost);
        let solved_by_both =
            statuses(sides).filter(|(_, a, b)| a.is_solved() && b.is_solved()).count();
        let is_declined = statuses(sides).all(|(_, a, b)| [a, b].contains(&Status::Unsupported));

        let total = |counter| shared_total(sides, counter).filter(|_| is_exact(sides));
        let trials = total(|result| result.trials);
        let guesses = total(|result| result.guesses);

        let paired = files::paired_times(sides);
        let ratio = paired.ratio(paired.differences.estimate_on_these_puzzles(alpha));
        let is_clock_in_doubt = sides.iter().any(|side| side.solver.clock_doubt.is_some());
        let time = match ratio {
            _ if is_declined => None,
            Some(ratio) if !is_clock_in_doubt => {
                Some(judge_time(sides, &ratio, paired.coverage, threshold, alpha))
            }
            _ => Some(Verdict::Inconclusive),
        };
        let counts = rules.gauge == Gauge::Instructions && !is_declined;
        let sensitivity = Sensitivity::of(&paired.differences, alpha, threshold);
        Self {
            solver: solver.into(),
            corpus: corpus.into(),
            is_built_in: after.record().spec.is_some(),
            solves_some: after.count(Status::is_solved) > 0,
            correctness,
            newly,
            lost: lost.len(),
            solved_by_both,
            is_declined,
            base_breakdown: breakdown(before),
            effort: judge_effort(sides, [trials, guesses], &lost),
            trials,
            guesses,
            time,
            ratio,
            sensitivity: sensitivity.filter(|_| !is_clock_in_doubt),
            instructions: counts.then(|| InstructionVerdict::of(sides, rules.threshold, alpha)),
            coverage: paired.coverage,
            is_clock_in_doubt,
            counters_vary: !is_exact(sides),
            has_nothing_to_judge: solved_by_both == 0
                && !is_declined
                && correctness == Verdict::Unchanged,
            moved: moved::most(sides, trials, time, threshold),
        }
    }

    /// Whether more rounds could still settle its verdict.
    pub(crate) fn is_open(&self, gauge: Gauge) -> bool {
        match gauge {
            Gauge::Time => self.time == Some(Verdict::Inconclusive) && !self.is_clock_in_doubt,
            Gauge::Instructions => self.instructions.as_ref().is_some_and(|judged| judged.is_open),
        }
    }

    /// The verdict and the ratio by that gauge.
    pub(crate) fn cost(&self, gauge: Gauge) -> (Option<Verdict>, Option<Ratio>) {
        match (gauge, &self.instructions) {
            (Gauge::Time, _) => (self.time, self.ratio),
            (Gauge::Instructions, Some(judged)) => (Some(judged.verdict), judged.ratio),
            (Gauge::Instructions, None) => (None, None),
        }
    }
}

/// The totals of a counter before and after, over the instances that have it in both.
pub(crate) fn shared_total(
    [before, after]: [Side<'_>; 2],
    counter: fn(&InstanceResult) -> Option<u64>,
) -> Option<(u128, u128)> {
    let count = |result: &Option<InstanceResult>| counter(result.as_ref()?).map(u128::from);
    let counted =
        before.results.iter().zip(after.results).filter_map(|(a, b)| count(a).zip(count(b)));
    counted.reduce(|sum, pair| (sum.0 + pair.0, sum.1 + pair.1))
}

/// Each instance that both runs reached, with its status before and after.
fn statuses([before, after]: [Side<'_>; 2]) -> impl Iterator<Item = (usize, Status, Status)> {
    let both = move |at: usize| Some((at, before.results[at]?.status, after.results[at]?.status));
    before.instances().filter_map(both)
}

/// Whether each side counts the same in every round.
fn is_exact(sides: [Side<'_>; 2]) -> bool {
    sides.iter().all(|side| !side.solver.counters_vary)
}

fn breakdown(base: Side<'_>) -> Option<String> {
    let fault = base.solver.faults.iter().find(|fault| fault.status != Status::Wrong)?;
    (!base.solver.solves_some()).then(|| fault.detail.clone())
}

fn newly(sides: [Side<'_>; 2]) -> Vec<(Status, Vec<String>)> {
    let fallen_to = |status: Status| {
        // From one way of not solving to another is no loss, unless the new one is a graver fault.
        let is_fall = |old: Status| {
            old.gravity() < status.gravity() && (old.is_solved() || status.is_fault())
        };
        let fallen = statuses(sides).filter(|&(_, old, new)| new == status && is_fall(old));
        (status, fallen.map(|(index, ..)| sides[1].instance(index).place()).collect::<Vec<_>>())
    };
    Status::ALL.into_iter().rev().map(fallen_to).filter(|(_, all)| !all.is_empty()).collect()
}

fn judge_correctness(
    sides: [Side<'_>; 2],
    newly: &[(Status, Vec<String>)],
    lost: &[usize],
) -> Verdict {
    let is_defect = |status: Status| status.is_fault() || status == Status::Unsupported;
    // Unlike a timeout, giving up is no luck, unless the solver draws lots.
    let gave_up = |&at: &usize| sides[1].results[at].is_some_and(|it| it.status == Status::GaveUp);
    let gives_up = is_exact(sides) && !sides[1].record().takes_seed && lost.iter().any(gave_up);
    if gives_up || newly.iter().any(|&(status, _)| is_defect(status)) || losses::is_total(sides) {
        Verdict::Regressed
    } else if newly.iter().any(|&(status, _)| status == Status::Unchecked)
        || statuses(sides).any(|(.., new)| new.is_fault())
    {
        Verdict::Inconclusive
    } else if statuses(sides).any(|(_, old, new)| is_defect(old) && new.is_solved()) {
        Verdict::Improved
    } else {
        Verdict::Unchanged
    }
}

fn judge_effort(
    sides: [Side<'_>; 2],
    totals: [Option<(u128, u128)>; 2],
    lost: &[usize],
) -> Option<Verdict> {
    let by_totals = totals.into_iter().flatten().map(|(old, new)| Verdict::of_cost(old, new)).max();
    let counts_effort = sides[0].results.iter().flatten().any(|result| result.trials.is_some());
    // What a lost instance costs now is not known, so the total cannot be said to have held.
    let is_unknown = !lost.is_empty() && counts_effort && is_exact(sides);
    by_totals.max(is_unknown.then_some(Verdict::Inconclusive))
}

fn judge_time(
    sides: [Side<'_>; 2],
    ratio: &Ratio,
    coverage: Coverage,
    threshold: f64,
    alpha: f64,
) -> Verdict {
    // Instances that neither side solves count as a ratio of 1, and must not hide a change in the rest.
    let telling_share = 1.0 - coverage.hopeless as f64 / coverage.instances as f64;
    let by_ratio = Verdict::of_ratio(ratio, (1.0 + threshold).powf(telling_share) - 1.0);
    losses::weigh(by_ratio, sides, threshold, alpha)
}
