//! Plots cost against a generator's parameter, with bands for the quantiles. A second panel below
//! shows the share of instances that were solved.

use super::FigureFormat;
use super::axis::Axis;
use super::canvas::{Canvas, LINE_HEIGHT, Type};
use super::page::{Drawing, Page};
use super::panel::{BOTTOM_ROOM, Panel};
use super::style::Style;
use crate::analysis::{Family, Results, Step, families};
use crate::units;

const SOLVED_HEIGHT: i32 = 170;
const GAP: i32 = 36;
const MOST_FAMILIES: usize = 6;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    let families = families(results);
    if families.is_empty() {
        return Err("a study that sweeps a generator, or --group-by with a key that is a number");
    }
    let shown = &families[..families.len().min(MOST_FAMILIES)];
    let title = format!("{} for an instance, as the puzzles change", results.metric.title());
    let mut page = Page::new(&title, results, format);
    page.note(format!(
        "The line is the median. The inner band holds the middle half of the instances, and the \
         outer band runs from the 10th to the 90th percentile. Unsolved instances count at {}; \
         an arrow means that at least half were unsolved.",
        results.cap_name()
    ));
    if results.view.group_by.is_some() {
        page.note("A group that covers a range of values is drawn at the mean of its values.");
    }
    let drawn: usize = shown.iter().flat_map(|it| &it.members).map(|(_, all)| all.len()).sum();
    if drawn < results.members.len() {
        page.note(format!(
            "Only {drawn} of the instances have a place on this axis, but the legend counts them \
             all."
        ));
    }
    if families.len() > MOST_FAMILIES {
        page.note(format!("Only the first {MOST_FAMILIES} sweeps are shown."));
    }
    results.contenders().for_each(|solver| page.list(solver, results));
    // Each sweep has a heading, a panel of costs, a panel of shares, and their labels.
    let height = page.full_height() * 9 / 16;
    let pitch = LINE_HEIGHT + height + GAP + SOLVED_HEIGHT + BOTTOM_ROOM + 20;
    Ok(page.draw(pitch * shown.len() as i32 - 20, &|canvas, top| {
        for (family, place) in shown.iter().zip(0..) {
            draw_family(canvas, top + pitch * place + LINE_HEIGHT, height, family, results);
        }
    }))
}

/// The axis of the swept parameter, and its title.
fn x_axis<'a>(family: &Family<'a>, results: &Results) -> (Axis, &'a str) {
    let low = family.members[0].0;
    let high = family.members[family.members.len() - 1].0;
    match family.parameter {
        key if results.view.group_by.is_some() => (Axis::spanning(low, high), key),
        "givens" => (Axis::of_percentages(high * 1.04), "Share of cells given"),
        _ => (Axis::linear(high * 1.04, units::amount), "Side of the grid"),
    }
}

fn draw_family(canvas: &Canvas<'_>, top: i32, height: i32, family: &Family<'_>, results: &Results) {
    let curve = |solver| (Style::of(solver, results), family.steps(solver, results.cap.cost));
    let curves: Vec<_> = results.contenders().map(curve).collect();
    let costs = curves.iter().flat_map(|(_, steps)| steps).flat_map(|step| step.costs);
    let (x, title) = x_axis(family, results);
    let times = Panel::across(canvas, top, height, x, Axis::of_costs(costs, results));
    let shares = Axis::of_percentages(112.0);
    let solved = Panel::across(canvas, top + height + GAP, SOLVED_HEIGHT, x, shares);

    let ((left, _), (right, _)) = times.corners;
    canvas.fitted(family.name, right - left, (left, top - 26), Type::BODY);
    times.draw_axes(None, &results.metric.title());
    solved.draw_axes(Some(title), "Solved");
    let edge = |steps: &[Step], quantile: usize| -> Vec<_> {
        steps.iter().map(|step| times.at(step.value, step.costs[quantile])).collect()
    };
    for (style, steps) in &curves {
        for (lower, upper) in [(0, 4), (1, 3)] {
            let back = edge(steps, upper).into_iter().rev();
            canvas.area(edge(steps, lower).into_iter().chain(back).collect(), style.colour);
        }
    }
    times.draw_cap(results);
    for (style, steps) in &curves {
        for step in steps.iter().filter(|step| step.solved_share <= 0.5 && results.cap.is_limit) {
            let (x, y) = times.at(step.value, step.costs[2]);
            canvas.line([(x, y), (x, top + 3)], style.colour, 3);
            canvas.arrowhead((x, top + 3), (0, -1), style.colour);
        }
        let shares = steps.iter().map(|step| solved.at(step.value, 100.0 * step.solved_share));
        for points in [edge(steps, 2), shares.collect()] {
            canvas.line(&*points, style.colour, 5);
            points.iter().for_each(|&point| canvas.marker(point, *style, 11, 1.0));
        }
    }
}
