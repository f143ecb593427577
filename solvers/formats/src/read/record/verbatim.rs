//! Records for a caller who judges the answers: only the puzzle is read, and the rest is kept as text.

use super::Records;
use crate::read::brackets::Parser;
use crate::read::chat;
use crate::read::draft::{Draft, Found};
use crate::read::error::quote;
use crate::read::node::{Fields, Node, Value};
use crate::read::text::Text;
use crate::read::vocabulary::{Role, Vocabulary};
use std::cmp::Reverse;

/// Words in the names of fields that pose a puzzle, and of those that may describe one. Any other
/// text may be a model's, which can speak of anything.
pub(super) static QUESTIONS: Vocabulary =
    Vocabulary::new("given input problem prompt puzzle question quiz quizzes");
pub(super) static DESCRIPTIONS: Vocabulary = Vocabulary::new(
    "comment description developer id instruction name note source system \
    tag task title url user",
);

impl Records {
    /// The field that was asked for or used before. Otherwise its name decides, and then its blanks.
    pub(super) fn own_puzzle(&mut self, fields: &Fields) -> Option<(usize, Found)> {
        let missing = |(key, node): &(String, Node)| {
            let (row, text) = (node.place.line, quote(node.as_text()?));
            Some(Err(node
                .place
                .error(format!("row {row} has no puzzle in {}, only {text}", quote(key)))))
        };
        if let Some(known) = &self.puzzle_key {
            let at = fields.iter().position(|(key, _)| key == known)?;
            return Some((at, self.grid(&fields[at].1).or_else(|| missing(&fields[at]))?));
        }
        let mut candidates = Vec::new();
        for (at, field @ (key, node)) in fields.iter().enumerate() {
            if self.is_answer(key) {
                continue;
            }
            let is_named = Role::of(key) == Role::Puzzle || QUESTIONS.is_in(key);
            let grid = self.grid(node);
            let blanks = grid.iter().flatten().map(Draft::blanks).sum::<usize>();
            let is_expected = fields.iter().all(|(_, node)| node.as_text().is_some());
            let grid = grid.or_else(|| missing(field).filter(|_| is_expected && is_named));
            let grid = grid.filter(|grid| is_named || blanks > 0 || grid.is_err());
            let rank = (blanks == 0, !is_named, chat::is_other_turn(key), Reverse(blanks));
            candidates.extend(grid.map(|grid| ((grid.is_err(), rank), at, grid)));
        }
        candidates.into_iter().min_by_key(|&(rank, ..)| rank).map(|(_, at, grid)| (at, grid))
    }

    pub(super) fn is_answer(&self, key: &str) -> bool {
        self.options.answer_column.as_deref() == Some(key) || Role::of(key).is_answer()
    }
}

/// A text as it is, and a list or a map as JSON in which every value is a string.
pub(super) fn as_text(node: Node) -> String {
    match node.value {
        // pandas writes a list or a map into one field of CSV, with Python's quotation marks.
        Value::Text(text) if ["['", "[{'", "{'"].iter().any(|start| text.starts_with(start)) => {
            let (mut parser, mut rest) = (Parser::default(), Text::of(&text));
            let list = parser.next(&mut rest).ok().filter(|_| rest.buffered().is_empty());
            list.map_or(text, |list| as_json(list).to_string())
        }
        Value::Text(text) => text,
        _ => as_json(node).to_string(),
    }
}

fn as_json(node: Node) -> serde_json::Value {
    match node.value {
        Value::Text(text) => text.into(),
        Value::List(items) => items.into_iter().map(as_json).collect(),
        Value::Map(fields) => {
            let mut map = serde_json::Map::new();
            map.extend(fields.into_iter().map(|(key, node)| (key, as_json(node))));
            map.into()
        }
    }
}
