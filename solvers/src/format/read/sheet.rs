//! CSV with a cell in each field, as a spreadsheet saves a grid.
//!
//! Where an empty field is a blank, an empty row or column may belong to the grid or be a margin.
//! Only the size of the whole sheet tells, so it is surveyed before its first row is read.

use super::error::{Place, ReadError};
use super::symbol::{self, Lexer, Mark, Symbol};
use super::text::Line;

/// How many rows a survey looks at.
pub(super) const SURVEYED_ROWS: usize = 1000;

/// The fields of a line, if there are several and each is a cell.
pub(super) fn fields(line: &Line, lexer: Lexer) -> Option<Vec<Mark>> {
    let delimiter =
        [';', ',', '\t'].into_iter().find(|&delimiter| line.text.contains(delimiter))?;
    let mut place = line.place();
    let as_cell = |field: &str| {
        let word = (field.len() < 14).then_some(Symbol::Word);
        let mark = Mark { symbol: lexer.field(&field.replace(',', ".")).or(word)?, place };
        place = place.right(field.chars().count() + 1);
        Some(mark)
    };
    let row: Vec<Mark> = line.text.split(delimiter).map(as_cell).collect::<Option<_>>()?;
    let has_values = row.iter().any(|mark| matches!(mark.symbol, Symbol::Number(_)));
    // One word among values is a slip, such as `#N/A`. The first field may be a title's.
    let slips = usize::from(has_values && row.len() >= 6 && row[0].symbol != Symbol::Word);
    let words = row.iter().filter(|mark| mark.symbol == Symbol::Word).count();
    (row.len() >= 4 && words <= slips).then_some(row)
}

/// Where the grids lie in a run of rows.
pub(super) enum Sheet {
    /// Blanks are written out, so empty fields are margins and gaps.
    Spelt,
    /// Each grid has a row of labels above it, and perhaps a column of them beside it.
    Labelled {
        side: usize,
        label_columns: usize,
        row: usize,
    },
    Ruled {
        first_column: usize,
        side: usize,
        rows: Rows,
        row: usize,
    },
}

/// Grids start at row `first` and every `stride` rows from there, up to row `end`.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    first: usize,
    stride: usize,
    end: usize,
}

impl Sheet {
    /// `side` is the file's, once that is known.
    pub(super) fn survey(
        rows: &[Vec<Mark>],
        side: Option<usize>,
        place: Place,
    ) -> Result<Self, ReadError> {
        if let Some(labelled) = Self::labelled(rows) {
            return Ok(labelled);
        }
        let symbols = || rows.iter().flatten().map(|mark| mark.symbol);
        let spells_blanks = symbols().any(|s| s.is_blank_or_zero() && s != Symbol::Empty);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if spells_blanks || symbols().all(|symbol| symbol == Symbol::Empty) && rows.len() != width {
            return Ok(Self::Spelt);
        }
        let is_unused =
            |column: &usize| rows.iter().all(|row| row.get(*column).is_none_or(is_empty));
        let left = (0..width).take_while(is_unused).count();
        let right = (0..width).rev().take_while(is_unused).count();

        // As the first column and the number of columns: all of them, or all but a margin.
        let mut spans = vec![(0, width)];
        spans.extend((right > 0).then_some((0, width - 1)));
        spans.extend((left > 0).then_some((1, width - 1)));
        spans.extend((left + right < width).then(|| (left, width - left - right)));
        let largest = symbols().filter_map(Symbol::face).max().unwrap_or(0) as usize;
        spans.sort_by_key(|&(_, span)| span != side.unwrap_or(largest.max(9)));

        let holds_puzzles = |span: usize| match side {
            Some(side) => span == side * side,
            None => symbol::side_of(span).is_some_and(|side| span > 64 || largest <= side),
        };
        for (first_column, span) in spans {
            let rows = if holds_puzzles(span) {
                Some(Rows { first: 0, stride: span, end: usize::MAX })
            } else {
                Rows::find(rows, span)
            };
            if let Some(rows) = rows {
                return Ok(Self::Ruled { first_column, side: span, rows, row: 0 });
            }
        }
        Err(place.error(format!(
            "{} rows of {width} fields start here, and they make no clear grid; where an empty \
             field is a blank, an empty row counts as a row",
            rows.len()
        )))
    }

    /// A first row that counts up may also be a row of the puzzle, so the rest must fit too.
    fn labelled(rows: &[Vec<Mark>]) -> Option<Self> {
        let label_columns = usize::from(is_empty(rows.first()?.first()?));
        let side = rows[0].len() - label_columns;
        let is_headed = |grid: &[Vec<Mark>]| {
            let beside: Vec<Mark> = grid[1..].iter().map(|row| row[0]).collect();
            symbol::are_labels(&grid[0][label_columns..])
                && (label_columns == 0 || symbol::are_labels(&beside))
        };
        let fits = rows.len().is_multiple_of(side + 1) || rows.len() >= SURVEYED_ROWS;
        (fits && rows.len() > side && rows.chunks_exact(side + 1).all(is_headed))
            .then_some(Self::Labelled { side, label_columns, row: 0 })
    }

    /// The cells of the next row, or `None` for a margin or a gap.
    pub(super) fn cells(&mut self, mut fields: Vec<Mark>) -> Option<Vec<Mark>> {
        if let Self::Labelled { side, label_columns, row } = self {
            let is_heading = std::mem::replace(row, *row + 1).is_multiple_of(*side + 1);
            return (!is_heading || !symbol::are_labels(&fields[*label_columns..]))
                .then(|| fields.split_off(*label_columns));
        }
        let Self::Ruled { first_column, side, rows, row } = self else {
            fields.retain(|mark| !is_empty(mark));
            return (!fields.is_empty()).then_some(fields);
        };
        let index = std::mem::replace(row, *row + 1);
        let is_in_grid =
            (rows.first..rows.end).contains(&index) && (index - rows.first) % rows.stride < *side;
        if fields.iter().all(is_empty) && (!is_in_grid || *side > 64) {
            return None;
        }
        // A value in a margin stays, so that its row is refused for its length.
        while fields.len() > *first_column + *side && fields.last().is_some_and(is_empty) {
            fields.pop();
        }
        fields.drain(..fields.iter().take(*first_column).take_while(|mark| is_empty(mark)).count());
        Some(fields)
    }
}

impl Rows {
    /// The one way to lay grids of this side over the rows.
    fn find(rows: &[Vec<Mark>], side: usize) -> Option<Self> {
        let is_gap = |row: &&Vec<Mark>| row.iter().all(is_empty);
        let above = rows.iter().take_while(is_gap).count();
        let used = rows.len() - rows.iter().rev().take_while(is_gap).count();
        let is_cut = rows.len() >= SURVEYED_ROWS;
        let lay = |(first, stride): (usize, usize)| {
            let grids = used.saturating_sub(first).div_ceil(stride).max(1);
            let end = first + (grids - 1) * stride + side;
            let mut gaps = rows.iter().skip(first + side).step_by(stride);
            let gaps_are_empty = stride == side || (grids > 1 && gaps.all(|row| is_gap(&row)));
            let end =
                if is_cut { usize::MAX } else { Some(end).filter(|&end| end <= rows.len())? };
            gaps_are_empty.then_some(Self { first, stride, end })
        };
        let starts = (0..=above).flat_map(|first| [(first, side + 1), (first, side)]);
        let ways: Vec<Self> = starts.filter_map(lay).collect();
        // Three empty rows at the right steps are no accident.
        let gapped = ways.iter().find(|way| way.stride > side && rows.len() > 4 * side);
        let exact = Self { first: 0, stride: side, end: usize::MAX };
        match (gapped, &ways[..]) {
            (Some(&way), _) => Some(way),
            _ if is_cut || rows.len().is_multiple_of(side) => Some(exact),
            (None, &[only]) => Some(only),
            _ => None,
        }
    }
}

fn is_empty(mark: &Mark) -> bool {
    mark.symbol == Symbol::Empty
}
