//! The tree of a whole search, however long, with the number of trials under each branch.
//!
//! A *branch* is a guess, or what is tried in its place. A forced trial only widens the branch that
//! it lies in. The tree is built as the events come, and keeps only what is large enough to draw.

use super::names::Names;
use super::view::WIDTH;
use dokubench_solvers::{Ending, Event, Literal};
use dokubench_text::counted;

/// A branch with a smaller share of the trials than one in this many is narrower than a pixel.
pub(super) const FINEST_SHARE: u64 = WIDTH as u64;
pub(super) const MOST_ROWS: usize = 41;
/// When this many branches are kept, those that have become too narrow are dropped.
const MOST_BRANCHES: usize = 2 * MOST_ROWS * FINEST_SHARE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Failed,
    /// It holds a solution.
    Fruitful,
    /// It was left before it was known to fail.
    Abandoned,
}

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) literal: Literal,
    is_guess: bool,
    /// How many branches lie above it.
    pub(super) row: usize,
    /// How many trials stood when it began, with its own. It ends when fewer do.
    depth: usize,
    /// How many trials and solutions came before it.
    pub(super) start: u64,
    solutions_before: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Closed {
    pub(super) branch: Branch,
    pub(super) trials: u64,
    pub(super) fate: Fate,
}

#[derive(Default)]
pub(super) struct Tree {
    open: Vec<Branch>,
    pub(super) closed: Vec<Closed>,
    /// The failed guess that took the most trials.
    costliest: Option<Closed>,
    depth: usize,
    pub(super) trials: u64,
    solutions: u64,
    /// Whether the next trial is the alternative to one that was just taken back.
    is_alternative: bool,
    is_restarting: bool,
    /// Clause learning may come back to a decision, so only a conflict shows that one fails.
    has_decisions: bool,
    pub(super) has_deeper_rows: bool,
}

impl Tree {
    pub(super) fn take(&mut self, event: Event) {
        match event {
            Event::Trial { cell, value, is_guess } => {
                self.depth += 1;
                self.add_trial(Literal { cell, value, holds: true }, is_guess);
            }
            Event::Decide(literal) => {
                self.has_decisions = true;
                self.depth += 1;
                self.add_trial(literal, true);
            }
            Event::Exclude { cell, value } => {
                self.add_trial(Literal { cell, value, holds: false }, false)
            }
            Event::Undo => {
                self.is_alternative = !self.is_restarting;
                self.go_back(
                    self.depth - 1,
                    if self.is_restarting { Fate::Abandoned } else { Fate::Failed },
                );
            }
            // A conflict refutes the latest decision. The backjump leaves the earlier ones unfinished.
            Event::Conflict(_) => self.go_back(self.depth.saturating_sub(1), Fate::Failed),
            Event::Backjump { level } => self.go_back(level, Fate::Abandoned),
            Event::Restart => self.is_restarting = true,
            Event::Solution => self.solutions += 1,
            _ => {}
        }
    }

    /// Closes the branches that the search was in when it ended.
    pub(super) fn finish(&mut self, ending: Ending) {
        let is_refuted = ending == Ending::Exhausted && !self.has_decisions;
        let fate = if is_refuted { Fate::Failed } else { Fate::Abandoned };
        self.drop_narrow_branches();
        // These lead to the last solution, so they are kept however narrow they are.
        while let Some(branch) = self.open.pop() {
            let closed = self.close(branch, fate);
            if branch.row < MOST_ROWS {
                self.closed.push(closed);
            }
        }
    }

    /// A sentence on the failed guess that took the most trials, if there is one.
    pub(super) fn costliest_mistake(&self, names: Names<'_>) -> Option<String> {
        let Closed { branch, trials, .. } = self.costliest?;
        Some(format!(
            "The costliest failed guess is {}, at trial {}: it fails after {}.",
            names.literal(branch.literal),
            branch.start + 1,
            counted(trials as usize, "trial")
        ))
    }

    fn add_trial(&mut self, literal: Literal, is_guess: bool) {
        if is_guess || self.is_alternative {
            let (row, depth) = (self.open.len(), self.depth);
            self.has_deeper_rows |= row >= MOST_ROWS;
            let (start, solutions_before) = (self.trials, self.solutions);
            self.open.push(Branch { literal, is_guess, row, depth, start, solutions_before });
        }
        self.trials += 1;
        (self.is_alternative, self.is_restarting) = (false, false);
    }

    fn go_back(&mut self, depth: usize, fate: Fate) {
        self.depth = depth;
        while let Some(branch) = self.open.pop_if(|branch| branch.depth > depth) {
            let closed = self.close(branch, fate);
            if branch.row < MOST_ROWS && closed.trials * FINEST_SHARE >= self.trials {
                self.closed.push(closed);
            }
        }
        if self.closed.len() >= MOST_BRANCHES {
            self.drop_narrow_branches();
        }
    }

    fn close(&mut self, branch: Branch, fate: Fate) -> Closed {
        let fate = if self.solutions > branch.solutions_before { Fate::Fruitful } else { fate };
        let closed = Closed { branch, trials: self.trials - branch.start, fate };
        if fate == Fate::Failed
            && branch.is_guess
            && self.costliest.is_none_or(|costliest| closed.trials > costliest.trials)
        {
            self.costliest = Some(closed);
        }
        closed
    }

    fn drop_narrow_branches(&mut self) {
        self.closed.retain(|closed| closed.trials * FINEST_SHARE >= self.trials);
    }
}
