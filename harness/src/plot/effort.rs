//! Time against trials: how much a solver searches, and what a step of its search costs.

use super::axis::Axis;
use super::page::Page;
use super::panel::{FULL_HEIGHT, Panel};
use super::style::Style;
use super::thin::MOST_MARKERS;
use crate::analysis::Results;
use crate::text;

pub(super) fn draw(results: &Results) -> String {
    let mut page =
        Page::new("Time against trials: how much each solver searches, and at what cost", results);
    page.note("Further left is less search; lower at the same trials is a cheaper step. Only solved instances have trials.");
    let (mut clouds, mut uncounted) = (Vec::new(), Vec::new());
    for solver in results.contenders() {
        let points: Vec<(f64, f64)> =
            solver.attempted().filter_map(|r| Some((r.trials? as f64, r.time_ns))).collect();
        if points.is_empty() {
            uncounted.push(text::shorten(&solver.name, 48));
        } else {
            page.list(solver, results);
            clouds.push((Style::of(solver, results), points));
        }
    }
    if !uncounted.is_empty() {
        page.note(format!("No trials were counted for {}.", uncounted.join(", ")));
    }

    let points = || clouds.iter().flat_map(|(_, points)| points);
    let x = Axis::of_counts(points().map(|point| point.0));
    let y = Axis::of_times(points().map(|point| point.1), results.timeout_ns());
    let most = MOST_MARKERS / clouds.len().max(1);
    if clouds.iter().any(|(_, points)| points.len() > most) {
        page.note("Overlapping points are thinned.");
    }

    page.draw(FULL_HEIGHT, |canvas, top| {
        let panel = Panel::full(canvas, top, (x, "Trials"), (y, "Time for an instance"));
        panel.draw_time_limit(results.timeout_ns());
        clouds.iter().for_each(|(style, points)| panel.draw_scatter(points, *style, most));
        if clouds.is_empty() {
            panel.explain("No trials were counted.");
        }
    })
}
