//! Two builds, measured in turn until it is clear whether one is worse.

mod contest;
mod looks;
#[cfg(test)]
mod simulation;

pub(crate) use contest::{Contest, Sides};
