//! Instances that the base always solved and the new build never does.
//!
//! An instance whose time is near the limit passes it in some rounds and not in others. That is
//! luck, and shows in the ratio like any other noise. Only a loss in every round is looked at here.

use super::Verdict;
use crate::analysis::{Observation, Side};
use statrs::function::factorial::binomial;

pub(super) fn lost([before, after]: [Side<'_>; 2]) -> Vec<usize> {
    let is_lost = |&index: &usize| {
        before.overall(index).and(after.overall(index)).is_some()
            && before.by_round(index).all(Observation::is_solved)
            && after.by_round(index).all(Observation::is_capped)
    };
    before.instances().filter(is_lost).collect()
}

/// Whether an instance is lost, and the new build solves no other in any round either.
pub(super) fn is_total(sides: [Side<'_>; 2]) -> bool {
    let [before, after] = Side::under_one_limit(sides);
    !lost([before, after]).is_empty()
        && !after.instances().flat_map(|index| after.by_round(index)).any(Observation::is_solved)
}

/// The verdict `by_ratio`, made graver by any lost instance.
pub(super) fn weigh(
    by_ratio: Verdict,
    sides: [Side<'_>; 2],
    threshold: f64,
    alpha: f64,
) -> Verdict {
    let sides = Side::under_one_limit(sides);
    // The interval has spent only half of `alpha` on the side of a false alarm.
    if is_significant(sides, threshold, alpha / 2.0) {
        Verdict::Regressed
    } else if lost(sides).is_empty() {
        by_ratio
    } else {
        by_ratio.max(Verdict::Inconclusive)
    }
}

/// Whether some loss is a slowdown beyond `threshold`, and more than luck at the level `alpha`.
///
/// If the builds are alike, any way of dealing an instance's timeouts to their rounds is as likely
/// as any other (Fisher's exact test). Only an instance that was both solved and not could have
/// looked lost, so only those count as chances for a false alarm (Tarone's correction).
fn is_significant([before, after]: [Side<'_>; 2], threshold: f64, alpha: f64) -> bool {
    let both = |index| before.by_round(index).chain(after.by_round(index));
    let is_mixed = |&index: &usize| {
        both(index).any(Observation::is_solved) && both(index).any(Observation::is_capped)
    };
    let chances = before.instances().filter(is_mixed).count() as f64;
    lost([before, after]).into_iter().any(|index| {
        let deals = binomial(both(index).count() as u64, before.by_round(index).count() as u64);
        let had_room = before.median(index).is_some_and(|t| t * (1.0 + threshold) < after.limit);
        had_room && chances / deals <= alpha
    })
}
