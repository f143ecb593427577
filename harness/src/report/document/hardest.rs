//! The puzzles that cost each solver the most.

use super::blocks::{Block, ShownPuzzle};
use crate::analysis::{InstanceResult, Metric, Results, SolverResults};
use crate::store::Layouts;
use crate::{text, units};
use anyhow::Result;
use dokubench_replay::web::{Grid, copyable};
use dokubench_solvers::format::Format;
use dokubench_solvers::{Puzzle, RuleKind, SolverSpec};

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

/// An instance's index in the stored run, and the searches for which it is among the hardest.
type Chosen<'a> = (usize, Vec<Search<'a>>);

pub(super) fn blocks(results: &Results) -> Result<Vec<Block>> {
    let mut chosen = choose(results);
    if results.seeds().is_some() {
        find_costliest_seeds(results, &mut chosen)?;
    }
    let (mut shown, mut cells) = (Vec::new(), 0);
    let records = results.run.some_instances(&chosen.iter().map(|it| it.0).collect::<Vec<_>>())?;
    for instance in &chosen {
        let puzzle = records[&instance.0].to_puzzle(&mut Layouts::default())?;
        cells += puzzle.givens().len();
        if cells > MOST_CELLS {
            break;
        }
        shown.push(show(results, &puzzle, instance)?);
    }
    if shown.is_empty() {
        return Ok(Vec::new());
    }
    let cut = if shown.len() < chosen.len() { " There is room for only some of them." } else { "" };
    let opening = format!(
        "The puzzles that cost each solver the most, as it saw them.{cut} A command under a puzzle replays that search of a built-in solver, step by step."
    );
    Ok(vec![Block::Paragraph(opening), Block::Puzzles(shown)])
}

/// Each solver's costliest instances, of which no two are isomorphs.
fn choose(results: &Results) -> Vec<Chosen<'_>> {
    let mut chosen: Vec<Chosen<'_>> = Vec::new();
    for solver in results.contenders() {
        let mut classes = Vec::new();
        for _ in 0..FOR_EACH_SOLVER {
            let is_new = |&index: &usize| !classes.contains(&results.instance(index).class);
            let timed =
                |at: usize| Some((at, solver.instances[at].filter(InstanceResult::is_timed)?));
            let left = (0..solver.instances.len()).filter(is_new).filter_map(timed);
            let Some((index, result)) = left.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost)) else {
                break;
            };
            classes.push(results.instance(index).class);
            let index = results.members[index] as usize;
            let search = Search { solver, result, seeded: None };
            match chosen.iter_mut().find(|(known, _)| *known == index) {
                Some((_, searches)) => searches.push(search),
                None => chosen.push((index, vec![search])),
            }
        }
    }
    chosen
}

fn show(results: &Results, puzzle: &Puzzle, (index, searches): &Chosen<'_>) -> Result<ShownPuzzle> {
    let costs: Vec<String> = searches.iter().map(|search| search.cost(&results.metric)).collect();
    let place = results.run.instances[*index].place();
    let givens = Puzzle::new(puzzle.layout(), puzzle.givens())?;
    let mut grid = Grid::of(puzzle);
    let mut marks = "";
    // A plain puzzle may have pencilmarks in every cell, and they would be too small to read.
    if puzzle.pencilmarks().is_some() && grid.key.is_empty() {
        (grid, marks) = (Grid::of(&givens), " Its pencilmarks are not drawn.");
    }
    Ok(ShownPuzzle {
        caption: text::one_line(&format!("{}. It is {place}.{marks}", costs.join("; "))),
        grid,
        drawing: copyable(&givens, Format::Grid)?,
        text: copyable(puzzle, Format::Grid)?,
        line: copyable(puzzle, Format::Line)?,
        meanings: meanings(puzzle),
        commands: searches.iter().filter_map(|it| it.replay_command(results, puzzle)).collect(),
    })
}

fn meanings(puzzle: &Puzzle) -> Vec<String> {
    let is_present = |kind: &&RuleKind| puzzle.rules().iter().any(|rule| rule.kind() == *kind);
    let meaning = |kind: &RuleKind| format!("{}: {}", kind.name, kind.meaning);
    RuleKind::all().filter(is_present).map(meaning).collect()
}

/// With seeds, an instance's figures are a median, which no one search need have. So one seed is shown too.
fn find_costliest_seeds(results: &Results, chosen: &mut [Chosen<'_>]) -> Result<()> {
    let study = results.study();
    let read = results.run.read_measurements(&mut |solver, row| {
        let seed = study.seed_of(&study.solvers[solver], row.round);
        let seeded = row.trials.zip(seed).filter(|_| row.status.is_solved());
        for (_, searches) in chosen.iter_mut().filter(|(index, _)| index + 1 == row.instance) {
            for search in searches.iter_mut().filter(|search| search.solver.index == solver) {
                search.seeded = search.seeded.max(seeded);
            }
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

    /// It has every setting that decides the search. Only a backend that reports its trials can be replayed.
    fn replay_command(&self, results: &Results, puzzle: &Puzzle) -> Option<String> {
        let mut spec: SolverSpec = results.record_of(self.solver).spec.as_ref()?.parse().ok()?;
        spec.backend().trial().filter(|_| spec.backend().capabilities().replay.has_steps())?;
        if let Some((_, seed)) = self.seeded {
            spec = spec.with_option("seed", &seed.to_string()).ok()?;
        }
        let limit = units::limit(results.study().limit.unwrap_or(u64::MAX));
        let (spec, layout) = (spec.to_string(), puzzle.layout().to_string());
        let mut words =
            vec!["dokubench", "explain", "--solver", &spec, "--limit", &limit, "--layout", &layout];
        let trials = self.seeded.map(|(trials, _)| trials).or(self.result.trials);
        if trials > Some(MOST_TRIALS_IN_USUAL_TIME) {
            words.extend(["--timeout", "1h"]);
        }
        Some(format!(
            "{} | {} --out replay.html",
            text::shell_words(["echo", &puzzle.to_string()]),
            text::shell_words(words)
        ))
    }
}
