//! What the search for the commit at which a regression began has found.

use crate::store::git::Revision;

pub(crate) struct Bisection {
    pub(crate) blame: Blame,
    /// In the order in which they were tried.
    pub(crate) probes: Vec<Probe>,
}

pub(crate) enum Blame {
    /// It regresses against the base and against its parent, and its parent does not.
    Commit { revision: Revision, is_merge: bool, evidence: String },
    /// The regression is absent at `good`, and present at the last of `suspects`.
    Range { good: Revision, suspects: Vec<Revision>, reason: &'static str },
}

/// One race of a bisection.
pub(crate) struct Probe {
    pub(crate) revision: Revision,
    pub(crate) against: Revision,
    pub(crate) finding: Finding,
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Good,
    Bad,
    Inconclusive,
    /// It does not build, or lacks a solver.
    Skipped,
}

impl Finding {
    pub(crate) fn name(self) -> &'static str {
        ["good", "bad", "inconclusive", "skipped"][self as usize]
    }
}
