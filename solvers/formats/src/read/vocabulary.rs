//! The words of names and sentences: lists to look them up in, and what a name says of its grid.

use std::sync::OnceLock;

/// A list of words, which is quick enough for every field of a long file.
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
        let initial = |word: &str| word.bytes().next().unwrap_or(0).to_ascii_lowercase();
        let index = |word: &str| usize::from(initial(word).wrapping_sub(b'a'));
        let with_initial = |at| self.words.split(' ').filter(|word| index(word) == at).collect();
        let by_initial = self.by_initial.get_or_init(|| std::array::from_fn(with_initial));
        by_initial.get(index(word)).map_or(&[], Vec::as_slice)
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

/// What the name of a column, key or variable, or a label, says of its grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle,
    #[default]
    Unknown,
    Answer,
    /// Some solver's answer, which is used where there is no other.
    Prediction,
}

impl Role {
    /// One word makes an answer, as in `solved_board`, but only a whole name makes a puzzle.
    pub(super) fn of(name: &str) -> Self {
        let role = |word: &str| match word.strip_suffix("zes").unwrap_or(singular(word)) {
            "puzzle" | "quiz" | "question" | "given" | "board" | "grid" | "sudoku" | "mission"
            | "start" | "problem" => Self::Puzzle,
            "solution" | "answer" | "solved" | "target" => Self::Answer,
            "prediction" | "predicted" | "pred" | "output" | "response" | "completion"
            | "assistant" => Self::Prediction,
            _ => Self::Unknown,
        };
        let name = name.trim().to_ascii_lowercase();
        words(&name).map(role).fold(role(&name), |most, role| match role {
            Self::Answer | Self::Prediction => role.max(most),
            _ => most,
        })
    }

    pub(super) fn is_answer(self) -> bool {
        matches!(self, Self::Answer | Self::Prediction)
    }
}

pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn singular(word: &str) -> &str {
    word.strip_suffix(['s', 'S']).unwrap_or(word)
}

/// The pieces of a text that these characters part. None is empty.
pub(super) fn pieces<'t>(text: &'t str, gaps: &[char]) -> impl Iterator<Item = &'t str> + Clone {
    text.split(gaps).filter(|piece| !piece.is_empty())
}

/// Whether a text is one of these words, in any case.
pub(super) fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// What a text says, if it is a flag.
pub(super) fn flag(text: &str) -> Option<bool> {
    let is_on = is_any(text, &["true", "yes", "1"]);
    (is_on || is_any(text, &["false", "no", "0"])).then_some(is_on)
}
