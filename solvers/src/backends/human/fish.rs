//! Fish. If n rows can hold a value only in the same n columns, they fill those columns with it, so
//! no other row can have it there. Rows and columns may swap parts.
//!
//! A fish of two lines is an *X-wing*, and one of three is a *swordfish*.

use super::pigeonhole::{self, Tight};
use super::step::needs;
use super::{Candidate, Grid, Step};
use crate::backends::domains::bits;
use dokubench_model::values;

pub(super) fn find(grid: &Grid, size: u32) -> Option<Step> {
    // The rows are the first houses and the columns come next, so a position in one is the number of the other.
    let (first_row, first_column) = (0, grid.domains.side as u16);
    (0..grid.domains.side as u8).find_map(|value| {
        find_between(grid, size, value, first_row, first_column)
            .or_else(|| find_between(grid, size, value, first_column, first_row))
    })
}

/// The fish's own lines are its *bases*, and those that cross them at its cells are its *covers*.
fn find_between(
    grid: &Grid,
    size: u32,
    value: u8,
    first_base: u16,
    first_cover: u16,
) -> Option<Step> {
    let base = |number| first_base + u16::from(number);
    let places = |number| grid.domains.places(base(number), value);
    pigeonhole::find(
        values::all(grid.domains.side),
        size,
        places,
        |Tight { things: bases, options: covers }| {
            let removals = bits(covers).flat_map(|number| {
                let cover = first_cover + u16::from(number);
                bits(grid.domains.places(cover, value) & !bases).map(move |position| Candidate {
                    cell: grid.domains.member(cover, position),
                    value,
                })
            });
            Step::removing(bits(bases).map(|number| needs(base(number), value)), removals)
        },
    )
}
