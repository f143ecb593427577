//! A long value, which comes in parts. If it is a table with a list for each column, as pandas
//! writes one, no row is whole before the last part, so its parts are held until then.

use crate::read::node::{Fields, Node, Value};
use crate::read::record::Records;
use std::collections::VecDeque;
use std::vec::IntoIter;

/// A bound on memory. Past it, the parts are read one by one.
const MOST_VALUES_HELD: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Parts {
    held: Vec<Node>,
    values: usize,
    is_streaming: bool,
    ready: VecDeque<Node>,
    /// What is left of each column of a table.
    columns: Vec<(String, IntoIter<Node>)>,
}

pub(super) enum Piece {
    Part(Node),
    Row(Fields),
}

impl Parts {
    pub(super) fn push(&mut self, part: Node, is_last: bool, records: &mut Records) {
        if !self.is_streaming {
            self.values += values_in(&part);
            self.is_streaming = !holds_columns(&part) || self.values > MOST_VALUES_HELD;
        }
        self.held.push(part);
        if is_last && !self.is_streaming && self.is_table(records) {
            let columns = by_column(self.held.drain(..).flat_map(into_fields).map(into_column));
            self.columns = columns.into_iter().map(|(key, all)| (key, all.into_iter())).collect();
        } else if is_last || self.is_streaming {
            self.ready.extend(self.held.drain(..));
        }
        if is_last {
            (self.values, self.is_streaming) = (0, false);
        }
    }

    pub(super) fn next(&mut self) -> Option<Piece> {
        self.ready.pop_front().map(Piece::Part).or_else(|| {
            let row = self.columns.iter_mut().map(|(key, rest)| Some((key.clone(), rest.next()?)));
            row.collect::<Option<Fields>>().filter(|row| !row.is_empty()).map(Piece::Row)
        })
    }

    /// Whether the columns have the same rows in the same order, and start as a table does.
    fn is_table(&self, records: &mut Records) -> bool {
        let fields = self.held.iter().filter_map(Node::as_map).flatten();
        let columns = by_column(fields.map(|(key, node)| (key.clone(), labelled_items(node))));
        let labels = |at: usize| columns[at].1.iter().map(|(label, _)| label);
        let start = |(key, items): &(String, Vec<(&str, &Node)>)| {
            let start = items.iter().take(2).map(|item| item.1.clone()).collect();
            Some((key.clone(), Node::list(items.first()?.1.place, start)))
        };
        let starts: Option<Fields> = columns.iter().map(start).collect();
        (1..columns.len()).all(|at| labels(at).eq(labels(0)))
            && starts.is_some_and(|starts| records.transposed(&starts).is_some())
    }
}

/// Whether a part is a map of lists that hold no records.
fn holds_columns(part: &Node) -> bool {
    let is_column = |(_, node): &(String, Node)| {
        node.items().is_some_and(|items| items.iter().all(|i| i.as_map().is_none()))
    };
    part.as_map().is_some_and(|fields| fields.iter().all(is_column))
}

fn values_in(node: &Node) -> usize {
    match &node.value {
        Value::Text(text) => 1 + text.len() / 256,
        Value::List(items) => 1 + items.iter().map(values_in).sum::<usize>(),
        Value::Map(fields) => 1 + fields.iter().map(|(_, node)| values_in(node)).sum::<usize>(),
    }
}

/// Joins the pieces of each column.
fn by_column<T>(pieces: impl Iterator<Item = (String, Vec<T>)>) -> Vec<(String, Vec<T>)> {
    let mut columns: Vec<(String, Vec<T>)> = Vec::new();
    for (key, items) in pieces {
        match columns.last_mut().filter(|(last, _)| *last == key) {
            Some((_, earlier)) => earlier.extend(items),
            None => columns.push((key, items)),
        }
    }
    columns
}

fn labelled_items(column: &Node) -> Vec<(&str, &Node)> {
    match &column.value {
        Value::Text(_) => Vec::new(),
        Value::List(items) => items.iter().map(|item| ("", item)).collect(),
        Value::Map(fields) => fields.iter().map(|(label, item)| (&label[..], item)).collect(),
    }
}

fn into_fields(node: Node) -> Fields {
    if let Value::Map(fields) = node.value { fields } else { Vec::new() }
}

fn into_column((key, node): (String, Node)) -> (String, Vec<Node>) {
    match node.value {
        Value::List(items) => (key, items),
        _ => (key, into_fields(node).into_iter().map(|(_, item)| item).collect()),
    }
}
