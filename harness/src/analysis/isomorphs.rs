//! How much a disguise changes what a puzzle costs, beyond what noise alone would.

use super::stats::squares;
use super::{Side, quantile, sorted};
use statrs::distribution::{ContinuousCDF, Normal};
use std::collections::HashSet;

/// A median of a few rounds is about this much noisier than their mean.
const MEDIAN_OVER_MEAN: f64 = 1.25;

/// One solver on one corpus. A puzzle's *spread* is its slowest isomorph's time over its fastest's.
pub(crate) struct Spreads {
    /// The spread of each puzzle, sorted. A timeout counts at the limit. A puzzle is left out if no
    /// isomorph was solved, or if all are the same grid, as those of a blank one are.
    pub(crate) by_puzzle: Vec<f64>,
    /// The median spread that the differences between rounds would give on their own.
    pub(crate) noise: Option<f64>,
}

impl Spreads {
    pub(crate) fn of(side: Side<'_>) -> Self {
        let floor = side.of.cap.floor;
        let mut spreads = Vec::new();
        let mut floors = Vec::new();
        let instances = side.by_puzzle(side.instances());
        for puzzle in side.puzzles(&instances).filter(|puzzle| puzzle.len() > 1) {
            let (mut distinct, mut grids) = (puzzle.to_vec(), HashSet::new());
            distinct.retain(|&index| side.median(index).is_some());
            distinct.retain(|&index| grids.insert(side.instance(index).grid));
            let medians = sorted(distinct.iter().filter_map(|&index| side.median(index)));
            let [fastest, .., slowest] = medians[..] else { continue };
            if fastest < side.limit {
                spreads.push(slowest.max(floor) / fastest.max(floor));
                let logs =
                    |&index: &usize| side.costs(index).map(|cost| cost.max(floor).ln()).collect();
                floors.extend(spread_of_noise(&distinct.iter().map(logs).collect::<Vec<_>>()));
            }
        }
        Self { by_puzzle: sorted(spreads), noise: quantile(&sorted(floors), 0.5) }
    }

    pub(crate) fn median(&self) -> Option<f64> {
        quantile(&self.by_puzzle, 0.5)
    }

    /// Whether the median spread is clearly more than noise: on a log scale, over twice as much.
    /// One round cannot tell.
    pub(crate) fn is_above_noise(&self) -> Option<bool> {
        Some(self.median()? > self.noise?.powi(2) * (1.0 + 1e-9))
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match self.is_above_noise() {
            Some(true) => "above noise",
            Some(false) => "within noise",
            None => "noise unknown",
        }
    }
}

/// The spread to expect among isomorphs that cost the same, given each one's log time in each round.
fn spread_of_noise(logs: &[Vec<f64>]) -> Option<f64> {
    let (isomorphs, timings) = (logs.len() as f64, logs.iter().map(Vec::len).sum::<usize>() as f64);
    let variance = logs.iter().map(|rounds| squares(rounds)).sum::<f64>() / (timings - isomorphs);
    let error_of_median = MEDIAN_OVER_MEAN * (variance * isomorphs / timings).sqrt();
    // This is Blom's approximation of the expected range of normal samples.
    let range = 2.0 * Normal::standard().inverse_cdf((isomorphs - 0.375) / (isomorphs + 0.25));
    (timings > isomorphs).then(|| (range * error_of_median).exp())
}
