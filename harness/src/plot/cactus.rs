//! The cactus plot: each solver's times, sorted.

use super::axis::Axis;
use super::page::Page;
use super::panel::{FULL_HEIGHT, Panel};
use super::style::Style;
use crate::analysis::{Results, SolverResults, sorted};
use crate::units;

pub(super) fn draw(results: &Results) -> String {
    let mut page =
        Page::new("Cactus plot: how many instances each solver finishes within a time", results);
    page.note("Lower and further right is better. A curve ends where its solver solved no more.");
    results.contenders().for_each(|solver| page.list(solver, results));

    let times_of = |solver: &SolverResults| sorted(solver.attempted().map(|result| result.time_ns));
    let curves: Vec<_> =
        results.contenders().map(|solver| (Style::of(solver, results), times_of(solver))).collect();
    let x = Axis::linear(results.run.instances.len() as f64 * 1.02, units::amount);
    let y = Axis::of_times(
        curves.iter().flat_map(|curve| curve.1.iter().copied()),
        results.timeout_ns(),
    );

    page.draw(FULL_HEIGHT, |canvas, top| {
        let panel = Panel::full(canvas, top, (x, "Instances solved"), (y, "Time for an instance"));
        panel.draw_time_limit(results.timeout_ns());
        for (index, (style, times)) in curves.iter().enumerate() {
            let solved = times.iter().take_while(|time| time.is_finite());
            panel.draw_curve(
                (1..).map(f64::from).zip(solved.copied()),
                *style,
                (index, curves.len()),
            );
        }
        if !curves.iter().any(|(_, times)| times.first().is_some_and(|time| time.is_finite())) {
            panel.explain("No instance was solved.");
        }
    })
}
