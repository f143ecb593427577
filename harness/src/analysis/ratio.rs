//! How many times as much one solver costs as another, and what that figure rests on.

use super::stats::Estimate;
use crate::units;
use std::cmp::Ordering;
use std::fmt;

/// Which instances a ratio covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coverage {
    /// How many both solvers attempted.
    pub(crate) instances: usize,
    /// How many of those each did not solve.
    pub(crate) capped_over: usize,
    pub(crate) capped_under: usize,
    /// How many of those neither solved in any round. They pull the ratio towards 1.
    pub(crate) hopeless: usize,
    /// How many are left out because one solver declined them, and the other did not.
    pub(crate) not_attempted: usize,
}

impl Coverage {
    pub(crate) fn has_capped(self) -> bool {
        self.capped_over + self.capped_under > 0
    }
}

/// What the ratio says of the times that the solvers would take with no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Either no time was capped, or some were on both sides.
    None,
    AtLeast,
    AtMost,
    /// Some cost was capped at a penalty, so the ratio bounds nothing.
    Penalty,
}

impl Bound {
    pub(crate) fn sign(self) -> &'static str {
        ["", "≥", "≤", "*"][self as usize]
    }
}

/// How many times as much one solver costs as another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) value: f64,
    /// Absent if there is too little data for one.
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) bound: Bound,
}

impl Ratio {
    /// From an estimate of its logarithm.
    pub(super) fn of(estimate: Estimate) -> Self {
        Self { value: estimate.mean.exp(), interval: estimate.ratios(), bound: Bound::None }
    }

    pub(crate) fn interval_text(&self) -> Option<String> {
        self.interval.map(|(low, high)| format!("{}–{}", units::factor(low), units::factor(high)))
    }

    /// On which side of `mark` the true ratio lies, if the data can tell.
    pub(crate) fn side_of(&self, mark: f64) -> Option<Ordering> {
        match self.interval? {
            (low, _) if low > mark => Some(Ordering::Greater),
            (_, high) if high < mark => Some(Ordering::Less),
            _ => None,
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, multiple) = (self.bound.sign(), units::multiple(self.value));
        if self.bound == Bound::Penalty {
            write!(f, "{multiple}{sign}")
        } else {
            write!(f, "{sign}{multiple}")
        }
    }
}
