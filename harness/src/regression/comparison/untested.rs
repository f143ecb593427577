//! What a comparison was asked to judge and could not. More rounds would not help, so it must not pass.

use super::{Cell, Comparison};
use crate::study::Gauge;

impl Comparison {
    /// The first such thing, and the way out.
    pub(crate) fn untested(&self) -> Option<String> {
        if !self.cells.iter().any(|cell| cell.solves_some) {
            return Some(format!(
                "the new side solves nothing: {}",
                why_unsolved(self.cells.iter())
            ));
        }
        if let Some(reason) = self.why_times_differ.filter(|_| self.rules.gates_time) {
            return Some(format!("times cannot be gated, since {reason}; use `gate` or `ab`"));
        }
        self.cells.iter().find_map(|cell| self.untested_solver(cell))
    }

    fn untested_solver(&self, cell: &Cell) -> Option<String> {
        let name = &cell.solver;
        let mut cells = self.cells.iter().filter(|other| other.solver == *name);
        let is_uncounted = |cell: &Cell| cell.cost(Gauge::Instructions).1.is_none();
        let has_interval = cell.ratio.is_some_and(|ratio| ratio.interval.is_some());
        if !cells.clone().any(|cell| cell.solves_some) {
            // A built-in study enters each backend, whether or not it suits the puzzles.
            let is_excused = cell.is_built_in || self.rules.allows_missing;
            (!is_excused).then(|| format!("`{name}` solves nothing: {}", why_unsolved(cells)))
        } else if self.rules.gates_time && cell.is_clock_in_doubt && has_interval {
            Some(format!(
                "the times of `{name}` cannot be trusted; have it report the nanoseconds of its whole solve, \
                 or enter it as a `program`"
            ))
        } else if self.rules.gauge == Gauge::Instructions
            && cell.solved_by_both > 0
            && cells.all(is_uncounted)
        {
            Some(format!("the instructions of `{name}` cannot be compared; try harder puzzles"))
        } else {
            None
        }
    }
}

pub(crate) fn why_unsolved<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> &'static str {
    if cells.into_iter().all(|cell| cell.is_declined) {
        "every answer is `unsupported`"
    } else {
        "try easier puzzles, or a longer --timeout"
    }
}
