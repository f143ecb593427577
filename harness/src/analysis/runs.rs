//! The run-time distribution: what each run of a randomised solver cost, with all seeds pooled.

use super::{Side, quantile, sorted};

/// The cost of each *run*, sorted: one for each instance and seed, or for each instance if the
/// solver takes no seed. A run that did not solve its instance costs infinity.
pub(crate) fn run_costs(side: Side<'_>) -> Vec<f64> {
    let seeds = side.of.seeds().filter(|_| side.record().takes_seed).unwrap_or(1);
    let mut costs = Vec::new();
    for index in side.instances().filter(|&index| side.median(index).is_some()) {
        let by_round: Vec<_> =
            side.by_round(index).map(|it| it.capped_cost(f64::INFINITY)).collect();
        for seed in 0..seeds {
            let repeats = by_round.iter().skip(seed).step_by(seeds).flatten().copied();
            costs.extend(quantile(&sorted(repeats), 0.5));
        }
    }
    sorted(costs)
}
