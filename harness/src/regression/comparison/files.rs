//! The time of a batch program, which is that of a whole file and never of one puzzle.

use crate::analysis::stats::Differences;
use crate::analysis::{Results, SolverResults};
use std::collections::BTreeMap;

/// The time of a corpus's files in each round, unless one of them was not answered in full.
pub(crate) fn times(
    results: &Results,
    solver: &SolverResults,
    corpus: &str,
) -> BTreeMap<u32, Option<u64>> {
    let (label, clock) = (&results.record_of(solver).label, results.run.manifest.study.clock);
    let mut rounds = BTreeMap::new();
    for file in
        results.file_records.iter().filter(|file| file.solver == *label && file.corpus == corpus)
    {
        let time =
            file.trouble.is_none().then(|| clock.read(file.time_ns, Some(file.cpu_ns)).max(1));
        let total = rounds.entry(file.round).or_insert(Some(0));
        *total = total.zip(time).map(|(total, time)| total + time);
    }
    rounds
}

/// For each round in which both have a time, the logarithm of the new one over the base's.
pub(crate) fn time_differences(
    sides: [(&Results, &SolverResults); 2],
    corpus: &str,
) -> Differences {
    let [before, after] = sides.map(|(results, solver)| times(results, solver, corpus));
    let ratio =
        |(round, &old): (&u32, &Option<u64>)| Some((*after.get(round)?)? as f64 / old? as f64);
    Differences::of_one(&before.iter().filter_map(ratio).map(f64::ln).collect::<Vec<_>>())
}
