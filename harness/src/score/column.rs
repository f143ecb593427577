//! Which column of a file holds the predictions. An answer key is never taken for them.

use super::answer::{OTHER_SPEAKERS, is_reasoning, last_answer, samples, words};
use crate::measure::Printed;
use anyhow::{Result, bail, ensure};
use dokubench_solvers::format::Entry;
use dokubench_solvers::validate;

/// How the names of predictions begin, and words in the names of answer keys.
const PREDICTIONS: &str = "pred output response completion guess generat assistant reply";
const KEYS: &str = "correct expected gold ground groundtruth gt ideal key label reference solution \
    solved target true truth";

/// A set of training data has its answer key under such a name.
const PREDICTIONS_OR_KEYS: [&str; 4] = ["assistant", "completion", "output", "response"];

/// The last words in the names of columns that describe a row, with spaces between them.
const DESCRIPTIONS: &str = "author cage category comment constraint dataset date difficulty id \
    instruction level mask name note prompt rating reason region rule source split status tag task \
    technique time timestamp title type url variant version";

/// A column, and what the first rows show of it.
struct Column<'a> {
    name: &'a str,
    words: Vec<String>,
    has_answers: bool,
    /// How many rows have a solution of their puzzle in it.
    solved_rows: usize,
    /// Whether it has more than numbers and flags, as a column such as `output_tokens` has not.
    has_text: bool,
    /// Whether each row has one word in it, as the name of a model is.
    has_only_names: bool,
}

impl<'a> Column<'a> {
    fn survey(name: &'a str, rows: &[Entry]) -> Self {
        let is_figure = |text: &str| {
            text.len() < 12
                && (text.parse::<f64>().is_ok() || text.to_lowercase().parse::<bool>().is_ok())
        };
        let is_name = |text: &str| text.starts_with(char::is_alphabetic) && !text.contains(' ');
        let fields: Vec<_> = rows.iter().filter_map(|row| Some((row, field(row, name)?))).collect();
        let (mut has_answers, mut solved_rows) = (false, 0);
        for &(row, text) in &fields {
            let mut is_solved = false;
            for answer in samples(text, row).iter().filter_map(|sample| last_answer(sample, row)) {
                let Printed::Grid(grid) = answer else {
                    has_answers = true;
                    continue;
                };
                // A grid of zeros and ones is a mask.
                has_answers |= grid.iter().any(|&value| value > 1);
                is_solved |= validate::check_solution(row.puzzle(), &grid).is_ok();
            }
            solved_rows += usize::from(is_solved);
        }
        Self {
            name,
            words: words(name),
            has_answers,
            solved_rows,
            has_text: !fields.iter().all(|(_, text)| is_figure(text)),
            has_only_names: fields.iter().all(|(_, text)| is_name(text)),
        }
    }

    fn is_called(&self, names: &[&str]) -> bool {
        let name = self.words.concat();
        names.contains(&name.strip_suffix('s').unwrap_or(&name))
    }

    /// The first word that tells decides, as in `predicted_label` and `expected_output`.
    fn is_called_key(&self) -> Option<bool> {
        self.words.iter().find_map(|word| {
            let begins_as = |list: &str| list.split(' ').any(|start| word.starts_with(start));
            let is_key = begins_as(KEYS) || word == "sol";
            (is_key || begins_as(PREDICTIONS) || word == "hat").then_some(is_key)
        })
    }

    fn is_called_prediction(&self) -> bool {
        self.has_text && self.is_called_key() == Some(false)
    }

    /// Whether it could hold the replies of a model that never gave a grid.
    fn may_hold_failures(&self) -> bool {
        let last = self.words.last().map_or("", |word| word.strip_suffix('s').unwrap_or(word));
        let describes = DESCRIPTIONS.split_whitespace().any(|w| w.trim_end_matches('s') == last)
            || (last == "model" && self.has_only_names);
        last == "answer" || (self.has_text && !describes)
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
    let names = names(rows).into_iter().filter(|name| !OTHER_SPEAKERS.contains(name));
    let columns: Vec<Column<'_>> = names.map(|name| Column::survey(name, rows)).collect();
    let has_named = columns.iter().any(Column::is_called_prediction);
    // `answer` is a student's in one file and the key in another.
    let is_key = |column: &Column<'_>| {
        column.is_called_key() == Some(true) || (has_named && column.is_called(&["answer"]))
    };
    let could_be = |column: &&Column<'_>| {
        (column.is_called_prediction() || column.has_answers) && !is_key(column)
    };
    let candidates: Vec<&Column<'_>> = columns.iter().filter(could_be).collect();
    let is_markable = |column: &Column<'_>| {
        !is_key(column) && (column.is_called_prediction() || !is_reasoning(column.name))
    };
    let chosen = match (&columns[..], &candidates[..]) {
        ([], _) => bail!("it has only puzzles, and no column of predictions"),
        ([only], _) | (_, &[only]) if is_markable(only) => only,
        (_, [] | [_]) => bail!(
            "none of the columns {} is plainly the prediction, and an answer key is never marked \
             unasked; name the column with --answer-column",
            listed(&columns)
        ),
        _ => bail!(
            "the prediction could be any of the columns {}; name it with --answer-column",
            listed(candidates)
        ),
    };
    let others = columns.iter().filter(|column| column.name != chosen.name);
    let (keys, others): (Vec<_>, Vec<_>) = others.partition(|c| is_key(c) && c.has_answers);
    let rivals = rivals(chosen, &keys, &others, rows.len());
    ensure!(
        rivals.is_empty(),
        "`{}` may be an answer key, and the prediction could be in {} instead; name the column \
         with --answer-column",
        chosen.name,
        listed(rivals)
    );
    Ok(chosen.name.to_owned())
}

/// The columns that could be the prediction, if `chosen` may itself be an answer key.
fn rivals<'c>(
    chosen: &Column<'_>,
    keys: &[&'c Column<'c>],
    others: &[&'c Column<'c>],
    rows: usize,
) -> Vec<&'c Column<'c>> {
    let is_named = chosen.is_called_prediction();
    let is_doubted = !is_named || chosen.is_called(&PREDICTIONS_OR_KEYS);
    // An unnamed column that is as good as the key may be a copy of it.
    let is_better =
        |key: &&Column<'_>| key.solved_rows + usize::from(is_named) > chosen.solved_rows;
    if !is_doubted || 2 * chosen.solved_rows < rows || keys.iter().any(is_better) {
        return Vec::new();
    }
    keys.iter().chain(others.iter().filter(|column| column.may_hold_failures())).copied().collect()
}

fn listed<'c>(columns: impl IntoIterator<Item = &'c Column<'c>>) -> String {
    columns.into_iter().map(|column| format!("`{}`", column.name)).collect::<Vec<_>>().join(", ")
}
