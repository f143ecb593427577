//! Records for a caller who judges the answers: only the puzzle is read, and the rest is kept as text.

use super::{Fields, Node, Records, Value, chat};
use crate::read::brackets::Parser;
use crate::read::draft::{Draft, Found, Role};
use crate::read::error::quote;
use crate::read::rules::{self, Rule, restated};
use crate::read::text::Text;
use crate::read::vocabulary::Vocabulary;
use std::cmp::Reverse;

/// Words in the names of fields that pose a puzzle, and of those that may describe one. Any other
/// text may be a model's, which can speak of anything.
static QUESTIONS: Vocabulary =
    Vocabulary::new("given input problem prompt puzzle question quiz quizzes");
static DESCRIPTIONS: Vocabulary = Vocabulary::new(
    "comment description developer id instruction name note source system \
    tag task title url user",
);

impl Records {
    /// The puzzle of a record, or those of the records inside it; and the rules beside them.
    pub(super) fn keep_fields(&mut self, fields: Fields, is_row: bool) -> (Vec<Found>, Vec<Rule>) {
        let (mut found, mut others, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_one_row = true;
        if let Some((at, puzzle)) = self.own_puzzle(&fields) {
            others = fields;
            let (key, node) = others.remove(at);
            rules.extend(rules::fields::inside(&node, false));
            rules.extend(node.as_text().and_then(|text| rules::wording::rule_in(text, node.place)));
            self.puzzle_key.get_or_insert_with(|| key.clone());
            let named =
                |draft| Draft { role: Role::Puzzle, answer: None, column: Some(key), ..draft };
            found.push(puzzle.map(named));
        } else if let (true, [(_, first), ..]) = (is_row, &fields[..]) {
            let names: Vec<String> = fields.iter().take(20).map(|(key, _)| quote(key)).collect();
            let wanted = self.puzzle_key.as_deref().map_or("of puzzles".into(), quote);
            let cause = format!("there is no column {wanted}, only {}", names.join(", "));
            found.push(Err(first.place.fatal(cause)));
        } else {
            for (key, node) in fields {
                let holds_records = node.as_text().is_none() && self.grid(&node).is_none();
                let loose = self.loose_rules.len();
                let inner = if holds_records { self.puzzles(node.clone()) } else { Vec::new() };
                if inner.iter().flatten().any(|draft| draft.column.is_some()) {
                    is_one_row &= matches!(node.value, Value::Map(_));
                    found.extend(inner);
                } else {
                    self.loose_rules.truncate(loose);
                    others.push((key, node));
                }
            }
        }
        let puzzle = found.first().and_then(|found| found.as_ref().ok());
        rules.extend(others.iter().filter_map(|(key, node)| self.rule_beside(key, node, puzzle)));
        if let (true, [Ok(draft)]) = (is_one_row, &mut found[..]) {
            draft.metadata.extend(others.into_iter().map(|(key, node)| (key, as_text(node))));
        }
        (found, rules)
    }

    /// The field that was asked for or used before. Otherwise its name decides, and then its blanks.
    fn own_puzzle(&mut self, fields: &Fields) -> Option<(usize, Found)> {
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

    fn is_answer(&self, key: &str) -> bool {
        self.options.answer_column.as_deref() == Some(key) || Role::of(key).is_answer()
    }

    fn rule_beside(&mut self, key: &str, node: &Node, puzzle: Option<&Draft>) -> Option<Rule> {
        if self.is_answer(key) {
            return None;
        }
        let describes = || QUESTIONS.is_in(key) || DESCRIPTIONS.is_in(key);
        let is_list_of_numbers = |node: &Node| match &node.value {
            Value::List(items) => items.iter().all(|i| i.as_text().is_none_or(|t| t.len() < 8)),
            _ => false,
        };
        rules::fields::named(key, node)
            .or_else(|| {
                rules::fields::inside(node, false).filter(|_| !rules::fields::is_remark(key))
            })
            .or_else(|| {
                let is_data = is_list_of_numbers(node) && self.puzzles(node.clone()).is_empty();
                let rule = (is_data || describes()).then(|| rules::fields::unused(key, node))??;
                let is_restated = (restated::numbers(node).zip(puzzle))
                    .is_some_and(|(numbers, puzzle)| restated::are_of_givens(&numbers, puzzle));
                (!is_restated).then_some(rule)
            })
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
        Value::Map(fields) => fields.into_iter().map(|(key, node)| (key, as_json(node))).collect(),
    }
}
