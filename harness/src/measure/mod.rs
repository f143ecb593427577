//! Timing solvers in worker processes, so that no fault of theirs can harm the run.
//!
//! From the top down: a [`Supervisor`] cuts a turn into batches, a `Host` keeps a warm worker for
//! them, a `Worker` trades lines with one `Process`, and a `Watch` looks at that process's `Tree`
//! from outside.

mod adapter;
mod ask;
mod batch;
mod build;
mod by_hand;
mod clock;
#[cfg(target_os = "linux")]
mod confine;
mod host;
mod instructions;
mod launch;
mod orphans;
mod process;
mod reply;
mod scratch;
mod supervisor;
mod tree;
mod usage;
mod warm_up;
mod watch;
mod worker;

pub(crate) use adapter::adapt;
pub(crate) use adapter::{Printed, minizinc_data, minizinc_model, scan};
pub(crate) use ask::{ask, version_of};
pub(crate) use batch::solve_file;
pub(crate) use build::{build, run_to_end};
pub(crate) use by_hand::{ByHand, by_hand};
pub(crate) use clock::ClockQuality;
#[cfg(target_os = "linux")]
pub(crate) use confine::confine;
pub(crate) use instructions::{
    INSTRUCTIONS, InstructionCount, InstructionCounter, STARTUP_INSTRUCTIONS, expect_valgrind,
};
pub(crate) use launch::{own_program, server_of};
pub(crate) use orphans::adopt_orphans;
pub(crate) use reply::{Answer, all_counters};
pub(crate) use scratch::Scratch;
pub(crate) use supervisor::{Supervisor, Task};

use crate::study::{Clock, Entrant, Launch, Study, seed_of_round};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a solver may find and spend on one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) solutions: u64,
    pub(crate) time: Duration,
    pub(crate) clock: Clock,
    pub(crate) memory: u64,
    pub(crate) trials: Option<u64>,
    /// For a solver that takes one.
    pub(crate) seed: Option<u64>,
}

impl Limits {
    pub(crate) fn of(study: &Study) -> Self {
        Self {
            solutions: study.limit,
            time: study.timeout,
            clock: study.clock,
            memory: study.memory,
            trials: study.trials.map(Into::into),
            seed: study.seeds.map(|seeds| seed_of_round(1, seeds)),
        }
    }

    /// The limits of one of a study's solvers. A backend that cannot count trials declines every puzzle
    /// that comes with a limit on them, so it gets the time limit alone.
    pub(crate) fn of_solver(study: &Study, solver: &Entrant) -> Self {
        let limits = Self::of(study);
        match &solver.launch {
            Launch::BuiltIn(spec) if spec.backend().capabilities().trial.is_none() => {
                Self { trials: None, ..limits }
            }
            _ => limits,
        }
    }
}

/// What came of giving one puzzle to one solver.
#[derive(Debug)]
pub(crate) struct Attempt {
    pub(crate) reply: Reply,
    pub(crate) seen: Seen,
}

impl From<Reply> for Attempt {
    fn from(reply: Reply) -> Self {
        Self { reply, seen: Seen::default() }
    }
}

impl Attempt {
    /// The time of its answer by this clock, if it has an answer.
    pub(crate) fn time(&self, clock: Clock) -> Option<Duration> {
        let Reply::Answered(answer) = &self.reply else { return None };
        Some(Duration::from_nanos(clock.read(answer.time_ns, self.seen.cpu_ns)))
    }
}

/// What the solver said, or why it said nothing.
#[derive(Debug)]
pub(crate) enum Reply {
    Answered(Answer),
    Unsupported,
    /// It says that it ran out of time or of trials.
    TimedOut,
    /// It says that it stopped looking, for a reason of its own.
    GaveUp,
    /// It was silent past the time limit, and was killed. The text is any remark on that.
    Overdue(&'static str),
    /// It was not asked, since it had timed out on this puzzle in the first two rounds.
    Skipped,
    OutOfMemory,
    /// The text says how it ended, and quotes the end of its standard error.
    Crashed(String),
    /// It printed something that is not an answer. The text quotes that.
    Unreadable(String),
}

impl Reply {
    /// Takes what is private out of the solver's words, before they are stored or shown.
    fn mask(&mut self, entrant: &Entrant) {
        if let Self::Crashed(words) | Self::Unreadable(words) = self {
            *words = entrant.masked(words);
        }
    }
}

/// What the harness saw for itself, whatever the solver said.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seen {
    /// The CPU time of the solve, over all of the solver's threads and children.
    pub(crate) cpu_ns: Option<u64>,
    /// The time that we saw the puzzle take. It is the solver's own figure if that is plausible.
    pub(crate) observed_ns: Option<u64>,
    pub(crate) incident: Option<Incident>,
}

/// Something that happened around a measurement, and that its status does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Incident {
    /// Its batch went silent, but none of the batch's puzzles did when they were tried alone.
    Stall,
    /// The solver or the harness was suspended, so the measurement was taken again.
    Retaken,
    /// It was suspended every time, so the time includes a pause.
    Suspended,
    /// The solver failed on a warm-up puzzle, and goes without warming up on this layout.
    FailedWarmUp,
}

/// Marks an error as the harness's or the machine's. It stops the run, and no solver is blamed.
#[derive(Debug, thiserror::Error)]
#[error("the harness cannot go on, through no fault of a solver")]
pub(crate) struct OwnFailure;
