//! How a backend describes itself.

use super::capabilities::{Capabilities, Trial};
use super::options::{BackendOption, Settings};
use crate::Solver;

/// A built-in solver, as the registry describes it.
#[derive(Debug)]
pub struct Backend {
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) account: &'static str,
    pub(super) capabilities: Capabilities,
    pub(super) version: u32,
    pub(super) options: &'static [BackendOption],
    pub(super) build: fn(&Settings) -> Box<dyn Solver>,
}

impl Backend {
    /// Its name in a [`SolverSpec`](crate::SolverSpec).
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// How it works whatever its options are, in a few sentences for a reader of a report.
    pub fn account(&self) -> &str {
        self.account
    }

    /// What it can do.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The name of its [`Family`](crate::Family).
    pub fn family(&self) -> &str {
        self.capabilities.family.name()
    }

    /// The meaning of its [`Trial`], if it counts any.
    pub fn trial(&self) -> Option<&str> {
        self.capabilities.trial.map(Trial::meaning)
    }

    /// Whether it is [complete](Capabilities::is_complete).
    pub fn is_complete(&self) -> bool {
        self.capabilities.is_complete
    }

    /// A number that rises whenever its counters change for the same puzzle and options.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What a spec can choose.
    pub fn options(&self) -> &[BackendOption] {
        self.options
    }
}
