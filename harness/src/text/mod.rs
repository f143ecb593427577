//! Helpers for text. Most make users' text harmless for wherever it is going.

mod excerpt;
mod prose;
mod shell;
mod spreadsheet;
mod terminal;

pub(crate) use crate::units::counted;
pub(crate) use dokubench_solvers::spelling::suggest;
pub(crate) use excerpt::{build_excerpt, cause_in, crash_excerpt};
pub(crate) use prose::{break_lines, capitalised};
pub(crate) use shell::shell_words;
pub(crate) use spreadsheet::{from_spreadsheet, to_spreadsheet};
pub(crate) use terminal::{one_line, printable, shorten, wrap};
