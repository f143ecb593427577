//! The summary as a table for the terminal.

use crate::analysis::{Bounded, Results, Summary};
use crate::verify::Status;
use crate::{text, units};
use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};

const HEADER: [&str; 11] = [
    "corpus", "solver", "solved", "median", "mean", "99th", "worst", "PAR-2", "trials", "no guess",
    "notes",
];

pub(crate) fn summary_table(results: &Results) -> String {
    let mut table = Table::new();
    table
        .load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')))
        .set_header(HEADER);
    let mut previous = None;
    for (corpus, solver, summary) in super::summaries(results) {
        let corpus = if previous.replace(corpus) == Some(corpus) { "" } else { corpus };
        let names = [corpus, &solver.label].map(text::one_line);
        table.add_row(names.into_iter().chain(figures(&summary)));
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if (2..HEADER.len() - 1).contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let study = &results.run.manifest.study;
    format!(
        "{}\n\nAn instance's time is its median over {}. An unsolved one counts as the limit of {}, which\n\
         makes a lower bound (>), and as twice that in PAR-2. Trials are the mean over solved instances.",
        table.trim_fmt(),
        text::counted(study.rounds as usize, "round"),
        units::time(results.timeout_ns())
    )
}

fn figures(summary: &Summary) -> Vec<String> {
    let bounded = |time: Bounded| {
        format!("{}{}", if time.is_lower_bound { ">" } else { "" }, units::time(time.value))
    };
    let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".into());
    let times = summary.times.as_ref();
    let notes =
        Status::ALL[1..].iter().rev().filter_map(|status| status.describe(summary.count(*status)));
    vec![
        format!("{}/{}", summary.solved(), summary.instances()),
        or_dash(times.map(|times| bounded(times.median))),
        or_dash(times.map(|times| bounded(times.mean))),
        or_dash(times.map(|times| bounded(times.p99))),
        or_dash(times.map(|times| bounded(times.worst))),
        or_dash(times.map(|times| units::time(times.par2))),
        or_dash(summary.mean_trials.map(units::amount)),
        or_dash(summary.no_guess_share.map(|share| format!("{:.1}%", 100.0 * share))),
        notes.collect::<Vec<_>>().join(", "),
    ]
}
