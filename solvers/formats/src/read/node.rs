//! The tree that brackets, a row of a table and an element of XML each become.

use super::error::Place;
use super::vocabulary::pieces;

#[derive(Clone)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    /// A string, a number or any other word; `null` is the empty string.
    Text(String),
    List(Vec<Node>),
    Map(Fields),
}

pub(super) type Fields = Vec<(String, Node)>;

impl Node {
    pub(super) fn text(place: Place, text: impl Into<String>) -> Self {
        Self { place, value: Value::Text(text.into()) }
    }

    pub(super) fn list(place: Place, items: Vec<Self>) -> Self {
        Self { place, value: Value::List(items) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub(super) fn as_map(&self) -> Option<&Fields> {
        if let Value::Map(fields) = &self.value { Some(fields) } else { None }
    }

    /// The small numbers and flags of a value, unless it has anything else.
    pub(super) fn numbers(&self) -> Option<Vec<u8>> {
        let number = |word: &str| match word {
            "true" | "True" => Some(1),
            "false" | "False" => Some(0),
            _ => word.parse().ok(),
        };
        match &self.value {
            Value::Text(text) => pieces(text, &[' ', ',', '[', ']']).map(number).collect(),
            Value::List(items) => {
                Some(items.iter().map(Self::numbers).collect::<Option<Vec<_>>>()?.concat())
            }
            Value::Map(_) => None,
        }
    }

    /// The items of a list, or the values of a map whose keys end in numbers, in their order.
    pub(super) fn items(&self) -> Option<Vec<&Node>> {
        if let Value::List(items) = &self.value {
            return Some(items.iter().collect());
        }
        let mut numbered = Vec::new();
        for (key, node) in self.as_map()? {
            let number = key.trim_start_matches(|c: char| !c.is_ascii_digit());
            numbered.push((number.parse::<u64>().ok()?, node));
        }
        numbered.sort_by_key(|&(number, _)| number);
        let are_distinct = numbered.is_sorted_by(|one, next| one.0 < next.0);
        are_distinct.then(|| numbered.into_iter().map(|(_, node)| node).collect())
    }
}
