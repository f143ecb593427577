//! The one place where the stages are wired together.

mod batches;
mod check;
mod extend;
mod instructions;
mod ledger;
mod live;
mod parallel;
mod prepared;
pub(crate) mod publish;
mod repeat;
mod reproduce;
mod runner;
pub(crate) mod skips;
pub(crate) mod slurm;
mod stored;

pub(crate) use batches::files as batch_files;
pub(crate) use check::{Cases, Check};
pub(crate) use live::LiveRun;
pub(crate) use prepared::{Prepared, build_solvers};
pub(crate) use runner::Consent;
pub use runner::Runner;
pub use stored::{Measurement, Ratio, Run, Summary};
