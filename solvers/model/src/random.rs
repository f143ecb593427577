//! Seeded randomness that is the same on every machine and in every release.
//!
//! ChaCha's stream is fixed by its specification. `rand` may change how it turns a stream into
//! ranges and shuffles, so those two steps are spelt out here.

use crate::{Value, ValueSet};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// A reproducible source of random choices.
#[derive(Debug)]
pub struct SeededRng(ChaCha8Rng);

impl Clone for SeededRng {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl SeededRng {
    /// Starts the stream that `seed` and `stream` name. Different streams are independent, so each
    /// job can have its own and the order in which jobs run does not matter.
    pub fn new(seed: u64, stream: [u64; 3]) -> Self {
        let mut key = [0; 32];
        let words = [seed, stream[0], stream[1], stream[2]];
        for (bytes, word) in key.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number in `0..bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        // Draws past the last whole multiple of the bound would favour small numbers.
        let fair_draws = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair_draws {
                return (draw % bound) as usize;
            }
        }
    }

    /// One of some values, each as likely as any other.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick(&mut self, values: ValueSet) -> Value {
        values.iter().nth(self.below(values.len())).expect("the place is below the size")
    }

    /// Puts `items` in a uniformly random order (Fisher and Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers `0..len` in a uniformly random order.
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        self.shuffle(&mut order);
        order
    }
}

/// A hash of a number, which is one step of SplitMix64.
pub(crate) fn mix(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn every_order_is_equally_likely() {
        let mut rng = SeededRng::new(1, [0; 3]);
        let mut seen = HashMap::new();
        for _ in 0..60_000 {
            *seen.entry(rng.permutation(3)).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        // Four standard deviations; the usual faulty shuffle is off by twelve.
        assert!(seen.values().all(|count| (9_635..10_365).contains(count)), "{seen:?}");
    }
}
