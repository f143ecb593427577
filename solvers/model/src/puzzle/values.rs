//! Sets of values as the bits of a `u64`: bit 0 stands for the value 1.

/// The values `1..=side`.
pub fn all(side: usize) -> u64 {
    u64::MAX >> (64 - side)
}

/// The set that holds `value` alone.
pub fn only(value: u8) -> u64 {
    1 << (value - 1)
}

/// The smallest value of a set that is not empty.
pub fn smallest(set: u64) -> u8 {
    set.trailing_zeros() as u8 + 1
}

/// Removes the smallest value from `set` and returns it as a set of its own.
pub fn take_smallest(set: &mut u64) -> u64 {
    let smallest = *set & set.wrapping_neg();
    *set ^= smallest;
    smallest
}

/// The values of `set` in rising order.
pub fn rising(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || (set != 0).then(|| smallest(take_smallest(&mut set))))
}
