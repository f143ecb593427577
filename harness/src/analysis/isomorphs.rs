//! How much a disguise changes what a puzzle costs.

use super::{Results, SolverResults, sorted};
use crate::verify::Status;
use std::ops::Range;

/// For each puzzle with several isomorphs, the slowest one's time over the fastest one's, sorted.
///
/// A timeout counts at the limit. A puzzle of which no isomorph was solved tells nothing.
pub(crate) fn spreads(
    results: &Results,
    solver: &SolverResults,
    (corpus, range): &(String, Range<usize>),
) -> Vec<f64> {
    let puzzles = solver.instances[range.clone()].chunks(results.isomorphs(corpus));
    sorted(puzzles.filter_map(|isomorphs| {
        let timed = isomorphs.iter().flatten().filter(|result| result.status <= Status::Timeout);
        let times = sorted(timed.map(|result| result.time_ns));
        let [fastest, .., slowest] = times[..] else { return None };
        fastest.is_finite().then(|| slowest.min(results.timeout_ns()) / fastest)
    }))
}
