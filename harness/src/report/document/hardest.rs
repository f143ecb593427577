//! The puzzles that cost each solver the most.

use super::{Block, Grid, ShownPuzzle};
use crate::analysis::{InstanceResult, Metric, Results};
use crate::report::web::copyable;
use crate::store::Layouts;
use crate::{text, units};
use anyhow::Result;
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::Format;

const FOR_EACH_SOLVER: usize = 2;
/// In all the grids together, so that the page stays small.
const MOST_CELLS: usize = 12_000;

pub(super) fn blocks(results: &Results) -> Result<Vec<Block>> {
    // Each instance's index in the stored run, with what it cost those for which it is among the hardest.
    let mut chosen: Vec<(usize, Vec<String>)> = Vec::new();
    for solver in results.contenders() {
        let mut taken: Vec<usize> = Vec::new();
        for _ in 0..FOR_EACH_SOLVER {
            let is_new = |index: usize| {
                taken
                    .iter()
                    .all(|&other| !results.instance(other).has_puzzle_of(results.instance(index)))
            };
            let timed = solver
                .instances
                .iter()
                .enumerate()
                .filter_map(|(index, result)| Some((index, (*result)?)));
            let timed = timed.filter(|(index, result)| result.is_timed() && is_new(*index));
            let Some((index, result)) = timed.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost)) else {
                break;
            };
            taken.push(index);
            let cost = format!("{}: {}", solver.name, cost(&result, &results.metric));
            let index = results.members[index] as usize;
            match chosen.iter_mut().find(|(known, _)| *known == index) {
                Some((_, costs)) => costs.push(cost),
                None => chosen.push((index, vec![cost])),
            }
        }
    }
    let (mut shown, mut cells) = (Vec::new(), 0);
    let records =
        results.run.some_instances(&chosen.iter().map(|(index, _)| *index).collect::<Vec<_>>())?;
    for (index, costs) in &chosen {
        let puzzle = records[index].to_puzzle(&mut Layouts::default())?;
        cells += puzzle.givens().len();
        if cells > MOST_CELLS {
            break;
        }
        let marks =
            if puzzle.pencilmarks().is_some() { " Its pencilmarks are not drawn." } else { "" };
        let caption = text::one_line(&format!(
            "{}. It is {}.{marks}",
            costs.join("; "),
            results.run.instances[*index].place()
        ));
        let givens = Puzzle::new(puzzle.layout(), puzzle.givens())?;
        shown.push(ShownPuzzle {
            caption,
            grid: Grid::of(&puzzle),
            drawing: copyable(&givens, Format::Grid)?,
            text: copyable(&puzzle, Format::Grid)?,
            line: copyable(&puzzle, Format::Line)?,
        });
    }
    let cut = if shown.len() < chosen.len() { " There is room for only some of them." } else { "" };
    let opening = format!(
        "The puzzles that cost each solver the most, as it saw them.{cut} To replay one, copy its text into a file, with any line that names its layout, and give that to the explain command."
    );
    Ok(if shown.is_empty() {
        Vec::new()
    } else {
        vec![Block::Paragraph(opening), Block::Puzzles(shown)]
    })
}

fn cost(result: &InstanceResult, metric: &Metric) -> String {
    let trials =
        result.trials.map(|trials| format!(", {}", text::counted(trials as usize, "trial")));
    if result.status.is_solved() && !metric.is_time() {
        format!("{} {}", metric.write(result.cost), metric.noun())
    } else if result.status.is_solved() {
        units::time(result.cost) + &trials.unwrap_or_default()
    } else {
        result.status.name().into()
    }
}
