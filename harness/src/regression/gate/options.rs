//! What a gate is asked to do.

use crate::regression::comparison::Rules;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) struct Options {
    pub(crate) base: String,
    /// Absent for the working tree.
    pub(crate) new: Option<String>,
    pub(crate) rules: Rules,
    pub(crate) budget: Duration,
    pub(crate) bisects: bool,
    pub(crate) cache: Option<PathBuf>,
    pub(crate) rebuilds: bool,
    /// Whether each side must be seen to run its own code.
    pub(crate) traces: bool,
    /// Where to keep the run. Without this, it is removed.
    pub(crate) out: Option<PathBuf>,
}
