//! What an array is: a row, a flat grid, a grid of rows, or a list of puzzles.

use super::Value;
use crate::Layout;
use crate::format::read::draft::{Draft, Drafts};
use crate::format::read::error::{Place, ReadError, quote};
use crate::format::read::line::{self, Field};
use crate::format::read::symbol::{self, Lexer, Mark};

const MOST_CELLS: usize = Layout::MAX_SIDE * Layout::MAX_SIDE;

pub(super) struct Array {
    place: Place,
    cells: Vec<Mark>,
    rows: Vec<(Vec<Mark>, Place)>,
    /// The first scalar that is neither a cell, a row nor a puzzle.
    stray: Option<ReadError>,
    is_list: bool,
    /// In a list of answers the first is kept for the object around it, and none is a puzzle.
    holds_answers: bool,
    first_answer: Option<Result<Draft, ReadError>>,
}

impl Array {
    pub(super) fn new(place: Place, holds_answers: bool) -> Self {
        let (cells, rows) = (Vec::new(), Vec::new());
        Self { place, cells, rows, stray: None, is_list: false, holds_answers, first_answer: None }
    }

    pub(super) fn push(&mut self, value: Value, lexer: Lexer, drafts: &mut Drafts) {
        match value {
            Value::Scalar(text, place) => self.push_scalar(&text, place, lexer, drafts),
            Value::Row(cells, place) => self.rows.push((cells, place)),
            Value::Grid(grid) => self.list(Some(grid), drafts),
            Value::Spent => {}
        }
        if self.is_list || self.rows.len() > Layout::MAX_SIDE {
            self.list(None, drafts);
        }
    }

    fn push_scalar(&mut self, text: &str, place: Place, lexer: Lexer, drafts: &mut Drafts) {
        let packed = packed(text, place, lexer);
        let is_row = text.contains(|c: char| !c.is_alphabetic())
            && symbol::fit(&packed, packed.len().max(9)) >= 75;
        match lexer.field(text) {
            // One more than fits, so that too many is still an error.
            Some(symbol) if !self.is_list => self
                .cells
                .extend((self.cells.len() <= MOST_CELLS).then_some(Mark { symbol, place })),
            _ if packed.len() > Layout::MAX_SIDE && is_grid(text, place, lexer) => {
                self.list(Some(Ok(Draft::new(place, packed))), drafts)
            }
            _ if packed.len() >= 4
                && (is_row
                    || packed.len() >= 16 && is_grid(text, place, lexer)
                    || !self.rows.is_empty()) =>
            {
                self.rows.push((packed, place))
            }
            _ => {
                self.stray.get_or_insert_with(|| {
                    place.error(format!("{} is neither a cell nor a puzzle", quote(text)))
                });
            }
        }
    }

    /// Treats the array as a list of puzzles: hands over all that it holds, and then `grid`.
    fn list(&mut self, grid: Option<Result<Draft, ReadError>>, drafts: &mut Drafts) {
        self.is_list = true;
        let lone_cell =
            self.cells.drain(..).next().map(|mark| Err(mark.place.error("this is not a puzzle")));
        let rows = self.rows.drain(..).map(|(cells, place)| Ok(Draft::new(place, cells)));
        let mut found =
            lone_cell.into_iter().chain(self.stray.take().map(Err)).chain(rows).chain(grid);
        if self.holds_answers {
            self.first_answer = self.first_answer.take().or_else(|| found.next());
        } else {
            drafts.extend(found);
        }
    }

    pub(super) fn close(mut self, drafts: &mut Drafts) -> Value {
        let rows: Vec<Vec<Mark>> = self.rows.iter().map(|(cells, _)| cells.clone()).collect();
        let is_square = rows.iter().all(|row| row.len() == rows.len());
        let shows_no_values = || rows.iter().flatten().all(|mark| mark.symbol.is_blank_or_zero());
        if self.is_list || (symbol::are_whole_puzzles(&rows) && !(is_square && shows_no_values())) {
            self.list(None, drafts);
            return self.first_answer.map_or(Value::Spent, Value::Grid);
        }
        if rows.is_empty() || (rows.len() < 3 && !is_square) {
            return match self.stray {
                Some(stray) if self.cells.len() >= 3 => Value::Grid(Err(stray)),
                Some(_) => Value::Spent,
                None if self.cells.is_empty() => Value::Spent,
                None if self.cells.len() > Layout::MAX_SIDE => {
                    Value::Grid(Ok(Draft::new(self.place, self.cells)))
                }
                None => Value::Row(self.cells, self.place),
            };
        }
        let side = rows[1.min(rows.len() - 1)..]
            .iter()
            .map(Vec::len)
            .find(|&n| n == rows.len())
            .unwrap_or(rows[0].len());
        let uneven = self.rows.iter().find(|(cells, _)| cells.len() != side);
        Value::Grid(match (self.stray, uneven) {
            (Some(stray), _) => Err(stray),
            (None, Some((cells, place))) => {
                Err(place.error(format!("the row has {} cells, not {side}", cells.len())))
            }
            (None, None) if !is_square => {
                Err(self.place.error(format!("the grid has {} rows, not {side}", rows.len())))
            }
            (None, None) => Ok(Draft { side: Some(side), ..Draft::new(self.place, rows.concat()) }),
        })
    }
}

/// The cells of a string: spaced numbers, or a character each with any line breaks left out.
pub(super) fn packed(text: &str, place: Place, lexer: Lexer) -> Vec<Mark> {
    let words = || text.split([' ', '\n', '\r', '\t', ',']).filter(|word| !word.is_empty());
    let spaced: Option<Vec<_>> =
        words().map(|word| Some(Mark { symbol: lexer.field(word)?, place })).collect();
    let mut marks = lexer.packed(text, place);
    marks.retain(|mark| !matches!(mark.symbol, symbol::Symbol::Other(c) if c.is_whitespace()));
    spaced.filter(|cells| cells.len() >= 9).unwrap_or(marks)
}

/// Whether a string looks like a whole grid, though a few cells may be missing or mistyped.
pub(super) fn is_grid(text: &str, place: Place, lexer: Lexer) -> bool {
    let cells = packed(text, place, lexer);
    let is_plain = text.len() == cells.len();
    if is_plain {
        return !line::grids_among(&[Field { text, place }], None, lexer).is_empty();
    }
    symbol::side_of(cells.len()).is_some_and(|side| symbol::fit(&cells, side) >= 85)
}
