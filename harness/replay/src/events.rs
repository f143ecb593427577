//! The events that a narrator has not told yet.

use dokubench_solvers::{Event, Literal, Reason};

pub(super) struct Events<'a> {
    all: &'a [Event],
    taken: usize,
}

impl<'a> Events<'a> {
    pub(super) fn new(all: &'a [Event]) -> Self {
        Self { all, taken: 0 }
    }

    /// Takes the next event, if `pick` makes something of it.
    pub(super) fn take<T>(&mut self, pick: impl FnOnce(Event) -> Option<T>) -> Option<T> {
        pick(*self.all.get(self.taken)?).inspect(|_| self.taken += 1)
    }

    /// Takes events for as long as `pick` makes something of them.
    pub(super) fn take_all<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        std::iter::from_fn(|| self.take(&pick)).collect()
    }

    /// Takes events for as long as they are this one, and returns how many they were.
    pub(super) fn skip(&mut self, wanted: Event) -> usize {
        self.take_all(|event| (event == wanted).then_some(())).len()
    }

    /// Puts back the latest event, so that it can be taken with those that follow it.
    pub(super) fn put_back(&mut self) -> &mut Self {
        self.taken -= 1;
        self
    }
}

pub(super) fn implication(event: Event) -> Option<(Literal, Reason)> {
    if let Event::Imply(literal, reason) = event { Some((literal, reason)) } else { None }
}
