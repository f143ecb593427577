//! Measurements become summaries and comparisons.

mod quantile;
mod results;
mod summary;

pub(crate) use quantile::{quantile, sorted};
pub(crate) use results::{InstanceResult, Results, SolverResults};
pub(crate) use summary::{Bounded, Summary};
