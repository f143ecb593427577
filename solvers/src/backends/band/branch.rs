//! Where to guess. All 81 cells are scored at once.
//!
//! A good cell has few candidates and much effect on others. It scores:
//! - 12 for having two candidates, so that either branch fills it, or 4 for having three;
//! - 1 for each open cell that it sees;
//! - 2 for each of its houses where a cell with two candidates shares one of them, since a branch
//!   may then fill that cell too.

use super::board::{Board, if_single, one_if_any, without_smallest};
use super::lanes::{Axis, Lanes, each};
use super::rules::in_any;

/// A cell's rank is its score above this many bits, and its number below them to break ties.
const CELL_BITS: u32 = 7;

/// A board that is not full, as two: with the best cell's smallest candidate placed, and without it.
#[inline(always)]
pub(super) fn split<L: Lanes>(Board(cells): Board<L>) -> (Board<L>, Board<L>) {
    let larger = each!(c => without_smallest(cells[c]));
    let is_open = each!(c => one_if_any(larger[c]));
    let is_pair = each!(c => one_if_any(if_single(larger[c])));
    let seen = count_seen(is_open);
    let linked = count_links(cells, each!(c => only_where(cells[c], is_pair[c])));

    let ranks = each!(c => {
        let is_triple = one_if_any(if_single(without_smallest(larger[c])));
        let fewness = (is_pair[c] + is_pair[c] + is_pair[c] + is_triple).shift_left(2);
        let score = fewness + seen[c] + linked[c] + linked[c];
        let cell = L::from_array(const { cell_numbers() }[c]);
        only_where(score.shift_left(CELL_BITS) | cell, is_open[c])
    });
    let best = highest(ranks);
    let is_best = each!(c => ranks[c].all_ones_if_equal(best));
    let with_value = each!(c => cells[c] & !(larger[c] & is_best[c]));
    (Board(with_value), Board(each!(c => cells[c] & (larger[c] | !is_best[c]))))
}

/// For each cell, the sum of `counts` over its box and the rest of its row and column.
#[inline(always)]
fn count_seen<L: Lanes>(counts: [L; 3]) -> [L; 3] {
    let triads = sum(counts);
    let box_and_row =
        sum(triads.rows()) + triads.turn(Axis::Stack, 1) + triads.turn(Axis::Stack, 2);
    each!(c => {
        let upright = sum(counts[c].rows());
        box_and_row + upright.turn(Axis::Band, 1) + upright.turn(Axis::Band, 2)
    })
}

/// For each cell, in how many of its box and the rest of its row and column one of `pairs` meets it.
#[inline(always)]
fn count_links<L: Lanes>(cells: [L; 3], pairs: [L; 3]) -> [L; 3] {
    let triads = in_any(pairs);
    let other_rows = in_others(triads, Axis::Row);
    let in_row = in_others(triads, Axis::Stack);
    each!(c => {
        let in_box = other_rows | pairs[(c + 1) % 3] | pairs[(c + 2) % 3];
        let in_column = in_others(in_any(pairs[c].rows()), Axis::Band);
        one_if_any(cells[c] & in_box) + one_if_any(cells[c] & in_row) + one_if_any(cells[c] & in_column)
    })
}

/// The highest rank of all, in every lane.
#[inline(always)]
fn highest<L: Lanes>([a, b, c]: [L; 3]) -> L {
    let [top, middle, bottom] = a.max(b).max(c).rows();
    let in_box = top.max(middle).max(bottom);
    let in_band = in_box.max(in_box.turn(Axis::Stack, 1)).max(in_box.turn(Axis::Stack, 2));
    in_band.max(in_band.turn(Axis::Band, 1)).max(in_band.turn(Axis::Band, 2))
}

#[inline(always)]
fn in_others<L: Lanes>(sets: L, axis: Axis) -> L {
    sets.turn(axis, 1) | sets.turn(axis, 2)
}

#[inline(always)]
fn sum<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a + b + c
}

/// `values` where `flags` is 1, and 0 where it is 0.
#[inline(always)]
fn only_where<L: Lanes>(values: L, flags: L) -> L {
    values & (L::splat(0) - flags)
}

const fn cell_numbers() -> [[u16; 27]; 3] {
    let mut numbers = [[0; 27]; 3];
    let mut cell = 0;
    while cell < 81 {
        numbers[cell % 3][cell / 3] = cell as u16;
        cell += 1;
    }
    numbers
}
