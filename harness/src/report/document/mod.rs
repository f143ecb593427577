//! Builds the report on a run as one document, which can be written as HTML, Markdown or LaTeX.

mod conclusions;
mod hardest;
mod method;
mod opening;
mod set;

use super::{Table, findings, tables};
use crate::analysis::Results;
use crate::plot::Figure;
use crate::text;
use anyhow::Result;
use dokubench_replay::web::Grid;
use serde::Serialize;

/// Longer tables are cut, so that the page stays small. `export` has every row.
const MOST_ROWS: usize = 1000;

#[derive(Serialize)]
pub(crate) struct Document {
    title: String,
    subtitle: String,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    title: &'static str,
    blocks: Vec<Block>,
}

/// One part of a section. All its text is plain, and is escaped when the document is written.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Block {
    Paragraph(String),
    Warning(String),
    List(Vec<String>),
    Command(String),
    Figure {
        name: &'static str,
        guide: &'static str,
    },
    Table {
        name: &'static str,
        #[serde(flatten)]
        table: Table,
    },
    Puzzles(Vec<ShownPuzzle>),
}

#[derive(Serialize)]
struct ShownPuzzle {
    caption: String,
    grid: Grid,
    /// Its givens, drawn in text.
    drawing: String,
    /// Two forms of it to copy, which both keep its pencilmarks.
    text: String,
    line: String,
    /// The commands that replay it.
    commands: Vec<String>,
}

impl Document {
    pub(crate) fn of(results: &Results, figures: &[Figure]) -> Result<Self> {
        let manifest = &results.run.manifest;
        let warnings = findings(results).into_iter().map(Block::Warning);
        let cut = |(name, table)| cut(name, table, "the export command");
        let mut sections = vec![
            Section { title: "Warnings", blocks: warnings.collect() },
            Section { title: "What was compared", blocks: opening::blocks(results)? },
            Section { title: "Findings", blocks: vec![Block::List(conclusions::of(results))] },
            Section { title: "Figures", blocks: figures.iter().map(figure).collect() },
            Section {
                title: "Tables",
                blocks: tables::all(results).into_iter().map(cut).collect(),
            },
            Section { title: "Hardest puzzles", blocks: hardest::blocks(results)? },
            Section { title: "The solvers", blocks: method::solvers(results) },
            Section { title: "Method", blocks: method::blocks(results) },
        ];
        sections.retain(|section| !section.blocks.is_empty());
        let subtitle = format!(
            "{} on {}, measured on {}",
            text::counted(results.everyone().count(), "solver"),
            text::counted(results.members.len(), "instance"),
            manifest.started.split('T').next().unwrap_or_default()
        );
        Ok(Self {
            title: format!("Sudoku solvers compared: {}", text::shorten(&manifest.study.name, 80)),
            subtitle,
            sections,
        })
    }

    pub(crate) fn of_history(
        runs: usize,
        changes: Vec<String>,
        figures: &[Figure],
        tables: [Table; 2],
    ) -> Self {
        let [commits, series] = tables.map(|table| vec![cut("history", table, "history.json")]);
        Self {
            title: "Sudoku solvers over time".into(),
            subtitle: text::counted(runs, "run"),
            sections: vec![
                Section { title: "Findings", blocks: vec![Block::List(changes)] },
                Section { title: "Trend", blocks: figures.iter().map(figure).collect() },
                Section { title: "Commits", blocks: commits },
                Section { title: "Every solver and corpus", blocks: series },
            ],
        }
    }
}

/// Cuts a table down to `MOST_ROWS` rows. If it has to, it adds a note that sends the reader to
/// `whole` for the rest.
fn cut(name: &'static str, mut table: Table, whole: &str) -> Block {
    if table.rows.len() > MOST_ROWS {
        table.note +=
            &format!(" Only the first {MOST_ROWS} rows are shown here; {whole} has them all.");
        table.rows.truncate(MOST_ROWS);
    }
    Block::Table { name, table }
}

fn figure(figure: &Figure) -> Block {
    Block::Figure { name: figure.name, guide: guide(figure.name) }
}

/// Returns the text, printed under a figure, that explains how to read it.
fn guide(figure: &str) -> &'static str {
    match figure {
        "history" => {
            "Times vary from run to run, so look for a lasting step up or down, and not for a \
             single high point."
        }
        "history-instructions" => {
            "Other work on the machine does not affect these counts, so even a small step is a \
             change in the work that the solver does."
        }
        "sweep" => {
            "Follow a line from left to right to see where the puzzles get hard. A wide band means that puzzles of one kind differ greatly."
        }
        "ratios" => {
            "Each row shows a solver's cost as a multiple of that of the solver in the top row. \
             The line is its 95% interval: trust a difference only if that line does not cross \
             1×."
        }
        "runtime" | "runtime-trials" => {
            "Pick a cost on the horizontal axis. The height of each curve there is the chance \
             that one run of its solver finishes within that cost."
        }
        "survival" | "survival-trials" => {
            "Both axes are logarithmic. A curve that falls in a straight line shows a heavy \
             tail: very long runs are rare, but not rare enough to ignore."
        }
        "distribution" => {
            "Further left is better. A long line to the right means that a few puzzles cost far more than the typical one."
        }
        "cactus" => {
            "Pick a cost on the vertical axis and read across. Each curve shows how many \
             instances its solver can finish if every instance is allowed that cost."
        }
        "profile" => {
            "At 1×, the height of a curve is the share of instances on which its solver is the \
             best. At 2×, it is the share on which the solver costs at most twice as much as the \
             best, and so on."
        }
        "pairwise" => {
            "Each point is one instance, placed by what it cost two solvers. If the points lie \
             along the diagonal, the two solvers find the same puzzles hard."
        }
        "time-vs-trials" => {
            "A trial is one value or option that a solver tries. A solver can be fast by making \
             few trials (further left) or cheap ones (lower down). Stronger inference usually \
             means fewer trials, but makes each one cost more."
        }
        _ => {
            "Isomorphs are relabelled or rearranged copies of one puzzle. At 1×, they all cost a \
             solver the same. Far to the right, its cost on a puzzle is mostly luck, since it \
             depends on which copy the solver is given."
        }
    }
}
