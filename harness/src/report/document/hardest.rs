//! The puzzles that cost each solver the most.

use super::{Block, Grid, ShownPuzzle};
use crate::analysis::{InstanceResult, Metric, Results, SolverResults};
use crate::store::Layouts;
use crate::{text, units};
use anyhow::Result;
use dokubench_replay::web::copyable;
use dokubench_solvers::format::Format;
use dokubench_solvers::{Puzzle, SolverSpec};

const FOR_EACH_SOLVER: usize = 2;
/// In all the grids together, so that the page stays small.
const MOST_CELLS: usize = 12_000;
/// A replay of a longer search might not finish within the usual time limit of `explain`.
const MOST_TRIALS_IN_USUAL_TIME: u64 = 1000;

/// One solver on one of its hardest instances.
struct Search<'a> {
    solver: &'a SolverResults,
    result: InstanceResult,
    /// If it had several seeds, the most trials that one took, and that seed.
    seeded: Option<(u64, u64)>,
}

pub(super) fn blocks(results: &Results) -> Result<Vec<Block>> {
    // Each instance's index in the stored run, with those for which it is among the hardest.
    let mut chosen: Vec<(usize, Vec<Search<'_>>)> = Vec::new();
    for solver in results.contenders() {
        let mut taken: Vec<usize> = Vec::new();
        for _ in 0..FOR_EACH_SOLVER {
            let is_new = |index: usize| {
                taken
                    .iter()
                    .all(|&other| results.instance(other).class != results.instance(index).class)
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
            let (index, search) =
                (results.members[index] as usize, Search { solver, result, seeded: None });
            match chosen.iter_mut().find(|(known, _)| *known == index) {
                Some((_, searches)) => searches.push(search),
                None => chosen.push((index, vec![search])),
            }
        }
    }
    if results.seeds().is_some() {
        find_costliest_seeds(results, &mut chosen)?;
    }
    let (mut shown, mut cells) = (Vec::new(), 0);
    let records =
        results.run.some_instances(&chosen.iter().map(|(index, _)| *index).collect::<Vec<_>>())?;
    for (index, searches) in &chosen {
        let puzzle = records[index].to_puzzle(&mut Layouts::default())?;
        cells += puzzle.givens().len();
        if cells > MOST_CELLS {
            break;
        }
        let marks =
            if puzzle.pencilmarks().is_some() { " Its pencilmarks are not drawn." } else { "" };
        let caption = text::one_line(&format!(
            "{}. It is {}.{marks}",
            searches
                .iter()
                .map(|search| search.cost(&results.metric))
                .collect::<Vec<_>>()
                .join("; "),
            results.run.instances[*index].place()
        ));
        let givens = Puzzle::new(puzzle.layout(), puzzle.givens())?;
        shown.push(ShownPuzzle {
            caption,
            grid: Grid::of(&puzzle),
            drawing: copyable(&givens, Format::Grid)?,
            text: copyable(&puzzle, Format::Grid)?,
            line: copyable(&puzzle, Format::Line)?,
            commands: searches
                .iter()
                .filter_map(|search| search.replay_command(results, &puzzle))
                .collect(),
        });
    }
    let cut = if shown.len() < chosen.len() { " There is room for only some of them." } else { "" };
    let opening = format!(
        "The puzzles that cost each solver the most, as it saw them.{cut} A command under a puzzle replays that search of a built-in solver, step by step."
    );
    Ok(if shown.is_empty() {
        Vec::new()
    } else {
        vec![Block::Paragraph(opening), Block::Puzzles(shown)]
    })
}

/// With seeds, an instance's figures are a median, which no one search need have. So one seed is shown too.
fn find_costliest_seeds(results: &Results, chosen: &mut [(usize, Vec<Search<'_>>)]) -> Result<()> {
    let study = &results.run.manifest.study;
    let read = results.run.read_measurements(|solver, row| {
        let Some((seed, trials)) = study.seed_of(&study.solvers[solver], row.round).zip(row.trials)
        else {
            return;
        };
        let searches = chosen
            .iter_mut()
            .filter(|(index, _)| index + 1 == row.instance)
            .flat_map(|(_, searches)| searches);
        for search in
            searches.filter(|search| search.solver.index == solver && row.status.is_solved())
        {
            search.seeded = search.seeded.max(Some((trials, seed)));
        }
    });
    read.map(drop)
}

impl Search<'_> {
    fn cost(&self, metric: &Metric) -> String {
        let (result, counted) =
            (self.result, |trials: u64| text::counted(trials as usize, "trial"));
        let cost = match result.status.is_solved() {
            true if metric.is_time() => units::time(result.cost),
            true => format!("{} {}", metric.write(result.cost), metric.noun()),
            false => result.status.name().into(),
        };
        let trials = match (self.seeded, result.trials.filter(|_| metric.noun() != "trials")) {
            (Some((trials, seed)), _) => {
                format!(", and with its worst solved seed, {seed}, {}", counted(trials))
            }
            (None, Some(trials)) => format!(", {}", counted(trials)),
            (None, None) => String::new(),
        };
        format!("{}: {cost}{trials}", self.solver.name)
    }

    /// It has every setting that decides the search. Only a backend that counts trials can be replayed.
    fn replay_command(&self, results: &Results, puzzle: &Puzzle) -> Option<String> {
        let mut spec: SolverSpec = results.record_of(self.solver).spec.as_ref()?.parse().ok()?;
        spec.backend().trial()?;
        if let Some((_, seed)) = self.seeded {
            spec = spec.with_option("seed", &seed.to_string()).ok()?;
        }
        let limit = units::limit(results.run.manifest.study.limit.unwrap_or(u64::MAX));
        let mut words: Vec<String> =
            ["dokubench", "explain", "--solver", &spec.to_string(), "--limit", &limit]
                .map(Into::into)
                .into();
        words.extend(["--layout".into(), puzzle.layout().to_string()]);
        if self.seeded.map(|(trials, _)| trials).or(self.result.trials)
            > Some(MOST_TRIALS_IN_USUAL_TIME)
        {
            words.extend(["--timeout", "1h"].map(Into::into));
        }
        Some(format!(
            "{} | {} --out replay.html",
            text::shell_words(["echo", &puzzle.to_string()]),
            text::shell_words(words)
        ))
    }
}
