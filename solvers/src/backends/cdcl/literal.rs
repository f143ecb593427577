//! A variable or its negation, packed into one number.

use crate::Literal;
use crate::backends::cover::Cover;

/// Twice the variable, plus 1 if it is negated. A variable is the number of an option in the [`Cover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lit(u32);

impl Lit {
    pub(super) fn new(variable: usize, holds: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!holds))
    }

    pub(super) fn variable(self) -> usize {
        self.0 as usize / 2
    }

    /// Whether it says that the cell holds the value.
    pub(super) fn holds(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table that has an entry for each literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn describe(self, cover: &Cover) -> Literal {
        Literal { holds: self.holds(), ..cover.options[self.variable()].into() }
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
