//! Singles: a cell with one value left, or a house with one place left for a value.

use super::step::Single;
use super::{Candidate, Grid, Step};
use crate::Constraint;
use crate::backends::domains::bits;

/// A house with one empty cell, which must take the one value that the house lacks.
pub(super) fn last_cell(grid: &Grid) -> Option<Step> {
    hidden(grid, grid.houses().filter(|&house| grid.empty_positions(house).is_power_of_two()))
}

/// A value with one place left in one of these houses.
pub(super) fn hidden(grid: &Grid, mut houses: impl Iterator<Item = u16>) -> Option<Step> {
    houses.find_map(|house| {
        let places = |value| grid.domains.places(house, value);
        let value =
            bits(grid.missing_values(house)).find(|&value| places(value).is_power_of_two())?;
        Some(Step::placing(grid, house, value, places(value)))
    })
}

/// A cell with one candidate left.
pub(super) fn naked(grid: &Grid) -> Option<Step> {
    let cell = grid.empty_cells().find(|&cell| grid.domains.values(cell).is_power_of_two())?;
    let candidate = Candidate { cell, value: grid.domains.values(cell).trailing_zeros() as u8 };
    let single = Single { candidate, constraint: Constraint::Cell(cell) };
    Some(Step { single: Some(single), ..Step::default() })
}
