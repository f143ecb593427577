//! Locked candidates: if a value's places in one house all lie in a second, the rest of the second
//! cannot have it.

use super::{Change, Domains, Propagator, Rule, Wipeout};

pub(super) struct LockedCandidates {
    houses: usize,
    /// At `one × houses + other`, the positions in `one` of the cells that it shares with `other`.
    overlaps: Vec<u64>,
}

impl LockedCandidates {
    pub(super) fn new(domains: &Domains) -> Self {
        let houses = domains.house_count();
        let mut overlaps = vec![0; houses * houses];
        for seats in (0..domains.cell_count).map(|cell| domains.seats(cell)) {
            for (one, other) in
                seats.iter().flat_map(|one| seats.iter().map(move |other| (one, other)))
            {
                overlaps[usize::from(one.house) * houses + usize::from(other.house)] |=
                    1 << one.position;
            }
        }
        Self { houses, overlaps }
    }

    fn overlap(&self, one: u16, other: u16) -> u64 {
        self.overlaps[usize::from(one) * self.houses + usize::from(other)]
    }

    fn lock(&self, domains: &mut Domains, house: u16, value: u8) {
        let places = domains.places(house, value);
        if places & places.wrapping_sub(1) == 0 {
            return;
        }
        // A house that holds all the places holds the first.
        let first = domains.member(house, places.trailing_zeros() as u8);
        for seat in 0..domains.seats(first).len() {
            let other = domains.seats(first)[seat].house;
            if places & !self.overlap(house, other) == 0 {
                let outside = domains.places(other, value) & !self.overlap(other, house);
                domains.remove_at(other, outside, value);
            }
        }
    }
}

impl Propagator for LockedCandidates {
    fn rule(&self) -> Rule {
        Rule::LockedCandidates
    }

    fn run(&mut self, domains: &mut Domains, mut seen: usize) -> Result<usize, Wipeout> {
        let end = domains.trail.len();
        while seen < end && domains.trail.len() == end {
            if let Change::Removed { cell, value } = domains.trail[seen] {
                for seat in 0..domains.seats(cell.into()).len() {
                    self.lock(domains, domains.seats(cell.into())[seat].house, value);
                }
            }
            seen += 1;
        }
        Ok(seen)
    }
}
