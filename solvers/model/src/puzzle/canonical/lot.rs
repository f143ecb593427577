//! A number by which puzzles can be dealt into parts, with all isomorphs of one in the same part.
//!
//! Users' splits rest on these very numbers, so they must never change.

use crate::random::mix;
use crate::{HouseKind, Puzzle};

/// After this many rounds of refinement, unrelated puzzles seldom share a hash.
const REFINEMENTS: usize = 3;

impl Puzzle {
    /// A number that all its isomorphs share, and that is spread evenly over other puzzles.
    pub fn lot(&self) -> u64 {
        let mut cells = refined_cells(self);
        let hash = mix(sum(cells.iter().copied()));
        cells.sort_unstable();
        cells.dedup();
        // Most cells of a regular puzzle look alike, so all full grids would share the hash.
        if 2 * cells.len() < self.givens().len() { self.class().digest[0] } else { hash }
    }
}

/// Colour refinement (Weisfeiler and Leman) on the graph of cells, houses and values: each takes a new
/// colour from the sum of its neighbours'. Sums ignore order, so relabelling changes nothing.
fn refined_cells(puzzle: &Puzzle) -> Vec<u64> {
    let (layout, side) = (puzzle.layout(), puzzle.layout().side());

    // A blank cell has every value for a neighbour, which says nothing.
    let values_of = |cell: usize| {
        let set = Some(puzzle.candidates(cell)).filter(|set| set.len() < side);
        set.unwrap_or_default().iter().map(|value| usize::from(value) - 1)
    };
    let mut cells: Vec<u64> =
        (0..layout.cell_count()).map(|cell| mix(puzzle.candidates(cell).len() as u64)).collect();
    for _ in 0..REFINEMENTS {
        let (mut next, mut values) = (cells.clone(), vec![0_u64; side]);
        for house in layout.houses() {
            // Transposing turns rows into columns, so the two must look alike.
            let is_line = matches!(house.kind(), HouseKind::Row | HouseKind::Column);
            let colour =
                mix(sum(house.cells().iter().map(|&cell| cells[cell])) ^ u64::from(is_line));
            house.cells().iter().for_each(|&cell| next[cell] = next[cell].wrapping_add(colour));
        }
        for (cell, &colour) in cells.iter().enumerate() {
            values_of(cell).for_each(|value| values[value] = values[value].wrapping_add(colour));
        }
        for (cell, colour) in cells.iter_mut().enumerate() {
            *colour = mix(next[cell] ^ sum(values_of(cell).map(|value| mix(values[value]))));
        }
    }
    cells
}

fn sum(colours: impl Iterator<Item = u64>) -> u64 {
    colours.fold(0, u64::wrapping_add)
}
