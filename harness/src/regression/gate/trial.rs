//! Building a side and trying its solvers under a trace, for evidence that it runs its own code.
//! Two sides that shared a program would always pass.

use super::footprint::{Footprint, SolverFiles, Stamps, existing};
use super::isolation::command;
use super::own_code::Side;
use super::trace::{self, Log, UNTRACED};
use crate::files::digest_of;
use crate::measure::{Limits, Supervisor, Task};
use crate::run;
use crate::study::{Entrant, Plan, Study};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A solver has loaded its code after this many puzzles of each corpus, or this long on one.
const PUZZLES: usize = 3;
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct Trial {
    plan: Plan,
}

impl Trial {
    pub(super) fn new(study: &Study) -> Result<Self> {
        trace::expect_tracing()?;
        Ok(Self { plan: Plan::new(study.clone(), None, &())? })
    }

    /// Builds the solvers, and returns a footprint that has none of them yet.
    pub(super) fn build(&self, solvers: &[&Entrant], side: Side<'_>) -> Result<Footprint> {
        let log = Log::new()?;
        let traced: Vec<Entrant> =
            solvers.iter().map(|solver| log.around(solver)).collect::<Result<_>>()?;
        let sources: Vec<PathBuf> = side.files().collect();
        run::build_solvers(&traced)?;
        let uses = log.read()?;
        let is_other_version = |file: &PathBuf| {
            side.counterpart(file).is_some_and(|own| digest_of(&own) != digest_of(file))
        };
        if let Some(file) = existing(&uses).map(|(_, file)| file).find(is_other_version) {
            bail!(
                "the build uses {} of your working tree, and not this side's own; write that path relative to the study",
                file.display()
            );
        }
        side.expect_no_twin_in_build(&uses, sources)?;
        Ok(Footprint { build: Stamps::of(&uses, side.copy), ..Footprint::default() })
    }

    /// Has a built solver solve a few puzzles, and refuses it if its code may be from elsewhere.
    pub(super) fn solve(&self, solver: &Entrant, side: Side<'_>) -> Result<SolverFiles> {
        let log = Log::new()?;
        let limits = Limits { time: PATIENCE, ..Limits::of(&self.plan.study) };
        let solved = self.attempt(&log.around(solver)?, limits);
        let uses = log.read()?;
        let files = SolverFiles::of(&uses, side.copy);
        let label = &solver.label;
        let named = command(solver).iter().rfind(|word| Path::new(word).is_absolute());
        if solved.is_err() && !files.own.is_empty() || files.own.is_empty() && named.is_none() {
            // A solver that is missing or broken is refused for that, and the trace is not blamed.
            Supervisor::start(solver, limits)?;
        }
        if files.own.is_empty() {
            let first = &command(solver)[0];
            let program = named.map(PathBuf::from).or_else(|| which::which(first).ok());
            bail!(
                "`{label}` uses no file of the repository. It runs {}, which is the same file for both sides. \
                 Build it in the study's folder and run it from there, or choose the other solvers with --solver. \
                 A solver in a container cannot be seen; {UNTRACED}",
                program.unwrap_or_else(|| first.into()).display()
            );
        }
        solved.with_context(|| format!("`{label}` fails only when it is traced; {UNTRACED}"))?;
        if let Some(file) = side.taken_from_working_tree(solver, &uses) {
            bail!(
                "`{label}` uses {} of your working tree, which is the same file for both sides. \
                 Reach it by a path relative to the study, and undo any `pip install -e`",
                file.display()
            );
        }
        side.expect_no_twin_in_solver(label, &uses)?;
        Ok(files)
    }

    /// Its answers do not matter here, since the race will judge them.
    fn attempt(&self, solver: &Entrant, limits: Limits) -> Result<()> {
        let of_corpus = |corpus| Task::of_corpus(&self.plan, corpus).take(PUZZLES);
        let tasks: Vec<Task<'_>> = (0..self.plan.corpora.len()).flat_map(of_corpus).collect();
        Supervisor::start(solver, limits)?.until_first_hang().take_turn(&tasks).map(drop)
    }
}
