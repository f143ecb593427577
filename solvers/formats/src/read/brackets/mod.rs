//! Values in brackets, alone or among other text: where one starts, and which belong together.

mod parser;

pub(super) use parser::{Parser, skip_comment};

use super::error::Result;
use super::node::{Node, Value};
use super::symbol::{self, Lexer};
use super::text::Text;
use super::vocabulary::{Role, words};
use dokubench_model::Layout;

/// More cells than this before a bracket are a puzzle, and not the name and size of an array.
const MOST_CELLS_IN_NAME: usize = 24;

/// How many variables may make one record.
const MOST_VARIABLES: usize = 64;

/// What stands before the bracket that opens a value on this line, if there is one.
pub(super) fn opening(line: &str, lexer: Lexer) -> Option<&str> {
    if line.trim_start().starts_with(['#', '%', '/']) {
        return None;
    }
    let opens_value = |&(at, bracket): &(usize, &str)| {
        let is_index = line[..at].ends_with(|c: char| c.is_alphanumeric() || "_]".contains(c));
        let head = line[..at].trim();
        let rest = line[at..].trim_start_matches(['[', '{', '(', '|', ' ', '\t']);
        let word = rest.split([',', ' ', '(']).next().unwrap_or(rest);
        let holds_data = rest.starts_with(|c: char| c.is_ascii_digit() || "\"'#%/]}".contains(c))
            || (lexer.field(word).is_some() || matches!(word, "true" | "false"))
            || ["array", "new", "vec![", "np."].iter().any(|name| word.contains(name))
            || (bracket == "{" && rest.contains(':'));
        let is_in_place = match bracket {
            "(" => head.ends_with('=') || (head.is_empty() && line[at..].starts_with("((")),
            _ => {
                (head.is_empty() || head.ends_with(['(', ':']) || symbol::cells_in(rest) >= 9)
                    || (assigned(head).is_some() && !head.ends_with(')'))
            }
        };
        (bracket == "{" || !is_index) && holds_data && is_in_place
    };
    let (at, _) = line.match_indices(['[', '{', '(']).find(opens_value)?;
    Some(&line[..at]).filter(|head| symbol::cells_in(head) <= MOST_CELLS_IN_NAME)
}

/// Skips the punctuation that ends a statement.
pub(super) fn skip_ending(text: &mut Text) -> Result<()> {
    parser::take_until(text, &mut Vec::new(), |byte| !b" \t),;.\"`".contains(&byte)).map(drop)
}

/// The name and the value in `name = value`, or in Essence's `letting name be value`.
pub(super) fn assigned(statement: &str) -> Option<(&str, &str)> {
    let essence = || statement.trim().strip_prefix("letting ")?.split_once(" be");
    let (declaration, value) = statement.rsplit_once('=').or_else(essence)?;
    // Among types and sizes, as in `int grid[9][9]`, the name that matters is one that has a role.
    let mut names = declaration.split(|c: char| !c.is_alphanumeric() && c != '_');
    let name = names
        .rfind(|name| Role::of(name) != Role::Unknown)
        .unwrap_or(declaration)
        .trim()
        .trim_start_matches("letting ");
    words(name).next().map(|_| (name, value.trim().trim_end_matches([';', ')'])))
}

/// Values that wait for the rest of their puzzle: a program's variables, or a grid's rows.
#[derive(Default)]
pub(super) struct Waiting {
    variables: Vec<(String, Node)>,
    rows: Vec<Node>,
}

impl Waiting {
    pub(super) fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.rows.is_empty()
    }

    /// Takes a variable, and returns what it shows to be complete.
    pub(super) fn push_variable(&mut self, name: &str, node: Node) -> Option<Node> {
        let is_repeated = self.variables.iter().any(|(known, _)| known == name);
        let starts_anew =
            is_repeated || !self.rows.is_empty() || self.variables.len() >= MOST_VARIABLES;
        let complete = if starts_anew { self.take() } else { None };
        // A program may start with `board = []`, and fill it later.
        if !matches!(&node.value, Value::List(items) if items.is_empty()) {
            self.variables.push((name.to_owned(), node));
        }
        complete
    }

    /// Takes a value that has no name, and returns what is now complete.
    pub(super) fn push(&mut self, node: Node) -> [Option<Node>; 2] {
        let is_cell = |cell: &Node| cell.as_text().is_some_and(|text| text.len() < 4);
        let length = match &node.value {
            Value::List(cells) if cells.iter().all(is_cell) => cells.len(),
            _ => 0,
        };
        if !(1..=Layout::MAX_SIDE).contains(&length) {
            return [self.take(), Some(node)];
        }
        let variables = if self.rows.is_empty() { self.take() } else { None };
        self.rows.push(node);
        [variables, if self.rows.len() >= length { self.take() } else { None }]
    }

    pub(super) fn take(&mut self) -> Option<Node> {
        let first = self.rows.first().or(self.variables.first().map(|(_, node)| node))?;
        let place = first.place;
        let value = match self.rows.is_empty() {
            true => Value::Map(std::mem::take(&mut self.variables)),
            false => Value::List(std::mem::take(&mut self.rows)),
        };
        Some(Node { place, value })
    }
}
