//! `worker`: what `run` starts for each built-in backend.

use dokubench_solvers::SolverSpec;
use std::process::ExitCode;

/// Serve a built-in backend over the worker protocol.
#[derive(clap::Args)]
pub(super) struct Args {
    solver: SolverSpec,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        Ok(crate::serve(&mut *self.solver.build()))
    }
}
