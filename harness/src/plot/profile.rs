//! The performance profile of Dolan and Moré: how often each solver is within a factor of the best.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::style::Style;
use crate::analysis::{Results, best_costs, multiples_of_best};
use crate::units;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Drawing {
    let mut page =
        Page::new("Performance profile: how close each solver comes to the best", results, format);
    page.note(
        "Higher and further left is better. A curve falls short of 100% by the share of \
         instances that its solver did not solve, or could not take.",
    );
    let best = best_costs(results);
    if best.contains(&0.0) {
        page.note("It also falls short where the best count is 0 and its own is not.");
    }
    results.trusted().for_each(|solver| page.list(solver, results));

    let instances = results.members.len();
    let curves: Vec<_> = results
        .trusted()
        .map(|solver| (Style::of(solver, results), multiples_of_best(solver, &best)))
        .collect();
    let worst = curves.iter().filter_map(|(_, ratios)| ratios.last().copied());
    let x = Axis::log(worst.chain([1.0]), units::multiple);
    let y = Axis::of_percentages(103.0);

    let x_title = format!("{} as a multiple of the best on that instance", results.metric.title());
    page.chart((x, &x_title), (y, "Instances within it"), &|panel| {
        let percent = |count: usize| 100.0 * count as f64 / instances as f64;
        for (index, (style, ratios)) in curves.iter().enumerate() {
            // A curve starts at the share on which its solver is the fastest.
            let wins = ratios.partition_point(|&ratio| ratio <= 1.0);
            let step = |(done, &ratio): (usize, &f64)| {
                [(ratio, percent(done)), (ratio, percent(done + 1))]
            };
            let steps = ratios.iter().enumerate().skip(wins).flat_map(step);
            let points = [(1.0, percent(wins))]
                .into_iter()
                .chain(steps)
                .chain([(x.highest(), percent(ratios.len()))]);
            panel.draw_curve(points, *style, (index, curves.len()));
        }
        if best.iter().all(|time| time.is_infinite()) {
            panel.explain("No instance was solved.");
        }
    })
}
