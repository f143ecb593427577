//! Numbers beside a puzzle that only say where its givens are, and so are no rule.

use crate::read::draft::Draft;
use crate::read::node::{Node, Value};
use crate::read::{symbol, vocabulary::pieces};
use dokubench_model::Layout;

/// The small numbers and flags of a value, unless it has anything else.
pub(super) fn numbers(node: &Node) -> Option<Vec<u8>> {
    let number = |word: &str| match word {
        "true" | "True" => Some(1),
        "false" | "False" => Some(0),
        _ => word.parse().ok(),
    };
    match &node.value {
        Value::Text(text) => pieces(text, &[' ', ',', '[', ']']).map(number).collect(),
        Value::List(items) => Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat()),
        Value::Map(_) => None,
    }
}

/// Whether they mark the givens or the blanks, or count them in each row, column or box.
pub(super) fn are_of_givens(numbers: &[u8], puzzle: &Draft) -> bool {
    let Some(side) = symbol::side_of(puzzle.cells.len()) else { return false };
    [true, false].into_iter().any(|of_blanks| {
        let mark = |cell: usize| u8::from(puzzle.cells[cell].symbol.may_be_blank() == of_blanks);
        if numbers.len() != side {
            return numbers.iter().copied().eq((0..side * side).map(mark));
        }
        Layout::for_side(side).is_ok_and(|layout| {
            layout.houses().chunk_by(|one, next| one.kind() == next.kind()).any(|houses| {
                let counts = houses.iter().map(|h| h.cells().iter().map(|&c| mark(c)).sum::<u8>());
                counts.eq(numbers.iter().copied())
            })
        })
    })
}
