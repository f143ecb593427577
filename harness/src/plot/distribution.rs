//! The spread of times: a box for each solver on each corpus.

use super::axis::Axis;
use super::canvas::{GREY, LINE_HEIGHT, Type, WIDTH};
use super::page::{MARGIN, Page};
use super::panel::{BOTTOM_ROOM, Panel};
use super::style::Style;
use crate::analysis::{InstanceResult, Results, SolverResults, quantile, sorted};
use crate::verify::Status;
use crate::{text, units};
use plotters::style::Color;

const ROW_HEIGHT: i32 = 50;
const HEADING_HEIGHT: i32 = LINE_HEIGHT + 20;
/// Room on the right for the count of unsolved instances.
const REMARK_WIDTH: i32 = 250;
/// More would pass the limit on a file's size, and could not be read.
const MOST_ROWS: usize = 240;

pub(super) fn draw(results: &Results) -> String {
    let mut page = Page::new("Time for an instance, by corpus and solver", results);
    page.note("Marker: median. Box: the middle half. Line: fastest to slowest.");
    let solvers: Vec<&SolverResults> = results.contenders().collect();
    let corpora =
        &results.corpora[..results.corpora.len().min((MOST_ROWS / (solvers.len() + 3)).max(1))];
    if corpora.len() < results.corpora.len() {
        page.note(format!("Only the first {} corpora fit; summary.csv has all.", corpora.len()));
    }
    let timeout_ns = results.timeout_ns();
    let x = Axis::of_times(
        solvers.iter().flat_map(|solver| solver.attempted()).map(|result| result.time_ns),
        timeout_ns,
    );
    if x.reaches(timeout_ns) {
        page.note("Unsolved instances count at the time limit (dashed).");
    }

    let label_of = |solver: &SolverResults| Type::SMALL.fit(&solver.label, WIDTH / 4);
    let left = MARGIN
        + 20
        + solvers
            .iter()
            .map(|solver| Type::SMALL.width(&label_of(solver)))
            .max()
            .unwrap_or(0)
            .max(40);
    let panel_height = ROW_HEIGHT * solvers.len().max(1) as i32 + 14;
    page.draw(
        (HEADING_HEIGHT + panel_height) * corpora.len() as i32 + BOTTOM_ROOM - LINE_HEIGHT / 2,
        |canvas, top| {
            for ((name, range), place) in corpora.iter().zip(1..) {
                let bottom = top - LINE_HEIGHT / 2 + (HEADING_HEIGHT + panel_height) * place;
                let (top, right) = (bottom - panel_height, WIDTH - MARGIN - REMARK_WIDTH);
                let heading = format!(
                    "{} ({})",
                    text::shorten(name, 60),
                    text::counted(range.len(), "instance")
                );
                canvas.text(&heading, (left, top - 28), Type::BODY);

                let panel = Panel {
                    canvas,
                    corners: ((left, top), (right, bottom)),
                    x,
                    y: Axis::linear(1.0, units::amount),
                };
                panel.draw_x_axis(
                    (place as usize == corpora.len()).then_some("Time for an instance"),
                );
                panel.draw_frame();
                if x.reaches(timeout_ns) {
                    let limit = panel.at(timeout_ns, 0.0).0;
                    canvas.dashed((limit, top), (limit, bottom));
                }
                for (solver, row) in solvers.iter().zip(0..) {
                    let y = top + 4 + ROW_HEIGHT * row + ROW_HEIGHT / 2;
                    canvas.text(&label_of(solver), (left - 16, y), Type::SMALL.flush_right());
                    draw_row(
                        &panel,
                        y,
                        &solver.instances[range.clone()],
                        Style::of(solver, results),
                        timeout_ns,
                    );
                }
            }
        },
    )
}

fn draw_row(
    panel: &Panel<'_, '_>,
    y: i32,
    results: &[Option<InstanceResult>],
    style: Style,
    timeout_ns: f64,
) {
    let canvas = panel.canvas;
    let results = || results.iter().flatten();
    let unsolved: Vec<Status> =
        results().map(|result| result.status).filter(|status| !status.is_solved()).collect();
    let remark = match unsolved.first() {
        Some(first) if unsolved.iter().any(|status| status != first) => {
            Some(format!("{} unsolved", unsolved.len()))
        }
        Some(Status::Unsupported) if unsolved.len() == results().count() => {
            Some("unsupported".into())
        }
        first => first.and_then(|status| status.describe(unsolved.len())),
    };
    if let Some(remark) = remark {
        let remark = Type::SMALL.fit(&remark, REMARK_WIDTH + MARGIN - 16);
        canvas.text(&remark, (panel.corners.1.0 + 14, y), Type::SMALL.coloured(GREY));
    }

    let attempted = results().filter(|result| result.status != Status::Unsupported);
    let times = sorted(attempted.map(|result| result.time_ns.min(timeout_ns)));
    let places =
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| Some(panel.at(quantile(&times, share)?, 0.0).0));
    let [Some(fastest), Some(lower), Some(median), Some(upper), Some(slowest)] = places else {
        return;
    };
    for (end, edge) in [(fastest, lower), (slowest, upper)] {
        canvas.line([(end, y - 9), (end, y + 9)], style.colour, 3);
        canvas.line([(end, y), (edge, y)], style.colour, 3);
    }
    canvas.rectangle((lower, y - 17), (upper, y + 17), style.colour.mix(0.25).filled());
    canvas.rectangle((lower, y - 17), (upper, y + 17), style.colour.stroke_width(2));
    canvas.marker((median, y), style, 11, 1.0);
}
