//! The rounds of a run, folded into one result for each solver and instance.

use super::instructions::{Counted, CountsByRound};
use super::solver_results::{Conditions, Fault};
use super::{
    ClockCheck, InstanceResult, Metric, Observation, Observations, SolverResults, quantile, sorted,
};
use crate::store::{Measurement, SolverRecord};
use crate::verify::{OUT_OF_TRIALS, SKIPPED, Status};
use std::num::NonZeroU64;
use std::ops::Range;

/// One solver's measurements as they are read.
pub(super) struct Tally {
    observations: Observations,
    instances: Vec<InstanceTally>,
    /// One for each instance, for a worker only. The backends and the programs are timed by our own code.
    clock_checks: Vec<ClockCheck>,
    faults: Vec<Fault>,
    counters_vary: bool,
    has_costs: bool,
    conditions: Conditions,
    instruction_counts: CountsByRound,
    trial_limit: u64,
}

/// The totals are over the solved rounds.
#[derive(Clone, Copy, Default)]
struct InstanceTally {
    gravest: Option<Status>,
    is_unchecked: bool,
    solved_rounds: u16,
    rounds_out_of_trials: u16,
    trials: Option<u64>,
    guesses: Option<u64>,
    setup_ns: Option<f32>,
    /// Wall time, of which the set-up is a part.
    solving_ns: f64,
}

impl Tally {
    pub(super) fn new(
        instances: usize,
        rounds: usize,
        record: &SolverRecord,
        trial_limit: Option<NonZeroU64>,
    ) -> Self {
        Self {
            trial_limit: trial_limit.map_or(0, Into::into),
            observations: Observations::new(instances, rounds),
            instances: vec![InstanceTally::default(); instances],
            clock_checks: vec![
                ClockCheck::default();
                if record.worker.is_some() { instances } else { 0 }
            ],
            faults: Vec::new(),
            counters_vary: false,
            has_costs: false,
            conditions: Conditions::default(),
            instruction_counts: CountsByRound::new(),
        }
    }

    /// `place` is the instance's index in the view. A fault counts even on an instance that is not shown.
    pub(super) fn add(&mut self, row: &Measurement<'_>, place: Option<usize>, cost: Option<f64>) {
        if row.status.is_fault() {
            self.note_fault(row);
        }
        self.has_costs |= cost.is_some();
        let Some(index) = place else { return };
        // A solve that does not report the metric has nothing to be paired on.
        let status =
            if row.status.is_solved() && cost.is_none() { Status::Unsupported } else { row.status };
        self.observations.set(index, row.round, Observation::of(status, cost.unwrap_or(0.0)));

        let (tally, wall_ns) = (&mut self.instances[index], row.time_ns.unwrap_or(0));
        if tally.gravest.is_none_or(|gravest| status.gravity() > gravest.gravity()) {
            tally.gravest = Some(status);
        }
        tally.is_unchecked |= status == Status::Unchecked;
        tally.rounds_out_of_trials += u16::from(row.detail == OUT_OF_TRIALS);
        if status.is_solved() {
            let before = u64::from(tally.solved_rounds);
            for (total, count) in
                [(&mut tally.trials, row.trials), (&mut tally.guesses, row.guesses)]
            {
                self.counters_vary |=
                    before > 0 && *total != count.map(|count| count.saturating_mul(before));
                *total = count
                    .filter(|_| before == 0 || total.is_some())
                    .map(|count| count.saturating_add(total.unwrap_or(0)));
            }
            tally.solved_rounds += 1;
            tally.setup_ns = row.setup_ns.map(|setup| tally.setup_ns.unwrap_or(0.0) + setup as f32);
            tally.solving_ns += wall_ns.max(1) as f64;
            if let Some((check, observed_ns)) =
                self.clock_checks.get_mut(index).zip(row.observed_ns)
            {
                *check = check.or_closer(ClockCheck::of_solve(wall_ns, observed_ns));
            }
        }
        self.note_conditions(row);
    }

    /// Keeps the count of a measurement from a round that counted instructions.
    pub(super) fn add_count(&mut self, row: &Measurement<'_>, place: Option<usize>) {
        if let Some((index, counted)) = place.zip(Counted::of(row)) {
            self.instruction_counts.entry(index).or_default().insert(row.round, counted);
        }
    }

    fn note_fault(&mut self, row: &Measurement<'_>) {
        let (status, instance) = (row.status, row.instance - 1);
        match self.faults.iter_mut().find(|fault| fault.status == status) {
            Some(fault) => fault.instances.extend([instance]),
            None => self.faults.push(Fault {
                status,
                instance,
                instances: [instance].into(),
                detail: row.detail.to_string(),
            }),
        }
    }

    fn note_conditions(&mut self, row: &Measurement<'_>) {
        // The stored time of a timeout is the limit, not the time over which its CPU was counted.
        let wall_ns = if row.status.is_solved() { row.time_ns } else { row.observed_ns };
        if let Some((wall_ns, cpu_ns)) = wall_ns.zip(row.cpu_ns) {
            self.conditions.wall_ns += wall_ns as f64;
            self.conditions.cpu_ns += cpu_ns as f64;
            if let Some((_, search_ns)) = row
                .setup_ns
                .and_then(|_| row.all_counters().find(|counter| counter.0 == "search_ns"))
            {
                self.conditions.flattened_ns += wall_ns as f64;
                self.conditions.setup_ns += row.setup_ns.unwrap_or(0) as f64;
                self.conditions.search_ns += search_ns.as_f64().unwrap_or(0.0);
            }
        }
        self.conditions.skipped += usize::from(row.detail == SKIPPED);
        self.conditions.out_of_trials += usize::from(row.detail == OUT_OF_TRIALS);
        if let Some(incident) = row.incident {
            self.conditions.incidents.push((incident, row.instance - 1));
        }
    }

    pub(super) fn was_out_of_trials(&self) -> bool {
        self.conditions.out_of_trials > 0
    }

    /// Whether the solver belongs in a comparison by this metric. A fault is never hidden.
    pub(super) fn has_anything_on(&self, metric: &Metric) -> bool {
        let was_stopped_by_it = metric.noun() == "trials" && self.was_out_of_trials();
        metric.is_time() || self.has_costs || was_stopped_by_it || !self.faults.is_empty()
    }

    pub(super) fn finish(
        mut self,
        record: &SolverRecord,
        index: usize,
        label: String,
        metric: &Metric,
        corpora: &[(String, Range<usize>)],
    ) -> SolverResults {
        let fold = |(index, tally): (usize, InstanceTally)| {
            let result = tally.fold(self.observations.on(index), self.trial_limit);
            let is_erratic = result.is_some_and(|result| result.status.is_solved())
                && self.observations.on(index).any(Observation::is_capped);
            self.conditions.erratic_instances += usize::from(is_erratic);
            result
        };
        // A result is no larger than its tally, so `collect` puts the one in the other's memory.
        let instances = self.instances.into_iter().enumerate().map(fold).collect();
        let check = |(_, range): &(String, Range<usize>)| {
            Some(self.clock_checks.get(range.clone())?.iter().copied().sum())
        };
        let checks: Vec<ClockCheck> = corpora.iter().filter_map(check).collect();
        let name = if record.is_batch() {
            format!("{label} [batch]")
        } else if record.process.is_some() {
            format!("{label} [process]")
        } else {
            label.clone()
        };
        SolverResults {
            label,
            name,
            index,
            instances,
            faults: self.faults,
            counters_vary: self.counters_vary,
            clock_doubt: ClockCheck::doubt(&checks).filter(|_| metric.is_time()),
            conditions: self.conditions,
            observations: self.observations,
            instruction_counts: self.instruction_counts,
        }
    }
}

impl InstanceTally {
    fn fold(
        &self,
        rounds: impl Iterator<Item = Observation>,
        trial_limit: u64,
    ) -> Option<InstanceResult> {
        let gravest = self.gravest?;
        let cost = |observation: Observation| observation.capped_cost(f64::INFINITY);
        let costs: Vec<Option<f64>> = rounds.map(cost).collect();
        let rounds = costs.len().max(1) as f32;
        let stopped_trials = f32::from(self.rounds_out_of_trials) * trial_limit as f32;
        let least_trials = (self.trials.unwrap_or(0) as f32 + stopped_trials) / rounds;
        let solved_share = f32::from(self.solved_rounds) / rounds;
        let costs: Option<Vec<f64>> = costs.into_iter().collect();
        let median = costs.and_then(|costs| quantile(&sorted(costs), 0.5));
        let Some(cost) = median.filter(|median| median.is_finite()) else {
            return Some(InstanceResult {
                status: gravest,
                cost: f64::INFINITY,
                trials: None,
                guesses: None,
                setup_share: None,
                solved_share,
                least_trials,
            });
        };
        let [trials, guesses] = [self.trials, self.guesses]
            .map(|total| Some(total?.div_ceil(self.solved_rounds.into())));
        let status = if self.is_unchecked { Status::Unchecked } else { Status::Ok };
        let setup_share = self.setup_ns.map(|setup| setup / self.solving_ns as f32);
        Some(InstanceResult {
            status,
            cost,
            trials,
            guesses,
            setup_share,
            solved_share,
            least_trials,
        })
    }
}
