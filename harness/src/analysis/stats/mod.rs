//! Statistics on plain numbers. The expected values in their tests are SciPy's.

mod interval;
mod quantile;
mod wilcoxon;
mod wilson;

#[cfg(test)]
pub(crate) use interval::tests::normal;
pub(crate) use interval::{Differences, Estimate, mean, squares, t_quantile};
pub(crate) use quantile::{quantile, sorted};
pub(crate) use wilcoxon::{SignedRanks, holm};
pub(crate) use wilson::wilson;
