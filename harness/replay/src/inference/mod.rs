//! The inferences and the contradictions that a solver reports, put into words.

pub(super) mod contradiction;
mod grounds;
mod pattern;

pub(super) use grounds::grounds;
pub(super) use pattern::Pattern;
