//! The table of throughput: how long one process takes to solve a whole file of puzzles. This is
//! the only way in which a batch program can be timed.

use crate::analysis::{Metric, Results, Side, quantile, sorted};
use crate::report::{Table, or_dash};
use crate::units;

/// Builds the table of throughput. Each file holds one whole corpus and is only timed, so the table
/// is empty if the view regroups the instances or asks for a counter instead of time.
pub(crate) fn throughput(results: &Results) -> Table {
    let is_shown = results.view.group_by.is_none()
        && (results.metric.is_time() || results.view.metric.is_none())
        && !results.batch_solvers.is_empty();
    let mut note = format!(
        "Each solver ran as one process on a file of the whole corpus, and its time includes \
         starting, reading and printing. A backend ran as `dokubench solve --jobs 1`. The \
         figures are the median{} over {}, and the range runs from the lowest rate to the \
         highest. They say nothing about the time of any one puzzle.",
        Metric::Time(results.study().clock).qualifier(),
        if results.metric.is_time() { results.replicates() } else { "all rounds".into() }
    );
    if !results.run.manifest.extensions.is_empty() {
        note += " Solvers from different sittings were not interleaved, and their times are not \
                 corrected for that.";
    }
    let header = [
        "corpus",
        "solver",
        "solved",
        "whole file",
        "puzzles a second",
        "range",
        "start-up",
        "notes",
    ];
    let mut table = Table::new("Throughput", &header, 2..7, &note);
    for (corpus, range) in results.corpora.iter().filter(|_| is_shown) {
        for solver in results.batch_solvers.iter().chain(&results.solvers) {
            let side = Side::new(results, solver, range);
            if side.record().is_batch() || side.files().next().is_some() {
                table.add(corpus, &solver.name, &figures(side));
            }
        }
    }
    table
}

fn figures(side: Side<'_>) -> [String; 6] {
    let rounds = side.file_totals();
    let trouble = side.files().find_map(|file| file.trouble.as_ref());
    let sound = rounds.iter().filter(|_| trouble.is_none() && !side.solver.is_faulty());
    let times = sorted(sound.clone().map(|round| round.time_ns));
    let rates = sorted(sound.map(|round| 1e9 * round.puzzles as f64 / round.time_ns));
    let rate = |share| quantile(&rates, share).map(units::amount);

    let (solved, mut notes) = if side.record().is_batch() {
        (Some(side.summary().solved()), side.summary().notes())
    } else {
        (times.first().and(rounds.first()).map(|round| round.puzzles), Vec::new())
    };
    notes.extend(trouble.map(|trouble| crate::text::shorten(trouble, 140)));
    [
        or_dash(solved.map(|solved| format!("{solved}/{}", side.results.len()))),
        or_dash(quantile(&times, 0.5).map(units::time)),
        or_dash(rate(0.5)),
        or_dash(rate(0.0).zip(rate(1.0)).map(|(least, most)| format!("{least}–{most}"))),
        or_dash(side.of.startup_ns(side.solver).map(units::time)),
        notes.join(", "),
    ]
}
