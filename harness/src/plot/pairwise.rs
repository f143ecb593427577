//! Each pair of solvers, instance by instance.

use super::FigureFormat;
use super::axis::Axis;
use super::canvas::{GREY, Type};
use super::page::{Drawing, Page};
use super::panel::{BOTTOM_ROOM, LEFT_ROOM, MARGIN, Panel};
use super::style::Style;
use super::thin::MOST_MARKERS;
use crate::analysis::{InstanceResult, Results, SolverResults, Summary};
use crate::ordering::Sort;
use std::ops::Range;

/// With more solvers, or in a smaller panel, nothing could be read.
const MOST_SOLVERS: usize = 6;
const LEAST_PITCH: i32 = 340;
const MOST_PITCH: i32 = 1300;
const GAP: i32 = 44;
/// With more corpora than this, no one could tell their markers apart.
const MOST_CORPORA: usize = 12;

pub(super) fn draw(results: &Results, format: FigureFormat) -> Drawing {
    let title = format!("Solver against solver: the {} of each instance", results.metric.noun());
    let (mut page, cap) = (Page::new(&title, results, format), results.cap.cost);
    let room = page.width() - 2 * MARGIN - LEFT_ROOM + GAP;
    let solvers = choose(results, MOST_SOLVERS.min((room / LEAST_PITCH) as usize + 1), &mut page);
    if solvers.len() < 2 {
        let excuse = "There is no pair of solvers.";
        return page.draw(120, &|canvas, top| canvas.text(excuse, (MARGIN, top + 40), Type::BODY));
    }
    // With one pair the axes name the solvers, so the markers are free to tell the corpora apart.
    let is_by_corpus = solvers.len() == 2 && results.corpora.len() <= MOST_CORPORA;
    explain_markers(&mut page, results, &solvers, is_by_corpus);
    let attempted = solvers.iter().flat_map(|solver| solver.attempted());
    let axis = Axis::of_costs(attempted.map(|result| result.cost), results);
    let border = Some(cap).filter(|&cap| axis.reaches(cap) && results.shows_cap());
    if border.is_some() {
        let cap = results.cap_name();
        page.note(format!("Unsolved instances lie on the dashed border, at {cap}."));
    }
    let whole = 0..results.members.len();
    if is_by_corpus && pairs(solvers[0], solvers[1], &whole, cap).len() < whole.len() {
        page.note("An instance that one of the two did not attempt, or failed on, is left out.");
    }
    let rows = solvers.len() as i32 - 1;
    let corpora = results.corpora.iter().map(|(_, range)| range);
    let clouds: Vec<_> = if is_by_corpus { corpora.collect() } else { vec![&whole] };
    let most = MOST_MARKERS / (clouds.len() * (rows * (rows + 1) / 2) as usize);
    if whole.len() > most {
        page.note("Some overlapping points are not drawn.");
    }
    let pitch = (room / rows).min(MOST_PITCH);
    let indent = MARGIN + LEFT_ROOM + (room - pitch * rows) / 2;
    let name = |solver: &SolverResults| match rows {
        1 => format!("{} of {}", results.metric.title(), solver.name),
        _ => solver.name.clone(),
    };

    page.draw(pitch * rows - GAP + BOTTOM_ROOM, &|canvas, top| {
        for (upright, row) in solvers[1..].iter().zip(0..) {
            for (level, column) in solvers.iter().zip(0..=row) {
                let (left, top) = (indent + pitch * column, top + pitch * row);
                let (right, bottom) = (left + pitch - GAP, top + pitch - GAP);
                let corners = ((left, top), (right, bottom));
                let panel = Panel { canvas, corners, x: axis, y: axis };
                let bounds =
                    (left - if column == 0 { LEFT_ROOM } else { GAP } / 3, right + GAP / 3);
                panel.draw_x_axis_within((row == rows - 1).then(|| name(level)).as_deref(), bounds);
                panel.draw_y_axis((column == 0).then(|| name(upright)).as_deref());
                draw_guides(&panel, border);
                for (index, range) in clouds.iter().enumerate() {
                    let style =
                        if is_by_corpus { Style::nth(index) } else { Style::of(upright, results) };
                    panel.draw_scatter(&pairs(level, upright, range, cap), style, most);
                }
            }
        }
    })
}

fn explain_markers(
    page: &mut Page,
    results: &Results,
    solvers: &[&SolverResults],
    by_corpus: bool,
) {
    let [_, upright] = solvers else {
        page.note(
            "Each point has the marker of the solver on the vertical axis, which is ahead where \
             the point lies below the diagonal.",
        );
        return solvers.iter().for_each(|solver| page.list(solver, results));
    };
    page.note(format!("Below the diagonal, {} is ahead.", upright.name));
    if !by_corpus {
        return page.note("There are too many corpora or groups to tell apart.");
    }
    for (index, (name, _)) in results.corpora.iter().enumerate() {
        page.key(Style::nth(index), name, &[]);
    }
}

/// Picks at most `most` solvers: the first ones that the view names, or, if it names none, those
/// with the lowest PAR-2.
fn choose<'a>(results: &'a Results, most: usize, page: &mut Page) -> Vec<&'a SolverResults> {
    let mut solvers: Vec<&SolverResults> = results.contenders().collect();
    if solvers.len() > most {
        let par2 = |solver: &SolverResults| {
            Summary::of(&solver.instances, results.cap.cost)
                .costs
                .map_or(f64::MAX, |costs| costs.par2)
        };
        let is_chosen = !results.view.solvers.is_empty();
        if !is_chosen {
            solvers.order_by_key(|solver| (par2(solver).to_bits(), solver.label.clone()));
        }
        solvers.truncate(most);
        page.note(format!(
            "There is room only for the {most} solvers {}.",
            if is_chosen { "that were chosen first" } else { "with the lowest PAR-2" }
        ));
    }
    solvers
}

fn draw_guides(panel: &Panel<'_, '_>, border: Option<f64>) {
    let ((left, top), (right, bottom)) = panel.corners;
    panel.draw_frame();
    panel.canvas.line([(left, bottom), (right, top)], GREY, 2);
    if let Some(cap) = border {
        let limit = panel.at(cap, cap);
        panel.canvas.dashed((left, limit.1), limit);
        panel.canvas.dashed((limit.0, bottom), limit);
    }
}

/// The two costs of each instance that both attempted.
fn pairs(
    one: &SolverResults,
    other: &SolverResults,
    range: &Range<usize>,
    cap: f64,
) -> Vec<(f64, f64)> {
    let cost = |solver: &SolverResults, index: usize| {
        Some(solver.instances[index].filter(InstanceResult::is_timed)?.cost_or(cap))
    };
    range.clone().filter_map(|index| cost(one, index).zip(cost(other, index))).collect()
}
