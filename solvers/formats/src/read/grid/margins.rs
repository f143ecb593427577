//! Empty fields. Where an empty field is a blank, an empty row or column may belong to a grid or
//! be a margin, and only the size of the whole sheet tells.

use super::row::{Row, drop_rows, spell_blanks};
use crate::read::error::ReadError;
use crate::read::notes::Notes;
use crate::read::symbol::{self, Mark, Symbol};
use dokubench_model::Layout;

/// Takes off the empty rows and columns that are not cells. If the rows `are_cut`, more follow.
pub(super) fn trim(
    rows: &mut Vec<Row>,
    side: Option<usize>,
    are_cut: bool,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let is_empty = |mark: &Mark| mark.symbol == Symbol::Empty;
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if !rows.iter().any(|row| row.cells.iter().any(is_empty))
        || spell_blanks(rows)
        || (rows.iter().all(Row::is_empty) && rows.len() != width)
    {
        rows.iter_mut().for_each(|row| row.cells.retain(|mark| !is_empty(mark)));
        drop_rows(rows, false, |_, row| row.cells.is_empty());
        return Ok(());
    }
    let is_unused =
        |column: &usize| rows.iter().all(|row| row.cells.get(*column).is_none_or(is_empty));
    let left = (0..width).take_while(is_unused).count();
    let right = (0..width).rev().take_while(is_unused).count();

    // As the first column and the number of columns: all of them, or all but a margin.
    let mut spans = vec![(0, width)];
    spans.extend((right > 0).then_some((0, width - 1)));
    spans.extend((left > 0).then_some((1, width - 1)));
    spans.extend((left + right < width).then(|| (left, width - left - right)));
    let largest =
        rows.iter().flat_map(Row::symbols).filter_map(Symbol::face).max().unwrap_or(0) as usize;
    spans.sort_by_key(|&(_, span)| span != side.unwrap_or(largest.max(9)));
    for (first_column, span) in spans {
        let holds_puzzles = match side {
            Some(side) => span == side * side,
            None => {
                symbol::side_of(span).is_some_and(|side| span > Layout::MAX_SIDE || largest <= side)
            }
        };
        // A margin that stayed would make a larger grid than any value calls for.
        let keeps_margin = span + left + right > width && span > side.unwrap_or(largest.max(9));
        if keeps_margin && !holds_puzzles && largest <= 9 {
            continue;
        }
        let every_row = Bands { first: 0, stride: span, end: usize::MAX };
        let Some(bands) =
            holds_puzzles.then_some(every_row).or_else(|| Bands::find(rows, span, are_cut))
        else {
            continue;
        };
        let long: Vec<&Row> = rows.iter().filter(|row| row.cells.len() > span).collect();
        if let [row, ..] = long[..]
            && 2 * long.len() < rows.len()
        {
            return Err(row.line.place.error(format!(
                "the row has {} fields, not {span}; an empty field is a blank, so we cannot tell \
                 which is too many",
                row.cells.len()
            )));
        } else if bands.first > 0 || bands.end < rows.len() || width > span {
            let line = rows[0].line.place.line;
            notes.tally("empty fields were read as a margin, not as blanks", || {
                format!("line {line}")
            });
        }
        let is_in_grid = |index: usize| {
            (bands.first..bands.end).contains(&index) && (index - bands.first) % bands.stride < span
        };
        drop_rows(rows, false, |index, row| {
            row.is_empty() && (holds_puzzles || !is_in_grid(index))
        });
        for Row { cells, .. } in rows {
            // A value in a margin stays, so that its row is refused for its length.
            while cells.len() > first_column + span && cells.pop_if(|last| is_empty(last)).is_some()
            {
            }
            cells
                .drain(..cells.iter().take(first_column).take_while(|mark| is_empty(mark)).count());
        }
        return Ok(());
    }
    Err(rows[0].line.place.error(format!(
        "{} rows of {width} fields start here, and they make no clear grid; where an empty field \
         is a blank, an empty row counts as a row",
        rows.len()
    )))
}

/// Grids start at row `first` and every `stride` rows from there, up to row `end`.
#[derive(Clone, Copy)]
struct Bands {
    first: usize,
    stride: usize,
    end: usize,
}

impl Bands {
    /// The one way to lay grids of this side over the rows.
    fn find(rows: &[Row], side: usize, are_cut: bool) -> Option<Self> {
        let above = rows.iter().take_while(|row| row.is_empty()).count();
        let used = rows.len() - rows.iter().rev().take_while(|row| row.is_empty()).count();
        let lay = |(first, stride): (usize, usize)| {
            let grids = used.saturating_sub(first).div_ceil(stride).max(1);
            let end = if are_cut { usize::MAX } else { first + (grids - 1) * stride + side };
            let mut gaps = rows.iter().skip(first + side).step_by(stride);
            let gaps_are_empty = stride == side || (grids > 1 && gaps.all(Row::is_empty));
            (gaps_are_empty && (are_cut || end <= rows.len())).then_some(Self {
                first,
                stride,
                end,
            })
        };
        let starts = (0..=above).flat_map(|first| [(first, side + 1), (first, side)]);
        let ways: Vec<Self> = starts.filter(|_| side > 0).filter_map(lay).collect();
        // Three empty rows at the right steps are no accident.
        let gapped = ways.iter().find(|way| way.stride > side && rows.len() > 4 * side);
        match (gapped, &ways[..]) {
            (Some(&way), _) | (None, &[way]) => Some(way),
            (None, [_, ..]) if are_cut || rows.len().is_multiple_of(side) => {
                Some(Self { first: 0, stride: side, end: usize::MAX })
            }
            _ => None,
        }
    }
}
