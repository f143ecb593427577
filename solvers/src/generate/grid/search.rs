//! Random search in row order, after the article 数独问题 (BOP 1.15).

use crate::backends::HouseValues;
use crate::generate::GenerateError;
use crate::{Layout, SeededRng, ValueSet};

/// A 9x9 grid takes a few hundred trials. A search that takes far more has made an early mistake.
const TRIALS_PER_START: u32 = 100_000;
const STARTS: u32 = 500;

pub(super) fn fill(layout: &Layout, rng: &mut SeededRng) -> Result<Vec<u8>, GenerateError> {
    let every_value = ValueSet::all(layout.side());
    for _ in 0..STARTS {
        let mut held = HouseValues::empty();
        let mut grid = Vec::with_capacity(layout.cell_count());
        let mut untried_before = Vec::with_capacity(layout.cell_count());
        let mut untried = every_value;
        for _ in 0..TRIALS_PER_START {
            while untried.is_empty() {
                let (value, others) = grid
                    .pop()
                    .zip(untried_before.pop())
                    .ok_or_else(|| GenerateError::no_grid_exists(layout))?;
                held.remove(layout.houses_of(grid.len()), ValueSet::only(value));
                untried = others;
            }
            let value = rng.pick(untried);
            held.insert(layout.houses_of(grid.len()), ValueSet::only(value));
            untried_before.push(untried.without(value));
            grid.push(value);
            if grid.len() == layout.cell_count() {
                return Ok(grid);
            }
            untried = every_value - held.in_any(layout.houses_of(grid.len()));
        }
    }
    Err(GenerateError(format!(
        "search in row order found no {layout} grid; use the propagation method"
    )))
}
