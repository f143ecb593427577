//! A figure with a strip for each corpus, and in it a row for each solver.

use super::axis::Axis;
use super::canvas::{GREY, LINE_HEIGHT, Type};
use super::page::{Drawing, Page};
use super::panel::{BOTTOM_ROOM, MARGIN, Panel};
use super::style::Style;
use crate::analysis::{Bound, Results, SolverResults, quantile};
use crate::{text, units};
use plotters::style::{Color, WHITE};

const ROW_HEIGHT: i32 = 50;
const HEADING_HEIGHT: i32 = LINE_HEIGHT + 20;
/// The extra height that a row needs if its name has to go above it.
const NAME_HEIGHT: i32 = 32;
/// More rows than this would exceed the limit on a file's size, and could not be read.
const MOST_ROWS: usize = 240;

pub(crate) struct Strip {
    pub(crate) heading: String,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) style: Style,
    /// Five values in rising order: the start of the line, the start of the box, the marker, the
    /// end of the box and the end of the line.
    pub(crate) marks: Option<[f64; 5]>,
    /// Which end, if either, is open: the true value may lie anywhere beyond it.
    pub(crate) bound: Bound,
    pub(crate) remark: Option<String>,
}

impl Strip {
    pub(crate) fn of_corpus(name: &str, instances: usize, rows: Vec<Row>) -> Self {
        Self {
            heading: format!(
                "{} ({})",
                text::shorten(name, 60),
                text::counted(instances, "instance")
            ),
            rows,
        }
    }
}

impl Row {
    /// A solver's row, with nothing in it yet.
    pub(super) fn of(solver: &SolverResults, results: &Results) -> Self {
        let (name, style) = (solver.name.clone(), Style::of(solver, results));
        Self { name, style, marks: None, bound: Bound::None, remark: None }
    }
}

/// Every value that an axis for these strips must cover.
pub(crate) fn marks(strips: &[Strip]) -> impl Iterator<Item = f64> {
    strips.iter().flat_map(|strip| &strip.rows).flat_map(|row| row.marks).flatten()
}

/// The range, the quartiles and the median of sorted values.
pub(crate) fn box_marks(sorted: &[f64]) -> Option<[f64; 5]> {
    (!sorted.is_empty())
        .then(|| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(sorted, share).unwrap_or(0.0)))
}

/// A marker with a line through it, and no box.
pub(crate) fn interval_marks(value: f64, interval: Option<(f64, f64)>) -> [f64; 5] {
    let (low, high) = interval.unwrap_or((value, value));
    [low, value, value, value, high]
}

/// `guides` are the values at which dashed lines cross every strip.
pub(crate) fn draw(
    mut page: Page,
    strips: &[Strip],
    (x, title): (Axis, &str),
    guides: &[f64],
) -> Drawing {
    let most_rows = strips.iter().map(|strip| strip.rows.len()).max().unwrap_or(0);
    let shown = &strips[..strips.len().min((MOST_ROWS / (most_rows + 3)).max(1))];
    if shown.len() < strips.len() {
        page.note(format!("Only the first {} corpora fit; the tables have them all.", shown.len()));
    }
    let (width, rows) = (page.width(), || shown.iter().flat_map(|strip| &strip.rows));
    let widest_remark =
        rows().flat_map(|row| &row.remark).map(|remark| Type::SMALL.width(remark)).max();
    let remark_room = widest_remark.unwrap_or(0).min(width / 3);
    let widest_name = rows().map(|row| Type::SMALL.width(&row.name)).max().unwrap_or(0);
    // Names that would crowd out the data go above their rows instead of being cut short.
    let are_names_above = widest_name + remark_room > width * 45 / 100;
    let left = MARGIN + if are_names_above { 0 } else { 16 + widest_name.max(40) };
    let right = width - MARGIN - 14 - remark_room;
    let pitch = ROW_HEIGHT + if are_names_above { NAME_HEIGHT } else { 0 };
    let height_of = |strip: &Strip| pitch * strip.rows.len().max(1) as i32 + 14;
    let height: i32 = shown.iter().map(|strip| HEADING_HEIGHT + height_of(strip)).sum();

    page.draw(height + BOTTOM_ROOM - LINE_HEIGHT / 2, &|canvas, top| {
        let mut bottom = top - LINE_HEIGHT / 2;
        for (index, strip) in shown.iter().enumerate() {
            let top = bottom + HEADING_HEIGHT;
            bottom = top + height_of(strip);
            let heading = Type::BODY.fit(&strip.heading, width - 2 * MARGIN);
            canvas.text(
                &heading,
                (left.min(width - MARGIN - Type::BODY.width(&heading)), top - 26),
                Type::BODY,
            );
            let panel = Panel {
                canvas,
                corners: ((left, top), (right, bottom)),
                x,
                y: Axis::linear(1.0, units::amount),
            };
            panel.draw_x_axis((index + 1 == shown.len()).then_some(title));
            panel.draw_frame();
            for &guide in guides.iter().filter(|&&guide| x.reaches(guide)) {
                let (across, _) = panel.at(guide, 0.0);
                canvas.dashed((across, top), (across, bottom));
            }
            for (row, place) in strip.rows.iter().zip(0..) {
                let y = top + 7 + pitch * (place + 1) - ROW_HEIGHT / 2;
                draw_name(&panel, y, &row.name, are_names_above);
                if let Some(remark) = &row.remark {
                    canvas.fitted(remark, remark_room, (right + 14, y), Type::SMALL.coloured(GREY));
                }
                draw_marks(&panel, y, row);
            }
        }
    })
}

fn draw_name(panel: &Panel<'_, '_>, y: i32, name: &str, is_above: bool) {
    let (canvas, ((left, _), (right, _))) = (panel.canvas, panel.corners);
    if !is_above {
        return canvas.text(name, (left - 16, y), Type::SMALL.flush_right());
    }
    let name = Type::SMALL.fit(name, right - left - 24);
    // The name hides whatever grid lines run behind it.
    let end = left + 16 + Type::SMALL.width(&name);
    canvas.rectangle((left + 8, y - 54), (end, y - 20), WHITE.filled());
    canvas.text(&name, (left + 12, y - 37), Type::SMALL);
}

fn draw_marks(panel: &Panel<'_, '_>, y: i32, row: &Row) {
    let (canvas, colour, ((left, _), (right, _))) = (panel.canvas, row.style.colour, panel.corners);
    let Some(marks) = row.marks else { return };
    let [lowest, lower, middle, upper, highest] = marks.map(|value| panel.at(value, 0.0).0);
    // An end gets an arrow if it is only a bound, or if it lies off the axis.
    let is_below = marks[0] > 0.0 && marks[0] < panel.x.lowest() * 0.999;
    let ends = [
        (lowest, lower, left + 3, -1, row.bound == Bound::AtMost || is_below),
        (highest, upper, right - 3, 1, row.bound == Bound::AtLeast || !panel.x.reaches(marks[4])),
    ];
    for (end, edge, tip, direction, is_open) in ends {
        if is_open {
            canvas.line([(edge, y), (tip, y)], colour, 3);
            canvas.arrowhead((tip, y), (direction, 0), colour);
        } else {
            canvas.line([(end, y - 9), (end, y + 9)], colour, 3);
            canvas.line([(end, y), (edge, y)], colour, 3);
        }
    }
    if upper > lower {
        canvas.rectangle((lower, y - 17), (upper, y + 17), colour.mix(0.25).filled());
        canvas.rectangle((lower, y - 17), (upper, y + 17), colour.stroke_width(2));
    }
    canvas.marker((middle, y), row.style, 11, 1.0);
}
