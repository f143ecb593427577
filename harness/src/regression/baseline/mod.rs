//! A committed record of exact counters.

mod check;
mod count;
mod differences;
mod file;

pub(crate) use check::{BaselineFile, Checked};
pub(crate) use count::Counted;
pub(crate) use file::BaselineRecipe;
