//! `cdcl`: conflict-driven clause learning, with Sudoku's own rules in place of clauses.
//!
//! There is a variable for each candidate, which is true if the cell holds that value. The search
//! *decides* a literal, and *propagates* what that forces. At a conflict it *analyses* which
//! decisions were to blame, learns a clause that forbids the same mistake, and *backjumps* to the
//! earliest level at which that clause forces something. A *level* is a decision with all that it forced.

mod analyse;
mod clauses;
mod items;
mod literal;
mod order;
mod path;
mod propagate;
mod trail;

use super::cover::Cover;
use super::restarts::Restarts;
use super::{
    Backend, BackendOption, Capabilities, Family, HouseValues, ReplayKind, SolverSpec, Takes, Trial,
};
use crate::{Counters, Ending, Event, Outcome, Puzzle, Search, Solver};
use analyse::Analysis;
use clauses::Clauses;
use dokubench_model::Meter;
use literal::Lit;
use order::Order;
use path::Path;
use propagate::propagate;
use std::ops::ControlFlow;
use trail::{Cause, Trail};

pub(super) static BACKEND: Backend = Backend {
    name: "cdcl",
    summary: "clause learning on Sudoku's own rules, with each part an option",
    account: "cdcl is conflict-driven clause learning. At each dead end it works out which of its guesses \
        were to blame, learns a clause that rules out that mistake for good, and jumps back past the \
        guesses that had no part in it. It applies Sudoku's rules directly, so it builds no formula.",
    capabilities: Capabilities {
        family: Family::ClauseLearning,
        is_complete: true,
        trial: Some(Trial::Decision),
        replay: ReplayKind::ClauseLearning,
    },
    version: 1,
    options: &[
        BackendOption {
            name: "learning",
            summary: "which clause a conflict teaches",
            choices: &["first-uip", "decisions"],
            meanings: &[
                "It learns the clause at the first unique implication point.",
                "It learns a clause made of decisions alone.",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "minimisation",
            summary: "how needless literals are dropped from that clause",
            choices: &["recursive", "local", "none"],
            meanings: &[
                "It drops each literal that the clause's other literals imply, however indirectly.",
                "It drops each literal that the clause's other literals imply directly.",
                "It keeps every literal of that clause.",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "branching",
            summary: "which cell, or value of a house, to decide",
            choices: &["activity", "fewest"],
            meanings: &[
                "It prefers to decide where recent conflicts were.",
                "It decides where the fewest options are left.",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "phase",
            summary: "whether to prefer a placement that a backjump undid",
            choices: &["saved", "none"],
            meanings: &[
                "It prefers a placement that a backjump undid.",
                "It does not remember what a backjump undid.",
            ],
            takes: Takes::Name,
        },
        Restarts::OPTION,
        BackendOption {
            name: "deletion",
            summary: "which learnt clauses to forget",
            choices: &["glue", "none"],
            meanings: &[
                "From time to time it forgets learnt clauses that span many levels.",
                "It keeps every learnt clause.",
            ],
            takes: Takes::Name,
        },
        BackendOption {
            name: "unit",
            summary: "the conflicts before the first restart; deletions are spaced by it too",
            choices: &["100"],
            meanings: &[],
            takes: Takes::Number(1..=1 << 32),
        },
    ],
    build: |spec| Box::new(Cdcl { spec: spec.clone(), state: State::default() }),
};

struct Cdcl {
    spec: SolverSpec,
    state: State,
}

/// Only its buffers are kept from one puzzle to the next.
#[derive(Default)]
struct State {
    cover: Cover,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
}

/// One solve.
struct Run<'a, 's> {
    state: &'a mut State,
    search: &'a mut Search<'s>,
    meter: Meter<'s>,
    path: Path,
    restarts: Option<Restarts>,
    /// How much of the trail the observer has been told of.
    reported: usize,
    conflicts: u64,
}

impl Solver for Cdcl {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let (spec, state, layout) = (&self.spec, &mut self.state, puzzle.layout());
        let Some(held) = HouseValues::of_givens(puzzle) else {
            let nothing = counters(&Meter::new(search.budget()), 0, 0);
            return search.finish(Ending::Exhausted, nothing);
        };
        state.cover.rebuild(layout, puzzle.givens(), |cell| {
            puzzle.allowed(cell) & !held.in_any(layout.houses_of(cell))
        });
        state.trail.reset(&state.cover);
        state.clauses.reset(state.cover.options.len(), spec);
        state.order.reset(&state.cover, spec);
        state.analysis.reset(state.cover.options.len(), spec);

        let mut run = Run {
            state,
            meter: Meter::new(search.budget()),
            search: &mut search,
            path: Path::default(),
            restarts: Restarts::new(spec.choice("restarts"), spec.number("unit")),
            reported: 0,
            conflicts: 0,
        };
        let ending = Ending::of(run.explore(puzzle));
        let counters = counters(&run.meter, run.conflicts, run.state.trail.propagations());
        search.finish(ending, counters)
    }
}

fn counters(meter: &Meter<'_>, conflicts: u64, propagations: u64) -> Counters {
    let decisions = meter.counters().trials().unwrap_or(0);
    meter
        .counters()
        .with_own("decisions", decisions)
        .with_own("conflicts", conflicts)
        .with_own("propagations", propagations)
}

impl Run<'_, '_> {
    fn explore(&mut self, puzzle: &Puzzle) -> ControlFlow<Ending> {
        loop {
            let State { cover, trail, clauses, order, .. } = &mut *self.state;
            let state = propagate(cover, trail, clauses);
            let level = trail.level();
            let next = match self.path.at(level) {
                _ if state.is_err() => None,
                Some(literal) => Some(literal),
                None => order.choose(cover, trail),
            };
            self.report_implications();
            let has_more = match (state, next) {
                (Err(conflict), _) => self.learn_from(conflict),
                // No solution lies along the path this far.
                (_, Some(literal)) if self.state.trail.is_false(literal) => {
                    self.leave_subtree(level + 1)
                }
                (_, Some(literal)) => {
                    self.decide(literal)?;
                    true
                }
                (_, None) => {
                    self.search.found(&self.state.trail.grid(&self.state.cover, puzzle))?;
                    self.path.extend_to(self.state.trail.decisions());
                    self.leave_subtree(level)
                }
            };
            if !has_more {
                return ControlFlow::Continue(());
            }
        }
    }

    fn decide(&mut self, literal: Lit) -> ControlFlow<Ending> {
        let State { cover, trail, .. } = &mut *self.state;
        self.meter.trial(self.path.has_alternative(trail.level()))?;
        self.reported += usize::from(!trail.is_true(literal));
        trail.decide(cover, literal);
        self.search.observe(Event::Decide(literal.describe(cover)));
        ControlFlow::Continue(())
    }

    /// Learns a clause and backjumps. Returns false if no decision is to blame, so that no solution is left.
    fn learn_from(&mut self, conflict: Cause) -> bool {
        self.conflicts += 1;
        let State { cover, trail, clauses, order, analysis } = &mut *self.state;
        self.search.observe(Event::Conflict(conflict.describe(cover, clauses)));
        if trail.level() == 0 {
            return false;
        }
        let lesson = analysis.analyse(conflict, cover, trail, clauses, order);
        let clause = clauses.add(lesson.literals, lesson.glue);
        if self.search.is_observed() {
            for literal in lesson.literals {
                self.search.observe(Event::Learn {
                    clause: clauses.number(clause),
                    literal: literal.describe(cover),
                });
            }
        }
        let (forced, level) = (lesson.literals[0], lesson.level);
        self.backjump(level);
        self.state.trail.assign(&self.state.cover, forced, Cause::Clause(clause));

        if self.restarts.as_mut().is_some_and(Restarts::fail) && level > self.path.len() {
            self.report_implications();
            self.search.observe(Event::Restart);
            self.backjump(self.path.len());
        }
        self.state.clauses.forget_if_due(&self.state.trail);
        true
    }

    /// Turns away from all that lies below the first `depth` decisions. Returns whether anything else is left.
    fn leave_subtree(&mut self, depth: usize) -> bool {
        let Some(level) = self.path.turn_after(depth) else { return false };
        self.backjump(level);
        true
    }

    fn backjump(&mut self, level: usize) {
        let State { cover, trail, order, .. } = &mut *self.state;
        trail.backjump(cover, level, |literal| order.unassign(literal));
        self.reported = trail.literals().len();
        self.search.observe(Event::Backjump { level });
    }

    /// Propagation is not slowed by an observer, which hears of it afterwards from the trail.
    fn report_implications(&mut self) {
        let State { cover, trail, clauses, .. } = &*self.state;
        if self.search.is_observed() {
            for &literal in &trail.literals()[self.reported..] {
                self.search.observe(Event::Imply(
                    literal.describe(cover),
                    trail.cause(literal).describe(cover, clauses),
                ));
            }
            self.reported = trail.literals().len();
        }
    }
}
