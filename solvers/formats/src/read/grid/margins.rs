//! Empty fields. Where an empty field is a blank, an empty row or column may belong to a grid or
//! be a margin, and only the size of the whole sheet tells.

use super::row::{Row, drop_rows, spell_blanks};
use crate::read::error::Result;
use crate::read::notes::Notes;
use crate::read::symbol::{self, Mark, Symbol};
use dokubench_model::Layout;

/// Takes off the empty rows and columns that are not cells. If the rows `are_cut`, more follow.
pub(super) fn trim(
    rows: &mut Vec<Row>,
    side: Option<usize>,
    are_cut: bool,
    notes: &mut Notes,
) -> Result<()> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if !rows.iter().any(|row| row.cells.iter().any(is_empty))
        || spell_blanks(rows)
        || (rows.iter().all(Row::is_empty) && rows.len() != width)
    {
        rows.iter_mut().for_each(|row| row.cells.retain(|mark| !is_empty(mark)));
        drop_rows(rows, false, &|_, row| row.cells.is_empty());
        return Ok(());
    }
    let Some((first_column, span, bands)) = locate(rows, width, side, are_cut) else {
        return Err(rows[0].line.place.error(format!(
            "{} rows of {width} fields start here, and they make no clear grid; where an empty \
             field is a blank, an empty row counts as a row",
            rows.len()
        )));
    };
    let long: Vec<&Row> = rows.iter().filter(|row| row.cells.len() > span).collect();
    if let Some(row) = long.first().filter(|_| 2 * long.len() < rows.len()) {
        return Err(row.line.place.error(format!(
            "the row has {} fields, not {span}; an empty field is a blank, so we cannot tell \
             which is too many",
            row.cells.len()
        )));
    } else if width > span || bands.is_some_and(|bands| bands.first > 0 || bands.end < rows.len()) {
        let what = "empty fields were read as a margin, not as blanks";
        notes.tally_at(rows[0].line.place.line, what);
    }
    let is_in_grid = |index: usize, Bands { first, stride, end }| {
        (first..end).contains(&index) && (index - first) % stride < span
    };
    drop_rows(rows, false, &|at, row| row.is_empty() && !bands.is_some_and(|b| is_in_grid(at, b)));
    for Row { cells, .. } in rows {
        // A value in a margin stays, so that its row is refused for its length.
        while cells.len() > first_column + span && cells.pop_if(|last| is_empty(last)).is_some() {}
        cells.drain(..cells.iter().take(first_column).take_while(|mark| is_empty(mark)).count());
    }
    Ok(())
}

/// The first column of the cells, the number of their columns, and how grids lie over the rows.
/// There are no bands if each row is a whole puzzle.
type Location = (usize, usize, Option<Bands>);

fn locate(rows: &[Row], width: usize, side: Option<usize>, are_cut: bool) -> Option<Location> {
    let is_unused = |&at: &usize| rows.iter().all(|row| row.cells.get(at).is_none_or(is_empty));
    let left = (0..width).take_while(is_unused).count();
    let right = (0..width).rev().take_while(is_unused).count();
    let largest =
        rows.iter().flat_map(Row::symbols).filter_map(Symbol::face).max().unwrap_or(0) as usize;
    let likeliest = side.unwrap_or(largest.max(9));
    let try_span = |&(first_column, span): &(usize, usize)| {
        let may_be_puzzles = |side| span > Layout::MAX_SIDE || largest <= side;
        if side.map_or(symbol::side_of(span).is_some_and(may_be_puzzles), |s| span == s * s) {
            return Some((first_column, span, None));
        }
        // A margin that stayed would make a larger grid than any value calls for.
        let keeps_margin = span + left + right > width && span > likeliest && largest <= 9;
        let bands = Bands::find(rows, span, are_cut).filter(|_| !keeps_margin)?;
        Some((first_column, span, Some(bands)))
    };
    // All the columns, or all but a margin.
    let spans = [
        Some((0, width)),
        (right > 0).then_some((0, width - 1)),
        (left > 0).then_some((1, width - 1)),
        (left + right < width).then(|| (left, width - left - right)),
    ];
    let spans = || spans.iter().flatten();
    spans().filter(|&&(_, span)| span == likeliest).chain(spans()).find_map(try_span)
}

fn is_empty(mark: &Mark) -> bool {
    mark.symbol == Symbol::Empty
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
