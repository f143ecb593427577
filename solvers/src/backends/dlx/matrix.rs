//! A puzzle as an exact cover problem. What the givens cover or rule out is left out.

use crate::Puzzle;
use crate::backends::HouseValues;
use crate::puzzle::values;
use dlx::{OptOrder, Uint, x::Problem};

/// The options of the latest puzzle. Only their memory is reused for the next.
#[derive(Default)]
pub(super) struct Matrix {
    /// The items of each option, in the form that the library takes. Spare ones follow.
    options: Vec<Vec<Uint>>,
    /// The cell and value of each option.
    placements: Vec<(u16, u8)>,
    /// For each house, the item of each value that it lacks.
    house_items: Vec<Uint>,
}

impl Matrix {
    /// Links up the problem, unless it has no option at all, which the library cannot take.
    pub(super) fn build(&mut self, puzzle: &Puzzle, held: &HouseValues) -> Option<Problem> {
        let layout = puzzle.layout();
        let side = layout.side();

        // The items of the blanks come first, then those of the houses.
        let mut item_count = puzzle.givens().iter().filter(|&&given| given == 0).count() as Uint;
        self.house_items.resize(layout.houses().len() * side, 0);
        for (house, items) in self.house_items.chunks_exact_mut(side).enumerate() {
            let lacking = !held.in_house(house);
            for (bit, item) in items.iter_mut().enumerate() {
                *item = item_count;
                item_count += (lacking >> bit & 1) as Uint;
            }
        }

        self.placements.clear();
        for (cell_item, (cell, candidates)) in held.candidates(puzzle).enumerate() {
            let houses = layout.houses_of(cell);
            for value in values::rising(candidates) {
                if self.options.len() == self.placements.len() {
                    self.options.push(Vec::new());
                }
                let option = &mut self.options[self.placements.len()];
                option.resize(1 + houses.len(), 0);
                option[0] = cell_item as Uint;
                for (item, &house) in option[1..].iter_mut().zip(houses) {
                    *item = self.house_items[usize::from(house) * side + usize::from(value) - 1];
                }
                self.placements.push((cell as u16, value));
            }
        }

        let options = &self.options[..self.placements.len()];
        (!options.is_empty()).then(|| dlx::x::make_problem(item_count, 0, options, OptOrder::Seq))
    }

    /// The cell and value that an option stands for.
    pub(super) fn placement(&self, option: usize) -> (usize, u8) {
        let (cell, value) = self.placements[option];
        (usize::from(cell), value)
    }
}
