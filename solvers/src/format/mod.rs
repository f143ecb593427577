//! Text to puzzles and back.

mod alphabet;
mod canonical;
mod drawing;
mod reader;

pub use alphabet::Alphabet;
pub use drawing::draw;
pub use reader::{Entry, ReadError, ReadOptions, Reader};
