//! Full consistency of each house, after Régin, *A filtering algorithm for constraints of
//! difference in CSPs* (1994).
//!
//! Match each cell of a house with a value of its own. Draw an arrow from each cell to the cells
//! whose matched value it could also take. Another matching differs from this one by cycles of
//! arrows, so a candidate is in some matching exactly if it stays within its cell's strongly
//! connected component.

use super::{Change, Domains, Propagator, Rule, Wipeout};
use crate::Layout;
use crate::backends::domains::bits;
use dokubench_model::values;

pub(super) struct AllDifferent {
    /// For each house. Most of it is still good after a change, or after backtracking.
    matchings: Vec<Matching>,
    is_changed: Vec<bool>,
}

/// The position that holds each value, and the value at each position.
#[derive(Clone)]
struct Matching {
    position_of: [u8; Layout::MAX_SIDE],
    value_at: [u8; Layout::MAX_SIDE],
}

impl Matching {
    fn new() -> Self {
        let identity = std::array::from_fn(|index| index as u8);
        Self { position_of: identity, value_at: identity }
    }

    /// Mends the matching. If there is none, returns a position that has no value left to take.
    fn mend(&mut self, candidates: &[u64]) -> Result<(), u8> {
        let (mut unmatched, mut free) = (0, 0);
        for (position, (set, &value)) in candidates.iter().zip(&self.value_at).enumerate() {
            let is_lost = !(set >> value) & 1;
            unmatched |= is_lost << position;
            free |= is_lost << value;
        }
        while unmatched != 0 {
            let position = unmatched.trailing_zeros() as u8;
            if !self.augment(position, candidates, &mut free, &mut 0) {
                // It must stay a permutation, for the next time.
                bits(unmatched)
                    .zip(bits(free))
                    .for_each(|(position, value)| self.pair(position, value));
                return Err(position);
            }
            unmatched &= unmatched - 1;
        }
        Ok(())
    }

    /// Finds `position` a free value, or one whose holder can be found another (Kuhn's algorithm).
    fn augment(
        &mut self,
        position: u8,
        candidates: &[u64],
        free: &mut u64,
        tried: &mut u64,
    ) -> bool {
        let set = candidates[usize::from(position)];
        if let Some(value) = bits(set & *free).next() {
            *free ^= 1 << value;
            self.pair(position, value);
            return true;
        }
        while let Some(value) = bits(set & !*tried).next() {
            *tried |= 1 << value;
            if self.augment(self.position_of[usize::from(value)], candidates, free, tried) {
                self.pair(position, value);
                return true;
            }
        }
        false
    }

    fn pair(&mut self, position: u8, value: u8) {
        (self.value_at[usize::from(position)], self.position_of[usize::from(value)]) =
            (value, position);
    }
}

impl AllDifferent {
    pub(super) fn new(domains: &Domains) -> Self {
        let houses = domains.house_count();
        Self { matchings: vec![Matching::new(); houses], is_changed: vec![false; houses] }
    }

    fn filter(&mut self, domains: &mut Domains, house: u16) -> Result<(), Wipeout> {
        let mut candidates = [0; Layout::MAX_SIDE];
        let candidates = &mut candidates[..domains.side];
        candidates
            .iter_mut()
            .zip(0..)
            .for_each(|(set, position)| *set = domains.values(domains.member(house, position)));
        let matching = &mut self.matchings[usize::from(house)];
        matching.mend(candidates).map_err(|position| Wipeout(domains.member(house, position)))?;

        // A value stands for the cell that it is matched with.
        let arrows = |value: u8| candidates[usize::from(matching.position_of[usize::from(value)])];
        let mut rest = values::all(domains.side);
        while let Some(start) = bits(rest).next() {
            let component = component_of(start, rest, arrows);
            for value in bits(component) {
                let cell = domains.member(house, matching.position_of[usize::from(value)]);
                bits(arrows(value) & !component)
                    .for_each(|unsupported| domains.remove(cell, unsupported));
            }
            rest &= !component;
        }
        Ok(())
    }
}

/// The nodes among `within` that `start` reaches and that reach it.
fn component_of(start: u8, within: u64, arrows: impl Fn(u8) -> u64) -> u64 {
    let (mut reached, mut frontier) = (1 << start, 1 << start);
    while frontier != 0 {
        frontier = bits(frontier).fold(0, |set, node| set | arrows(node)) & within & !reached;
        reached |= frontier;
    }
    let mut component = 1 << start;
    loop {
        let grown = bits(reached & !component)
            .fold(component, |set, node| set | u64::from(arrows(node) & set != 0) << node);
        if std::mem::replace(&mut component, grown) == grown {
            return component;
        }
    }
}

impl Propagator for AllDifferent {
    fn rule(&self) -> Rule {
        Rule::AllDifferent
    }

    fn run(&mut self, domains: &mut Domains, from: usize) -> Result<usize, Wipeout> {
        let end = domains.trail.len();
        self.is_changed.fill(false);
        for change in &domains.trail[from..] {
            if let &Change::Removed { cell, .. } = change {
                domains
                    .seats(cell.into())
                    .iter()
                    .for_each(|seat| self.is_changed[usize::from(seat.house)] = true);
            }
        }
        for house in 0..self.is_changed.len() {
            if self.is_changed[house] {
                self.filter(domains, house as u16)?;
            }
        }
        Ok(end)
    }

    fn reset(&mut self) {
        self.matchings.fill(Matching::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SeededRng;

    /// For each position, the values that it has in some choice of different values.
    fn supported(sets: &[u64], chosen: &mut Vec<u8>, found: &mut [u64]) {
        let Some(&set) = sets.get(chosen.len()) else {
            return found.iter_mut().zip(chosen).for_each(|(set, value)| *set |= 1 << *value);
        };
        for value in bits(set) {
            if !chosen.contains(&value) {
                chosen.push(value);
                supported(sets, chosen, found);
                chosen.pop();
            }
        }
    }

    #[test]
    fn it_removes_exactly_what_brute_force_finds_unsupported() {
        let rng = &mut SeededRng::new(1, [0; 3]);
        let (mut pruned, mut failed) = (0, 0);
        for side in 1..=8 {
            let mut domains = Domains::new(&Layout::latin(side).unwrap());
            // One propagator throughout, so that each case starts from a stale matching.
            let mut propagator = AllDifferent::new(&domains);
            for _ in 0..1000 {
                domains.reset();
                let tenths = 3 + rng.below(5);
                for (cell, value) in
                    (0..side * side).map(|index| (index / side, (index % side) as u8))
                {
                    if rng.below(10) < tenths {
                        domains.remove(cell, value);
                    }
                }
                let first_row = |domains: &Domains| {
                    (0..side).map(|cell| domains.values(cell)).collect::<Vec<_>>()
                };
                let (before, mut expected) = (first_row(&domains), vec![0; side]);
                supported(&before, &mut Vec::new(), &mut expected);
                match propagator.filter(&mut domains, 0) {
                    Ok(()) => assert_eq!(first_row(&domains), expected),
                    Err(_) => assert_eq!(expected, vec![0; side]),
                }
                failed += usize::from(expected[0] == 0);
                pruned += usize::from(expected[0] != 0 && expected != before);
            }
        }
        assert!(pruned > 1000 && failed > 1000, "{pruned} pruned and {failed} failed");
    }
}
