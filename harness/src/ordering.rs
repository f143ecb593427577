//! Putting things in order, with one sort for all of them.
//!
//! The standard library compiles its sort again for each call, and its tree for each type of key and
//! value. In this crate those copies were a sixth of the machine code, and of the time to build it.

use std::cmp::Ordering;

/// Stable sorts, like `sort_by` and `sort_by_cached_key`.
pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let partners = swaps(self.len(), &|one, other| compare(&self[one], &self[other]));
        (0..self.len()).for_each(|place| self.swap(place, partners[place]));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let partners = swaps(self.len(), &|one, other| keys[one].cmp(&keys[other]));
        (0..self.len()).for_each(|place| self.swap(place, partners[place]));
    }
}

/// For each place in turn, the place to swap it with, so that all end in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // What was at an earlier place has been swapped away since.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// The items in order, each once.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order_by(T::cmp);
    items.dedup();
    items
}

/// The keys in order, each with its values as they came.
pub(crate) fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut pairs, mut groups) = (Vec::from_iter(pairs), Vec::<(K, Vec<V>)>::new());
    pairs.order_by(|one, other| one.0.cmp(&other.0));
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// The map with these entries. `collect` would sort them first.
pub(crate) fn map_of<Map: Default + Extend<(K, V)>, K, V>(
    entries: impl IntoIterator<Item = (K, V)>,
) -> Map {
    let mut map = Map::default();
    map.extend(entries);
    map
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::{BTreeMap, BTreeSet};

    proptest! {
        #[test]
        fn it_agrees_with_the_standard_library(pairs in prop::collection::vec((0..9_u8, any::<u8>()), 0..200)) {
            let [mut expected, mut by_key, mut compared] = [(); 3].map(|()| pairs.clone());
            expected.sort_by_key(|pair| pair.0);
            by_key.order_by_key(|pair| pair.0);
            compared.order_by(|one, other| one.0.cmp(&other.0));
            prop_assert_eq!((&by_key, &compared), (&expected, &expected));

            let mut groups = BTreeMap::<u8, Vec<u8>>::new();
            pairs.iter().for_each(|&(key, value)| groups.entry(key).or_default().push(value));
            prop_assert_eq!(grouped(pairs.clone()), Vec::from_iter(groups));
            prop_assert_eq!(distinct(&pairs), Vec::from_iter(BTreeSet::from_iter(&pairs)));
        }
    }
}
