//! How far apart the times of one puzzle's isomorphs lie.

use super::axis::Axis;
use super::page::Page;
use super::rows::{self, Row, Strip};
use super::style::Style;
use crate::analysis::{Results, spreads};

pub(super) fn draw(results: &Results) -> Option<String> {
    let disguised = results.corpora.iter().filter(|(name, _)| results.isomorphs(name) > 1);
    let strips: Vec<Strip> = disguised
        .map(|corpus| {
            let rows = results.contenders().map(|solver| Row {
                name: solver.name.clone(),
                style: Style::of(solver, results),
                marks: rows::box_marks(&spreads(results, solver, corpus)),
                remark: None,
            });
            let heading =
                format!("{} ({} isomorphs of each puzzle)", corpus.0, results.isomorphs(&corpus.0));
            Strip { heading, rows: rows.collect() }
        })
        .collect();
    let mut page = Page::new("One puzzle in disguise: how much its cost changes", results);
    page.note("Marker: the median puzzle. Box: the middle half. Line: the range. A timeout counts at the limit, which understates its spread.");
    let x = Axis::of_ratios(
        strips.iter().flat_map(|strip| &strip.rows).flat_map(|row| row.marks).flatten(),
    );
    let title = "Time of a puzzle's slowest isomorph over its fastest";
    (!strips.is_empty()).then(|| rows::draw(page, &strips, (x, title), &[]))
}
