//! How a solver's cost has moved over a series of runs.

mod figure;
mod report;
mod series;
mod trackers;

pub(crate) use figure::figures;
pub(crate) use report::{html, json, table};
pub(crate) use series::History;
pub(crate) use trackers::{bencher, bencher_v0, github_action_benchmark};
