//! `local` and `beliefs`: a random walk over partial solutions, alone or with a [`guide`].
//!
//! Propagation runs once, and then [`walk`] moves values about until no cell is empty. The walk
//! proves nothing. So `local` says "no solution" or "no more" only if that propagation has shown it,
//! and otherwise gives up.

mod beliefs;
mod guide;
mod odds;
mod owners;
mod random;
mod thermostat;
mod walk;

use super::cover::Cover;
use super::cp::{Propagation, Scheme, USUAL_SCHEME};
use super::options::{BackendOption, Settings, Takes};
use super::{Backend, Capabilities, Family, ReplayKind, Trial};
use crate::{Counters, Ending, Headway, Layout, Outcome, Overseer, Puzzle, Search, Solver};
use dokubench_model::cache::PerLayout;
use guide::Guide;
use std::collections::HashSet;
use thermostat::{Climate, Thermostat};
use walk::Walk;

pub(super) static BACKEND: Backend = Backend {
    name: "local",
    summary: "a random walk over partial solutions; it cannot prove that there is none",
    account: "local is local search. It keeps a partly filled grid with no clash, and keeps putting a missing \
        value in at random, taking out those that clash with it. It finds solutions of far larger grids \
        than the other backends do, but it cannot count them, or show that there is none, unless propagation alone does.",
    capabilities: Capabilities {
        family: Family::LocalSearch,
        is_complete: false,
        takes_variants: false,
        trial: Some(Trial::Step),
        replay: ReplayKind::Walk,
    },
    version: 1,
    options: &[TEMPERATURE, SEED],
    build: |settings| Local::boxed(settings, false),
};

pub(super) static BELIEFS: Backend = Backend {
    name: "beliefs",
    summary: "local's walk, from the grids that belief propagation finds; for the largest puzzles",
    account: "beliefs is local search with a guide. On a large grid it often runs belief propagation, in which the \
        candidates tell one another how likely they are, and jumps to the grid that they agree on. It walks on \
        from there, and goes back to its best grid when it strays too far. It cannot count solutions, or show \
        that there is none, unless propagation alone does.",
    build: |settings| Local::boxed(settings, true),
    ..BACKEND
};

const TEMPERATURE: BackendOption = BackendOption {
    name: "temperature",
    summary: "the chance of accepting a step that empties one more cell, such as 0.01",
    choices: &["auto"],
    meanings: &[],
    takes: Takes::NameOrProbability,
};
const SEED: BackendOption =
    BackendOption::number("seed", "for its random choices", &["0"], 0..=u64::MAX);

const TABU_TENURE_OF_LOCAL: u64 = 8;
const TABU_TENURE_OF_BELIEFS: u64 = 5;
/// With fewer open cells, the walk gets as near to a solution by itself as belief propagation does.
const LEAST_CELLS_TO_GUIDE: usize = 800;
/// The budget is looked at, and the temperature set, after this many steps.
const STEPS_AT_A_TIME: u64 = 1 << 14;
/// With n open cells it gives up after n⁴ steps, but within these bounds: a moment, and about half an hour.
const PATIENCE: std::ops::RangeInclusive<u64> = 1 << 20..=1 << 37;
/// After a solution, it looks for the next for this many times the steps that it has taken so far.
const PATIENCE_FOR_MORE: u64 = 8;

struct Local {
    /// Absent if the walk is to find its own.
    temperature: Option<f64>,
    seed: u64,
    has_guide: bool,
    propagation: PerLayout<Propagation>,
    cover: Cover,
}

impl Solver for Local {
    fn prepare(&mut self, layout: &Layout) {
        self.propagation.get(layout, || usual_propagation(layout));
    }

    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let counters =
            |steps, moves| Counters::default().with_trials(steps).with_own("moves", moves);
        let layout = puzzle.layout();
        let propagation = self.propagation.get(layout, || usual_propagation(layout));
        if !propagation.load(puzzle) || propagation.run(&mut search).is_err() {
            return search.finish(Ending::Exhausted, counters(0, 0));
        }
        let grid = propagation.domains.grid();
        if !grid.contains(&0) {
            let ending = Ending::of(search.found(&grid));
            return search.finish(ending, counters(0, 0));
        }
        self.cover.rebuild(puzzle.layout(), &grid, |cell| propagation.domains.values(cell));
        let tenure = if self.has_guide { TABU_TENURE_OF_BELIEFS } else { TABU_TENURE_OF_LOCAL };
        let mut walk = Walk::new(&self.cover, self.seed, tenure);
        let ending = self.explore(layout, &mut walk, grid, &mut search);
        search.finish(ending, counters(walk.steps, walk.moves))
    }
}

fn usual_propagation(layout: &Layout) -> Propagation {
    Propagation::new(layout, &Scheme::of(USUAL_SCHEME)).expect("it takes any layout")
}

impl Local {
    fn boxed(settings: &Settings, has_guide: bool) -> Box<dyn Solver> {
        let temperature = settings.text(TEMPERATURE.name).and_then(|text| text.parse().ok());
        let (seed, propagation, cover) =
            (settings.number(&SEED), PerLayout::default(), Cover::default());
        Box::new(Self { temperature, seed, has_guide, propagation, cover })
    }

    fn explore(
        &self,
        layout: &Layout,
        walk: &mut Walk<'_>,
        mut grid: Vec<u8>,
        search: &mut Search<'_>,
    ) -> Ending {
        let budget = search.budget();
        let patience =
            (self.cover.open_cells as u64).pow(4).clamp(*PATIENCE.start(), *PATIENCE.end());
        let (mut last_step, mut seen) = (patience, HashSet::new());
        let is_large = self.cover.open_cells >= LEAST_CELLS_TO_GUIDE;
        let is_warm = self.has_guide && !is_large && layout.box_shape().is_some();
        let climate = if is_warm { Climate::WARM } else { Climate::USUAL };
        let mut thermostat = Thermostat::new(&self.cover, climate, self.temperature);
        let mut guide =
            (self.has_guide && is_large).then(|| Guide::new(&self.cover, layout, self.seed));
        loop {
            let steps_left =
                last_step.min(budget.trials().unwrap_or(u64::MAX)).saturating_sub(walk.steps);
            if steps_left == 0 || budget.is_overdue() {
                return Ending::GaveUp;
            }
            let steps = steps_left.min(STEPS_AT_A_TIME);
            match &mut guide {
                Some(guide) => guide.advance(walk, &mut thermostat, steps, search),
                None => walk.take_steps_by(&mut thermostat, steps, search),
            }
            budget.report(Headway::EmptyCells(walk.empty_cells()));
            if walk.empty_cells() == 0 {
                walk.fill_in(&mut grid);
                if seen.insert(grid.clone()) {
                    if let Some(ending) = search.found(&grid).break_value() {
                        return ending;
                    }
                    last_step = patience.min(PATIENCE_FOR_MORE * walk.steps + PATIENCE.start());
                }
                walk.start_again(search);
                guide.iter_mut().for_each(|guide| guide.start_again(walk));
            }
        }
    }
}
