//! `cp`: propagation and search, with each part an option.
//!
//! The search picks a placement and tries it. If that fails, it goes on without it. It restarts only
//! until the first solution, and then walks the rest of that one tree, so counts are exact.

mod propagate;
mod values;
mod variables;

use super::domains::{Domains, Wipeout};
use super::restarts::Restarts;
use super::{Backend, BackendOption, Capabilities, Family, ReplayKind, SolverSpec, Takes, Trial};
use crate::{Ending, Event, Layout, Outcome, Puzzle, Search, Solver};
use dokubench_model::Meter;
use propagate::Propagation;
use std::ops::ControlFlow;
use values::ValueOrder;
use variables::VariableOrder;

pub(super) static BACKEND: Backend = Backend {
    name: "cp",
    summary: "propagation and search, with each part an option",
    account: "cp removes the candidates that its propagator proves impossible, and then guesses. \
        If a guess fails, it goes on without that value.",
    capabilities: Capabilities {
        family: Family::ConstraintPropagation,
        is_complete: true,
        trial: Some(Trial::Branch),
        replay: ReplayKind::Propagation,
    },
    version: 1,
    options: &[
        BackendOption {
            name: "propagation",
            summary: "what is inferred after each step",
            choices: &["all-different", "forward", "singles", "locked"],
            meanings: &[
                "It places singles, applies locked candidates, and keeps each house fully consistent by matching its cells with its values.",
                "It uses forward checking alone: placing a value removes it from the other cells of its row, column and box.",
                "It places each cell's last value and each value's last place in a house (naked and hidden singles).",
                "It places singles, and applies locked candidates.",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "variables",
            summary: "where to branch",
            choices: &["dom-wdeg", "static", "smallest"],
            meanings: &[
                "It branches on the cell with the smallest ratio of alternatives to past failures (dom/wdeg).",
                "It takes the cells in row order.",
                "It branches on the cell with the fewest candidates (minimum remaining values).",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "values",
            summary: "what to try first",
            choices: &["least-constraining", "rising", "random"],
            meanings: &[
                "It tries first the value with the fewest other places in the cell's houses (least-constraining value).",
                "It tries values in rising order.",
                "It tries values in random order.",
            ],
            takes: Takes::Name,
        },
        Restarts::OPTION,
        BackendOption {
            name: "seed",
            summary: "for values=random",
            choices: &["0"],
            meanings: &[],
            takes: Takes::Number(0..=u64::MAX),
        },
        BackendOption {
            name: "unit",
            summary: "the failures allowed before the first restart",
            choices: &["50"],
            meanings: &[],
            takes: Takes::Number(1..=u64::MAX),
        },
    ],
    build: |spec| Box::new(Cp { spec: spec.clone(), tables: None }),
};

struct Cp {
    spec: SolverSpec,
    /// The tables of the latest layout.
    tables: Option<Tables>,
}

struct Tables {
    layout: Layout,
    domains: Domains,
    propagation: Propagation,
}

impl Cp {
    fn tables_for<'a>(
        slot: &'a mut Option<Tables>,
        layout: &Layout,
        spec: &SolverSpec,
    ) -> &'a mut Tables {
        slot.take_if(|tables| tables.layout != *layout);
        slot.get_or_insert_with(|| {
            let domains = Domains::new(layout);
            let propagation = Propagation::new(spec.choice("propagation"), &domains);
            Tables { layout: layout.clone(), domains, propagation }
        })
    }
}

impl Solver for Cp {
    fn prepare(&mut self, layout: &Layout) {
        Self::tables_for(&mut self.tables, layout, &self.spec);
    }

    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let Tables { domains, propagation, .. } =
            Self::tables_for(&mut self.tables, puzzle.layout(), &self.spec);
        domains.reset();
        propagation.reset();
        let meter = Meter::new(search.budget());
        let mut run = Run {
            domains,
            propagation,
            search: &mut search,
            meter,
            guesses: Vec::new(),
            propagations: 0,
            failures: 0,
        };
        let ending = Ending::of(run.explore(puzzle, &self.spec));
        let counters = run
            .meter
            .counters()
            .with_own("propagations", run.propagations)
            .with_own("failures", run.failures);
        search.finish(ending, counters)
    }
}

/// All that `cp` infers before its first guess, for a backend that searches in another way.
#[derive(Default)]
pub(super) struct Presolver(Option<Tables>);

impl Presolver {
    pub(super) fn prepare(&mut self, layout: &Layout) {
        Cp::tables_for(&mut self.0, layout, &SolverSpec::new(&BACKEND));
    }

    /// The candidates that are left in each cell, or `None` if the puzzle is proved to have no solution.
    pub(super) fn candidates(
        &mut self,
        puzzle: &Puzzle,
        search: &mut Search<'_>,
    ) -> Option<Vec<u64>> {
        let Tables { domains, propagation, .. } =
            Cp::tables_for(&mut self.0, puzzle.layout(), &SolverSpec::new(&BACKEND));
        domains.reset();
        propagation.reset();
        let is_consistent =
            domains.place_givens(puzzle) && propagation.run(domains, search).is_ok();
        is_consistent.then(|| (0..domains.cell_count).map(|cell| domains.values(cell)).collect())
    }
}

/// One solve.
struct Run<'a, 's> {
    domains: &'a mut Domains,
    propagation: &'a mut Propagation,
    search: &'a mut Search<'s>,
    meter: Meter<'s>,
    /// The placements on trial, from the earliest.
    guesses: Vec<Guess>,
    propagations: u64,
    failures: u64,
}

struct Guess {
    cell: usize,
    value: u8,
    /// The length of the trail before it was placed.
    trail_length: usize,
}

impl Run<'_, '_> {
    fn explore(&mut self, puzzle: &Puzzle, spec: &SolverSpec) -> ControlFlow<Ending> {
        if !self.domains.place_givens(puzzle) || self.propagate().is_err() {
            return ControlFlow::Continue(());
        }
        let mut variables = VariableOrder::new(spec.choice("variables"), self.domains);
        let mut values = ValueOrder::new(spec.choice("values"), spec.number("seed"));
        let mut restarts = Restarts::new(spec.choice("restarts"), spec.number("unit"));
        loop {
            let mut state = match variables.choose(self.domains) {
                Some(cell) => {
                    let value = values.choose(self.domains, cell);
                    self.try_placement(cell, value, !self.domains.values(cell).is_power_of_two())?;
                    self.propagate().map_err(Some)
                }
                None => {
                    let value = |cell| self.domains.values(cell).trailing_zeros() as u8 + 1;
                    self.search
                        .found(&(0..self.domains.cell_count).map(value).collect::<Vec<_>>())?;
                    restarts = None;
                    Err(None)
                }
            };
            while let Err(wipeout) = state {
                wipeout.iter().for_each(|Wipeout(cell)| variables.blame(*cell));
                if self.guesses.len() > 1 && restarts.as_mut().is_some_and(Restarts::fail) {
                    self.restart();
                    break;
                }
                if !self.exclude_latest_guess()? {
                    return ControlFlow::Continue(());
                }
                state = self.propagate().map_err(Some);
            }
        }
    }

    fn try_placement(&mut self, cell: usize, value: u8, is_guess: bool) -> ControlFlow<Ending> {
        self.meter.trial(is_guess)?;
        self.search.observe(Event::Trial { cell, value: value + 1, is_guess });
        self.guesses.push(Guess { cell, value, trail_length: self.domains.trail.len() });
        self.domains.assign(cell, value);
        ControlFlow::Continue(())
    }

    fn propagate(&mut self) -> Result<(), Wipeout> {
        let before = self.domains.trail.len();
        let result = self.propagation.run(self.domains, self.search);
        self.propagations += (self.domains.trail.len() - before) as u64;
        result.inspect_err(|_| {
            self.failures += 1;
            self.search.observe(Event::DeadEnd);
        })
    }

    /// Goes back to the latest placement that had an alternative, and rules it out. Returns whether
    /// there was one.
    fn exclude_latest_guess(&mut self) -> ControlFlow<Ending, bool> {
        while let Some(Guess { cell, value, trail_length }) = self.guesses.pop() {
            self.undo_to(trail_length);
            self.search.observe(Event::Undo);
            if !self.domains.values(cell).is_power_of_two() {
                self.meter.trial(false)?;
                self.search.observe(Event::Exclude { cell, value: value + 1 });
                self.domains.remove(cell, value);
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// What was ruled out before the first guess stays so.
    fn restart(&mut self) {
        self.undo_to(self.guesses[0].trail_length);
        self.search.observe(Event::Restart);
        self.guesses.drain(..).for_each(|_| self.search.observe(Event::Undo));
    }

    fn undo_to(&mut self, length: usize) {
        self.domains.undo_to(length);
        self.propagation.undo_to(length);
    }
}
