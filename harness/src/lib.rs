//! A research harness that verifies, times and plots Sudoku solvers.
//!
//! The `dokubench` command does all of this, and so can your program. A [`StudySpec`] says what to
//! measure, a [`Runner`] measures it into a folder, and a [`Run`] reads that folder through a [`View`].
//! [`serve`] lets either of them measure any type that implements [`solvers::Solver`].
//!
//! ```no_run
#![doc = include_str!("../examples/compare.rs")]
//! ```

// Data flows one way, and a stage never imports a later one:
// study → measure → verify → store → analysis → plot → report. `run` wires them together, and
// `score`, `regression` and `tune` build on that, for marks, for a repository and for settings.
mod analysis;
mod cli;
mod error;
mod files;
mod measure;
mod observer;
mod ordering;
mod platform;
mod plot;
mod privacy;
mod regression;
mod report;
mod run;
mod score;
mod store;
mod study;
mod tune;
mod verify;

pub use analysis::View;
#[doc(hidden)]
pub use cli::main;
pub use dokubench_solvers as solvers;
pub use dokubench_worker::serve;
pub use error::Error;
pub use observer::{Observer, Progress};
pub use plot::FigureFormat;
pub use run::{Measurement, Ratio, Run, Runner, Summary};
pub use study::StudySpec;

use dokubench_puzzles::{self as puzzles, threads};
use dokubench_text::{self as text, units};
