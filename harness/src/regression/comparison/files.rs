//! The time of a batch program, which is that of a whole file and never of one puzzle.

use crate::analysis::stats::Differences;
use crate::analysis::{Paired, Side};

/// Each round in which a corpus's files were answered in full, with their time.
pub(crate) fn times(side: Side<'_>) -> Vec<(u32, f64)> {
    let answered = side.file_totals().into_iter().filter(|total| total.is_answered);
    answered.map(|total| (total.round, total.time_ns)).collect()
}

/// The new side's times over the base's. A batch program is paired on each round in which both have a time.
pub(crate) fn paired_times([before, after]: [Side<'_>; 2]) -> Paired {
    let mut paired = Paired::of(after, before);
    if after.record().is_batch() {
        let (before, after) = (times(before), times(after));
        let ratio = |&(round, old): &(u32, f64)| {
            after.binary_search_by_key(&round, |time| time.0).ok().map(|at| after[at].1 / old)
        };
        let ratios = before.iter().filter_map(ratio);
        paired.differences = Differences::of_one(&ratios.map(f64::ln).collect::<Vec<_>>());
    }
    paired
}
