//! The cactus plot: each solver's times, sorted.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::style::Style;
use crate::analysis::{Results, SolverResults, sorted};
use crate::units;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Drawing {
    let mut page = Page::new(
        &format!(
            "Cactus plot: how many instances each solver finishes within {}",
            results.metric.words("a time", "a count")
        ),
        results,
        format,
    );
    page.note(
        "Lower and further right is better. A curve ends at the number of instances that its \
         solver solved.",
    );
    results.contenders().for_each(|solver| page.list(solver, results));

    let times_of = |solver: &SolverResults| sorted(solver.attempted().map(|result| result.cost));
    let curves: Vec<_> =
        results.contenders().map(|solver| (Style::of(solver, results), times_of(solver))).collect();
    let x = Axis::linear(results.members.len() as f64 * 1.02, units::amount);
    let y = Axis::of_costs(curves.iter().flat_map(|curve| curve.1.iter().copied()), results);

    let y_title = format!("{} for an instance", results.metric.title());
    page.chart((x, "Instances solved"), (y, &y_title), &|panel| {
        panel.draw_cap(results);
        for (index, (style, times)) in curves.iter().enumerate() {
            let solved = times.iter().take_while(|time| time.is_finite());
            panel.draw_curve(
                (1..).map(f64::from).zip(solved.copied()),
                *style,
                (index, curves.len()),
            );
        }
        if !results.contenders().any(SolverResults::solves_some) {
            panel.explain("No instance was solved.");
        }
    })
}
