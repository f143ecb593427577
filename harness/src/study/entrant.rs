//! A solver as it is entered in a study: a label, and a way to start it.

use anyhow::Result;
use dokubench_solvers::SolverSpec;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// Unique in its study.
    pub(crate) label: String,
    pub(crate) launch: Launch,
}

#[derive(Clone, Debug)]
pub(crate) enum Launch {
    BuiltIn(SolverSpec),
    /// A program that speaks the worker protocol.
    Worker {
        command: Vec<String>,
        folder: PathBuf,
    },
}

impl Entrant {
    /// A built-in backend, labelled with its spec as it was typed.
    pub(crate) fn built_in(spec: &str) -> Result<Self> {
        Ok(Self { label: spec.trim().to_owned(), launch: Launch::BuiltIn(spec.parse()?) })
    }

    /// Solvers of one family may share a fault, so their agreement proves nothing.
    pub(crate) fn family(&self) -> &str {
        match &self.launch {
            Launch::BuiltIn(spec) => spec.backend().family(),
            Launch::Worker { .. } => &self.label,
        }
    }
}
