//! Our hooks into the library's search: which item to branch on, and a meter on each trial.

use super::matrix::Matrix;
use crate::solver::Meter;
use crate::{Counters, Event, Search};
use dlx::choose::Choose;
use dlx::x::{self, INodes, ONodes, Problem};
use dlx::{Dance, Int, Solve, Uint};
use std::cell::RefCell;

/// Chooses the item with the fewest options, but stops looking at the first that leaves no choice.
#[derive(Default)]
pub(super) struct FewestOptions;

impl<D: Dance> Choose<D> for FewestOptions {
    #[inline(never)]
    fn choose(&mut self, links: &mut D) -> Uint {
        let (mut best, mut fewest) = (0, Int::MAX);
        let mut item = *links.rlink(0);
        while item != 0 {
            let options = *links.len(item);
            if options < fewest {
                if options <= 1 {
                    return item;
                }
                (best, fewest) = (item, options);
            }
            item = *links.rlink(item);
        }
        best
    }
}

/// The library's links, with each trial counted and reported.
///
/// When the budget is spent it refuses every option, and so the library's search unwinds.
pub(super) struct Metered<'a, 's> {
    problem: Problem,
    matrix: &'a Matrix,
    meter: Meter,
    gave_up: bool,
    /// Present only if it has an observer.
    search: Option<&'a RefCell<Search<'s>>>,
}

impl<'a, 's> Metered<'a, 's> {
    pub(super) fn new(
        problem: Problem,
        matrix: &'a Matrix,
        meter: Meter,
        search: &'a RefCell<Search<'s>>,
    ) -> Self {
        let search = search.borrow().is_observed().then_some(search);
        Self { problem, matrix, meter, gave_up: false, search }
    }

    pub(super) fn gave_up(&self) -> bool {
        self.gave_up
    }

    pub(super) fn counters(mut self) -> Counters {
        // The library negates its count of link updates when a search is exhausted.
        let updates = self.problem.updates().unsigned_abs() as u64;
        self.meter.counters().with_own("updates", updates)
    }

    /// The cell and value of the option that `node` is in. The spacer after it holds its number.
    fn placement_at(&mut self, mut node: Uint) -> (usize, u8) {
        while *self.top(node) > 0 {
            node += 1;
        }
        self.matrix.placement(self.problem.top(node).unsigned_abs() as usize - 1)
    }
}

impl Solve for Metered<'_, '_> {
    fn try_item(&mut self, item: Uint, level: Uint, node: Uint) -> bool {
        if node == item || self.gave_up {
            return false;
        }
        let is_guess = *self.dlink(node) != item;
        if self.meter.trial(is_guess).is_break() {
            self.gave_up = true;
            return false;
        }
        if let Some(search) = self.search {
            let (cell, value) = self.placement_at(node);
            search.borrow_mut().observe(Event::Trial { cell, value, is_guess });
        }
        self.problem.try_item(item, level, node)
    }

    fn try_again(&mut self, item: Uint, level: Uint, node: &mut Uint) -> bool {
        if let Some(search) = self.search {
            search.borrow_mut().observe(Event::Undo);
        }
        x::try_again(self, item, level, node)
    }

    fn enter_level(&mut self, _item: Uint, _level: Uint, _node: Uint) {}

    fn prepare_to_branch(&mut self, item: Uint, level: Uint, node: Uint) {
        self.problem.prepare_to_branch(item, level, node);
    }

    fn restore_item(&mut self, item: Uint, level: Uint, node: Uint) {
        self.problem.restore_item(item, level, node);
    }
}

/// Implements methods by calling those of the same name on `self.problem`.
macro_rules! delegate {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        $(#[inline(always)]
        fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
            self.problem.$name($($argument),*)
        })*
    };
}

impl Dance for Metered<'_, '_> {
    type I = INodes;
    type O = ONodes;

    delegate! {
        fn items() -> &mut INodes;
        fn opts() -> &mut ONodes;
        fn updates() -> &mut isize;
        fn cover(item: Uint);
        fn uncover(item: Uint);
        fn commit(node: Uint, item: Uint);
        fn uncommit(node: Uint, item: Uint);
        fn hide(node: Uint);
        fn unhide(node: Uint);
        fn branch_degree(item: Uint) -> Int;
    }
}
