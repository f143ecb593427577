//! A vector of 27 lanes of 16 bits, one for each triad, on each kind of processor.

mod by_row;
mod lanewise;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::board::ANY;
use crate::Solver;
use lanewise::Lanewise;

/// The directions in which the lanes form rings of three. A lane's number is `9·band + 3·row + stack`.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Stack = 1,
    /// Within a band.
    Row = 3,
    Band = 9,
}

/// The 27 lanes. A type may keep copies of some in any spare room.
pub(super) trait Lanes: Lanewise {
    fn from_array(lanes: [u16; 27]) -> Self;
    fn to_array(self) -> [u16; 27];
    fn has_zero_lane(self) -> bool;

    /// Gives each lane the value of the one that lies 1 or 2 steps further along `axis`.
    fn turn(self, axis: Axis, steps: usize) -> Self;

    /// Gives each lane the three values of its box, in any order.
    #[inline(always)]
    fn rows(self) -> [Self; 3] {
        [self, self.turn(Axis::Row, 1), self.turn(Axis::Row, 2)]
    }

    /// The three vectors of candidates for a grid in which 0 is a blank.
    fn from_givens(givens: &[u8; 81]) -> [Self; 3];
}

/// The candidates of a cell with each given.
const CANDIDATES: [u16; 16] = [ANY, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// The vector instructions that `band` uses on this processor: `avx512`, `avx2` or `portable`.
pub fn vector_instructions() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if let Some(best) = ["avx512", "avx2"].into_iter().find(|&name| x86::solver(name).is_some()) {
        return best;
    }
    "portable"
}

/// The search on the vectors of that name, if this processor has them.
pub(super) fn solver(vectors: &str) -> Option<Box<dyn Solver>> {
    match vectors {
        "auto" => solver(vector_instructions()),
        "portable" => Some(Box::new(super::Band::<by_row::ByRow<portable::Portable>>::new())),
        #[cfg(target_arch = "x86_64")]
        name => x86::solver(name),
        #[cfg(not(target_arch = "x86_64"))]
        _ => None,
    }
}
