//! Who covers some items, in a form that tells at once whether that is more than one chosen option.

/// A set of open cells. The low half has the bits that are 1 in any of their numbers, and the high
/// half those that are 0 in any. Two different numbers thus share a bit between the halves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Owners(u32);

impl Owners {
    pub(super) const NOBODY: Self = Self(0);

    #[inline(always)]
    pub(super) fn only(cell: u16) -> Self {
        Self(u32::from(!cell) << 16 | u32::from(cell))
    }

    #[inline(always)]
    pub(super) fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub(super) fn are_several(self) -> bool {
        self.0 & self.0 >> 16 != 0
    }

    /// The cell, if there is one. There must not be several.
    #[inline(always)]
    pub(super) fn cell(self) -> Option<u16> {
        (self != Self::NOBODY).then_some(self.0 as u16)
    }
}
