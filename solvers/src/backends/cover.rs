//! What is left of a puzzle, as an exact cover problem.
//!
//! An *item* must be covered exactly once: a cell needs a value, or a house needs a value. An *option*
//! is a candidate in a cell, and covers that cell and its value in each of the cell's houses.

use crate::{Constraint, Layout};
use dokubench_model::values;

/// Its buffers are kept from one puzzle to the next.
#[derive(Default)]
pub(super) struct Cover {
    /// The open cells come first, in row order.
    pub(super) items: Vec<Constraint>,
    pub(super) open_cells: usize,
    pub(super) options: Vec<Placement>,
    /// Those of option `o` are `seats[first_seat[o]..first_seat[o + 1]]`, with its cell's first.
    seats: Vec<Seat>,
    first_seat: Vec<u32>,
    /// Those of item `i` are `members[first_member[i]..first_member[i + 1]]`.
    members: Vec<u32>,
    first_member: Vec<u32>,
    /// At `house × side + value - 1`, that item's number, unless the house has the value already.
    house_items: Vec<Option<u16>>,
}

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) cell: u16,
    pub(super) value: u8,
}

/// An option's place among the options of one of its items. An item has at most 64.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) item: u16,
    pub(super) position: u8,
}

impl Cover {
    /// Sets it up for the cells that are 0 in `grid`. A cell's `candidates` must leave out every value
    /// that one of its houses holds.
    pub(super) fn rebuild(
        &mut self,
        layout: &Layout,
        grid: &[u8],
        candidates: impl Fn(usize) -> u64,
    ) {
        let (side, open_cells) =
            (layout.side(), || (0..grid.len()).filter(|&cell| grid[cell] == 0));
        self.items.clear();
        self.items.extend(open_cells().map(Constraint::Cell));
        self.open_cells = self.items.len();
        self.house_items.clear();
        self.house_items.resize(layout.houses().len() * side, None);
        for (house, cells) in layout.houses().iter().map(|house| house.cells()).enumerate() {
            let held = cells
                .iter()
                .filter(|&&cell| grid[cell] != 0)
                .fold(0, |held, &cell| held | values::only(grid[cell]));
            for value in values::rising(values::all(side) & !held) {
                self.house_items[house * side + usize::from(value) - 1] =
                    Some(self.items.len() as u16);
                self.items.push(Constraint::House { house, value });
            }
        }

        // Each item's options are counted first, so that they can then be laid side by side.
        self.first_member.clear();
        self.first_member.resize(self.items.len() + 1, 0);
        self.options.clear();
        self.seats.clear();
        self.first_seat.clear();
        for (cell_item, cell) in open_cells().enumerate() {
            for value in values::rising(candidates(cell)) {
                self.options.push(Placement { cell: cell as u16, value });
                self.first_seat.push(self.seats.len() as u32);
                let in_house = |&house: &u8| {
                    self.house_items[usize::from(house) * side + usize::from(value) - 1]
                };
                for item in [cell_item as u16]
                    .into_iter()
                    .chain(layout.houses_of(cell).iter().filter_map(in_house))
                {
                    let count = &mut self.first_member[usize::from(item) + 1];
                    self.seats.push(Seat { item, position: *count as u8 });
                    *count += 1;
                }
            }
        }
        self.first_seat.push(self.seats.len() as u32);
        for item in 0..self.items.len() {
            self.first_member[item + 1] += self.first_member[item];
        }
        self.members.resize(self.seats.len(), 0);
        for (option, ends) in self.first_seat.windows(2).enumerate() {
            for seat in &self.seats[ends[0] as usize..ends[1] as usize] {
                self.members[self.first_member[usize::from(seat.item)] as usize
                    + usize::from(seat.position)] = option as u32;
            }
        }
    }

    /// The items that an option covers.
    #[inline]
    pub(super) fn seats(&self, option: usize) -> &[Seat] {
        &self.seats[self.first_seat[option] as usize..self.first_seat[option + 1] as usize]
    }

    /// The options that cover an item.
    #[inline]
    pub(super) fn members(&self, item: usize) -> &[u32] {
        &self.members[self.first_member[item] as usize..self.first_member[item + 1] as usize]
    }

    /// The option at an index into the [`Cover::members`] of all items, laid end to end.
    #[inline]
    pub(super) fn option_at(&self, index: usize) -> usize {
        self.members[index] as usize
    }

    #[inline]
    pub(super) fn member(&self, item: usize, position: u32) -> usize {
        self.members[(self.first_member[item] + position) as usize] as usize
    }
}
