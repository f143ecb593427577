//! How far apart the times of one puzzle's isomorphs lie.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::rows::{self, Row, Strip};
use crate::analysis::{Results, Side, Spreads};

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    let mut strips = Vec::new();
    for (name, range) in &results.corpora {
        let row = |solver| {
            let spreads = Spreads::of(Side::new(results, solver, range));
            let remark = spreads.median().map(|_| spreads.verdict().into());
            Row { marks: rows::box_marks(&spreads.by_puzzle), remark, ..Row::of(solver, results) }
        };
        let rows: Vec<Row> = results.contenders().map(row).collect();
        if rows.iter().any(|row| row.marks.is_some()) {
            strips.push(Strip::of_corpus(name, range.len(), rows));
        }
    }
    if strips.is_empty() {
        return Err("a run with several --isomorphs of each puzzle");
    }
    let mut page = Page::new("One puzzle in disguise: how much its cost changes", results, format);
    page.note(
        "The marker is the median puzzle, the box holds the middle half of the puzzles, and the \
         line covers them all. An unsolved isomorph has its cost capped, so the spread of its \
         puzzle is understated. Noise is the spread that the differences between rounds would \
         give on their own.",
    );
    let title = format!("{} of the worst isomorph over the best", results.metric.title());
    Ok(rows::draw(page, &strips, (Axis::of_ratios(rows::marks(&strips)), &title), &[]))
}
