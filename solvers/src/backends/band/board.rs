//! The grid as three vectors.
//!
//! A cell is a 16-bit lane that holds its set of candidates, so one bitwise instruction deals with
//! all nine values. A *triad* is the three cells that a row has in a box. The 27 triads are the
//! lanes, in reading order, and vector `c` holds cell `c` of each:
//!
//! ```text
//!              stack 0   stack 1   stack 2
//!            +---------+---------+---------+     vector 0 holds every a,
//!  band 0    | a  b  c | a  b  c | a  b  c |     vector 1 every b,
//!  rows 0-2  | a  b  c | a  b  c | a  b  c |     and vector 2 every c
//!            | a  b  c | a  b  c | a  b  c |
//!            +---------+---------+---------+
//! ```
//!
//! So a cell's neighbours are a fixed step away along four axes of length three: its column in the
//! box is a choice of vector, and its row in the box, its stack and its band are turns of the lanes.

use super::lanes::{Lanes, each};
use crate::Puzzle;

#[derive(Clone, Copy)]
pub(super) struct Board<L>(pub(super) [L; 3]);

impl<L: Lanes> Board<L> {
    #[inline(always)]
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        match puzzle.pencilmarks() {
            None => Self(L::from_givens(puzzle.givens().try_into().expect("the layout is 9x9"))),
            Some(marks) => Self(
                each!(c => L::from_array(std::array::from_fn(|triad| marks[3 * triad + c] as u16))),
            ),
        }
    }

    /// Each cell's set of candidates, in row order.
    #[inline(always)]
    pub(super) fn candidates(self) -> [u16; 81] {
        let vectors = each!(c => self.0[c].to_array());
        std::array::from_fn(|cell| vectors[cell % 3][cell / 3])
    }

    /// The values of a full board.
    #[inline(always)]
    pub(super) fn grid(self) -> [u8; 81] {
        // Two cells share a lane, so that they are stored together.
        let values = each!(c => value_of(self.0[c]));
        let pairs = (values[0] | values[1].shift_left(8)).to_array();
        let thirds = values[2].to_array();
        let mut grid = [0; 81];
        for (triad, cells) in grid.chunks_exact_mut(3).enumerate() {
            cells[..2].copy_from_slice(&pairs[triad].to_le_bytes());
            cells[2] = thirds[triad] as u8;
        }
        grid
    }

    /// Whether no cell has more than one candidate.
    #[inline(always)]
    pub(super) fn is_full(self) -> bool {
        let [a, b, c] = each!(c => without_smallest(self.0[c]));
        (a | b | c).is_zero()
    }

    #[inline(always)]
    pub(super) fn has_empty_cell(self) -> bool {
        let [a, b, c] = self.0;
        a.min(b).min(c).has_zero_lane()
    }

    #[inline(always)]
    pub(super) fn equals(self, other: Self) -> bool {
        let [a, b, c] = each!(c => self.0[c] ^ other.0[c]);
        (a | b | c).is_zero()
    }
}

/// Each set without its smallest value.
#[inline(always)]
pub(super) fn without_smallest<L: Lanes>(sets: L) -> L {
    sets & (sets - L::splat(1))
}

/// Each set if it has exactly one value, and otherwise nothing.
#[inline(always)]
pub(super) fn if_single<L: Lanes>(sets: L) -> L {
    // Subtracting 1 changes the bits up to the lowest. They outweigh what is left, by just that
    // bit, only if there is none above it. This is quicker than a comparison.
    let less_one = sets - L::splat(1);
    (sets ^ less_one).saturating_sub(less_one)
}

/// 1 for each set that has a value, and otherwise 0.
#[inline(always)]
pub(super) fn one_if_any<L: Lanes>(sets: L) -> L {
    sets.min(L::splat(1))
}

/// The value of each set of one. Each mask holds the places that have a certain bit set.
#[inline(always)]
fn value_of<L: Lanes>(sets: L) -> L {
    let mut value = L::splat(1);
    for (bit, places) in (0..).zip([0b0_1010_1010, 0b0_1100_1100, 0b0_1111_0000, 0b1_0000_0000]) {
        value = value + one_if_any(sets & L::splat(places)).shift_left(bit);
    }
    value
}
