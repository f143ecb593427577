//! A list of words to look in, which is quick enough for every field of a long file.

use super::draft::{singular, words};
use std::sync::OnceLock;

pub(super) struct Vocabulary {
    /// In lower case, with spaces between them.
    words: &'static str,
    by_initial: OnceLock<[Vec<&'static str>; 26]>,
}

impl Vocabulary {
    pub(super) const fn new(words: &'static str) -> Self {
        Self { words, by_initial: OnceLock::new() }
    }

    /// Those that have the first letter of `word`.
    pub(super) fn like(&self, word: &str) -> &[&'static str] {
        let index = |word: &str| {
            word.bytes()
                .next()
                .map(|initial| usize::from(initial.to_ascii_lowercase().wrapping_sub(b'a')))
        };
        let with_initial =
            |at| self.words.split(' ').filter(|word| index(word) == Some(at)).collect();
        let by_initial = self.by_initial.get_or_init(|| std::array::from_fn(with_initial));
        index(word).and_then(|at| by_initial.get(at)).map_or(&[], Vec::as_slice)
    }

    /// The one that `word` is, or is the plural of.
    pub(super) fn find(&self, word: &str) -> Option<&'static str> {
        let stem = singular(word);
        let is_it =
            |known: &&str| known.eq_ignore_ascii_case(word) || known.eq_ignore_ascii_case(stem);
        self.like(word).iter().copied().find(is_it)
    }

    /// Whether it has any word of `name`.
    pub(super) fn is_in(&self, name: &str) -> bool {
        words(name).any(|word| self.find(word).is_some())
    }
}
