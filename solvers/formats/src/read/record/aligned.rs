//! Columns that label their rows, as pandas writes them. A column may lack some rows.

use super::{Fields, Node, Value};
use crate::read::draft::Role;
use std::collections::{HashMap, HashSet};

/// Each column as a list with an item for every label, if these fields can be such columns.
pub(super) fn by_label(fields: &Fields) -> Option<Fields> {
    let columns = fields.iter().map(|(_, node)| match &node.value {
        Value::Map(cells) => Some(cells),
        _ => None,
    });
    let columns: Vec<&Fields> = columns.collect::<Option<_>>()?;
    let mut seen = HashSet::new();
    let labels = columns.iter().flat_map(|cells| cells.iter().map(|(label, _)| &label[..]));
    let mut labels: Vec<&str> = labels.filter(|label| seen.insert(*label)).collect();
    if labels.iter().all(|label| label.parse::<u64>().is_ok()) {
        labels.sort_by_key(|label| label.parse::<u64>().ok());
    } else {
        // Other keys are labels only if the answers share them with the puzzles.
        let mut roles = fields.iter().map(|(key, _)| Role::of(key)).zip(&columns);
        (roles.clone().any(|(role, cells)| role == Role::Puzzle && cells.len() == labels.len())
            && roles.any(|(role, cells)| role.is_answer() && !cells.is_empty()))
        .then_some(())?;
    }
    let list = |((key, node), cells): (&(String, Node), &Fields)| {
        let by_label: HashMap<_, _> =
            cells.iter().map(|(label, cell)| (&label[..], cell)).collect();
        let item = |label| by_label.get(label).map_or(Node::text(node.place, ""), |&c| c.clone());
        let value = Value::List(labels.iter().map(item).collect());
        (by_label.len() == cells.len()).then(|| (key.clone(), Node { place: node.place, value }))
    };
    fields.iter().zip(columns).map(list).collect()
}
