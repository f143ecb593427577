//! The instances whose cost changed most, where that is more than noise.

use crate::analysis::side::Side;
use crate::analysis::stats::{squares, t_quantile};
use crate::analysis::{quantile, sorted};

/// An instance's index, and how far it moved on a log scale.
pub(super) type Distance = (usize, f64);

/// Counters are exact, so every change counts.
pub(super) fn by_trials(before: Side<'_>, after: Side<'_>) -> Vec<Distance> {
    let distance = |index: usize| {
        let [old, new] = [before, after].map(|side| side.results[index]?.trials);
        let ratio = (new? as f64 + 1.0) / (old? as f64 + 1.0);
        (old != new).then_some((index, ratio.ln().abs()))
    };
    before.instances().filter_map(distance).collect()
}

/// The instances that moved beyond `threshold`, and beyond it again from the typical instance.
///
/// When all slow down alike, the few that seem to have moved most are only the unluckiest.
pub(super) fn by_time(before: Side<'_>, after: Side<'_>, threshold: f64) -> Vec<Distance> {
    let logs = |index: usize| -> Vec<f64> {
        after.costs(index).zip(before.costs(index)).map(|(new, old)| (new / old).ln()).collect()
    };
    let timed: Vec<(usize, f64)> = before
        .instances()
        .filter_map(|index| Some((index, (after.median(index)? / before.median(index)?).ln())))
        .collect();
    let Some(typical) = quantile(&sorted(timed.iter().map(|(_, change)| *change)), 0.5) else {
        return Vec::new();
    };
    let rounds = logs(timed[0].0).len() as f64;
    if rounds < 2.0 {
        return Vec::new();
    }
    // Every instance is a chance to be fooled, so they share the 5% (Bonferroni's correction).
    let quantile = t_quantile(0.05 / timed.len() as f64, rounds - 1.0);
    let stands_out = |&(index, change): &(usize, f64)| {
        let logs = logs(index);
        let mean = logs.iter().sum::<f64>() / rounds;
        let half_width = quantile * (squares(&logs) / (rounds - 1.0) / rounds).sqrt();
        change.abs().min((change - typical).abs()) > threshold.ln_1p()
            && mean.abs().min((mean - typical).abs()) > half_width
    };
    timed
        .iter()
        .filter(|one| stands_out(one))
        .map(|&(index, change)| (index, change.abs()))
        .collect()
}
