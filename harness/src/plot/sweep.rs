//! Plots cost against a generator's parameter, with bands for the quantiles. A second panel below
//! shows the share of instances that were solved.

use super::FigureFormat;
use super::axis::Axis;
use super::canvas::{Canvas, LINE_HEIGHT, Type};
use super::page::{Drawing, MARGIN, Page};
use super::panel::{BOTTOM_ROOM, LEFT_ROOM, Panel};
use super::style::Style;
use crate::analysis::{Family, Results, families};
use crate::units;

const SOLVED_HEIGHT: i32 = 170;
const GAP: i32 = 36;
const MOST_FAMILIES: usize = 6;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Result<Drawing, &'static str> {
    let families = families(results);
    let mut page = Page::new(
        &format!("{} for an instance, as the puzzles change", results.metric.title()),
        results,
        format,
    );
    page.note(format!(
        "The line is the median. The inner band holds the middle half of the instances, and the \
         outer band runs from the 10th to the 90th percentile. Unsolved instances count at {}; \
         an arrow means that at least half were unsolved.",
        results.cap_name()
    ));
    if results.view.group_by.is_some() {
        page.note("A group that covers a range of values is drawn at the mean of its values.");
    }
    let drawn: usize = families
        .iter()
        .take(MOST_FAMILIES)
        .flat_map(|family| &family.members)
        .map(|member| member.1.len())
        .sum();
    if drawn < results.members.len() {
        page.note(format!(
            "Only {drawn} of the instances have a place on this axis, but the legend counts them \
             all."
        ));
    }
    let pitch = pitch(&page);
    if families.len() > MOST_FAMILIES {
        page.note(format!("Only the first {MOST_FAMILIES} sweeps are shown."));
    }
    results.contenders().for_each(|solver| page.list(solver, results));
    let shown = || families.iter().take(MOST_FAMILIES).zip(0..);
    (!families.is_empty())
        .then(|| {
            page.draw(pitch * shown().count() as i32 - 20, |canvas, top| {
                shown().for_each(|(family, place)| {
                    draw_family(
                        canvas,
                        top + pitch * place + LINE_HEIGHT,
                        cost_height(&page),
                        family,
                        results,
                    )
                });
            })
        })
        .ok_or("a study that sweeps a generator, or --group-by with a key that is a number")
}

/// The height of the upper panel.
fn cost_height(page: &Page) -> i32 {
    page.full_height() * 9 / 16
}

/// The total height of one sweep: its heading, its two panels and their labels.
fn pitch(page: &Page) -> i32 {
    LINE_HEIGHT + cost_height(page) + GAP + SOLVED_HEIGHT + BOTTOM_ROOM + 20
}

fn draw_family(canvas: &Canvas<'_>, top: i32, height: i32, family: &Family<'_>, results: &Results) {
    let (cap, (left, right)) = (results.cap.cost, (MARGIN + LEFT_ROOM, canvas.width - 2 * MARGIN));
    let curves: Vec<_> = results
        .contenders()
        .map(|solver| (Style::of(solver, results), family.steps(solver, cap)))
        .collect();
    let highest = family.members.last().map_or(1.0, |member| member.0) * 1.04;
    let (x, title) = match family.parameter {
        key if results.view.group_by.is_some() => {
            let [low, high] = [family.members.first(), family.members.last()]
                .map(|member| member.map_or(0.0, |member| member.0));
            (Axis::spanning(low, high), key)
        }
        "givens" => {
            (Axis::linear(highest, |percent| format!("{percent}%")), "Share of cells given")
        }
        _ => (Axis::linear(highest, units::amount), "Side of the grid"),
    };
    let y = Axis::of_costs(
        curves.iter().flat_map(|(_, steps)| steps).flat_map(|step| step.costs),
        results,
    );
    let times = Panel { canvas, corners: ((left, top), (right, top + height)), x, y };
    let below = top + height + GAP;
    let y = Axis::linear(112.0, |percent| format!("{percent}%"));
    let solved = Panel { canvas, corners: ((left, below), (right, below + SOLVED_HEIGHT)), x, y };

    canvas.text(&Type::BODY.fit(family.name, right - left), (left, top - 26), Type::BODY);
    for (panel, x_title, y_title) in
        [(&times, None, &*results.metric.title()), (&solved, Some(title), "Solved")]
    {
        panel.draw_x_axis(x_title);
        panel.draw_y_axis(Some(y_title));
        panel.draw_frame();
    }
    for ((style, steps), (lower, upper)) in
        curves.iter().flat_map(|curve| [(curve, (0, 4)), (curve, (1, 3))])
    {
        let edge = |quantile: usize| {
            steps.iter().map(|step| times.at(step.value, step.costs[quantile])).collect::<Vec<_>>()
        };
        canvas.area(
            edge(lower).into_iter().chain(edge(upper).into_iter().rev()).collect(),
            style.colour,
        );
    }
    times.draw_cap(results);
    for (style, steps) in &curves {
        for step in steps.iter().filter(|step| step.solved_share <= 0.5 && results.cap.is_limit) {
            let (x, y) = times.at(step.value, step.costs[2]);
            canvas.line([(x, y), (x, top + 3)], style.colour, 3);
            canvas.arrowhead((x, top + 3), (0, -1), style.colour);
        }
        let medians =
            steps.iter().map(|step| times.at(step.value, step.costs[2])).collect::<Vec<_>>();
        for points in [
            medians,
            steps.iter().map(|step| solved.at(step.value, 100.0 * step.solved_share)).collect(),
        ] {
            canvas.line(&*points, style.colour, 5);
            points.iter().for_each(|&point| canvas.marker(point, *style, 11, 1.0));
        }
    }
}
