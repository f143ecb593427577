//! What each cell may still hold, and the trail that takes changes back.
//!
//! The same facts are kept two ways: the values of each cell, and the places of each value in each
//! house. Values count from 0 here.

use crate::{Layout, Puzzle};
use dokubench_model::values;

/// A contradiction, and the cell at which it showed.
pub(super) struct Wipeout(pub(super) usize);

#[derive(Clone, Copy)]
pub(super) enum Change {
    Removed { cell: u16, value: u8 },
    Assigned { cell: u16 },
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) house: u16,
    pub(super) position: u8,
}

pub(super) struct Domains {
    pub(super) side: usize,
    pub(super) cell_count: usize,
    values: Vec<u64>,
    /// At `house × side + value`, the positions that may hold it.
    places: Vec<u64>,
    is_assigned: Vec<bool>,
    pub(super) trail: Vec<Change>,
    /// Those of cell `c` are `seats[first_seat[c]..first_seat[c + 1]]`.
    seats: Vec<Seat>,
    first_seat: Vec<usize>,
    /// The cell at `house × side + position`.
    members: Vec<u16>,
}

impl Domains {
    /// Every cell may hold every value.
    pub(super) fn new(layout: &Layout) -> Self {
        let (side, cell_count, houses) = (layout.side(), layout.cell_count(), layout.houses());
        let (mut seats, mut first_seat) = (Vec::new(), vec![0]);
        for cell in 0..cell_count {
            seats.extend(layout.houses_of(cell).iter().map(|&house| {
                let position =
                    houses[usize::from(house)].cells().partition_point(|&other| other < cell);
                Seat { house: house.into(), position: position as u8 }
            }));
            first_seat.push(seats.len());
        }
        let members =
            houses.iter().flat_map(|house| house.cells()).map(|&cell| cell as u16).collect();
        let [values, places] =
            [cell_count, houses.len() * side].map(|sets| vec![values::all(side); sets]);
        Self {
            side,
            cell_count,
            values,
            places,
            is_assigned: vec![false; cell_count],
            // A cell loses each value at most once, and is assigned once.
            trail: Vec::with_capacity(cell_count * (side + 1)),
            seats,
            first_seat,
            members,
        }
    }

    pub(super) fn reset(&mut self) {
        self.values.fill(values::all(self.side));
        self.places.fill(values::all(self.side));
        self.is_assigned.fill(false);
        self.trail.clear();
    }

    pub(super) fn house_count(&self) -> usize {
        self.members.len() / self.side
    }

    #[inline]
    pub(super) fn values(&self, cell: usize) -> u64 {
        self.values[cell]
    }

    #[inline]
    pub(super) fn places(&self, house: u16, value: u8) -> u64 {
        self.places[usize::from(house) * self.side + usize::from(value)]
    }

    #[inline]
    pub(super) fn member(&self, house: u16, position: u8) -> usize {
        self.members[usize::from(house) * self.side + usize::from(position)].into()
    }

    #[inline]
    pub(super) fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[self.first_seat[cell]..self.first_seat[cell + 1]]
    }

    #[inline]
    pub(super) fn is_assigned(&self, cell: usize) -> bool {
        self.is_assigned[cell]
    }

    /// Takes away a value that the cell has. Noticing what follows is the propagators' job.
    #[inline]
    pub(super) fn remove(&mut self, cell: usize, value: u8) {
        debug_assert!(self.values[cell] >> value & 1 == 1);
        self.flip(cell, value);
        self.trail.push(Change::Removed { cell: cell as u16, value });
    }

    /// Takes a value from these positions of a house, which all have it.
    #[inline]
    pub(super) fn remove_at(&mut self, house: u16, positions: u64, value: u8) {
        bits(positions).for_each(|position| self.remove(self.member(house, position), value));
    }

    /// Gives a cell a value that it has, and takes that from its peers.
    #[inline]
    pub(super) fn assign(&mut self, cell: usize, value: u8) {
        self.is_assigned[cell] = true;
        self.trail.push(Change::Assigned { cell: cell as u16 });
        bits(self.values[cell] & !(1 << value)).for_each(|other| self.remove(cell, other));
        for seat in self.first_seat[cell]..self.first_seat[cell + 1] {
            let Seat { house, position } = self.seats[seat];
            self.remove_at(house, self.places(house, value) & !(1 << position), value);
        }
    }

    /// Places the givens and strikes the missing pencilmarks. Returns false if they clash.
    pub(super) fn place_givens(&mut self, puzzle: &Puzzle) -> bool {
        for (cell, &given) in puzzle.givens().iter().enumerate() {
            match given.checked_sub(1) {
                Some(value) if self.values(cell) >> value & 1 == 0 => return false,
                Some(value) => self.assign(cell, value),
                None => bits(self.values(cell) & !puzzle.allowed(cell))
                    .for_each(|value| self.remove(cell, value)),
            }
        }
        true
    }

    /// Takes changes back until the trail is `length` long.
    pub(super) fn undo_to(&mut self, length: usize) {
        for index in length..self.trail.len() {
            match self.trail[index] {
                Change::Removed { cell, value } => self.flip(cell.into(), value),
                Change::Assigned { cell } => self.is_assigned[usize::from(cell)] = false,
            }
        }
        self.trail.truncate(length);
    }

    #[inline]
    fn flip(&mut self, cell: usize, value: u8) {
        self.values[cell] ^= 1 << value;
        for seat in &self.seats[self.first_seat[cell]..self.first_seat[cell + 1]] {
            self.places[usize::from(seat.house) * self.side + usize::from(value)] ^=
                1 << seat.position;
        }
    }
}

/// The members of a set in rising order, from 0.
#[inline]
pub(super) fn bits(set: u64) -> impl Iterator<Item = u8> {
    values::rising(set).map(|value| value - 1)
}
