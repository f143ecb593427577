//! The figures for one solver on one corpus.
//!
//! An instance that was attempted but not solved stays in the data at the time limit, so a figure
//! that it has a part in is a lower bound. One that the solver does not support is left out,
//! and one with a fault has no time, so it counts only in PAR-2.

use super::{InstanceResult, quantile, sorted};
use crate::verify::Status;

pub(crate) struct Summary {
    /// How many instances ended in each status, in the order of [`Status::ALL`].
    counts: [usize; Status::ALL.len()],
    /// Absent if no instance was solved or capped.
    pub(crate) costs: Option<Costs>,
    /// These are absent if the solver does not report them.
    pub(crate) mean_trials: Option<Bounded>,
    pub(crate) mean_guesses: Option<Bounded>,
    /// Of the instances that it did not decline, the share that it solved without a guess.
    pub(crate) no_guess_share: Option<f64>,
    /// Of the time of the solved instances.
    pub(crate) setup_share: Option<f64>,
}

/// In the metric's unit.
pub(crate) struct Costs {
    pub(crate) median: Bounded,
    pub(crate) mean: Bounded,
    pub(crate) p99: Bounded,
    pub(crate) worst: Bounded,
    /// The mean, with twice the limit for each unsolved instance.
    pub(crate) par2: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounded {
    pub(crate) value: f64,
    pub(crate) is_lower_bound: bool,
}

impl Summary {
    pub(crate) fn of(results: &[Option<InstanceResult>], cap: f64) -> Self {
        let results = || results.iter().flatten();
        let solved = || results().filter(|result| result.status.is_solved());
        let attempted = results().filter(|result| result.is_timed());
        let faults = results().filter(|result| result.status.is_fault()).count();
        let setup_ns =
            mean(solved().filter_map(|result| Some(f64::from(result.setup_share?) * result.cost)));
        let tried = || results().filter(|result| result.status != Status::Unsupported);
        let counts_guesses = solved().any(|result| result.guesses.is_some());
        let bounded_mean = |least: fn(&InstanceResult) -> f64| {
            let is_lower_bound = tried().any(|result| !result.is_always_solved());
            Some(Bounded { value: mean(tried().map(least))?, is_lower_bound })
        };
        Self {
            counts: Status::ALL
                .map(|status| results().filter(|result| result.status == status).count()),
            costs: Costs::of(&sorted(attempted.map(|result| result.cost)), faults, cap),
            mean_trials: bounded_mean(least_trials).filter(|least| {
                least.value > 0.0 || solved().any(|result| result.trials.is_some())
            }),
            mean_guesses: bounded_mean(least_guesses).filter(|_| counts_guesses),
            no_guess_share: mean(tried().map(|result| f64::from(result.guesses == Some(0))))
                .filter(|_| counts_guesses),
            setup_share: setup_ns
                .zip(mean(solved().map(|result| result.cost)))
                .map(|(setup, all)| setup / all),
        }
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.counts[status as usize]
    }

    pub(crate) fn instances(&self) -> usize {
        self.counts.iter().sum()
    }

    pub(crate) fn capped(&self) -> usize {
        Status::ALL
            .into_iter()
            .filter(|status| status.is_capped())
            .map(|status| self.count(status))
            .sum()
    }

    /// How many instances ended in each way but `Ok`, from the gravest.
    pub(crate) fn notes(&self) -> Vec<String> {
        let statuses = Status::ALL[1..].iter().rev();
        statuses.filter_map(|&status| status.describe(self.count(status))).collect()
    }

    pub(crate) fn solved(&self) -> usize {
        self.count(Status::Ok) + self.count(Status::Unchecked)
    }
}

impl Costs {
    pub(crate) fn of(sorted: &[f64], faults: usize, cap: f64) -> Option<Self> {
        let with_unsolved_at =
            |cost: f64| sorted.iter().map(move |&time| if time.is_finite() { time } else { cost });
        let capped: Vec<f64> = with_unsolved_at(cap).collect();
        let at = |share| {
            Some(Bounded {
                value: quantile(&capped, share)?,
                is_lower_bound: quantile(sorted, share)?.is_infinite(),
            })
        };
        let worst = at(1.0)?;
        Some(Self {
            median: at(0.5)?,
            mean: Bounded { value: mean(capped.iter().copied())?, ..worst },
            p99: at(0.99)?,
            worst,
            par2: mean(with_unsolved_at(2.0 * cap).chain(vec![2.0 * cap; faults]))?,
        })
    }
}

fn least_trials(result: &InstanceResult) -> f64 {
    result
        .trials
        .filter(|_| result.is_always_solved())
        .map_or(result.least_trials.into(), |trials| trials as f64)
}

fn least_guesses(result: &InstanceResult) -> f64 {
    result.guesses.unwrap_or(0) as f64 * f64::from(result.solved_share)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(status: Status, cost: f64, guesses: u64) -> Option<InstanceResult> {
        let guesses = Some(guesses).filter(|_| status.is_solved());
        let bare = InstanceResult::new(status, cost, f32::from(status.is_solved()), 0.0);
        Some(InstanceResult { guesses, ..bare })
    }

    #[test]
    fn a_timeout_stays_in_the_data_and_an_unsupported_instance_does_not() {
        let results = [
            result(Status::Ok, 10.0, 0),
            result(Status::Unchecked, 40.0, 3),
            result(Status::Timeout, f64::INFINITY, 0),
            result(Status::Unsupported, f64::INFINITY, 0),
            None,
        ];
        let summary = Summary::of(&results, 100.0);
        assert_eq!((summary.solved(), summary.instances()), (2, 4));
        assert_eq!(
            (summary.mean_trials, summary.mean_guesses, summary.no_guess_share),
            (None, Some(Bounded { value: 1.0, is_lower_bound: true }), Some(1.0 / 3.0))
        );

        let times = summary.costs.unwrap();
        assert_eq!(times.median, Bounded { value: 40.0, is_lower_bound: false });
        assert_eq!(times.mean, Bounded { value: 50.0, is_lower_bound: true });
        assert_eq!(times.worst, Bounded { value: 100.0, is_lower_bound: true });
        assert_eq!(times.par2, 250.0 / 3.0);
    }

    #[test]
    fn a_crash_is_not_shown_as_a_slow_solve() {
        let crash = result(Status::Crash, f64::INFINITY, 0);
        assert!(Summary::of(&[crash], 100.0).costs.is_none());
        let times = Summary::of(&[crash, result(Status::Ok, 10.0, 0)], 100.0).costs.unwrap();
        assert_eq!(
            (times.worst, times.par2),
            (Bounded { value: 10.0, is_lower_bound: false }, 105.0)
        );
    }
}
