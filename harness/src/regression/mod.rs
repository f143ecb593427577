//! Whether a change made a solver worse.
//!
//! These stages stand on those of a run, and flow one way too. A [`gate`] builds two revisions, a
//! [`race`] measures two builds, a [`comparison`] judges them, and [`change`] reports on that.
//! A [`baseline`] and a [`history`] compare with the past, without a race.

pub(crate) mod baseline;
pub(crate) mod change;
pub(crate) mod comparison;
pub(crate) mod gate;
pub(crate) mod history;
pub(crate) mod publish;
pub(crate) mod race;
