//! One representative for all the isomorphs of a puzzle. No puzzle is solved to find it, so it does
//! not matter how many solutions there are.

mod lot;
mod minlex;
mod refinement;

use super::{Puzzle, isomorph, values};
use crate::random::mix;
use refinement::Refiner;
use std::cmp::Reverse;

/// The set of allowed values of each cell, in row order.
type Cells = Vec<u64>;

/// What all isomorphs of a puzzle share. It is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleClass {
    digest: [u64; 2],
    is_exact: bool,
}

impl PuzzleClass {
    /// Whether it is a digest of a canonical form, and so is shared by no other puzzle. Otherwise the
    /// puzzle was too regular to find one, and others that are as regular may share it.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }
}

impl Puzzle {
    /// The one representative of its [isomorphs](Puzzle::isomorph). For classic givens that is the
    /// minlex form, the isomorph that comes first as a line of digits.
    ///
    /// It is `None` for a large puzzle that is so regular that a second's search does not find it.
    pub fn canonical(&self) -> Option<Self> {
        let layout = &self.layout;
        if self.pencilmarks.is_some() {
            return Self::from_pencilmarks(layout, self.representative()?).ok();
        }
        if layout.is_classic() {
            return Some(Self::from_valid(layout, minlex::minlex(&self.givens)));
        }
        let given = |set: u64| if set.is_power_of_two() { values::smallest(set) } else { 0 };
        Some(Self::from_valid(
            layout,
            self.representative()?.into_iter().map(given).collect::<Vec<_>>(),
        ))
    }

    /// Tells isomorphs from other puzzles, and is quicker than [`Puzzle::canonical`] on full grids.
    pub fn class(&self) -> PuzzleClass {
        let cells = self.representative();
        let is_exact = cells.is_some();
        let invariant = || vec![self.refiners().map(Refiner::invariant).min().unwrap_or(0)];
        let layout = self.layout.to_string();
        let numbers =
            cells.unwrap_or_else(invariant).into_iter().chain(layout.bytes().map(u64::from));
        let digest = numbers
            .fold([0, 1], |[one, other], number| [mix(one ^ number), mix(other.wrapping_add(one))]);
        PuzzleClass { digest, is_exact }
    }

    fn representative(&self) -> Option<Cells> {
        if isomorph::line_groups(&self.layout).is_some() {
            return self
                .refiners()
                .map(Refiner::least_grid)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .min();
        }
        let image = |sources: &Vec<usize>| sources.iter().map(|&cell| self.allowed(cell)).collect();
        self.layout.symmetries().iter().map(image).map(with_values_in_order).min()
    }

    /// One for the puzzle as it is, and one for its transpose if that has the same layout.
    fn refiners(&self) -> impl Iterator<Item = Refiner> {
        let side = self.layout.side();
        let (height, width) = isomorph::line_groups(&self.layout).unwrap_or((side, side));
        let steps = [(side, 1), (1, side)].into_iter().take(if height == width { 2 } else { 1 });
        steps.map(move |(down, across)| {
            let cell = |cell: usize| self.allowed(cell / side * down + cell % side * across);
            Refiner::new(&(0..side * side).map(cell).collect::<Cells>(), [height, width])
        })
    }
}

/// Renames the values in the order of the cells that allow them.
fn with_values_in_order(mut cells: Cells) -> Cells {
    let (side, mut names) = (cells.len().isqrt(), [0; 64]);
    let filled: Vec<u64> = cells.iter().copied().filter(|&set| set != values::all(side)).collect();
    let places = |value: u8| filled.iter().map(move |set| Reverse(set & values::only(value) != 0));
    let mut order: Vec<u8> = (1..=side as u8).collect();
    order.sort_unstable_by(|&one, &other| places(one).cmp(places(other)));
    order
        .into_iter()
        .zip(1..)
        .for_each(|(value, name)| names[usize::from(value) - 1] = values::only(name));
    for set in cells.iter_mut().filter(|set| **set != values::all(side)) {
        *set = values::rising(*set).map(|value| names[usize::from(value) - 1]).sum();
    }
    cells
}
