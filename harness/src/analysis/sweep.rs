//! Cost against a generator's swept parameter.

use super::{Results, SolverResults, quantile};
use crate::ordering::Sort;
use std::ops::Range;

/// The corpora of one sweep.
pub(crate) struct Family<'a> {
    pub(crate) name: &'a str,
    pub(crate) parameter: &'a str,
    /// Each value, rising, with its instances.
    pub(crate) members: Vec<(f64, Range<usize>)>,
}

pub(crate) struct Step {
    pub(crate) value: f64,
    /// The 10th, 25th, 50th, 75th and 90th percentiles of cost, with the limit for the unsolved.
    pub(crate) costs: [f64; 5],
    pub(crate) solved_share: f64,
}

pub(crate) fn families(results: &Results) -> Vec<Family<'_>> {
    let mut families: Vec<Family<'_>> = Vec::new();
    for ((_, range), point) in results.corpora.iter().cloned().zip(&results.sweeps) {
        let Some(point) = point else { continue };
        match families.iter_mut().find(|family| family.name == point.family) {
            Some(family) => family.members.push((point.value, range)),
            None => families.push(Family {
                name: &point.family,
                parameter: &point.parameter,
                members: vec![(point.value, range)],
            }),
        }
    }
    families.iter_mut().for_each(|family| family.members.order_by(|a, b| a.0.total_cmp(&b.0)));
    families
}

impl Family<'_> {
    /// A step for each value at which the solver attempted anything.
    pub(crate) fn steps(&self, solver: &SolverResults, cap: f64) -> Vec<Step> {
        let step = |(value, range): &(f64, Range<usize>)| {
            let times = solver.capped_costs(range, cap);
            let solved = range.clone().filter(|&index| solver.cost(index).is_finite()).count();
            let costs =
                [0.1, 0.25, 0.5, 0.75, 0.9].map(|share| quantile(&times, share).unwrap_or(0.0));
            let solved_share = solved as f64 / times.len() as f64;
            (!times.is_empty()).then_some(Step { value: *value, costs, solved_share })
        };
        self.members.iter().filter_map(step).collect()
    }
}
