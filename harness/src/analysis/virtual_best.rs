//! The virtual best solver: the one that always picks the fastest trusted solver for an instance.

use super::{Results, SolverResults, sorted};
use std::ops::Range;

pub(crate) struct VirtualBest {
    pub(crate) instances: usize,
    pub(crate) solved: usize,
    pub(crate) par2: f64,
    /// One for each trusted solver, in order.
    pub(crate) contributions: Vec<Contribution>,
}

#[derive(Clone, Default)]
pub(crate) struct Contribution {
    pub(crate) fastest_on: usize,
    /// On how many of those another solver costs just the same.
    pub(crate) tied_on: usize,
    /// The instances that no other solved.
    pub(crate) alone_on: usize,
    /// The virtual best's PAR-2 if this solver were absent.
    pub(crate) par2_without: f64,
}

impl VirtualBest {
    pub(crate) fn of(results: &Results, range: &Range<usize>) -> Self {
        let solvers: Vec<&SolverResults> = results.trusted().collect();
        let is_measured =
            |&index: &usize| solvers.iter().any(|solver| solver.instances[index].is_some());
        let instances = range.clone().filter(is_measured).count();
        let cost = |time: f64| time.min(2.0 * results.cap.cost) / instances as f64;
        let (mut solved, mut par2) = (0, 0.0);
        let mut contributions = vec![Contribution::default(); solvers.len()];
        for index in range.clone().filter(is_measured) {
            let costs = sorted(solvers.iter().map(|solver| solver.cost(index)));
            let best = costs[0];
            let runner_up = costs.get(1).copied().unwrap_or(f64::INFINITY);
            par2 += cost(best);
            solved += usize::from(best.is_finite());
            let is_a_winner =
                |(solver, _): &(&&SolverResults, _)| best.is_finite() && solver.cost(index) == best;
            for (_, winner) in solvers.iter().zip(&mut contributions).filter(is_a_winner) {
                winner.fastest_on += 1;
                winner.tied_on += usize::from(runner_up == best);
                winner.alone_on += usize::from(runner_up.is_infinite());
                winner.par2_without += cost(runner_up) - cost(best);
            }
        }
        contributions.iter_mut().for_each(|contribution| contribution.par2_without += par2);
        Self { instances, solved, par2, contributions }
    }
}

/// The virtual best's time on each instance.
pub(crate) fn best_costs(results: &Results) -> Vec<f64> {
    let fastest =
        |index| results.trusted().map(|solver| solver.cost(index)).fold(f64::INFINITY, f64::min);
    (0..results.members.len()).map(fastest).collect()
}

/// A solver's costs as multiples of the best, sorted, on the instances that it solved. A count
/// above 0 is no multiple of a best of 0.
pub(crate) fn multiples_of_best(solver: &SolverResults, best: &[f64]) -> Vec<f64> {
    let multiple = |(index, &best): (usize, &f64)| match solver.cost(index) {
        0.0 => 1.0,
        cost => cost / best,
    };
    let multiples = best.iter().enumerate().map(multiple);
    sorted(multiples.filter(|multiple| multiple.is_finite()))
}
