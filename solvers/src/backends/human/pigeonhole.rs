//! What subsets and fish have in common: if n things have only n options between them, and no two
//! can share an option, then they use all those options up.

use crate::SmallSet;

/// Shows `judge` each choice of `size` of the `things` that have just `size` options between them,
/// with those options, until it returns something. Either may be values or positions.
pub(super) fn find<const T: u8, const O: u8, R>(
    things: SmallSet<T>,
    size: usize,
    options_of: impl Fn(u8) -> SmallSet<O>,
    judge: impl Fn(SmallSet<T>, SmallSet<O>) -> Option<R>,
) -> Option<R> {
    // A thing with one option is a single, and one with too many cannot take part.
    let can_take_part = |&thing: &u8| (2..=size).contains(&options_of(thing).len());
    let few: SmallSet<T> = things.iter().filter(can_take_part).collect();
    if few.len() < size {
        return None;
    }
    extend((SmallSet::EMPTY, SmallSet::EMPTY), few, size, &options_of, &judge)
}

fn extend<const T: u8, const O: u8, R>(
    (chosen, options): (SmallSet<T>, SmallSet<O>),
    mut rest: SmallSet<T>,
    size: usize,
    options_of: &impl Fn(u8) -> SmallSet<O>,
    judge: &impl Fn(SmallSet<T>, SmallSet<O>) -> Option<R>,
) -> Option<R> {
    if options.len() > size {
        return None;
    }
    if chosen.len() == size {
        return if options.len() == size { judge(chosen, options) } else { None };
    }
    rest.iter().find_map(|thing| {
        let larger = (chosen | rest.take_first(), options | options_of(thing));
        extend(larger, rest, size, options_of, judge)
    })
}
