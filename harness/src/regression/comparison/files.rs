//! The time of a batch program, which is that of a whole file and never of one puzzle.

use crate::analysis::stats::Differences;
use crate::analysis::{Paired, Side};
use std::collections::BTreeMap;

/// The time of a corpus's files in each round, unless one of them was not answered in full.
pub(crate) fn times(side: Side<'_>) -> BTreeMap<u32, Option<u64>> {
    let mut rounds = BTreeMap::new();
    for file in side.files() {
        let time = side.of.study().clock.read(file.time_ns, Some(file.cpu_ns)).max(1);
        let total = rounds.entry(file.round).or_insert(Some(0));
        *total = total.filter(|_| file.trouble.is_none()).map(|total| total + time);
    }
    rounds
}

/// The new side's times over the base's. A batch program is paired on each round in which both have a time.
pub(crate) fn paired_times([before, after]: [Side<'_>; 2]) -> Paired {
    let mut paired = Paired::of(after, before);
    if after.record().is_batch() {
        let (before, after) = (times(before), times(after));
        let ratios = before
            .iter()
            .filter_map(|(round, &old)| Some((*after.get(round)?)? as f64 / old? as f64));
        paired.differences = Differences::of_one(&ratios.map(f64::ln).collect::<Vec<_>>());
    }
    paired
}
