//! `cdcl`: conflict-driven clause learning, with Sudoku's own rules in place of clauses.
//!
//! There is a variable for each candidate, which is true if the cell holds that value. The search
//! *decides* a literal, and *propagates* what that forces. At a conflict it *analyses* which
//! decisions were to blame, learns a clause that forbids the same mistake, and *backjumps* to the
//! earliest level at which that clause forces something. A *level* is a decision with all that it forced.

mod analyse;
mod clauses;
mod constraints;
mod items;
mod journal;
mod literal;
mod order;
mod path;
mod state;
mod trail;

use super::options::{BackendOption, Choice};
use super::restarts::{Policy, Restarts};
use super::{Backend, Capabilities, Family, HouseValues, ReplayKind, Trial};
use crate::{Ending, Outcome, Puzzle, Search, Solver};
use analyse::{Analysis, Learning, Minimisation};
use clauses::{Clauses, Deletion};
use constraints::Constraints;
use journal::Journal;
use literal::Lit;
use order::{Branching, Order, Phase};
use path::Path;
use state::State;
use std::ops::ControlFlow;
use trail::Cause;

pub(super) static BACKEND: Backend = Backend {
    name: "cdcl",
    summary: "clause learning on Sudoku's own rules, with each part an option",
    account: "cdcl is conflict-driven clause learning. At each dead end it works out which of its guesses \
        were to blame, learns a clause that rules out that mistake for good, and jumps back past the \
        guesses that had no part in it. It applies Sudoku's rules directly, so it builds no formula. \
        A variant's constraints explain each candidate that they remove, so it learns from them too.",
    capabilities: Capabilities {
        family: Family::ClauseLearning,
        is_complete: true,
        takes_variants: true,
        trial: Some(Trial::Decision),
        replay: ReplayKind::ClauseLearning,
    },
    version: 1,
    options: &[
        Learning::OPTION,
        Minimisation::OPTION,
        Branching::OPTION,
        Phase::OPTION,
        Policy::OPTION,
        Deletion::OPTION,
        UNIT,
    ],
    build: |settings| {
        let unit = settings.number(&UNIT);
        Box::new(Cdcl {
            state: State {
                clauses: Clauses::new(settings.choice(), unit as usize),
                ..State::default()
            },
            order: Order::new(settings.choice(), settings.choice()),
            analysis: Analysis::new(settings.choice(), settings.choice()),
            restarts: Restarts::new(settings.choice(), unit),
            path: Path::default(),
        })
    },
};

const UNIT: BackendOption = BackendOption::number(
    "unit",
    "the conflicts before the first restart; deletions are spaced by it too",
    &["100"],
    1..=1 << 32,
);

/// Only its buffers are kept from one puzzle to the next.
struct Cdcl {
    state: State,
    order: Order,
    analysis: Analysis,
    restarts: Restarts,
    path: Path,
}

impl Solver for Cdcl {
    fn solve(&mut self, puzzle: &Puzzle, search: Search<'_>) -> Outcome {
        let (mut journal, layout) = (Journal::new(puzzle, search), puzzle.layout());
        let Some(held) = HouseValues::of_givens(puzzle) else {
            return journal.finish(Ending::Exhausted, 0);
        };
        let State { cover, trail, clauses, constraints } = &mut self.state;
        let candidates = |cell| puzzle.candidates(cell) - held.in_any(layout.houses_of(cell));
        cover.rebuild(layout, puzzle.givens(), candidates);
        trail.reset(cover);
        clauses.reset(cover.options.len());
        *constraints = puzzle.is_variant().then(|| Constraints::new(puzzle, cover));
        self.order.reset(cover);
        self.analysis.reset(cover.options.len());
        self.path = Path::default();
        let ending = Ending::of(self.search(puzzle, &mut journal));
        journal.finish(ending, self.state.trail.propagations())
    }
}

impl Cdcl {
    fn search(&mut self, puzzle: &Puzzle, journal: &mut Journal<'_>) -> ControlFlow<Ending> {
        let mut restarts = self.restarts;
        loop {
            let propagated = self.state.propagate();
            journal.implications(&self.state);
            let Err(conflict) = propagated else {
                self.go_forward(puzzle, journal)?;
                continue;
            };
            self.learn_from(conflict, journal)?;
            if restarts.fail() && self.state.trail.level() > self.path.len() {
                journal.restart(&self.state);
                self.backjump(self.path.len(), journal);
            }
            self.state.clauses.forget_if_due(&self.state.trail);
        }
    }

    /// Decides a literal, or reports the solution if every variable has a value.
    fn go_forward(&mut self, puzzle: &Puzzle, journal: &mut Journal<'_>) -> ControlFlow<Ending> {
        let State { cover, trail, .. } = &self.state;
        let level = trail.level();
        match self.path.at(level).or_else(|| self.order.choose(cover, trail)) {
            // No solution lies along the path this far.
            Some(literal) if trail.is_false(literal) => self.leave_subtree(level + 1, journal),
            Some(literal) => {
                journal.decision(literal, self.path.has_alternative(level), &self.state)?;
                self.state.trail.decide(&self.state.cover, literal);
                ControlFlow::Continue(())
            }
            None => {
                journal.search.found(&trail.grid(cover, puzzle))?;
                self.path.extend_to(trail.decisions());
                self.leave_subtree(level, journal)
            }
        }
    }

    /// Analyses a conflict, learns a clause, and backjumps to where that forces a literal.
    fn learn_from(&mut self, conflict: Cause, journal: &mut Journal<'_>) -> ControlFlow<Ending> {
        journal.conflict(conflict, &self.state);
        if self.state.trail.level() == 0 {
            // No decision is to blame, so no solution is left.
            return ControlFlow::Break(Ending::Exhausted);
        }
        let Some(lesson) = self.analysis.analyse(conflict, &mut self.state, &mut self.order) else {
            return ControlFlow::Break(Ending::Exhausted);
        };
        let (forced, level, glue) = (lesson.literals[0], lesson.level, lesson.glue);
        let clause = self.state.clauses.add(lesson.literals, glue);
        journal.lesson(clause, glue, &self.state);
        self.backjump(level, journal);
        self.state.trail.assign(&self.state.cover, forced, Cause::Clause(clause));
        ControlFlow::Continue(())
    }

    /// Turns away from all that lies below the first `depth` decisions, or ends the search if nothing else is left.
    fn leave_subtree(&mut self, depth: usize, journal: &mut Journal<'_>) -> ControlFlow<Ending> {
        let Some(level) = self.path.turn_after(depth) else {
            return ControlFlow::Break(Ending::Exhausted);
        };
        self.backjump(level, journal);
        ControlFlow::Continue(())
    }

    fn backjump(&mut self, level: usize, journal: &mut Journal<'_>) {
        let State { cover, trail, constraints, .. } = &mut self.state;
        if let Some(constraints) = constraints {
            constraints.backjump(level, cover, trail);
        }
        trail.backjump(cover, level, |literal| self.order.unassign(literal));
        journal.backjump(level, &self.state);
    }
}
