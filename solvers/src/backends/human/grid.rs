//! The grid as a person sees it: the candidates, and what each house still lacks.
//! Values and positions count from 0 here.

use super::{Candidate, Step};
use crate::backends::domains::{Change, Domains};
use crate::{HouseKind, Layout, Puzzle};
use dokubench_model::values;
use std::ops::Range;

pub(super) struct Grid {
    pub(super) layout: Layout,
    pub(super) domains: Domains,
    /// For each house, the positions of its empty cells.
    empty: Vec<u64>,
    /// For each house, the values that it lacks.
    missing: Vec<u64>,
    /// At `house × the number of houses + other`, the positions in `house` that are also in `other`.
    overlaps: Vec<u64>,
}

impl Grid {
    /// The grid in `slot` if it has this layout, and otherwise a new one.
    pub(super) fn for_layout<'a>(slot: &'a mut Option<Self>, layout: &Layout) -> &'a mut Self {
        slot.take_if(|grid| grid.layout != *layout);
        slot.get_or_insert_with(|| {
            // A layout lists the peers of all its cells when it is first asked for any.
            layout.peers_of(0);
            let (domains, houses) = (Domains::new(layout), layout.houses().len());
            let mut overlaps = vec![0; houses * houses];
            for seats in (0..domains.cell_count).map(|cell| domains.seats(cell)) {
                for (seat, other) in
                    seats.iter().flat_map(|seat| seats.iter().map(move |other| (seat, other)))
                {
                    overlaps[usize::from(seat.house) * houses + usize::from(other.house)] |=
                        1 << seat.position;
                }
            }
            let sets = vec![0; houses];
            Self { layout: layout.clone(), domains, empty: sets.clone(), missing: sets, overlaps }
        })
    }

    /// Writes a puzzle in. Returns false if its givens clash.
    pub(super) fn load(&mut self, puzzle: &Puzzle) -> bool {
        self.domains.reset();
        let is_legal = self.domains.place_givens(puzzle);
        self.survey();
        is_legal
    }

    pub(super) fn houses(&self) -> Range<u16> {
        0..self.empty.len() as u16
    }

    pub(super) fn kind(&self, house: u16) -> HouseKind {
        self.layout.houses()[usize::from(house)].kind()
    }

    /// The boxes or jigsaw regions if `are_boxes`, and otherwise all the other houses.
    pub(super) fn boxes_or_lines(&self, are_boxes: bool) -> impl Iterator<Item = u16> {
        self.houses().filter(move |&house| {
            matches!(self.kind(house), HouseKind::Box | HouseKind::Region) == are_boxes
        })
    }

    /// The positions in `house` that are also in `other`.
    pub(super) fn overlap(&self, house: u16, other: u16) -> u64 {
        self.overlaps[usize::from(house) * self.empty.len() + usize::from(other)]
    }

    pub(super) fn empty_positions(&self, house: u16) -> u64 {
        self.empty[usize::from(house)]
    }

    pub(super) fn missing_values(&self, house: u16) -> u64 {
        self.missing[usize::from(house)]
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.domains.cell_count).filter(|&cell| !self.domains.is_assigned(cell))
    }

    pub(super) fn is_full(&self) -> bool {
        self.empty.iter().all(|&positions| positions == 0)
    }

    pub(super) fn place(&mut self, Candidate { cell, value }: Candidate) {
        self.domains.assign(cell, value);
        self.cross_off(cell, value);
    }

    pub(super) fn apply(&mut self, step: &Step) {
        for &Candidate { cell, value } in &step.removals {
            self.domains.remove(cell, value);
        }
        if let Some(single) = step.single {
            self.place(single.candidate);
        }
    }

    /// Takes changes back until the trail is `length` long.
    pub(super) fn undo_to(&mut self, length: usize) {
        self.domains.undo_to(length);
        self.survey();
    }

    /// Whether a change since the trail was `length` long has left a cell with no candidate, or a
    /// house with no place for a value.
    pub(super) fn has_contradiction_since(&self, length: usize) -> bool {
        self.domains.trail[length..].iter().any(|&change| match change {
            Change::Removed { cell, value } => {
                let mut seats = self.domains.seats(cell.into()).iter();
                self.domains.values(cell.into()) == 0
                    || seats.any(|seat| self.domains.places(seat.house, value) == 0)
            }
            Change::Assigned { .. } => false,
        })
    }

    /// Works out from the start what each house lacks.
    fn survey(&mut self) {
        self.empty.fill(values::all(self.domains.side));
        self.missing.fill(values::all(self.domains.side));
        for cell in 0..self.domains.cell_count {
            if self.domains.is_assigned(cell) {
                self.cross_off(cell, self.domains.values(cell).trailing_zeros() as u8);
            }
        }
    }

    fn cross_off(&mut self, cell: usize, value: u8) {
        for seat in self.domains.seats(cell) {
            self.empty[usize::from(seat.house)] &= !(1 << seat.position);
            self.missing[usize::from(seat.house)] &= !(1 << value);
        }
    }
}
