//! A 9x9 grid from one box, after the article 数独问题 (BOP 1.15).
//!
//! The box above the centre is the centre with its columns rotated right, and the box below with
//! them rotated left. In each band, the left box is the middle one with its rows rotated down, and
//! the right box with them rotated up.

use crate::SeededRng;

pub(super) fn fill(rng: &mut SeededRng) -> Vec<u8> {
    let centre = rng.permutation(9);
    let value = |cell: usize| {
        let (row, column) = (cell / 9, cell % 9);
        let (band, stack) = (row / 3, column / 3);
        centre[(row + stack + 2) % 3 * 3 + (column + band + 2) % 3] as u8 + 1
    };
    (0..81).map(value).collect()
}
