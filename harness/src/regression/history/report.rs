//! A series of runs, as a table, as JSON and as a page.

use super::series::{History, Point, Series};
use crate::ordering::grouped;
use crate::plot::Figure;
use crate::report::{Block, Document, Table, or_dash};
use crate::store::git::Revision;
use crate::{text, units};
use anyhow::Result;
use serde_json::json;

/// How to read the figure of times, and that of instructions.
const GUIDES: [&str; 2] = [
    "Times vary from run to run, so look for a lasting step up or down, and not for a single high point.",
    "Other work on the machine does not affect these counts, so even a small step is a change in \
     the work that the solver does.",
];

pub(crate) fn table(history: &History) -> Table {
    let has_commits = history.runs.iter().any(|run| run.revision.is_some());
    let has_counts = history.has_instructions();
    let mut rows = Vec::new();
    for series in &history.series {
        for (index, run) in history.runs.iter().enumerate().skip(series.points[0].run) {
            let point = series.points.iter().find(|point| point.run == index);
            let mut row = vec![
                series.name(),
                run.label.clone(),
                run.started.clone(),
                or_dash(point.and_then(|point| point.time).map(units::multiple)),
                or_dash(point.and_then(|point| point.trials).map(|trials| trials.to_string())),
                point.map_or("absent".into(), |point| news(series, point)),
            ];
            if has_commits {
                row.push(or_dash(run.revision.as_ref().map(Revision::short)));
            }
            if has_counts {
                row.push(or_dash(
                    point.and_then(|point| point.instructions).map(|count| format!("{count:.0}")),
                ));
            }
            rows.push(row);
        }
    }
    let optional = [("commit", has_commits), ("instructions", has_counts)];
    let mut header = vec!["series", "run", "started", "time", "trials", "shift begins"];
    header.extend(optional.iter().filter(|column| column.1).map(|column| column.0));
    let note = "A series is one solver on one corpus. Each time is a multiple of the first time \
                in its series, with an unsolved instance counted at the time limit. No time is \
                shown for a run in which the solver had a fault. Trials are the total of the solved \
                instances. These runs were not interleaved, so confirm a shift in time with `gate` or `ab`.";
    Table { rows, ..Table::new("History", &header, 3..5, note) }
}

/// Describes what changed with a run. For the first run of a series it lists the failures instead,
/// because later rows mention them only when they change.
fn news(series: &Series, point: &Point) -> String {
    if point.run != series.points[0].run {
        return point.shifts.join(", ");
    }
    let counts = [(point.wrong, "wrong"), (point.crashed, "crashed"), (point.unsolved, "unsolved")];
    let present = counts.iter().filter(|(count, _)| *count > 0);
    present.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

pub(crate) fn json(history: &History) -> String {
    let mut rows = Vec::new();
    for series in &history.series {
        for point in &series.points {
            let (mut row, run) = (json!(point), &history.runs[point.run]);
            row["solver"] = json!(series.solver);
            row["corpus"] = json!(series.corpus);
            row["run"] = json!(run.label);
            row["started"] = json!(run.started);
            row["commit"] = json!(run.revision.as_ref().map(|revision| &revision.commit));
            rows.push(row);
        }
    }
    format!("{:#}\n", json!(rows))
}

/// A sentence for each run with which a cost changed or a fault began, or else one that says that none did.
fn sentences(history: &History) -> Vec<String> {
    const MOST_CHANGES_NAMED: usize = 4;
    let mut changes = Vec::new();
    for series in &history.series {
        for (before, point) in series.points.iter().zip(&series.points[1..]) {
            let name = series.name();
            for step in &point.steps {
                let change =
                    format!("the {} of {name} changed by {}", step.cost, units::change(step.ratio));
                changes.push(((point.run, step.since), change));
            }
            if point.is_faulty() && !before.is_faulty() {
                let fault = if point.wrong > 0 { "give wrong answers" } else { "crash" };
                changes.push(((point.run, before.run), format!("{name} began to {fault}")));
            }
        }
    }
    if changes.is_empty() {
        return vec!["No lasting change was found from one run to the next.".into()];
    }
    let sentence = |((run, since), mut changes): ((usize, usize), Vec<String>)| {
        if changes.len() > MOST_CHANGES_NAMED {
            changes.truncate(MOST_CHANGES_NAMED);
            changes.push("the table has more".into());
        }
        format!("{}, {}.", occasion(history, since, run), changes.join("; "))
    };
    grouped(changes).into_iter().map(sentence).collect()
}

/// When a change came that one run lacks and a later one has. It names one commit only if no other lies between.
fn occasion(history: &History, before: usize, after: usize) -> String {
    let (earlier, later) = (&history.runs[before], &history.runs[after]);
    let quoted = |revision: &Revision| revision.to_string().replace('`', "\"");
    match earlier.revision.as_ref().zip(later.revision.as_ref()) {
        Some((old, new)) if new.depth == old.depth + 1 && !old.has_changes && !new.has_changes => {
            format!("With the commit {}", quoted(new))
        }
        Some((old, new)) if old.commit != new.commit => {
            format!("After the commit {}, and by {}", old.short(), quoted(new))
        }
        _ if before + 1 == after => format!("With the run {}", later.label),
        _ => format!("After the run {}, and by {}", earlier.label, later.label),
    }
}

/// Returns the history as a single HTML page, with the figures embedded in it.
pub(crate) fn html(history: &History, figures: &[Figure]) -> Result<String> {
    let row = |(index, run): (usize, &super::series::Entry)| {
        let news = history.series.iter().filter_map(|series| {
            let news = news(series, series.points.iter().find(|point| point.run == index)?);
            (!news.is_empty()).then(|| format!("{}: {news}", series.name()))
        });
        let revision = run.revision.as_ref();
        vec![
            or_dash(revision.map(Revision::short)),
            news.collect::<Vec<_>>().join("; "),
            revision.map_or(String::new(), |revision| text::shorten(&revision.subject, 60)),
            run.label.clone(),
        ]
    };
    let note = "A shift came either with the commit in its row, or with another commit made since \
                the run in the row above. A + marks a run with uncommitted changes.";
    let header = ["commit", "shift begins", "subject", "run"];
    let rows = history.runs.iter().enumerate().map(row).collect();
    let commits = Table { rows, ..Table::new("What shifted, by commit", &header, 0..0, note) };
    let shown =
        figures.iter().zip(GUIDES).map(|(it, guide)| Block::Figure { name: it.name, guide });
    let sections = vec![
        ("Findings", vec![Block::List(sentences(history))]),
        ("Trend", shown.collect()),
        ("Commits", vec![Block::table("history", commits, "history.json")]),
        ("Every solver and corpus", vec![Block::table("history", table(history), "history.json")]),
    ];
    let runs = text::counted(history.runs.len(), "run");
    Document::new("Sudoku solvers over time".into(), runs, sections).html(figures)
}
