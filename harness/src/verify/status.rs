//! What became of one measurement.

use serde::{Deserialize, Serialize};

/// From the mildest to the gravest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Ok,
    /// Its grids are valid, but no reference could confirm its count.
    Unchecked,
    Timeout,
    /// The solver stopped looking, and claims nothing about the puzzle.
    GaveUp,
    Memory,
    Unsupported,
    /// The solver printed something that is not an answer.
    Unreadable,
    Crash,
    Wrong,
}

impl Status {
    pub(crate) const ALL: [Self; 9] = *<Self as strum::VariantArray>::VARIANTS.as_array().unwrap();

    pub(crate) fn is_solved(self) -> bool {
        matches!(self, Self::Ok | Self::Unchecked)
    }

    /// Whether the solver tried, and did not solve it within the limits.
    pub(crate) fn is_capped(self) -> bool {
        matches!(self, Self::Timeout | Self::GaveUp | Self::Memory)
    }

    /// Whether it shows a defect in the solver.
    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Self::Unreadable | Self::Crash | Self::Wrong)
    }

    /// Its place in [`Status::ALL`]. Of several statuses, the gravest is the one to report.
    pub(crate) fn gravity(self) -> usize {
        self as usize
    }

    /// `3 timeouts`, `1 wrong`; nothing for a count of 0.
    pub(crate) fn describe(self, count: usize) -> Option<String> {
        let words = match self {
            Self::Timeout if count > 1 => "timeouts",
            Self::Crash if count > 1 => "crashes",
            Self::GaveUp => "given up",
            Self::Memory => "out of memory",
            _ => self.name(),
        };
        (count > 0).then(|| format!("{count} {words}"))
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
