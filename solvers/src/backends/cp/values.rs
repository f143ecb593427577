//! Which value of the chosen cell to try first.

use crate::backends::domains::{Domains, Seat};
use crate::backends::options::choice;
use crate::{SeededRng, Value};

choice! {
    "values": "what to try first",
    enum ValueOrder {
        LeastConstraining = "least-constraining"
            => "It tries first the value with the fewest other places in the cell's houses (least-constraining value).",
        Rising = "rising" => "It tries values in rising order.",
        Random = "random" => "It tries values in random order.",
    }
}

impl ValueOrder {
    pub(super) fn choose(self, domains: &Domains, cell: usize, rng: &mut SeededRng) -> Value {
        let rivals = |&value: &Value| -> usize {
            let places = |seat: &Seat| domains.places(seat.house, value).len();
            domains.seats(cell).iter().map(places).sum()
        };
        let chosen = match self {
            Self::LeastConstraining => domains.values(cell).iter().min_by_key(rivals),
            Self::Rising => domains.values(cell).first(),
            Self::Random => Some(rng.pick(domains.values(cell))),
        };
        chosen.expect("propagation leaves no cell empty")
    }
}
