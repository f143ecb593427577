//! The report on a comparison of two builds.

mod figure;
mod formats;
mod sentences;
mod tables;

pub(crate) use figure::figure;
pub(crate) use formats::{json, markdown, terminal};
