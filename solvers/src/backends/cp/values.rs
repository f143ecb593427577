//! Which value of the chosen cell to try first.

use crate::SeededRng;
use crate::backends::domains::{Domains, bits};

pub(super) enum ValueOrder {
    Rising,
    /// The one that takes the fewest candidates from other cells.
    LeastConstraining,
    Random(Box<SeededRng>),
}

impl ValueOrder {
    pub(super) fn new(name: &str, seed: u64) -> Self {
        match name {
            "rising" => Self::Rising,
            "least-constraining" => Self::LeastConstraining,
            _ => Self::Random(Box::new(SeededRng::new(seed, [0; 3]))),
        }
    }

    pub(super) fn choose(&mut self, domains: &Domains, cell: usize) -> u8 {
        let set = domains.values(cell);
        let rivals = |&value: &u8| -> u32 {
            domains
                .seats(cell)
                .iter()
                .map(|seat| domains.places(seat.house, value).count_ones())
                .sum()
        };
        let chosen = match self {
            Self::Rising => bits(set).next(),
            Self::LeastConstraining => bits(set).min_by_key(rivals),
            Self::Random(rng) => bits(set).nth(rng.below(set.count_ones() as usize)),
        };
        chosen.expect("propagation leaves no cell empty")
    }
}
