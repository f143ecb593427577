//! Which variable comes next, and in what order its values are tried.

use super::network::Network;
use crate::SolverSpec;
use dokubench_model::values;

pub(super) struct Ordering {
    minimum_remaining_values: bool,
    least_constraining_value: bool,
}

impl Ordering {
    pub(super) fn of(spec: &SolverSpec) -> Self {
        Self {
            minimum_remaining_values: spec.choice("variables") == "smallest",
            least_constraining_value: spec.choice("values") == "least-constraining",
        }
    }

    /// Returns `None` if every variable has a value. A tie goes to the first in row order.
    pub(super) fn next_cell(&self, network: &Network<'_>) -> Option<usize> {
        if self.minimum_remaining_values {
            network.unassigned().min_by_key(|&cell| network.remaining_values(cell).count_ones())
        } else {
            network.unassigned().next()
        }
    }

    /// The values of `cell` in the order to try them. A tie goes to the smallest.
    pub(super) fn values(&self, network: &Network<'_>, cell: usize) -> Vec<u8> {
        let mut order: Vec<u8> = values::rising(network.remaining_values(cell)).collect();
        if self.least_constraining_value {
            order.sort_by_cached_key(|&value| {
                let has_it =
                    |&peer: &usize| network.remaining_values(peer) & values::only(value) != 0;
                network.unassigned_peers(cell).filter(has_it).count()
            });
        }
        order
    }
}
