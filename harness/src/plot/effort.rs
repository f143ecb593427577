//! Time against trials: how much a solver searches, and what a step of its search costs.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::style::Style;
use super::thin::MOST_MARKERS;
use crate::analysis::Results;
use crate::text;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    if results.metric.noun() == "trials" {
        return Err("a metric other than trials, which are on its other axis");
    }
    let metric = results.metric.title();
    let mut page = Page::new(
        &format!("{metric} against trials: how much each solver searches, and at what cost"),
        results,
        format,
    );
    page.note(
        "Further left means less search. At the same number of trials, lower means that each \
         trial is cheaper. Only solved instances have a count of trials.",
    );
    if results.mixed_meanings("trials").is_some() {
        page.note(
            "These solvers do not all mean the same by a trial: only some count a forced cell.",
        );
    }
    let (mut clouds, mut uncounted) = (Vec::new(), Vec::new());
    for solver in results.contenders() {
        let points: Vec<(f64, f64)> =
            solver.attempted().filter_map(|r| Some((r.trials? as f64, r.cost))).collect();
        if points.is_empty() {
            uncounted.push(text::shorten(&solver.name, 48));
        } else {
            page.list(solver, results);
            clouds.push((Style::of(solver, results), points));
        }
    }
    if !uncounted.is_empty() {
        page.note(format!(
            "No solved instance has a count of trials for {}.",
            uncounted.join(", ")
        ));
    }

    let points = || clouds.iter().flat_map(|(_, points)| points);
    let x = Axis::of_counts(points().map(|point| point.0));
    let y = Axis::of_costs(points().map(|point| point.1), results);
    let most = MOST_MARKERS / clouds.len().max(1);
    if clouds.iter().any(|(_, points)| points.len() > most) {
        page.note("Some overlapping points are not drawn.");
    }

    Ok(page.chart((x, "Trials"), (y, &format!("{metric} for an instance")), &|panel| {
        panel.draw_cap(results);
        clouds.iter().for_each(|(style, points)| panel.draw_scatter(points, *style, most));
        if clouds.is_empty() {
            panel.explain("No trials were counted.");
        }
    }))
}
