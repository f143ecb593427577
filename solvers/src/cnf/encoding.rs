//! A puzzle as clauses over variables that mean "this cell holds this value".
//!
//! The names `minimal` and `extended` are Lynce and Ouaknine's, from *Sudoku as a SAT Problem*.
//! In every encoding, models and solutions correspond one for one.

use crate::Puzzle;
use dokubench_model::values;
use std::str::FromStr;
use varisat::Lit;

/// Which clauses stand for a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// As `Extended`, without the variables and clauses that the givens decide.
    #[default]
    Reduced,
    /// Each cell has a value, and no house has one twice.
    Minimal,
    /// As `Minimal`, and no cell has two values, and each house has every value. These clauses are
    /// redundant, but they let unit propagation find hidden singles.
    Extended,
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        match name {
            "reduced" => Ok(Self::Reduced),
            "minimal" => Ok(Self::Minimal),
            "extended" => Ok(Self::Extended),
            _ => Err(UnknownEncoding),
        }
    }
}

/// A name that no [`Encoding`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the encodings are reduced, minimal and extended")]
#[non_exhaustive]
pub struct UnknownEncoding;

/// The variables of one puzzle, from which its clauses follow.
pub(crate) struct Formula<'p> {
    puzzle: &'p Puzzle,
    encoding: Encoding,
    /// For each cell, the set of values that have a variable, and the index of the first.
    cells: Vec<(u64, usize)>,
    /// The cell and value of each variable.
    placements: Vec<(u16, u8)>,
    /// For each house, the values that need no clause because they are given. `None` if two clash.
    decided: Option<Vec<u64>>,
}

impl<'p> Formula<'p> {
    pub(crate) fn new(puzzle: &'p Puzzle, encoding: Encoding) -> Self {
        let layout = puzzle.layout();
        let mut cells = vec![(values::all(layout.side()), 0); layout.cell_count()];
        let decided = if encoding == Encoding::Reduced {
            reduce(puzzle, &mut cells)
        } else {
            Some(vec![0; layout.houses().len()])
        };
        let mut placements = Vec::new();
        for (cell, (set, first)) in cells.iter_mut().enumerate() {
            *first = placements.len();
            placements.extend(values::rising(*set).map(|value| (cell as u16, value)));
        }
        Self { puzzle, encoding, cells, placements, decided }
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.placements.len()
    }

    /// The cell and value that a variable stands for.
    pub(crate) fn placement(&self, variable: usize) -> (usize, u8) {
        let (cell, value) = self.placements[variable];
        (usize::from(cell), value)
    }

    /// Hands each clause to `add`, and stops if that fails.
    pub(crate) fn try_for_each_clause<E>(
        &self,
        mut add: impl FnMut(&[Lit]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(decided) = &self.decided else {
            return add(&[]);
        };
        let layout = self.puzzle.layout();
        let redundant = self.encoding != Encoding::Minimal;
        let mut group = Vec::with_capacity(layout.side());

        for (cell, &(set, first)) in self.cells.iter().enumerate() {
            if self.encoding == Encoding::Reduced && self.puzzle.givens()[cell] != 0 {
                continue;
            }
            group.clear();
            group.extend(
                (first..).take(set.count_ones() as usize).map(|v| Lit::from_index(v, true)),
            );
            add(&group)?;
            if redundant {
                at_most_one(&group, &mut add)?;
            }
        }

        for (index, house) in layout.houses().iter().enumerate() {
            for value in values::rising(values::all(layout.side()) & !decided[index]) {
                group.clear();
                group.extend(house.cells().iter().filter_map(|&cell| self.literal(cell, value)));
                at_most_one(&group, &mut add)?;
                if redundant {
                    add(&group)?;
                }
            }
        }

        // Givens and pencilmarks are unit clauses, where they have variables at all.
        for (variable, &(cell, value)) in self.placements.iter().enumerate() {
            let given = self.puzzle.givens()[usize::from(cell)];
            let ruled_out = self.puzzle.allowed(usize::from(cell)) & values::only(value) == 0;
            if given == value || (given == 0 && ruled_out) {
                add(&[Lit::from_index(variable, given == value)])?;
            }
        }
        Ok(())
    }

    pub(super) fn literal(&self, cell: usize, value: u8) -> Option<Lit> {
        let ((set, first), bit) = (self.cells[cell], values::only(value));
        (set & bit != 0)
            .then(|| Lit::from_index(first + (set & (bit - 1)).count_ones() as usize, true))
    }
}

/// Takes the values that the givens decide out of `cells`, and returns those given in each house.
/// If two givens clash, it leaves no value at all and returns `None`.
///
/// The backtracking backends do the same with `HouseValues`. This must not share their code: a
/// proof, and `sat` as a reference, would then repeat a fault of theirs instead of exposing it.
fn reduce(puzzle: &Puzzle, cells: &mut [(u64, usize)]) -> Option<Vec<u64>> {
    let givens = puzzle.givens();
    for (cell, (set, _)) in cells.iter_mut().enumerate() {
        *set = if givens[cell] == 0 { puzzle.allowed(cell) } else { 0 };
    }
    let mut decided = Vec::with_capacity(puzzle.layout().houses().len());
    for house in puzzle.layout().houses() {
        let mut given_here = 0;
        for given in house.cells().iter().map(|&cell| givens[cell]).filter(|&given| given != 0) {
            if given_here & values::only(given) != 0 {
                cells.fill((0, 0));
                return None;
            }
            given_here |= values::only(given);
        }
        house.cells().iter().for_each(|&cell| cells[cell].0 &= !given_here);
        decided.push(given_here);
    }
    Some(decided)
}

fn at_most_one<E>(group: &[Lit], add: &mut impl FnMut(&[Lit]) -> Result<(), E>) -> Result<(), E> {
    for (index, &one) in group.iter().enumerate() {
        group[index + 1..].iter().try_for_each(|&other| add(&[!one, !other]))?;
    }
    Ok(())
}
