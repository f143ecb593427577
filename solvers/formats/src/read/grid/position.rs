//! A drawing in which a space is a blank, so that only its position tells which cell a value is in.

use super::row::Row;
use crate::read::symbol::{DOT, Lexer, Mark, Symbol, is_bar};

/// Boxes that are drawn narrower than this have no room for spaced numbers of two digits.
const NARROWEST_BOX_OF_NUMBERS: usize = 9;

/// A value, the number of bars before it, and its first and last column in the line.
struct Value {
    mark: Mark,
    bars: usize,
    ends: [usize; 2],
}

/// Gives the rows that have bars a cell for each position, if their bars line up.
pub(super) fn fill_blanks(rows: &mut [Row], side: Option<usize>, lexer: Lexer) -> Option<()> {
    let bars_of = |row: &Row| -> Vec<usize> {
        row.line.text.chars().enumerate().filter(|&(_, c)| is_bar(c)).map(|(at, _)| at).collect()
    };
    let mut rows: Vec<&mut Row> =
        rows.iter_mut().filter(|row| row.line.text.matches(is_bar).nth(1).is_some()).collect();
    let (bars, count) = (bars_of(rows.get(3)?), rows[0].cells.len());
    let is_full =
        (count >= 9 || side == Some(count)) && rows.iter().all(|r| r.cells.len() == count);
    if rows.iter().any(|row| bars_of(row).len() != bars.len()) {
        return None;
    }
    let width = bars[1] - bars[0] - 1;
    let mut values: Vec<_> = rows.iter().map(|row| values_of(row, false, lexer)).collect();
    // Without a frame, the first and last boxes lie outside the bars. With one, a label may.
    let is_framed = values.iter().flatten().all(|value| value.bars < bars.len());
    let boxes = if is_framed { 1..bars.len() } else { 0..bars.len() + 1 };
    let has_labels = is_framed && values.iter().flatten().any(|value| value.bars == 0);
    // In a table, as Markdown has them, each cell has its own bars, and they need not line up.
    let is_table =
        boxes.len() >= 4 && values.iter().all(|row| row.is_sorted_by(|a, b| a.bars < b.bars));
    if !is_table {
        let is_regular = bars.windows(2).all(|pair| pair[1] - pair[0] == width + 1);
        (!is_full && is_regular && rows.iter().all(|row| bars_of(row) == bars)).then_some(())?;
        values = rows
            .iter()
            .map(|row| values_of(row, width < NARROWEST_BOX_OF_NUMBERS, lexer))
            .collect();
    }
    // The positions are the distances from a bar that any value has, by its first or last column.
    let pitch = if is_table { 1 } else { width + 1 };
    let distance = |value: &Value, end: usize| (value.ends[end] + pitch - bars[0] % pitch) % pitch;
    let positions = |end: usize| {
        let mut is_used = vec![false; pitch];
        let inside = values.iter().flatten().filter(|value| boxes.contains(&value.bars));
        inside.for_each(|value| is_used[distance(value, end)] = true);
        (Vec::from_iter((0..pitch).filter(|&distance| is_used[distance])), end)
    };
    let (positions, end) = std::cmp::min_by_key(positions(0), positions(1), |(all, _)| all.len());
    let (group, labels) = (positions.len(), usize::from(has_labels));
    let blank = if is_table { Symbol::Empty } else { DOT };
    let place_values = |(row, values): (&&mut Row, &Vec<Value>)| {
        let mut cells =
            vec![Mark { symbol: blank, place: row.line.place }; labels + boxes.len() * group];
        let mut indices = Vec::new();
        for value in values {
            let within = positions.binary_search(&distance(value, end)).unwrap_or(0);
            let index =
                value.bars.checked_sub(boxes.start).map_or(0, |at| labels + at * group + within);
            cells[index] = value.mark;
            indices.push(index);
        }
        indices.is_sorted_by(|one, next| one < next).then_some(cells)
    };
    let filled: Vec<_> = rows.iter().zip(&values).map(place_values).collect::<Option<_>>()?;
    for (row, cells) in rows.iter_mut().zip(filled) {
        (row.cells, row.group) = (cells, Some(group));
    }
    Some(())
}

/// The words of a row, or its characters.
fn values_of(row: &Row, is_packed: bool, lexer: Lexer) -> Vec<Value> {
    let characters: Vec<char> = row.line.text.chars().collect();
    let is_ink = |c: &char| !c.is_whitespace() && !is_bar(*c);
    let (mut values, mut bars, mut column) = (Vec::new(), 0, 0);
    for word in characters.chunk_by(|a, b| !is_packed && is_ink(a) && is_ink(b)) {
        if is_ink(&word[0]) {
            let symbol = lexer.field(&String::from_iter(word)).unwrap_or(Symbol::Word);
            let mark = Mark { symbol, place: row.line.place.right(column) };
            values.push(Value { mark, bars, ends: [column, column + word.len() - 1] });
        }
        bars += usize::from(is_bar(word[0]));
        column += word.len();
    }
    values
}
