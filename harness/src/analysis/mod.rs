//! Measurements become summaries and comparisons.

pub(crate) mod gate;
mod history;
mod isomorphs;
mod portfolio;
mod ranking;
mod ratio;
mod results;
mod stats;
mod summary;
mod sweep;
mod tally;

pub(crate) use history::{History, Series};
pub(crate) use isomorphs::spreads;
pub(crate) use portfolio::{Portfolio, best_times, multiples_of_best};
pub(crate) use ranking::{Pair, Ranking};
pub(crate) use ratio::{Bound, Ratio};
pub(crate) use results::{InstanceResult, Results, SolverResults};
pub(crate) use stats::{quantile, sorted};
pub(crate) use summary::{Bounded, Summary};
pub(crate) use sweep::{Family, Step, families};
