//! The run-time distribution of each solver, and its tail.

use super::FigureFormat;
use super::axis::Axis;
use super::page::{Drawing, Page};
use super::style::Style;
use crate::analysis::{Results, Side, run_costs};
use crate::units;

/// One solver's runs.
struct Runs {
    style: Style,
    /// The costs of those that were solved, sorted.
    solved: Vec<f64>,
    count: usize,
}

/// The share of runs that is solved within each cost.
pub(super) fn draw_distribution(results: &Results, format: FigureFormat) -> Drawing {
    let mut page = Page::of_runs(
        "Run-time distribution: the share of runs that end within a cost",
        results,
        format,
    );
    page.note("Higher and further left is better.");
    let runs = gather(results, &mut page);
    let y = Axis::of_percentages(103.0);
    draw(&page, results, &runs, (y, "Runs solved"), |solved, count| {
        100.0 * solved as f64 / count as f64
    })
}

/// The share that is still unsolved, on log-log axes, where a heavy tail is a straight line.
pub(super) fn draw_survival(results: &Results, format: FigureFormat) -> Drawing {
    let mut page =
        Page::of_runs("Survival: the share of runs that go on past a cost", results, format);
    page.note(
        "A curve that falls in a straight line has a heavy tail (very long runs are not rare \
         enough to ignore), and one that bends down does not.",
    );
    let runs = gather(results, &mut page);
    let least_shares = runs.iter().map(|runs| 1.0 / runs.count as f64);
    let y = Axis::log(least_shares.chain([0.5]), |share| {
        format!("{}%", units::three_figures(100.0 * share))
    });
    draw(&page, results, &runs, (y, "Runs still unsolved"), |solved, count| {
        (count - solved) as f64 / count as f64
    })
}

fn gather(results: &Results, page: &mut Page) -> Vec<Runs> {
    let mut all = Vec::new();
    for solver in results.contenders() {
        let mut solved = run_costs(Side::new(results, solver, &(0..results.members.len())));
        let (style, count) = (Style::of(solver, results), solved.len());
        solved.retain(|cost| cost.is_finite());
        let unsolved = count - solved.len();
        let remark = (unsolved > 0).then(|| format!("{unsolved} of {count} unsolved"));
        page.key(style, &solver.name, remark.as_slice());
        all.push(Runs { style, solved, count });
    }
    page.note("A run is one instance with one seed.");
    if results.members.len() > 1 {
        page.note(
            "The runs of all instances are pooled, so a long tail may also come from the hard \
             instances among them.",
        );
    }
    if results.cap.is_limit && all.iter().any(|runs| runs.solved.len() < runs.count) {
        page.note(format!(
            "An arrow at {} marks the runs that were not solved.",
            results.cap_name()
        ));
    }
    all.retain(|runs| runs.count > 0);
    all
}

/// Draws a curve for each solver. `height(solved, count)` gives the height of a curve once `solved`
/// of its `count` runs are solved.
fn draw(
    page: &Page,
    results: &Results,
    all: &[Runs],
    y: (Axis, &str),
    height: fn(usize, usize) -> f64,
) -> Drawing {
    let cap = results.cap.cost;
    let open_end =
        |runs: &Runs| (runs.solved.len() < runs.count && results.cap.is_limit).then_some(cap);
    let costs = all.iter().flat_map(|runs| runs.solved.iter().copied().chain(open_end(runs)));
    let x = Axis::of_costs(costs, results);
    page.chart((x, &format!("{} of a run", results.metric.title())), y, &|panel| {
        for (index, runs) in all.iter().enumerate() {
            let step = |(done, &cost): (usize, &f64)| {
                [done, done + 1].map(|done| (cost, height(done, runs.count)))
            };
            let last_height = height(runs.solved.len(), runs.count);
            let steps = runs.solved.iter().enumerate().flat_map(step);
            // A log axis has no place for a share of 0.
            let steps = steps.filter(|point| point.1 >= y.0.lowest() * 0.999);
            panel.draw_curve(steps, runs.style, (index, all.len()));
            // Only a true limit gets an arrow, since a run that was stopped for another reason may
            // have been about to finish.
            if let Some(cap) = open_end(runs) {
                let from = panel.at(runs.solved.last().copied().unwrap_or(x.lowest()), last_height);
                let tip = (panel.at(cap, last_height).0 + 20, from.1);
                panel.canvas.line([from, tip], runs.style.colour, 4);
                panel.canvas.arrowhead(tip, (1, 0), runs.style.colour);
            }
        }
    })
}
