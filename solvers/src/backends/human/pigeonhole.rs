//! What subsets and fish have in common: if n things have only n options between them, and no two
//! can share an option, then they use all those options up.

use crate::backends::domains::bits;

/// Some things and all their options, as sets of the same size.
#[derive(Clone, Copy, Default)]
pub(super) struct Tight {
    pub(super) things: u64,
    pub(super) options: u64,
}

/// Shows `judge` each choice of `size` of the `things` that have just `size` options between them,
/// until it returns something.
pub(super) fn find<T>(
    things: u64,
    size: u32,
    options_of: impl Fn(u8) -> u64,
    judge: impl Fn(Tight) -> Option<T>,
) -> Option<T> {
    // A thing with one option is a single, and one with too many cannot take part.
    let can_take_part = |&thing: &u8| (2..=size).contains(&options_of(thing).count_ones());
    let few = bits(things).filter(can_take_part).fold(0_u64, |set, thing| set | 1 << thing);
    if few.count_ones() < size {
        return None;
    }
    extend(Tight::default(), few, size, &options_of, &judge)
}

fn extend<T>(
    chosen: Tight,
    mut rest: u64,
    size: u32,
    options_of: &impl Fn(u8) -> u64,
    judge: &impl Fn(Tight) -> Option<T>,
) -> Option<T> {
    if chosen.options.count_ones() > size {
        return None;
    }
    if chosen.things.count_ones() == size {
        return if chosen.options.count_ones() == size { judge(chosen) } else { None };
    }
    bits(rest).find_map(|thing| {
        rest &= !(1 << thing);
        let larger = Tight {
            things: chosen.things | 1 << thing,
            options: chosen.options | options_of(thing),
        };
        extend(larger, rest, size, options_of, judge)
    })
}
