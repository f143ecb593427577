//! The verdict on the instructions of one solver on one corpus.

use super::{Sensitivity, Verdict, losses};
use crate::analysis::{InstructionChange, Ratio, Side};

pub(crate) struct InstructionVerdict {
    pub(crate) verdict: Verdict,
    /// These are absent if the two sides share no counted solve.
    pub(crate) change: Option<InstructionChange>,
    pub(crate) ratio: Option<Ratio>,
    pub(crate) sensitivity: Option<Sensitivity>,
    /// Whether the count varies too much for a verdict, so that more rounds could help.
    pub(crate) is_open: bool,
}

impl InstructionVerdict {
    /// The interval over the rounds is as wide as the count is unrepeatable, so nothing finer is judged.
    pub(super) fn of(sides: [Side<'_>; 2], threshold: f64, alpha: f64) -> Self {
        let change = InstructionChange::of(sides);
        let ratio = change.as_ref().and_then(|change| change.ratio(alpha));
        let sensitivity =
            |it: &InstructionChange| Sensitivity::of(&it.differences, alpha, threshold);
        let by_ratio =
            ratio.map_or(Verdict::Inconclusive, |ratio| Verdict::of_ratio(&ratio, threshold));
        Self {
            // An instance that is no longer solved has no count, and must not drop out unseen.
            verdict: losses::weigh(by_ratio, sides, threshold, alpha),
            sensitivity: change.as_ref().and_then(sensitivity),
            is_open: ratio.is_some() && by_ratio == Verdict::Inconclusive,
            change,
            ratio,
        }
    }
}
