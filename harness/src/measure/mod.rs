//! Timing solvers in worker processes, so that no fault of theirs can harm the run.

mod adapter;
mod clock;
mod memory;
mod process;
mod protocol;
mod serve;
mod supervisor;
mod worker;

pub(crate) use adapter::adapt;
pub(crate) use clock::Clock;
pub(crate) use protocol::Answer;
pub use serve::serve;
pub(crate) use supervisor::{Limits, Supervisor, Task};
pub(crate) use worker::own_program;

/// What came of giving one puzzle to one solver.
#[derive(Debug)]
pub(crate) enum Reply {
    Answered(Answer),
    Unsupported,
    TimedOut,
    /// Not tried, since it had timed out twice already.
    Skipped,
    OutOfMemory,
    /// With how it ended and the end of its standard error.
    Crashed(String),
}
