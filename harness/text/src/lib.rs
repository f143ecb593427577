//! Text for people, for the command and for replays alike. It opens no file and prints nothing.
//!
//! [`units`] reads and writes quantities. The other functions break prose into lines, pick the cause
//! out of a program's output, and make any text harmless to a terminal, a shell or a spreadsheet.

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
