//! Pairs and triples within one house.

use super::pigeonhole::{self, Tight};
use super::step::needs;
use super::{Candidate, Grid, Step};
use crate::Constraint;
use crate::backends::domains::bits;

/// `size` cells that have only `size` values between them. No other cell of the house can have those.
pub(super) fn naked(grid: &Grid, size: u32) -> Option<Step> {
    grid.houses().find_map(|house| {
        let (empty, cell) =
            (grid.empty_positions(house), |position| grid.domains.member(house, position));
        let values_at = |position| grid.domains.values(cell(position));
        pigeonhole::find(empty, size, values_at, |Tight { things: positions, options: values }| {
            let premises = bits(positions).map(|position| Constraint::Cell(cell(position)));
            Step::removing(premises, candidates(grid, house, empty & !positions, values))
        })
    })
}

/// `size` values that have only `size` places between them. Those cells can hold nothing else.
pub(super) fn hidden(grid: &Grid, size: u32) -> Option<Step> {
    find_hidden(grid, size, |house, Tight { things: values, options: positions }| {
        let premises = bits(values).map(|value| needs(house, value));
        Step::removing(premises, candidates(grid, house, positions, !values))
    })
}

/// A hidden subset that leaves its house with one place for another value.
pub(super) fn direct_hidden(grid: &Grid, size: u32) -> Option<Step> {
    find_hidden(grid, size, |house, Tight { things: values, options: positions }| {
        let left = |value| grid.domains.places(house, value) & !positions;
        let value =
            bits(grid.missing_values(house)).find(|&value| left(value).is_power_of_two())?;
        let premises = bits(values).map(|value| needs(house, value));
        Some(Step::placing(grid, house, value, left(value)).because(premises))
    })
}

fn find_hidden(grid: &Grid, size: u32, judge: impl Fn(u16, Tight) -> Option<Step>) -> Option<Step> {
    grid.houses().find_map(|house| {
        let places = |value| grid.domains.places(house, value);
        pigeonhole::find(grid.missing_values(house), size, places, |subset| judge(house, subset))
    })
}

/// The candidates among `values` that these positions of a house have.
fn candidates(
    grid: &Grid,
    house: u16,
    positions: u64,
    values: u64,
) -> impl Iterator<Item = Candidate> {
    bits(positions).flat_map(move |position| {
        let cell = grid.domains.member(house, position);
        bits(grid.domains.values(cell) & values).map(move |value| Candidate { cell, value })
    })
}
