//! The corpora inside the program, so that an installed copy works anywhere.

use std::path::Path;

macro_rules! corpora {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../corpora/", $name, ".txt")))),*] };
}

/// Each corpus's name and text. The puzzles of a released corpus never change: add a version instead.
pub const CORPORA: &[(&str, &str)] = corpora!(
    "easy-v1",
    "minimal-v1",
    "hard-v1",
    "multi-solution-v1",
    "unsolvable-v1",
    "16x16-v1",
    "killer-v1",
    "kenken-v1",
    "futoshiki-v1",
    "skyscraper-v1",
    "thermo-v1",
    "arrow-v1",
    "kropki-v1"
);

/// The name and text of a built-in corpus, whose first version may go unnamed.
pub fn corpus(name: &Path) -> Option<(&'static str, &'static str)> {
    let is_named =
        |known: &str| name == known || known.strip_suffix("-v1").is_some_and(|bare| name == bare);
    CORPORA.iter().copied().find(|(known, _)| is_named(known))
}
