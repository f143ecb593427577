//! Helpers for text. Most make users' text harmless for wherever it is going.

mod excerpt;
mod prose;
mod shell;
mod spreadsheet;
mod terminal;
pub mod units;

pub use dokubench_model::spelling::suggest;
pub use excerpt::{build_excerpt, cause_in, crash_excerpt};
pub use prose::{break_lines, capitalised};
pub use shell::shell_words;
pub use spreadsheet::{from_spreadsheet, to_spreadsheet};
pub use terminal::{one_line, printable, shorten, wrap};
pub use units::counted;
