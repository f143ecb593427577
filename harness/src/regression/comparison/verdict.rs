//! From numbers to a verdict.

use crate::analysis::{Bound, Ratio};
use std::cmp::Ordering;

/// In rising order of concern, so that the greatest of several is the verdict on them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Unchanged,
    Improved,
    Inconclusive,
    Regressed,
}

impl Verdict {
    /// On a ratio of new cost to old. The whole interval must lie above, below or within the threshold.
    pub(crate) fn of_ratio(ratio: &Ratio, threshold: f64) -> Self {
        match (ratio.side_of(1.0 / (1.0 + threshold)), ratio.side_of(1.0 + threshold)) {
            (_, Some(Ordering::Greater)) => Self::Regressed,
            // Only the new side was ever cut off, so it may be slower than it looks by any amount.
            _ if ratio.bound == Bound::AtLeast => Self::Inconclusive,
            (Some(Ordering::Less), _) => Self::Improved,
            (Some(Ordering::Greater), Some(Ordering::Less)) => Self::Unchanged,
            _ => Self::Inconclusive,
        }
    }

    /// On an exact cost, in which any change is real.
    pub(crate) fn of_cost<T: Ord>(before: T, after: T) -> Self {
        match after.cmp(&before) {
            Ordering::Greater => Self::Regressed,
            Ordering::Less => Self::Improved,
            Ordering::Equal => Self::Unchanged,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["unchanged", "improved", "inconclusive", "regressed"][self as usize]
    }

    pub(crate) fn fails(self, is_strict: bool) -> bool {
        self >= if is_strict { Self::Inconclusive } else { Self::Regressed }
    }
}

/// The chance of a miss that one interval may take at a look, counted from 1, at growing data.
///
/// Over all looks and all cells these sum to 5%, so looking again and again costs no false alarms.
pub(crate) fn alpha_of_look(look: u32, cells: usize) -> f64 {
    0.05 / (f64::from(look) * f64::from(look + 1) * cells as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(interval: Option<(f64, f64)>, bound: Bound) -> Ratio {
        Ratio { value: 1.0, interval, bound }
    }

    #[test]
    fn a_verdict_needs_the_whole_interval() {
        let verdict =
            |low, high| Verdict::of_ratio(&ratio(Some((low, high)), Bound::None), 0.05).name();
        assert_eq!(
            [verdict(1.06, 1.2), verdict(0.8, 0.94), verdict(0.96, 1.04)],
            ["regressed", "improved", "unchanged"]
        );
        assert_eq!(
            [verdict(1.04, 1.2), verdict(0.8, 0.97), verdict(0.9, 1.1)],
            ["inconclusive"; 3]
        );
        assert_eq!(Verdict::of_ratio(&ratio(None, Bound::None), 0.05), Verdict::Inconclusive);
        assert_eq!(
            Verdict::of_ratio(&ratio(Some((0.99, 1.01)), Bound::AtLeast), 0.05),
            Verdict::Inconclusive
        );
    }
}
