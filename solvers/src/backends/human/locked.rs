//! Locked candidates. If all the places for a value in one house, the *base*, also lie in a second,
//! the *cover*, then the rest of the cover cannot hold that value.
//!
//! This is called *pointing* if the base is a box, and *claiming* if it is a line.

use super::step::needs;
use super::{Candidate, Grid, Step};
use crate::backends::domains::bits;

#[derive(Clone, Copy)]
struct Lock {
    base: u16,
    cover: u16,
    value: u8,
}

/// A lock on one of these bases that removes some candidate.
pub(super) fn removing(grid: &Grid, bases: impl Iterator<Item = u16>) -> Option<Step> {
    locks(grid, bases).find_map(|lock| {
        let removals = victims(grid, lock).map(|cell| Candidate { cell, value: lock.value });
        Step::removing([needs(lock.base, lock.value)], removals)
    })
}

/// A lock that leaves another house of its base's kind with one place for the value.
pub(super) fn direct(grid: &Grid, bases: impl Iterator<Item = u16>) -> Option<Step> {
    locks(grid, bases).find_map(|lock @ Lock { base, cover, value }| {
        let seats = victims(grid, lock).flat_map(|cell| grid.domains.seats(cell));
        seats.filter(|seat| grid.kind(seat.house) == grid.kind(base)).find_map(|seat| {
            // Two diagonals cross, so that house may have a place in the base, which the lock spares.
            let in_base = grid.domains.places(seat.house, value)
                & !places_outside(grid, seat.house, value, base);
            let left = places_outside(grid, seat.house, value, cover) | in_base;
            left.is_power_of_two()
                .then(|| Step::placing(grid, seat.house, value, left).because([needs(base, value)]))
        })
    })
}

fn locks(grid: &Grid, bases: impl Iterator<Item = u16>) -> impl Iterator<Item = Lock> {
    let needed =
        bases.flat_map(|base| bits(grid.missing_values(base)).map(move |value| (base, value)));
    needed.flat_map(move |(base, value)| {
        // A house that holds all the places holds the first.
        let first = grid.domains.places(base, value).trailing_zeros() as u8;
        let seats = grid.domains.seats(grid.domains.member(base, first));
        seats
            .iter()
            .filter(move |seat| {
                seat.house != base && places_outside(grid, base, value, seat.house) == 0
            })
            .map(move |seat| Lock { base, cover: seat.house, value })
    })
}

/// The cells that the lock takes its value from.
fn victims(grid: &Grid, Lock { base, cover, value }: Lock) -> impl Iterator<Item = usize> {
    bits(places_outside(grid, cover, value, base))
        .map(move |position| grid.domains.member(cover, position))
}

/// The positions in `house` that may hold `value` and are not also in `other`.
fn places_outside(grid: &Grid, house: u16, value: u8, other: u16) -> u64 {
    grid.domains.places(house, value) & !grid.overlap(house, other)
}
