//! Naked singles (a cell with one value left) and hidden singles (a value with one place left).

use super::{Change, Domains, Propagator, Rule, Wipeout};

pub(super) struct Singles;

impl Propagator for Singles {
    fn rule(&self) -> Rule {
        Rule::Singles
    }

    fn run(&mut self, domains: &mut Domains, mut seen: usize) -> Result<usize, Wipeout> {
        while let Some(&change) = domains.trail.get(seen) {
            seen += 1;
            let Change::Removed { cell, value } = change else { continue };
            let cell = usize::from(cell);
            if let Some(last) =
                last_member(domains.values(cell), cell)?.filter(|_| !domains.is_assigned(cell))
            {
                domains.assign(cell, last);
            }
            for seat in 0..domains.seats(cell).len() {
                let house = domains.seats(cell)[seat].house;
                let place = last_member(domains.places(house, value), cell)?
                    .map(|last| domains.member(house, last));
                if let Some(place) = place.filter(|&place| !domains.is_assigned(place)) {
                    domains.assign(place, value);
                }
            }
        }
        Ok(seen)
    }
}

#[inline]
fn last_member(set: u64, cell: usize) -> Result<Option<u8>, Wipeout> {
    match set {
        0 => Err(Wipeout(cell)),
        set => Ok((set & (set - 1) == 0).then(|| set.trailing_zeros() as u8)),
    }
}
