//! The answers in the text of a prediction, however a model has written them.

use crate::measure::{Printed, scan};
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::{Entry, ReadOptions, Reader};
use serde_json::Value;

/// A model that refuses may say "impossible" too, so fewer words count here than for a program.
const DENIALS: [&str; 4] = ["no solution", "no valid solution", "unsolvable", "unsatisfiable"];

/// A text this short is one cell, or one row of a 4x4 grid.
const LONGEST_CELL: usize = 4;

/// The text of each sample in a field. A list is one sample if only its items together are an answer.
pub(super) fn samples(field: &str, entry: &Entry) -> Vec<String> {
    let value =
        field.starts_with(['[', '{']).then(|| serde_json::from_str::<Value>(field).ok()).flatten();
    let Some(mut value) = value else { return vec![field.to_owned()] };
    while let Some([only @ Value::Array(_)]) = value.as_array_mut().map(Vec::as_mut_slice) {
        value = only.take();
    }
    let items = value.as_array().into_iter().flatten();
    let (whole, texts) = (as_text(&value), items.clone().map(as_text).collect::<Vec<_>>());
    let is_answer =
        |text: &String| placements(text).len() != 1 && last_answer(text, entry).is_some();
    let is_prose =
        |item: &Value| item.as_str().is_some_and(|text| text.contains(char::is_alphabetic));
    let are_samples = texts.iter().any(is_answer)
        || (items.clone().any(is_prose) && last_answer(&whole, entry).is_none());
    if are_samples { texts } else { vec![whole] }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let texts: Vec<String> = items.iter().map(as_text).collect();
            if texts.iter().any(|text| text.len() > LONGEST_CELL) {
                return texts.join("\n");
            }
            let cells = texts.iter().map(|text| if text.is_empty() { "0" } else { text });
            format!("[{}]", cells.collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key}: {}\n", as_text(value))).collect()
        }
        other => other.to_string(),
    }
}

/// A language model may restate the puzzle and think aloud, so only its last answer counts.
pub(crate) fn last_answer(text: &str, entry: &Entry) -> Option<Printed> {
    let last_line = text.trim().lines().next_back()?.to_lowercase();
    let denies = DENIALS
        .iter()
        .any(|phrase| last_line.contains(phrase) && !last_line.contains(&format!("not {phrase}")));
    if denies && grids(&last_line, entry).is_empty() {
        return Some(Printed::NoSolution);
    }
    let text = without_latex(text);
    let mut found = grids(&text, entry);
    if found.is_empty() {
        // Indented JSON has a line for each cell.
        found = grids(&text.replace(['\n', '\r'], " "), entry);
    }
    let blanks = |grid: &Vec<u8>| grid.iter().filter(|&&cell| cell == 0).count();
    let last = found.iter().rfind(|grid| blanks(grid) == 0).or(found.last()).cloned();
    let placed = || with_placements(&text, entry.puzzle());
    let placed = last.as_ref().is_none_or(|grid| blanks(grid) > 0).then(placed).flatten();
    last.into_iter().chain(placed).min_by_key(blanks).map(Printed::Grid)
}

/// Every grid in a text. An answer is written in the symbols of its puzzle.
fn grids(text: &str, entry: &Entry) -> Vec<Vec<u8>> {
    let (layout, alphabet) = (entry.puzzle().layout(), entry.alphabet());
    if alphabet.line(layout.side(), &[1]) == "1" {
        let cells = |found| if let Printed::Grid(cells) = found { Some(cells) } else { None };
        return scan(text, layout, &[]).into_iter().filter_map(cells).collect();
    }
    let options =
        ReadOptions::default().with_layout(layout.clone()).with_alphabet(alphabet).plain();
    let entries = Reader::new(text.as_bytes(), &options).flatten();
    entries.map(|found| found.answer().unwrap_or(found.puzzle().givens()).to_vec()).collect()
}

/// Leaves only the rows of a LaTeX array, without the commands that rule or decorate them.
fn without_latex(text: &str) -> String {
    if !text.contains("\\begin{") {
        return text.to_owned();
    }
    let text = text.replace("\\\\", "\n");
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        plain += match &piece[..piece.len() - rest.len()] {
            "begin" | "end" => piece,
            "color" | "textcolor" | "cellcolor" | "cline" => {
                rest.split_once('}').map_or(rest, |(_, after)| after)
            }
            _ => rest,
        };
    }
    plain
}

/// The puzzle after the text's placements, if it has any. A later one overrules an earlier one.
fn with_placements(text: &str, puzzle: &Puzzle) -> Option<Vec<u8>> {
    let (side, mut grid, mut has_any) = (puzzle.layout().side(), puzzle.givens().to_vec(), false);
    for (row, column, value) in placements(text) {
        if (1..=side).contains(&row) && (1..=side).contains(&column) {
            (grid[(row - 1) * side + column - 1], has_any) = (value, true);
        }
    }
    has_any.then_some(grid)
}

/// The row, column and value of each phrase such as `r1c3: 9` or `Row 1, column 3 = 9`.
fn placements(text: &str) -> Vec<(usize, usize, u8)> {
    fn number<'t>(text: &'t str, after: &[&str]) -> Option<(usize, &'t str)> {
        let text = text.trim_start_matches([' ', ',', '*']);
        let digits = after.iter().find_map(|word| text.strip_prefix(word))?;
        let digits = digits.trim_start_matches([' ', '*']);
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((digits[..digits.len() - rest.len()].parse().ok()?, rest))
    }
    let text = text.to_ascii_lowercase();
    let placement = |(at, _): (usize, &str)| {
        let (row, rest) = number(&text[at..], &["row", "r"])?;
        let (column, rest) = number(rest, &["column", "col", "c"])?;
        let (value, _) = number(rest, &[":", "="])?;
        Some((row, column, value.try_into().ok()?))
    };
    text.match_indices('r').filter_map(placement).collect()
}
