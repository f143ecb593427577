//! `summary.csv`: a row for each corpus and solver.

use crate::analysis::Results;
use crate::text;
use crate::verify::Status;
use anyhow::Result;
use std::io::Write;

/// Programs rely on the order of the columns, so a new status goes in the second list, at the end.
const STATUSES: [Status; 7] = [
    Status::Ok,
    Status::Unchecked,
    Status::Timeout,
    Status::Memory,
    Status::Unsupported,
    Status::Crash,
    Status::Wrong,
];
const LATER_STATUSES: [Status; 2] = [Status::GaveUp, Status::Unreadable];
const TIMES: [&str; 4] = ["median_ns", "mean_ns", "p99_ns", "worst_ns"];
const OTHERS: [&str; 8] = [
    "par2_ns",
    "mean_trials",
    "mean_guesses",
    "no_guess_share",
    "setup_share",
    "lower_bounds",
    "timing",
    "startup_ns",
];

pub(crate) fn write_summary(results: &Results, file: &mut dyn Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    let statuses = STATUSES.map(Status::name);
    let later = LATER_STATUSES.map(Status::name);
    let counts = ["solver", "corpus", "instances", "solved"];
    let columns = [&counts[..], &statuses, &TIMES, &OTHERS, &later, &["metric"]].concat();
    let name = |column| if column == "startup_ns" { column } else { results.metric.column(column) };
    csv.write_record(columns.into_iter().map(name))?;
    let rounded = |figure: Option<f64>, decimals| {
        figure.map(|figure| format!("{figure:.decimals$}")).unwrap_or_default()
    };
    let decimals =
        if results.metric.is_time() { 0 } else { 2 - results.cap.floor.log10().floor() as isize }
            .unsigned_abs();

    for (corpus, solver, summary) in super::summaries(results) {
        let times =
            summary.costs.as_ref().map(|times| [times.median, times.mean, times.p99, times.worst]);
        let times = [0, 1, 2, 3].map(|index| times.map(|times| times[index]));
        let bounds = TIMES.iter().zip(times).filter(|(_, time)| {
            time.is_some_and(|time| time.is_lower_bound && results.cap.is_limit)
        });

        let mut row: Vec<String> =
            [&solver.label, corpus].map(|name| text::to_spreadsheet(name).into()).into();
        row.extend([summary.instances(), summary.solved()].map(|count| count.to_string()));
        row.extend(STATUSES.map(|status| summary.count(status).to_string()));
        row.extend(times.map(|time| rounded(time.map(|time| time.value), decimals)));
        row.push(rounded(summary.costs.as_ref().map(|times| times.par2), decimals));
        let counts = [("mean_trials", summary.mean_trials), ("mean_guesses", summary.mean_guesses)];
        row.extend(counts.map(|(_, mean)| rounded(mean.map(|mean| mean.value), 2)));
        row.extend([summary.no_guess_share, summary.setup_share].map(|share| rounded(share, 4)));
        let counts = counts.iter().filter(|(_, mean)| mean.is_some_and(|mean| mean.is_lower_bound));
        let bounds =
            bounds.map(|(column, _)| name(column)).chain(counts.map(|(column, _)| *column));
        row.push(bounds.collect::<Vec<_>>().join(" "));
        let record = results.record_of(solver);
        row.extend([record.timing().into(), rounded(results.startup_ns(solver), 0)]);
        row.extend(LATER_STATUSES.map(|status| summary.count(status).to_string()));
        row.push(text::to_spreadsheet(results.metric.noun()).into());
        csv.write_record(row)?;
    }
    Ok(csv.flush()?)
}
