//! The instances whose cost changed most, where that is more than noise.

use super::Verdict;
use crate::analysis::stats::{squares, t_quantile};
use crate::analysis::{Side, quantile, sorted};
use crate::ordering::Sort;

const MOST_MOVED: usize = 3;

#[derive(serde::Serialize)]
pub(crate) struct Moved {
    pub(crate) instance: String,
    pub(crate) time_ns: (f64, f64),
    pub(crate) trials: Option<(u64, u64)>,
    #[serde(skip)]
    pub(crate) distance: f64,
}

/// An instance's index, and how far it moved on a log scale.
type Distance = (usize, f64);

/// Goes by the `trials` if their total changed, and otherwise by time if the verdict says that it did.
pub(super) fn most(
    sides: [Side<'_>; 2],
    trials: Option<(u128, u128)>,
    time: Option<Verdict>,
    threshold: f64,
) -> Vec<Moved> {
    let [before, after] = sides;
    let mut distances = match time {
        _ if trials.is_some_and(|(before, after)| before != after) => by_trials(sides),
        Some(Verdict::Regressed | Verdict::Improved) if !after.record().is_batch() => {
            by_time(Side::under_one_limit(sides), threshold)
        }
        _ => Vec::new(),
    };
    distances.order_by(|a, b| b.1.total_cmp(&a.1));
    let describe = |&(index, distance): &Distance| {
        let time_ns = before.median(index).zip(after.median(index))?;
        let trials = before.results[index]?.trials.zip(after.results[index]?.trials);
        Some(Moved { instance: after.instance(index).place(), time_ns, trials, distance })
    };
    distances.iter().take(MOST_MOVED).filter_map(describe).collect()
}

/// Counters are exact, so every change counts.
fn by_trials([before, after]: [Side<'_>; 2]) -> Vec<Distance> {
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
fn by_time([before, after]: [Side<'_>; 2], threshold: f64) -> Vec<Distance> {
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
    timed.into_iter().filter(stands_out).map(|(index, change)| (index, change.abs())).collect()
}
