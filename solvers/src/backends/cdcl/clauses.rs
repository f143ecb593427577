//! The learnt clauses: finding those that force a literal, and forgetting the useless ones.
//!
//! A clause forces nothing while two of its literals are not false. So it *watches* its first two,
//! and is looked at only when one of those becomes false (Moskewicz and others, Chaff, 2001).

use super::Lit;
use super::trail::{Cause, ClauseId, Trail};

use crate::backends::cover::Cover;
use crate::backends::options::choice;

choice! {
    "deletion": "which learnt clauses to forget",
    enum Deletion {
        Glue = "glue" => "From time to time it forgets learnt clauses that span many levels.",
        None = "none" => "It keeps every learnt clause.",
    }
}

/// Clauses with at most this glue are kept for good.
const GLUE_KEPT: u32 = 2;
const UNITS_BEFORE_FIRST_DELETION: usize = 10;

#[derive(Default)]
struct Clause {
    /// It is empty once the clause is forgotten.
    literals: Box<[Lit]>,
    /// How many levels its literals had when it was learnt. The fewer, the more useful it tends to be
    /// (Audemard and Simon, 2009).
    glue: u32,
    /// How many clauses had been learnt before it.
    number: usize,
    /// How many had been learnt when it last took part in a conflict.
    last_used: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another of its literals. If that is true, the clause need not be read at all.
    blocker: Lit,
}

#[derive(Default)]
pub(super) struct Clauses {
    all: Vec<Clause>,
    /// The places in `all` of the forgotten ones, which are used again.
    free: Vec<ClauseId>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    learnt: usize,
    /// When `learnt` reaches this, half are forgotten. The gap grows by `unit` each time.
    next_deletion: usize,
    gap: usize,
    unit: usize,
    forgets: bool,
}

impl Clauses {
    pub(super) fn new(deletion: Deletion, unit: usize) -> Self {
        Self { forgets: deletion == Deletion::Glue, unit, ..Self::default() }
    }

    pub(super) fn reset(&mut self, variables: usize) {
        self.all.clear();
        self.free.clear();
        self.watches.resize_with(2 * variables, Vec::new);
        self.watches.iter_mut().for_each(Vec::clear);

        (self.learnt, self.gap) = (0, UNITS_BEFORE_FIRST_DELETION * self.unit);
        self.next_deletion = if self.forgets { self.gap } else { usize::MAX };
    }

    #[inline]
    pub(super) fn literals(&self, clause: ClauseId) -> &[Lit] {
        &self.all[clause.0 as usize].literals
    }

    pub(super) fn number(&self, clause: ClauseId) -> usize {
        self.all[clause.0 as usize].number
    }

    pub(super) fn note_use(&mut self, clause: ClauseId) {
        self.all[clause.0 as usize].last_used = self.learnt;
    }

    /// The first two literals must be the last of them to have become false.
    pub(super) fn add(&mut self, literals: &[Lit], glue: u32) -> ClauseId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.all.push(Clause::default());
            ClauseId(self.all.len() as u32 - 1)
        });
        self.all[id.0 as usize] =
            Clause { literals: literals.into(), glue, number: self.learnt, last_used: self.learnt };
        self.learnt += 1;
        if let [first, second, ..] = *literals {
            self.watches[first.index()].push(Watch { clause: id, blocker: second });
            self.watches[second.index()].push(Watch { clause: id, blocker: first });
        }
        id
    }

    /// Visits the clauses that watch a literal which has just become false. Returns any that is broken.
    #[inline(always)]
    pub(super) fn propagate(
        &mut self,
        falsified: Lit,
        cover: &Cover,
        trail: &mut Trail,
    ) -> Result<(), ClauseId> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || result.is_err() {
                return true;
            }
            let literals = &mut *self.all[watch.clause.0 as usize].literals;
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if trail.is_true(other) {
                return true;
            }
            if let Some(place) = literals[2..].iter().position(|&literal| !trail.is_false(literal))
            {
                literals.swap(1, place + 2);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.is_false(other) {
                result = Err(watch.clause);
            } else {
                trail.assign(cover, other, Cause::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        result
    }

    /// Every so often, forgets the less useful half. A clause that is the cause of a literal must stay.
    pub(super) fn forget_if_due(&mut self, trail: &Trail) {
        if self.learnt < self.next_deletion {
            return;
        }
        self.gap += self.unit;
        self.next_deletion = self.learnt + self.gap;
        let may_go = |&id: &ClauseId| {
            let clause = &self.all[id.0 as usize];
            let is_a_cause =
                |&first: &Lit| trail.is_true(first) && trail.cause(first) == Cause::Clause(id);
            clause.glue > GLUE_KEPT && !clause.literals.first().is_some_and(is_a_cause)
        };
        let mut doomed: Vec<ClauseId> =
            (0..self.all.len() as u32).map(ClauseId).filter(may_go).collect();
        doomed.sort_by_key(|id| {
            let clause = &self.all[id.0 as usize];
            (std::cmp::Reverse(clause.glue), clause.last_used)
        });
        doomed.truncate(doomed.len() / 2);
        for id in doomed {
            self.all[id.0 as usize] = Clause::default();
            self.free.push(id);
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !self.all[watch.clause.0 as usize].literals.is_empty());
        }
    }
}
