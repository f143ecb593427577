//! Before and after: each solver's new time as a multiple of its old.

use crate::analysis::Bound;
use crate::plot::Figure;
use crate::plot::axis::Axis;
use crate::plot::page::Page;
use crate::plot::rows::{self, Row, Strip};
use crate::plot::style::Style;
use crate::regression::comparison::{Cell, Comparison};
use crate::study::Gauge;
use crate::units;
use anyhow::Result;

pub(crate) fn figure(comparison: &Comparison) -> Result<Figure> {
    let first_corpus =
        comparison.cells.iter().take_while(|cell| cell.corpus == comparison.cells[0].corpus);
    let solvers: Vec<&str> = first_corpus.map(|cell| &*cell.solver).collect();
    let gauge = comparison.rules.gauge;
    let row = |cell: &Cell| {
        let (verdict, ratio) = cell.cost(gauge);
        Row {
            name: cell.solver.clone(),
            style: Style::among(&cell.solver, &solvers),
            marks: ratio.map(|ratio| rows::interval_marks(ratio.value, ratio.interval)),
            bound: ratio.map_or(Bound::None, |ratio| ratio.bound),
            remark: Some(verdict.map_or("not judged", |verdict| verdict.name()).into()),
        }
    };
    let strip = |cells: &[Cell]| Strip {
        heading: cells[0].corpus.clone(),
        rows: cells.iter().map(row).collect(),
    };
    let strips: Vec<Strip> =
        comparison.cells.chunk_by(|a, b| a.corpus == b.corpus).map(strip).collect();

    let guides = [1.0 / (1.0 + comparison.rules.threshold), 1.0 + comparison.rules.threshold];
    let x = Axis::of_ratios(rows::marks(&strips).chain(guides));
    let reason = comparison.why_time_is_not_judged();
    let method = reason.map(|reason| format!("Times are not gated: {reason}.")).unwrap_or_default();
    let mut page = Page::plain(&format!("Before and after: {}", comparison.headline()), method);
    let (marker, worse, axis) = match gauge {
        Gauge::Time => (
            "geometric mean of the ratios on each instance",
            "slower",
            "New time as a multiple of the base's",
        ),
        Gauge::Instructions => {
            ("ratio of the totals", "more work", "New instructions as a multiple of the base's")
        }
    };
    page.note(format!(
        "The marker is the {marker}, and the line is its interval. The dashed lines mark the \
         threshold of {}%. Further right is {worse}.",
        units::three_figures(100.0 * comparison.rules.threshold)
    ));
    Figure::new("comparison", rows::draw(page, &strips, (x, axis), &guides))
}
