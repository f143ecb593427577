//! The answers in the text of a prediction, however a model has written them.

use crate::measure::{Printed, scan};
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::{Entry, ReadOptions, Reader};
use serde_json::{Map, Value};

/// A model that refuses may say "impossible" too, so fewer words count here than for a program.
const DENIALS: [&str; 4] = ["no solution", "no valid solution", "unsolvable", "unsatisfiable"];

/// A text this short is one cell, or one row of a 4x4 grid.
const LONGEST_CELL: usize = 4;

/// Words in the names of the fields, blocks and tags in which a model thinks aloud.
const REASONING: &str =
    "analysis cot explanation rationale reasoning scratchpad think thinking thought thoughts";

/// Words in the names of what a log keeps beside a reply, and the model did not write.
const LOGGED: &str = "expected gold label logprobs prompt reference target truth";

/// The types of the blocks that make up one reply.
const BLOCKS: [&str; 6] =
    ["text", "output_text", "thinking", "redacted_thinking", "reasoning", "tool_use"];

/// The roles of those who speak in a chat, and are not the model.
pub(super) const OTHER_SPEAKERS: [&str; 6] =
    ["developer", "function", "human", "system", "tool", "user"];

/// The words of a name in lower case. Both `y_hat` and `yHat` have two.
pub(super) fn words(name: &str) -> Vec<String> {
    let runs = name.as_bytes().chunk_by(|one, next| {
        one.is_ascii_alphabetic()
            && next.is_ascii_alphabetic()
            && !(one.is_ascii_lowercase() && next.is_ascii_uppercase())
    });
    let words = runs.filter(|run| run[0].is_ascii_alphabetic());
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase()).collect()
}

/// Whether a name has a word of a list, in which spaces part the words.
fn has_word_of(list: &str, name: &str) -> bool {
    words(name).iter().any(|word| list.split(' ').any(|known| known == word))
}

pub(super) fn is_reasoning(name: &str) -> bool {
    has_word_of(REASONING, name)
}

/// The text of each sample in a field. A list is one sample if only its items together are an answer.
pub(super) fn samples(field: &str, entry: &Entry) -> Vec<String> {
    let value =
        field.starts_with(['[', '{']).then(|| serde_json::from_str::<Value>(field).ok()).flatten();
    let Some(mut value) = value else { return vec![field.to_owned()] };
    if let Some(choices) = choices(&value) {
        return choices.iter().map(as_text).collect();
    }
    while let Some([only @ Value::Array(_)]) = value.as_array_mut().map(Vec::as_mut_slice) {
        value = only.take();
    }
    let items = value.as_array().into_iter().flatten();
    let is_block = |item: &Value| item["type"].as_str().is_some_and(|kind| BLOCKS.contains(&kind));
    if items.clone().any(|item| is_block(item) || is_of_another(item)) {
        return vec![as_text(&value)];
    }
    let (whole, texts) = (as_text(&value), items.clone().map(as_text).collect::<Vec<_>>());
    let is_answer =
        |text: &String| placements(text).len() != 1 && last_answer(text, entry).is_some();
    let is_prose = |item: &Value| {
        item.as_str().is_some_and(|text| text.contains(char::is_alphabetic))
            || item.as_object().and_then(reply_in).is_some()
    };
    let are_samples = texts.iter().any(is_answer)
        || (items.clone().any(is_prose) && last_answer(&whole, entry).is_none());
    if are_samples { texts } else { vec![whole] }
}

/// The replies that a model's API gave to one request, wherever in its response they are.
fn choices(value: &Value) -> Option<&[Value]> {
    value.as_object()?.iter().find_map(|(key, value)| match (&key[..], value) {
        ("choices" | "candidates", Value::Array(items)) => {
            items.first()?.is_object().then_some(&items[..])
        }
        _ => choices(value),
    })
}

/// Whether this is a turn of a chat that is not the model's.
fn is_of_another(turn: &Value) -> bool {
    let role = turn["role"].as_str().or(turn["from"].as_str());
    role.is_some_and(|role| OTHER_SPEAKERS.contains(&role))
}

/// The one field that holds what a model replied, if a name shows that.
fn reply_in(fields: &Map<String, Value>) -> Option<&Value> {
    let named = ["content", "parts", "final_answer", "answer"].iter().find_map(|&k| fields.get(k));
    named.or(fields.get("message").filter(|message| message.is_object()))
}

/// The text of a value, without what is plainly no part of a model's answer.
fn as_text(value: &Value) -> String {
    let is_thought = value["type"].as_str().is_some_and(is_reasoning)
        || value["thought"] == "true"
        || value["thought"] == true;
    match value {
        _ if is_thought || is_of_another(value) => String::new(),
        Value::Array(turns) if turns.iter().any(is_of_another) => {
            turns.iter().rfind(|turn| !is_of_another(turn)).map(as_text).unwrap_or_default()
        }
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
            let text = fields.get("text").filter(|_| fields.contains_key("type"));
            if let Some(reply) = reply_in(fields).or(text) {
                return as_text(reply);
            }
            let said =
                fields.iter().filter(|(key, _)| !is_reasoning(key) && !has_word_of(LOGGED, key));
            said.map(|(key, value)| format!("{key}: {}\n", as_text(value))).collect()
        }
        other => other.to_string(),
    }
}

/// A language model may restate the puzzle and think aloud, so only its last answer counts.
pub(crate) fn last_answer(text: &str, entry: &Entry) -> Option<Printed> {
    let object = text.starts_with('{').then(|| serde_json::from_str::<Value>(text).ok()).flatten();
    let text = &without_reasoning(object.as_ref().map(as_text).as_deref().unwrap_or(text));
    let last_line = text.trim().lines().next_back()?.to_lowercase();
    let says =
        |words: &str| last_line.contains(words) && !last_line.contains(&format!("not {words}"));
    if DENIALS.into_iter().any(says) && grids(&last_line, entry).is_empty() {
        return Some(Printed::NoSolution);
    }
    let text = without_latex(text);
    let mut found = grids(&text, entry);
    if found.is_empty() {
        // Indented JSON has a line for each cell.
        found = grids(&text.replace(['\n', '\r'], " "), entry);
    }

    let last = found.iter().rfind(|grid| blanks(grid) == 0).or(found.last()).cloned();
    let placed = || with_placements(&text, entry.puzzle());
    let placed = last.as_ref().is_none_or(|grid| blanks(grid) > 0).then(placed).flatten();
    last.into_iter().chain(placed).min_by_key(|grid| blanks(grid)).map(Printed::Grid)
}

pub(super) fn blanks(grid: &[u8]) -> usize {
    grid.iter().filter(|&&cell| cell == 0).count()
}

/// Drops what stands between tags such as `<think>`. The opening tag may have been in the prompt,
/// and the closing one is missing if the reply was cut off.
fn without_reasoning(text: &str) -> String {
    let (mut kept, mut from, mut depth) = (String::new(), 0, 0_usize);
    for (at, _) in text.match_indices('<') {
        let tag = &text[at + 1..];
        let rest = tag.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "/_".contains(c));
        if !(rest.starts_with('>') && is_reasoning(&tag[..tag.len() - rest.len()])) {
            continue;
        }
        match (tag.starts_with('/'), depth) {
            (true, 0) => kept.clear(),
            (true, _) => depth -= 1,
            (false, 0) => (kept, depth) = (kept + &text[from..at] + "\n", 1),
            (false, _) => depth += 1,
        }
        from = text.len() - rest.len() + 1;
    }
    if depth == 0 { kept + &text[from..] } else { kept }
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
    let side = puzzle.layout().side();
    let mut grid = puzzle.givens().to_vec();
    let mut has_any = false;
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
        let digits =
            after.iter().find_map(|word| text.strip_prefix(word))?.trim_start_matches([' ', '*']);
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
