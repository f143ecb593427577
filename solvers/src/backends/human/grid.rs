//! The grid as a person sees it: the candidates, and what each house still lacks.

use crate::backends::domains::Domains;
use crate::{Candidate, HouseKind, Layout, PositionSet, Puzzle, ValueSet};
use std::ops::Range;

pub(super) struct Grid {
    pub(super) domains: Domains,
    /// The boxes or jigsaw regions, and all the other houses.
    pub(super) boxes: Vec<usize>,
    pub(super) lines: Vec<usize>,
    /// For each house, the positions of its empty cells.
    pub(super) empty: Vec<PositionSet>,
    /// For each house, the values that it lacks.
    pub(super) missing: Vec<ValueSet>,
}

impl Grid {
    pub(super) fn new(layout: &Layout) -> Self {
        layout.prepare();
        let houses = layout.houses();
        let is_box =
            |&house: &usize| matches!(houses[house].kind(), HouseKind::Box | HouseKind::Region);
        let (boxes, lines) = (0..houses.len()).partition(is_box);
        let (empty, missing) = houses.iter().map(|_| (PositionSet::EMPTY, ValueSet::EMPTY)).unzip();
        Self { domains: Domains::new(layout), boxes, lines, empty, missing }
    }

    /// Writes a puzzle in. Returns false if its givens clash.
    pub(super) fn load(&mut self, puzzle: &Puzzle) -> bool {
        let is_legal = self.domains.load(puzzle);
        self.survey();
        is_legal
    }

    pub(super) fn houses(&self) -> Range<usize> {
        0..self.empty.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.empty.iter().all(|positions| positions.is_empty())
    }

    pub(super) fn place(&mut self, candidate: Candidate) {
        self.domains.assign(candidate);
        self.cross_off(candidate);
    }

    /// Takes changes back until the trail is `length` long.
    pub(super) fn undo_to(&mut self, length: usize) {
        self.domains.undo_to(length);
        self.survey();
    }

    /// Whether a change since the trail was `length` long has left a cell with no candidate, or a
    /// house with no place for a value.
    pub(super) fn has_contradiction_since(&self, length: usize) -> bool {
        self.domains.removals_since(length).any(|Candidate { cell, value }| {
            let mut houses = self.domains.seats(cell).iter().map(|seat| seat.house);
            self.domains.values(cell).is_empty()
                || houses.any(|house| self.domains.places(house, value).is_empty())
        })
    }

    /// Works out from the start what each house lacks.
    fn survey(&mut self) {
        self.empty.fill(PositionSet::all(self.domains.side));
        self.missing.fill(ValueSet::all(self.domains.side));
        for cell in 0..self.domains.layout.cell_count() {
            if self.domains.is_assigned(cell) {
                self.cross_off(Candidate { cell, value: self.domains.values(cell).in_grid() });
            }
        }
    }

    fn cross_off(&mut self, Candidate { cell, value }: Candidate) {
        for seat in self.domains.seats(cell) {
            self.empty[seat.house] -= PositionSet::only(seat.position);
            self.missing[seat.house] -= ValueSet::only(value);
        }
    }
}
