//! One solver on one corpus, before and after.

use super::{InstructionVerdict, Match, Rules, Sensitivity, Verdict, files, losses, moved};
use crate::analysis::Paired;
use crate::analysis::side::Side;
use crate::analysis::{Coverage, InstanceResult, InstructionChange, Ratio, Results};
use crate::study::Gauge;
use crate::verify::Status;

const MOST_MOVED: usize = 3;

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
        matched: &Match<'_>,
        corpus: &str,
        alpha: f64,
        rules: &Rules,
    ) -> Self {
        let [old_range, range] =
            [base, new].map(|results| results.range_of(corpus).expect("both have the corpus"));
        let (old_solver, solver) = (matched.base, matched.new);
        let (before, after) = (base.side(old_solver, &old_range), new.side(solver, &range));
        let place = |index: usize| new.instance(range.start + index).place();

        let lost_instances = losses::lost(before, after);
        let lost = lost_instances.len();
        let is_exact = !old_solver.counters_vary && !solver.counters_vary;
        let total = |counter| shared_total(before, after, counter).filter(|_| is_exact);
        let (trials, guesses) = (total(|result| result.trials), total(|result| result.guesses));
        let counts_effort = is_exact && before.results.iter().flatten().any(|r| r.trials.is_some());
        // What a lost instance costs now is not known, so the total cannot be said to have held.
        let unknown = (lost > 0 && counts_effort).then_some(Verdict::Inconclusive);
        let costs = trials.into_iter().chain(guesses);
        let effort =
            costs.map(|(before, after)| Verdict::of_cost(before, after)).chain(unknown).max();

        let paired = Paired::of(after, before);
        let is_batch = new.record_of(solver).is_batch();
        let of_files =
            is_batch.then(|| files::time_differences([(base, old_solver), (new, solver)], corpus));
        let differences = of_files.as_ref().unwrap_or(&paired.differences);
        let ratio = paired.ratio(differences.estimate_on_these_puzzles(alpha));
        let is_clock_in_doubt = old_solver.clock_doubt.or(solver.clock_doubt).is_some();
        let time = is_attempted(before, after).then(|| match ratio {
            Some(ratio) if !is_clock_in_doubt => {
                judge_time(before, after, &ratio, paired.coverage, rules.time_threshold(), alpha)
            }
            _ => Verdict::Inconclusive,
        });

        let instructions = time.filter(|_| rules.gauge == Gauge::Instructions).map(|_| {
            let change = InstructionChange::of([(base, old_solver), (new, solver)], corpus);
            InstructionVerdict::of(
                change,
                Side::under_one_limit(before, after),
                rules.threshold,
                alpha,
            )
        });

        let mut distances = if trials.is_some_and(|(before, after)| before != after) {
            moved::by_trials(before, after)
        } else if !is_batch && matches!(time, Some(Verdict::Regressed | Verdict::Improved)) {
            let (before, after) = Side::under_one_limit(before, after);
            moved::by_time(before, after, rules.time_threshold())
        } else {
            Vec::new()
        };
        distances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let describe = |&(index, distance): &moved::Distance| {
            Some(Moved {
                instance: place(index),
                time_ns: before.median(index).zip(after.median(index))?,
                trials: before.results[index]?.trials.zip(after.results[index]?.trials),
                distance,
            })
        };
        let newly = newly(before, after);
        // Unlike a timeout, giving up is no luck, unless the solver draws lots.
        let gives_up = is_exact
            && !new.record_of(solver).takes_seed
            && lost_instances.iter().any(|&index| {
                after.results[index].is_some_and(|result| result.status == Status::GaveUp)
            });
        let correctness =
            if gives_up { Verdict::Regressed } else { judge_correctness(before, after, &newly) };
        let solved_by_both =
            statuses(before, after).filter(|(_, a, b)| a.is_solved() && b.is_solved()).count();
        let breakdown = old_solver.faults.iter().find(|fault| fault.status != Status::Wrong);
        let base_solves_some = old_solver.attempted().any(|result| result.status.is_solved());
        Self {
            counters_vary: !is_exact,
            has_nothing_to_judge: solved_by_both == 0
                && is_attempted(before, after)
                && correctness == Verdict::Unchanged,
            solver: matched.name.clone(),
            corpus: corpus.into(),
            is_built_in: new.record_of(solver).spec.is_some(),
            solves_some: after.results.iter().flatten().any(|result| result.status.is_solved()),
            correctness,
            newly: newly
                .into_iter()
                .map(|(status, all)| (status, all.into_iter().map(place).collect()))
                .collect(),
            lost,
            solved_by_both,
            is_declined: !is_attempted(before, after),
            base_breakdown: breakdown
                .filter(|_| !base_solves_some)
                .map(|fault| fault.detail.clone()),
            effort,
            trials,
            guesses,
            time,
            ratio,
            sensitivity: Sensitivity::of(differences, alpha, rules.time_threshold())
                .filter(|_| !is_clock_in_doubt),
            instructions,
            coverage: paired.coverage,
            is_clock_in_doubt,
            moved: distances.iter().take(MOST_MOVED).filter_map(describe).collect(),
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
    before: Side<'_>,
    after: Side<'_>,
    counter: fn(&InstanceResult) -> Option<u64>,
) -> Option<(u128, u128)> {
    let count = |result: &Option<InstanceResult>| counter(result.as_ref()?).map(u128::from);
    let counted =
        before.results.iter().zip(after.results).filter_map(|(a, b)| count(a).zip(count(b)));
    counted.reduce(|sum, pair| (sum.0 + pair.0, sum.1 + pair.1))
}

/// Each instance that both runs reached, with its status before and after.
fn statuses<'a>(
    before: Side<'a>,
    after: Side<'a>,
) -> impl Iterator<Item = (usize, Status, Status)> {
    before.instances().filter_map(move |index| {
        Some((index, before.results[index]?.status, after.results[index]?.status))
    })
}

fn is_attempted(before: Side<'_>, after: Side<'_>) -> bool {
    statuses(before, after).any(|(_, old, new)| ![old, new].contains(&Status::Unsupported))
}

fn newly(before: Side<'_>, after: Side<'_>) -> Vec<(Status, Vec<usize>)> {
    let fallen_to = |status: Status| {
        // From one way of not solving to another is no loss, unless the new one is a graver fault.
        let is_fall = |old: Status| {
            old.gravity() < status.gravity() && (old.is_solved() || status.is_fault())
        };
        let fallen = statuses(before, after).filter(|&(_, old, new)| new == status && is_fall(old));
        (status, fallen.map(|(index, ..)| index).collect::<Vec<_>>())
    };
    Status::ALL.into_iter().rev().map(fallen_to).filter(|(_, all)| !all.is_empty()).collect()
}

fn judge_correctness(before: Side<'_>, after: Side<'_>, newly: &[(Status, Vec<usize>)]) -> Verdict {
    let is_defect = |status: Status| status.is_fault() || status == Status::Unsupported;
    if newly.iter().any(|&(status, _)| is_defect(status)) || losses::is_total(before, after) {
        Verdict::Regressed
    } else if newly.iter().any(|&(status, _)| status == Status::Unchecked)
        || statuses(before, after).any(|(.., new)| new.is_fault())
    {
        Verdict::Inconclusive
    } else if statuses(before, after).any(|(_, old, new)| is_defect(old) && new.is_solved()) {
        Verdict::Improved
    } else {
        Verdict::Unchanged
    }
}

fn judge_time(
    before: Side<'_>,
    after: Side<'_>,
    ratio: &Ratio,
    coverage: Coverage,
    threshold: f64,
    alpha: f64,
) -> Verdict {
    let (before, after) = Side::under_one_limit(before, after);
    // Instances that neither side solves count as a ratio of 1, and must not hide a change in the rest.
    let telling_share = 1.0 - coverage.hopeless as f64 / coverage.instances as f64;
    let by_ratio = Verdict::of_ratio(ratio, (1.0 + threshold).powf(telling_share) - 1.0);
    losses::weigh(by_ratio, before, after, threshold, alpha)
}
