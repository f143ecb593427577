//! The table of throughput: how long one process takes to solve a whole file of puzzles. This is
//! the only way in which a batch program can be timed.

use super::Table;
use super::tables::or_dash;
use crate::analysis::{Metric, Results, SolverResults, Summary, quantile, sorted};
use crate::store::FileRecord;
use crate::study::Clock;
use crate::units;
use crate::verify::Status;
use std::collections::BTreeMap;
use std::ops::Range;

/// Builds the table of throughput. Each file holds one whole corpus and is only timed, so the table
/// is empty if the view regroups the instances or asks for a counter instead of time.
pub(crate) fn throughput(results: &Results) -> Table {
    let is_shown = results.view.group_by.is_none()
        && (results.metric.is_time() || results.view.metric.is_none())
        && !results.batch_solvers.is_empty();
    let (study, mut rows) = (&results.run.manifest.study, Vec::new());
    for (corpus, range) in results.corpora.iter().filter(|_| is_shown) {
        for solver in results.batch_solvers.iter().chain(&results.solvers) {
            rows.extend(
                figures(results, solver, range)
                    .map(|figures| [vec![corpus.clone(), solver.name.clone()], figures].concat()),
            );
        }
    }
    let later = if results.run.manifest.extensions.is_empty() {
        ""
    } else {
        " Solvers from different sittings were not interleaved, and their times are not \
         corrected for that."
    };
    Table {
        title: "Throughput".into(),
        header: Table::header([
            "corpus",
            "solver",
            "solved",
            "whole file",
            "puzzles a second",
            "range",
            "start-up",
            "notes",
        ]),
        rows,
        numeric: 2..7,
        note: format!(
            "Each solver ran as one process on a file of the whole corpus, and its time includes \
             starting, reading and printing. A backend ran as `dokubench solve --jobs 1`. The \
             figures are the median{} over {}, and the range runs from the lowest rate to the \
             highest. They say nothing about the time of any one puzzle.{later}",
            Metric::Time(study.clock).qualifier(),
            if results.metric.is_time() { results.replicates() } else { "all rounds".into() }
        ),
    }
}

/// Returns the cells of one solver's row, or `None` if the solver was never run on a file.
fn figures(results: &Results, solver: &SolverResults, range: &Range<usize>) -> Option<Vec<String>> {
    let (record, corpus) = (results.record_of(solver), results.instance(range.start).corpus());
    let files: Vec<&FileRecord> = results
        .file_records
        .iter()
        .filter(|file| file.solver == record.label && file.corpus == corpus)
        .collect();
    if files.is_empty() && !record.is_batch() {
        return None;
    }
    // For each round, add up the puzzles and the time over the files of all layouts and shards.
    let mut rounds: BTreeMap<u32, (f64, f64)> = BTreeMap::new();
    for file in &files {
        let (puzzles, time_ns) = rounds.entry(file.round).or_default();
        *puzzles += file.puzzles as f64;
        *time_ns +=
            if results.run.manifest.study.clock == Clock::Cpu { file.cpu_ns } else { file.time_ns }
                as f64;
    }
    let trouble = files.iter().find_map(|file| file.trouble.clone());
    let sound = rounds.values().filter(|_| trouble.is_none() && !solver.is_faulty());
    let (times, rates) = (
        sorted(sound.clone().map(|round| round.1)),
        sorted(sound.map(|(puzzles, time_ns)| 1e9 * puzzles / time_ns)),
    );

    let summary = Summary::of(&solver.instances[range.clone()], results.cap.cost);
    let statuses =
        Status::ALL[1..].iter().rev().filter_map(|&status| status.describe(summary.count(status)));
    let mut notes: Vec<String> = statuses.filter(|_| record.is_batch()).collect();
    notes.extend(trouble.map(|trouble| crate::text::shorten(&trouble, 140)));
    let in_files = rounds.values().next().map_or(0, |round| round.0 as usize);
    let solved =
        if record.is_batch() { Some(summary.solved()) } else { times.first().map(|_| in_files) };
    Some(vec![
        or_dash(solved.map(|solved| format!("{solved}/{}", range.len()))),
        or_dash(quantile(&times, 0.5).map(units::time)),
        or_dash(quantile(&rates, 0.5).map(units::amount)),
        or_dash(
            rates
                .first()
                .zip(rates.last())
                .map(|(&least, &most)| format!("{}–{}", units::amount(least), units::amount(most))),
        ),
        or_dash(results.startup_ns(solver).map(units::time)),
        notes.join(", "),
    ])
}
