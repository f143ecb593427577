//! The techniques, and their places on the scale of Nicolas Juillerat's Sudoku Explainer.

use std::fmt;

/// A pattern by which a person places a value or removes candidates.
///
/// A *direct* technique is one that yields a hidden single at once, so that a person can use it
/// without writing candidates down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    /// A house has one empty cell.
    LastCell,
    /// A box or a jigsaw region has one place for a value.
    HiddenSingleInBox,
    /// Any other house has one place for a value.
    HiddenSingleInLine,
    /// Pointing that leaves another box one place for the value.
    DirectPointing,
    /// Claiming that leaves another line one place for the value.
    DirectClaiming,
    /// A hidden pair that leaves its house one place for a third value.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A hidden triple that leaves its house one place for a fourth value.
    DirectHiddenTriple,
    /// A box's places for a value all lie in one line.
    Pointing,
    /// A line's places for a value all lie in one box.
    Claiming,
    /// Two cells of a house have two candidates between them.
    NakedPair,
    /// Two rows have a value in only two columns, or the reverse.
    XWing,
    /// Two values have two places between them in a house.
    HiddenPair,
    /// Three cells of a house have three candidates between them.
    NakedTriple,
    /// Three rows have a value in only three columns, or the reverse.
    Swordfish,
    /// Three values have three places between them in a house.
    HiddenTriple,
    /// Whichever of its two values a cell takes, one of two peers must take a third.
    XyWing,
    /// The same, where the cell may also take that third value itself.
    XyzWing,
}

/// Each technique from the easiest, with its rating in tenths and its name.
const SCALE: [(Technique, u8, &str); 18] = [
    (Technique::LastCell, 10, "last cell"),
    (Technique::HiddenSingleInBox, 12, "hidden single in a box"),
    (Technique::HiddenSingleInLine, 15, "hidden single in a line"),
    (Technique::DirectPointing, 17, "direct pointing"),
    (Technique::DirectClaiming, 19, "direct claiming"),
    (Technique::DirectHiddenPair, 20, "direct hidden pair"),
    (Technique::NakedSingle, 23, "naked single"),
    (Technique::DirectHiddenTriple, 25, "direct hidden triple"),
    (Technique::Pointing, 26, "pointing"),
    (Technique::Claiming, 28, "claiming"),
    (Technique::NakedPair, 30, "naked pair"),
    (Technique::XWing, 32, "X-wing"),
    (Technique::HiddenPair, 34, "hidden pair"),
    (Technique::NakedTriple, 36, "naked triple"),
    (Technique::Swordfish, 38, "swordfish"),
    (Technique::HiddenTriple, 40, "hidden triple"),
    (Technique::XyWing, 42, "XY-wing"),
    (Technique::XyzWing, 44, "XYZ-wing"),
];

impl Technique {
    /// Every technique, from the easiest.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        SCALE.iter().map(|&(technique, ..)| technique)
    }

    /// Its usual name, such as `naked pair`.
    pub fn name(self) -> &'static str {
        SCALE[self as usize].2
    }

    /// The rating of a puzzle whose hardest step this is.
    pub fn rating(self) -> Rating {
        Rating::in_tenths(SCALE[self as usize].1)
    }
}

/// A place on Sudoku Explainer's scale. It displays as `2.6`, or as `>4.4` if no [`Technique`] suffices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    tenths: u8,
}

impl Rating {
    /// That of a full grid, which needs no step.
    pub const NO_STEP: Self = Self::in_tenths(0);
    /// That of a puzzle that the techniques do not solve. It is greater than every other.
    pub const BEYOND: Self = Self::in_tenths(u8::MAX);

    const fn in_tenths(tenths: u8) -> Self {
        Self { tenths }
    }

    /// The rating as a number, unless it lies beyond the techniques.
    pub fn number(self) -> Option<f64> {
        (self != Self::BEYOND).then(|| f64::from(self.tenths) / 10.0)
    }

    /// The hardest technique needed. There is none for a full grid, or beyond the techniques.
    pub fn technique(self) -> Option<Technique> {
        Technique::all().find(|technique| technique.rating() == self)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            Some(number) => write!(f, "{number:.1}"),
            None => write!(f, ">{}", Technique::XyzWing.rating()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_rises_in_the_order_of_the_enum() {
        assert!(Technique::all().enumerate().all(|(place, technique)| technique as usize == place));
        assert!(Technique::all().map(Technique::rating).is_sorted_by(|a, b| a < b));
    }
}
