//! Which item to branch on.
//!
//! Following the links from item to item is slow, so the items' lengths lie side by side here, and
//! are looked at 64 at a time.

use dlx::{Int, Uint};
use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::i32x16;

/// Added to the length of an item while it is covered, so that it is never the shortest.
const COVERED: Int = 1 << 30;

/// How many options each item has left. Items are numbered from 1.
pub(super) struct Lengths(Vec<[i32x16; 4]>);

impl Lengths {
    pub(super) fn new(items: Uint, mut length_of: impl FnMut(Uint) -> Int) -> Self {
        let mut lengths = Self(vec![[i32x16::splat(COVERED); 4]; items as usize / 64 + 1]);
        (1..=items).for_each(|item| *lengths.of(item) = length_of(item));
        lengths
    }

    #[inline(always)]
    pub(super) fn of(&mut self, item: Uint) -> &mut Int {
        &mut cast_slice_mut(&mut self.0)[item as usize]
    }

    #[inline(always)]
    pub(super) fn cover(&mut self, item: Uint) {
        *self.of(item) += COVERED;
    }

    #[inline(always)]
    pub(super) fn uncover(&mut self, item: Uint) {
        *self.of(item) -= COVERED;
    }

    /// The first item that leaves no choice, or else the first of those with the fewest options.
    pub(super) fn shortest(&self) -> Uint {
        let first = self.first_below(2).or_else(|| self.first_below(3)).or_else(|| {
            let fewest = cast_slice::<_, Int>(&self.0).iter().min()?;
            self.first_below(fewest + 1)
        });
        first.expect("some item is uncovered")
    }

    #[inline(always)]
    fn first_below(&self, bound: Int) -> Option<Uint> {
        for (index, lengths) in self.0.iter().enumerate() {
            let are_below = |part: usize| {
                u64::from(lengths[part].simd_lt(i32x16::splat(bound)).to_bitmask()) << (16 * part)
            };
            let are_below = are_below(0) | are_below(1) | are_below(2) | are_below(3);
            if are_below != 0 {
                return Some(64 * index as Uint + are_below.trailing_zeros());
            }
        }
        None
    }
}
