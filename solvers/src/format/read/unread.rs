//! Text in the place where other puzzles of the file have their answers, such as `sorry`. No name
//! need say that this place holds answers, so it may show only after the text has gone by.

use super::entry::Entry;
use super::error::{Place, ReadError, quote};

/// A bound on memory for a file whose records all have other keys.
const MOST_KEYS: usize = 100;

#[derive(Default)]
pub(super) struct UnreadAnswers {
    /// The key of such a text, once an answer has shown it. It is empty if there is none.
    key: Option<String>,
    /// Until then, the first line that had a text under each key.
    texts: Vec<(String, u64)>,
}

impl UnreadAnswers {
    /// `column` is that of the answers, if they have one. Otherwise they stand where a note would.
    pub(super) fn mark(&mut self, entry: Entry, column: Option<&str>) -> Result<Entry, ReadError> {
        let texts = || entry.metadata().filter(|(_, text)| could_be_answer(text));
        if let Some(key) = &self.key {
            let text = texts().find(|(other, _)| other == key).map(|(_, text)| text.to_owned());
            return Ok(entry.with_unread_answer(text));
        }
        if entry.answer().is_some() {
            let key = column.unwrap_or("note");
            let key = if entry.metadata().any(|(other, _)| other == key) { "" } else { key };
            self.key = Some(key.to_owned());
            if let Some((_, line)) = self.texts.iter().find(|(other, _)| other == key) {
                let place =
                    column.map_or("beside the puzzle".into(), |key| format!("in {}", quote(key)));
                let cause = format!("later lines have an answer {place}, but this one is no grid");
                return Err(Place::start_of(*line).error(cause));
            }
        } else if entry.unread_answer().is_none() {
            for (key, _) in texts() {
                if self.texts.len() < MOST_KEYS && self.texts.iter().all(|(known, _)| known != key)
                {
                    self.texts.push((key.to_owned(), entry.line()));
                }
            }
        }
        Ok(entry)
    }
}

/// Whether a text is more than a count, a rating or a flag.
pub(super) fn could_be_answer(text: &str) -> bool {
    let is_flag = ["", "true", "false", "yes", "no"].iter().any(|f| f.eq_ignore_ascii_case(text));
    !is_flag && (text.len() >= 12 || text.replace(',', ".").parse::<f64>().is_err())
}
