//! The grids that have been shown for one puzzle: the part of an answer that needs no trust.

use crate::measure::Answer;
use crate::ordering::Sort;
use crate::text;
use dokubench_solvers::{Puzzle, validate};

pub(crate) struct Evidence<'p> {
    puzzle: &'p Puzzle,
    /// The valid grids, with repeats.
    grids: Vec<Puzzle>,
}

impl<'p> Evidence<'p> {
    pub(crate) fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle, grids: Vec::new() }
    }

    /// Keeps the valid grids of an answer, and says what is wrong with it on its face.
    pub(crate) fn admit(&mut self, answer: &Answer) -> Result<(), String> {
        let first = self.grids.len();
        for line in &answer.grids {
            let fault = |cause: &dyn std::fmt::Display| {
                format!("gave {}: {cause}", text::shorten(line, 100))
            };
            let grid = Puzzle::parse(self.puzzle.layout(), line).map_err(|cause| fault(&cause))?;
            validate::check_solution(self.puzzle, grid.givens()).map_err(|cause| fault(&cause))?;
            self.grids.push(grid);
        }
        let shown = answer.grids.len() as u64;
        if count_distinct(&mut self.grids[first..]) < shown {
            return Err("gave the same solution twice".into());
        }
        if answer.count < shown || (answer.count > 0 && shown == 0) {
            return Err(format!("claimed {}, but gave {shown}", solutions(answer.count)));
        }
        Ok(())
    }

    /// How many solutions the puzzle is sure to have.
    pub(super) fn distinct_grids(&mut self) -> u64 {
        count_distinct(&mut self.grids)
    }
}

fn count_distinct(grids: &mut [Puzzle]) -> u64 {
    grids.order_by(|a, b| a.givens().cmp(b.givens()));
    grids.chunk_by(|a, b| a.givens() == b.givens()).count() as u64
}

pub(super) fn solutions(count: u64) -> String {
    if count == 0 { "no solution".into() } else { text::counted(count as usize, "solution") }
}
