//! Which column of a file holds the predictions. An answer key is never taken for them.

use super::answer::{last_answer, samples};
use anyhow::{Result, bail};
use dokubench_solvers::format::Entry;

/// How the names of predictions begin, and words in the names of answer keys.
const PREDICTIONS: [&str; 8] =
    ["pred", "output", "response", "completion", "guess", "generat", "assistant", "reply"];
const KEYS: [&str; 15] = [
    "correct",
    "expected",
    "gold",
    "ground",
    "groundtruth",
    "gt",
    "ideal",
    "key",
    "label",
    "reference",
    "solution",
    "solved",
    "target",
    "true",
    "truth",
];

/// A column, and what the first rows show of it.
struct Column<'a> {
    name: &'a str,
    has_answers: bool,
    /// Whether it has more than numbers, as a column such as `output_tokens` has not.
    has_text: bool,
}

impl Column<'_> {
    fn words(&self) -> Vec<String> {
        let words = self.name.split(|c: char| !c.is_ascii_alphabetic());
        words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
    }

    /// The first word that tells decides, as in `predicted_label` and `expected_output`.
    fn is_called_key(&self) -> Option<bool> {
        self.words().iter().find_map(|word| {
            let is_key = KEYS.iter().any(|key| word.starts_with(key));
            (is_key || PREDICTIONS.iter().any(|name| word.starts_with(name))).then_some(is_key)
        })
    }

    fn is_called_prediction(&self) -> bool {
        self.has_text && self.is_called_key() == Some(false)
    }
}

pub(super) fn field<'e>(entry: &'e Entry, name: &str) -> Option<&'e str> {
    entry.metadata().find(|(key, _)| *key == name).map(|(_, text)| text)
}

/// The names of the fields beside the puzzle, in the order in which they first appear.
pub(super) fn names(rows: &[Entry]) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    let names = rows.iter().flat_map(Entry::metadata).map(|(name, _)| name);
    names.filter(|name| seen.insert(*name)).collect()
}

/// The one column that has answers or is named as predictions are, leaving aside the key.
pub(super) fn of_predictions(rows: &[Entry]) -> Result<String> {
    let survey = |name| {
        let fields: Vec<_> = rows.iter().filter_map(|row| Some((row, field(row, name)?))).collect();
        let has_answer = |&(row, text): &(&Entry, &str)| {
            samples(text, row).iter().any(|sample| last_answer(sample, row).is_some())
        };
        let is_number = |text: &str| text.len() < 12 && text.parse::<f64>().is_ok();
        let has_text = !fields.iter().all(|(_, text)| is_number(text));
        Column { name, has_answers: fields.iter().any(has_answer), has_text }
    };
    let columns: Vec<Column<'_>> = names(rows).into_iter().map(survey).collect();
    let has_named = columns.iter().any(Column::is_called_prediction);
    // `answer` is a student's in one file and the key in another.
    let is_key = |column: &Column<'_>| {
        column.is_called_key() == Some(true)
            || (has_named && ["answer", "answers"].contains(&&column.words().concat()[..]))
    };
    let could_be = |column: &&Column<'_>| {
        column.is_called_prediction() || (column.has_answers && !(has_named && is_key(column)))
    };
    let candidates: Vec<&Column<'_>> = columns.iter().filter(could_be).collect();
    let listed = |columns: &[&Column<'_>]| {
        columns.iter().map(|column| format!("`{}`", column.name)).collect::<Vec<_>>().join(", ")
    };
    match (&columns[..], &candidates[..]) {
        ([], _) => bail!("it has only puzzles, and no column of predictions"),
        ([only], _) | (_, &[only]) if !is_key(only) => Ok(only.name.to_owned()),
        (_, [] | [_]) => bail!(
            "none of the columns {} is plainly the prediction, and an answer key is never marked \
             unasked; name the column with --answer-column",
            listed(&columns.iter().collect::<Vec<_>>())
        ),
        _ => bail!(
            "the prediction could be any of the columns {}; name it with --answer-column",
            listed(&candidates)
        ),
    }
}
