//! The labels above columns and beside rows. A row or a column of a grid may count up too, so they
//! are taken off only where the rest then has the right size.

use super::row::Row;
use crate::read::notes::Notes;
use crate::read::symbol::{self, Symbol};

/// How many of the first symbols count up by one from 0, 1 or A, or are words.
pub(super) fn counting(symbols: &[Symbol]) -> usize {
    let from =
        |first| symbols.iter().zip(first..).take_while(|(s, n)| s.face() == Some(*n)).count();
    let words = symbols.iter().take_while(|&&symbol| symbol == Symbol::Word).count();
    [from(0), from(1), from(10), words].into_iter().max().filter(|&count| count >= 4).unwrap_or(0)
}

/// The first symbol of each row.
pub(super) fn firsts(rows: &[Row]) -> Vec<Symbol> {
    rows.iter().filter_map(|row| row.symbols().next()).collect()
}

/// How many columns a row labels, if it is nothing but labels.
pub(super) fn of_columns(row: &Row) -> Option<usize> {
    let labels = row.symbols().filter(|symbol| !matches!(symbol, Symbol::Empty | Symbol::Word));
    let labels = Vec::from_iter(labels);
    Some(counting(&labels)).filter(|&count| count > 0 && count == labels.len())
}

/// Takes the labels off. If the rows `are_cut`, more of them follow.
pub(super) fn strip(rows: &mut Vec<Row>, are_cut: bool, notes: &mut Notes) {
    let above = rows.iter().take_while(|row| row.is_empty()).count();
    if rows.get(above).and_then(of_columns).is_some_and(|side| !rows.len().is_multiple_of(side)) {
        rows.drain(..above);
    }
    let Some(first) = rows.first() else { return };
    let line = first.line.place.line;
    let mut note = |what| notes.tally_at(line, what);
    let (columns, count) = (of_columns(first), rows.len());
    let has_corner = columns.is_some() && first.cells[0].symbol.face().is_none();
    if let Some(side) = columns {
        let heads_each = (are_cut || count.is_multiple_of(side + 1))
            && rows.iter().step_by(side + 1).all(|row| of_columns(row) == columns);
        let below = rows[1..].iter().map(|row| &row.cells[row.cells.len().saturating_sub(side)..]);
        if heads_each && count > side {
            let mut indices = 0..;
            rows.retain(|_| indices.next().is_some_and(|index| index % (side + 1) > 0));
        } else if (count % side == 1 && count > 1)
            || symbol::are_whole_puzzles(&Vec::from_iter(below))
        {
            rows.remove(0);
        } else if rows.iter().take(side).any(|row| row.symbols().any(Symbol::may_be_blank)) {
            note("a line that counts up, as labels do, was read as a row of the grid");
        }
    }
    let has_heading = rows.len() < count;

    let used = |row: &Row| row.cells.iter().rposition(|mark| mark.symbol != Symbol::Empty);
    let last_used = rows.iter().filter_map(used).max().unwrap_or(0);
    let rest = columns.filter(|_| has_heading && has_corner).unwrap_or(last_used).max(1);
    let counts_up = |rows: &[Row]| counting(&firsts(rows)) == rest;
    let label_grids = (are_cut || rows.len().is_multiple_of(rest))
        && rows.len() >= rest
        && rows.chunks_exact(rest).all(counts_up);
    // Beside whole puzzles, ids rise, or are too large to be cells.
    let faces: Vec<_> = firsts(rows).into_iter().map(Symbol::face).collect();
    let are_ids = (has_corner || rows.iter().any(Row::starts_with_word))
        || (faces.len() > 1 && faces.is_sorted_by(|one, next| one < next))
        || faces.iter().any(|&face| face > Some(rest.isqrt() as u32));
    let puzzles = rows.iter().take(rest).filter_map(|row| row.cells.get(1..=rest));
    let are_words = rows.len() > 1 && rows.iter().all(Row::starts_with_word);
    if label_grids || are_words || (are_ids && symbol::are_whole_puzzles(&Vec::from_iter(puzzles)))
    {
        for row in rows.iter_mut().filter(|row| !row.cells.is_empty()) {
            row.cells.remove(0);
            let id = row.line.text.trim_start().split([',', ';', '\t', ' ']).next();
            row.id = id.map(|id| id.trim_matches('"').to_owned());
        }
    } else if !has_heading {
        return;
    } else if counting(&firsts(rows)) >= columns.unwrap_or(0) {
        note("a column that counts up, as labels do, was read as a column of the grid");
    }
    note("labels of rows or columns were passed over");
}
