//! The sections of the report on a run.

use super::{Block, Document, conclusions, hardest, method, opening};
use crate::analysis::Results;
use crate::plot::Figure;
use crate::report::{findings, tables};
use crate::text;
use anyhow::Result;

impl Document {
    pub(crate) fn of(results: &Results, figures: &[Figure]) -> Result<Self> {
        let table = |(name, table)| Block::table(name, table, "the export command");
        let figure = |&Figure { name, .. }| Block::Figure { name, guide: guide(name) };
        let sections = vec![
            ("Warnings", findings(results).into_iter().map(Block::Warning).collect()),
            ("What was compared", opening::blocks(results)?),
            ("Findings", vec![Block::List(conclusions::of(results))]),
            ("Figures", figures.iter().map(figure).collect()),
            ("Tables", tables::all(results).into_iter().map(table).collect()),
            ("Hardest puzzles", hardest::blocks(results)?),
            ("The solvers", method::solvers(results)),
            ("Method", method::blocks(results)),
        ];
        let name = text::shorten(&results.study().name, 80);
        let subtitle = format!(
            "{} on {}, measured on {}",
            text::counted(results.everyone().count(), "solver"),
            text::counted(results.members.len(), "instance"),
            results.run.manifest.started.split('T').next().unwrap_or_default()
        );
        Ok(Self::new(format!("Sudoku solvers compared: {name}"), subtitle, sections))
    }
}

/// Returns the text, printed under a figure, that explains how to read it.
fn guide(figure: &str) -> &'static str {
    match figure {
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
