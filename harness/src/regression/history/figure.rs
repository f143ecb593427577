//! Time or instructions from run to run, with a ring on each run where a shift began.

use super::series::{Entry, History, Point, Series};
use crate::ordering::distinct;
use crate::plot::Figure;
use crate::plot::axis::Axis;
use crate::plot::canvas::{FAINT, LINE_HEIGHT, Type};
use crate::plot::page::{Drawing, Page};
use crate::plot::panel::Panel;
use crate::plot::style::Style;
use crate::study::Gauge;
use crate::units;
use anyhow::Result;

const PANEL_HEIGHT: i32 = 460;
const PITCH: i32 = PANEL_HEIGHT + 2 * LINE_HEIGHT + 30;
const MOST_PANELS: usize = 8;
const MOST_LABELS: usize = 8;
/// With more runs, only those in which something shifted get a marker.
const MOST_MARKED: usize = 60;

/// Draws the history of times, and also the history of instruction counts if any run has them.
pub(crate) fn figures(history: &History) -> Result<Vec<Figure>> {
    let mut figures = vec![Figure::new("history", draw(history, Gauge::Time))?];
    if history.has_instructions() {
        figures.push(Figure::new("history-instructions", draw(history, Gauge::Instructions))?);
    }
    Ok(figures)
}

fn draw(history: &History, gauge: Gauge) -> Drawing {
    let level = |point: &Point| if gauge == Gauge::Time { point.time } else { point.work };
    let (title, worse, margin) = match gauge {
        Gauge::Time => ("Time from run to run", "slower", 0.05),
        Gauge::Instructions => ("Instructions from run to run", "more work", 0.01),
    };
    let solvers = distinct(history.series.iter().map(|series| &*series.solver));
    let corpora: Vec<&[Series]> = history.series.chunk_by(|a, b| a.corpus == b.corpus).collect();
    let mut page = Page::plain(title, "The table has every run, and says what shifted.".into());
    page.note(format!(
        "Higher is {worse}. A ring marks a run in which something changed, such as the cost, the \
         count of trials or the machine."
    ));
    if corpora.len() > MOST_PANELS {
        page.note(format!("Only the first {MOST_PANELS} corpora are shown."));
    }
    solvers.iter().for_each(|solver| page.key(Style::among(solver, &solvers), solver, &[]));

    let x = Axis::linear(history.runs.len() as f64, units::amount);
    page.draw(PITCH * corpora.len().min(MOST_PANELS) as i32, &|canvas, top| {
        for (all, place) in corpora.iter().take(MOST_PANELS).zip(0..) {
            let levels = all.iter().flat_map(|series| &series.points).filter_map(level);
            let y = Axis::of_ratios(levels.chain([1.0 - margin, 1.0 + margin]));
            let panel =
                Panel::across(canvas, top + PITCH * place + LINE_HEIGHT, PANEL_HEIGHT, x, y);
            draw_axes(&panel, &all[0].corpus, &history.runs);
            for series in *all {
                let style = Style::among(&series.solver, &solvers);
                let at = |point: &Point| Some(panel.at(point.run as f64 + 0.5, level(point)?));
                canvas.line(
                    series.points.iter().filter_map(at).collect::<Vec<_>>(),
                    style.colour,
                    4,
                );
                for (point, at) in series.points.iter().filter_map(|it| Some((it, at(it)?))) {
                    if history.runs.len() <= MOST_MARKED || !point.shifts.is_empty() {
                        canvas.marker(at, style, 10, 1.0);
                    }
                    if !point.shifts.is_empty() {
                        canvas.ring(at, style.colour);
                    }
                }
            }
        }
    })
}

fn draw_axes(panel: &Panel<'_, '_>, corpus: &str, runs: &[Entry]) {
    let (canvas, ((left, top), (right, bottom))) = (panel.canvas, panel.corners);
    canvas.fitted(corpus, right - left, (left, top - 28), Type::BODY);
    panel.draw_y_axis(Some("Against the first run"));
    let step = runs.len().div_ceil(MOST_LABELS);
    let room = (right - left) * step as i32 / runs.len() as i32 - 16;
    for (index, run) in runs.iter().enumerate().step_by(step) {
        let (x, _) = panel.at(index as f64 + 0.5, 1.0);
        canvas.line([(x, top), (x, bottom)], FAINT, 2);
        canvas.fitted(&run.name, room, (x, bottom + 34), Type::SMALL.centred());
    }
    panel.draw_frame();
}
