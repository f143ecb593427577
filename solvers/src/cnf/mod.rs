//! Puzzles as SAT formulas, for other programs to solve, and proofs that they have no solution.

mod constraints;
mod encoding;
mod proof;

pub use constraints::TooLarge;
pub(crate) use encoding::Formula;
pub use encoding::{Encoding, UnknownEncoding};
pub use proof::{ProofError, Refutation};

use crate::{Candidate, Puzzle, Value, ValueSet};
use std::convert::Infallible;
use std::io::{self, Write};
use varisat::Lit;

/// A puzzle as clauses, whose models are its solutions, one for one.
///
/// In every encoding, variable `side × cell + value` means that a cell (from 0, in row order) holds
/// a value (from 1). The variables that [`Encoding::Reduced`] drops are fixed by unit clauses.
/// A variant has auxiliary variables after those, whose values the cells decide.
pub struct Cnf<'p> {
    puzzle: &'p Puzzle,
    formula: Formula<'p>,
    excluded: Vec<Vec<u8>>,
}

impl<'p> Cnf<'p> {
    /// The clauses of `puzzle`.
    pub fn new(puzzle: &'p Puzzle, encoding: Encoding) -> Result<Self, TooLarge> {
        Ok(Self { puzzle, formula: Formula::new(puzzle, encoding)?, excluded: Vec::new() })
    }

    /// Adds a clause that rules out one solution.
    ///
    /// # Panics
    /// If `grid` is not a full grid of the puzzle's size.
    pub fn exclude(&mut self, grid: &[u8]) {
        let values = 1..=self.side() as u8;
        let is_full = grid.iter().all(|value| values.contains(value));
        assert!(is_full && grid.len() == self.puzzle.givens().len(), "not a full grid");
        self.excluded.push(grid.to_vec());
    }

    /// Writes the formula in DIMACS.
    pub fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        let (side, mut clauses) = (self.side(), 0u64);
        self.for_each_clause(|_| clauses += 1);
        writeln!(out, "c layout: {}\nc puzzle: {}", self.puzzle.layout(), self.puzzle)?;
        let squared = side * side;
        writeln!(
            out,
            "c row r, column c holds v if variable {squared}(r-1) + {side}(c-1) + v is true"
        )?;
        let auxiliaries = self.formula.variable_count() - self.formula.placements().len();
        if auxiliaries > 0 {
            writeln!(out, "c the variables above {} serve the rules", squared * side)?;
        }
        writeln!(out, "p cnf {} {clauses}", squared * side + auxiliaries)?;
        self.try_for_each_clause(|clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            out.write_all(b"0\n")
        })
    }

    /// The grid that a model's DIMACS literals stand for. A cell with no value, or two, is blank.
    /// Auxiliary variables are ignored.
    pub fn grid_of(&self, model: impl IntoIterator<Item = i64>) -> Vec<u8> {
        let mut sets = vec![ValueSet::EMPTY; self.puzzle.givens().len()];
        for index in
            model.into_iter().filter_map(|literal| usize::try_from(literal).ok()?.checked_sub(1))
        {
            if let Some(set) = sets.get_mut(index / self.side()) {
                *set |= ValueSet::only((index % self.side()) as Value + 1);
            }
        }
        sets.into_iter().map(ValueSet::in_grid).collect()
    }

    fn side(&self) -> usize {
        self.puzzle.layout().side()
    }

    fn literal(&self, Candidate { cell, value }: Candidate, holds: bool) -> Lit {
        Lit::from_index(cell * self.side() + usize::from(value) - 1, holds)
    }

    /// A literal of the formula, by the numbering that is the same in every encoding.
    fn renumber(&self, literal: Lit) -> Lit {
        let (placements, holds) = (self.formula.placements(), literal.is_positive());
        match placements.get(literal.index()) {
            Some(&candidate) => self.literal(candidate, holds),
            None => Lit::from_index(self.side().pow(3) + literal.index() - placements.len(), holds),
        }
    }

    fn for_each_clause(&self, mut add: impl FnMut(&[Lit])) {
        let Ok(()) = self.try_for_each_clause::<Infallible>(|clause| {
            add(clause);
            Ok(())
        });
    }

    fn try_for_each_clause<E>(
        &self,
        mut add: impl FnMut(&[Lit]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut renumbered = Vec::new();
        self.formula.try_for_each_clause(|clause| {
            renumbered.clear();
            renumbered.extend(clause.iter().map(|&literal| self.renumber(literal)));
            add(&renumbered)
        })?;
        for (cell, &given) in self.puzzle.givens().iter().enumerate() {
            for value in (ValueSet::all(self.side()) - self.formula.values(cell)).iter() {
                add(&[self.literal(Candidate { cell, value }, value == given)])?;
            }
        }
        self.excluded.iter().try_for_each(|grid| {
            let differs = |(cell, &value)| self.literal(Candidate { cell, value }, false);
            add(&grid.iter().enumerate().map(differs).collect::<Vec<_>>())
        })
    }
}
