//! Time against a generator's parameter, with quantile bands, above the share that was solved.

use super::axis::Axis;
use super::canvas::{Canvas, LINE_HEIGHT, Type, WIDTH};
use super::page::{MARGIN, Page};
use super::panel::{BOTTOM_ROOM, LEFT_ROOM, Panel};
use super::style::Style;
use crate::analysis::{Family, Results, families};
use crate::units;

const TIME_HEIGHT: i32 = 620;
const SOLVED_HEIGHT: i32 = 170;
const GAP: i32 = 36;
const PITCH: i32 = LINE_HEIGHT + TIME_HEIGHT + GAP + SOLVED_HEIGHT + BOTTOM_ROOM + 20;
const MOST_FAMILIES: usize = 6;

pub(super) fn draw(results: &Results) -> Option<String> {
    let families = families(results);
    let mut page = Page::new("Time for an instance, as the puzzles change", results);
    page.note("Line: median. Bands: the middle half, and the 10th to 90th percentile. Unsolved instances count at the time limit.");
    if families.len() > MOST_FAMILIES {
        page.note(format!("Only the first {MOST_FAMILIES} sweeps are shown."));
    }
    results.contenders().for_each(|solver| page.list(solver, results));
    let shown = || families.iter().take(MOST_FAMILIES).zip(0..);
    (!families.is_empty()).then(|| {
        page.draw(PITCH * shown().count() as i32 - 20, |canvas, top| {
            shown().for_each(|(family, place)| {
                draw_family(canvas, top + PITCH * place + LINE_HEIGHT, family, results)
            });
        })
    })
}

fn draw_family(canvas: &Canvas<'_>, top: i32, family: &Family<'_>, results: &Results) {
    let (timeout_ns, (left, right)) =
        (results.timeout_ns(), (MARGIN + LEFT_ROOM, WIDTH - 2 * MARGIN));
    let curves: Vec<_> = results
        .contenders()
        .map(|solver| (Style::of(solver, results), family.steps(solver, timeout_ns)))
        .collect();
    let highest = family.members.last().map_or(1.0, |member| member.0) * 1.04;
    let (x, title) = match family.parameter {
        "givens" => {
            (Axis::linear(highest, |percent| format!("{percent}%")), "Share of cells given")
        }
        _ => (Axis::linear(highest, units::amount), "Side of the grid"),
    };
    let y = Axis::of_times(
        curves.iter().flat_map(|(_, steps)| steps).flat_map(|step| step.times_ns),
        timeout_ns,
    );
    let times = Panel { canvas, corners: ((left, top), (right, top + TIME_HEIGHT)), x, y };
    let below = top + TIME_HEIGHT + GAP;
    let y = Axis::linear(112.0, |percent| format!("{percent}%"));
    let solved = Panel { canvas, corners: ((left, below), (right, below + SOLVED_HEIGHT)), x, y };

    canvas.text(&Type::BODY.fit(family.name, right - left), (left, top - 28), Type::BODY);
    for (panel, x_title, y_title) in [(&times, None, "Time"), (&solved, Some(title), "Solved")] {
        panel.draw_x_axis(x_title);
        panel.draw_y_axis(Some(y_title));
        panel.draw_frame();
    }
    for ((style, steps), (lower, upper)) in
        curves.iter().flat_map(|curve| [(curve, (0, 4)), (curve, (1, 3))])
    {
        let edge = |quantile: usize| {
            steps
                .iter()
                .map(|step| times.at(step.value, step.times_ns[quantile]))
                .collect::<Vec<_>>()
        };
        canvas.area(
            edge(lower).into_iter().chain(edge(upper).into_iter().rev()).collect(),
            style.colour,
        );
    }
    times.draw_time_limit(timeout_ns);
    for (style, steps) in &curves {
        let medians =
            steps.iter().map(|step| times.at(step.value, step.times_ns[2])).collect::<Vec<_>>();
        for points in [
            medians,
            steps.iter().map(|step| solved.at(step.value, 100.0 * step.solved_share)).collect(),
        ] {
            canvas.line(&*points, style.colour, 5);
            points.iter().for_each(|&point| canvas.marker(point, *style, 11, 1.0));
        }
    }
}
