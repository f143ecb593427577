//! How far apart the times of one puzzle's isomorphs lie.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::rows::{self, Row, Strip};
use super::style::Style;
use crate::analysis::{Bound, Results, SolverResults, Spreads};

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    let mut strips = Vec::new();
    for corpus in &results.corpora {
        let row = |solver: &SolverResults| {
            let spreads = Spreads::of(results, solver, corpus);
            Row {
                name: solver.name.clone(),
                style: Style::of(solver, results),
                marks: rows::box_marks(&spreads.by_puzzle),
                bound: Bound::None,
                remark: spreads.median().map(|_| spreads.verdict().into()),
            }
        };
        let rows: Vec<Row> = results.contenders().map(row).collect();
        if rows.iter().any(|row| row.marks.is_some()) {
            strips.push(Strip::of_corpus(&corpus.0, corpus.1.len(), rows));
        }
    }
    let mut page = Page::new("One puzzle in disguise: how much its cost changes", results, format);
    page.note(
        "The marker is the median puzzle, the box holds the middle half of the puzzles, and the \
         line covers them all. An unsolved isomorph has its cost capped, so the spread of its \
         puzzle is understated. Noise is the spread that the differences between rounds would \
         give on their own.",
    );
    let x = Axis::of_ratios(
        strips.iter().flat_map(|strip| &strip.rows).flat_map(|row| row.marks).flatten(),
    );
    let title = format!("{} of the worst isomorph over the best", results.metric.title());
    (!strips.is_empty())
        .then(|| rows::draw(page, &strips, (x, &title), &[]))
        .ok_or("a run with several --isomorphs of each puzzle")
}
