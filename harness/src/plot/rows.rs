//! A figure with a strip for each corpus, and in it a row for each solver.

use super::axis::Axis;
use super::canvas::{GREY, LINE_HEIGHT, Type, WIDTH};
use super::page::{MARGIN, Page};
use super::panel::{BOTTOM_ROOM, Panel};
use super::style::Style;
use crate::analysis::quantile;
use crate::{text, units};
use plotters::style::Color;

const ROW_HEIGHT: i32 = 50;
const HEADING_HEIGHT: i32 = LINE_HEIGHT + 20;
/// Room on the right for a remark on each row.
const REMARK_WIDTH: i32 = 250;
/// More would pass the limit on a file's size, and could not be read.
const MOST_ROWS: usize = 240;

pub(super) struct Strip {
    pub(super) heading: String,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) name: String,
    pub(super) style: Style,
    /// The ends of the line, the ends of the box, and between them the marker; in rising order.
    pub(super) marks: Option<[f64; 5]>,
    pub(super) remark: Option<String>,
}

impl Strip {
    pub(super) fn of_corpus(name: &str, instances: usize, rows: Vec<Row>) -> Self {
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

/// The range, the quartiles and the median of sorted values.
pub(super) fn box_marks(sorted: &[f64]) -> Option<[f64; 5]> {
    (!sorted.is_empty())
        .then(|| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(sorted, share).unwrap_or(0.0)))
}

/// A marker with a line through it, and no box.
pub(super) fn interval_marks(value: f64, interval: Option<(f64, f64)>) -> [f64; 5] {
    let (low, high) = interval.unwrap_or((value, value));
    [low, value, value, value, high]
}

/// `guides` are the values at which dashed lines cross every strip.
pub(super) fn draw(
    mut page: Page,
    strips: &[Strip],
    (x, title): (Axis, &str),
    guides: &[f64],
) -> String {
    let most_rows = strips.iter().map(|strip| strip.rows.len()).max().unwrap_or(0);
    let shown = &strips[..strips.len().min((MOST_ROWS / (most_rows + 3)).max(1))];
    if shown.len() < strips.len() {
        page.note(format!("Only the first {} corpora fit; the tables have all.", shown.len()));
    }
    let name_of = |row: &Row| Type::SMALL.fit(&row.name, WIDTH / 4);
    let widths =
        shown.iter().flat_map(|strip| &strip.rows).map(|row| Type::SMALL.width(&name_of(row)));
    let (left, right) =
        (MARGIN + 20 + widths.max().unwrap_or(0).max(40), WIDTH - MARGIN - REMARK_WIDTH);
    let height_of = |strip: &Strip| ROW_HEIGHT * strip.rows.len().max(1) as i32 + 14;
    let height: i32 = shown.iter().map(|strip| HEADING_HEIGHT + height_of(strip)).sum();

    page.draw(height + BOTTOM_ROOM - LINE_HEIGHT / 2, |canvas, top| {
        let mut bottom = top - LINE_HEIGHT / 2;
        for (index, strip) in shown.iter().enumerate() {
            let top = bottom + HEADING_HEIGHT;
            bottom = top + height_of(strip);
            canvas.text(
                &Type::BODY.fit(&strip.heading, WIDTH - left),
                (left, top - 28),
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
            for guide in guides
                .iter()
                .filter(|&&guide| x.reaches(guide))
                .map(|&guide| panel.at(guide, 0.0).0)
            {
                canvas.dashed((guide, top), (guide, bottom));
            }
            for (row, place) in strip.rows.iter().zip(0..) {
                let y = top + 4 + ROW_HEIGHT * place + ROW_HEIGHT / 2;
                canvas.text(&name_of(row), (left - 16, y), Type::SMALL.flush_right());
                draw_row(&panel, y, row);
            }
        }
    })
}

fn draw_row(panel: &Panel<'_, '_>, y: i32, row: &Row) {
    let (canvas, colour) = (panel.canvas, row.style.colour);
    if let Some(remark) = &row.remark {
        let remark = Type::SMALL.fit(remark, REMARK_WIDTH + MARGIN - 16);
        canvas.text(&remark, (panel.corners.1.0 + 14, y), Type::SMALL.coloured(GREY));
    }
    let Some(marks) = row.marks else { return };
    let [lowest, lower, middle, upper, highest] = marks.map(|value| panel.at(value, 0.0).0);
    for (end, edge) in [(lowest, lower), (highest, upper)] {
        canvas.line([(end, y - 9), (end, y + 9)], colour, 3);
        canvas.line([(end, y), (edge, y)], colour, 3);
    }
    if upper > lower {
        canvas.rectangle((lower, y - 17), (upper, y + 17), colour.mix(0.25).filled());
        canvas.rectangle((lower, y - 17), (upper, y + 17), colour.stroke_width(2));
    }
    canvas.marker((middle, y), row.style, 11, 1.0);
}
