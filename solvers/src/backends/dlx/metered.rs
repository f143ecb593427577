//! Our hooks into the library's search: which item to branch on, and a meter on each trial.

use super::choose::Lengths;
use super::matrix::Matrix;
use crate::{Counters, Event, Meter, Search};
use dlx::choose::Choose;
use dlx::x::{self, INodes, ONodes, Problem};
use dlx::{Dance, Int, Items, Solve, Uint};
use std::cell::RefCell;

/// Chooses the item with the fewest options, but stops looking at the first that leaves no choice.
pub(super) struct FewestOptions;

impl Choose<Metered<'_, '_>> for FewestOptions {
    fn choose(&mut self, links: &mut Metered<'_, '_>) -> Uint {
        let item = links.lengths.shortest();
        if let Some(search) = links.search {
            let constraint = links.matrix.constraint(item);
            let options = *links.lengths.of(item) as usize;
            search.borrow_mut().observe(Event::Choose { constraint, options });
        }
        item
    }
}

/// The library's links, with each trial counted and reported.
///
/// When the budget is spent it refuses every option, and so the library's search unwinds.
pub(super) struct Metered<'a, 's> {
    problem: Problem,
    /// The library keeps these up to date, in place of its own.
    lengths: Lengths,
    matrix: &'a Matrix,
    meter: Meter<'s>,
    gave_up: bool,
    /// Present only if it has an observer.
    search: Option<&'a RefCell<Search<'s>>>,
}

impl<'a, 's> Metered<'a, 's> {
    pub(super) fn new(
        mut problem: Problem,
        matrix: &'a Matrix,
        meter: Meter<'s>,
        search: &'a RefCell<Search<'s>>,
    ) -> Self {
        let search = search.borrow().is_observed().then_some(search);
        let lengths = Lengths::new(problem.items().count(), |item| *problem.len(item));
        Self { problem, lengths, matrix, meter, gave_up: false, search }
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
    fn try_item(&mut self, item: Uint, _level: Uint, node: Uint) -> bool {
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
        x::try_item(self, item, node)
    }

    fn try_again(&mut self, item: Uint, level: Uint, node: &mut Uint) -> bool {
        // A search that only unwinds has not refuted what it takes back.
        if let Some(search) = self.search.filter(|_| !self.gave_up) {
            search.borrow_mut().observe(Event::Undo);
        }
        x::try_again(self, item, level, node)
    }

    fn enter_level(&mut self, _item: Uint, _level: Uint, _node: Uint) {}

    fn prepare_to_branch(&mut self, item: Uint, _level: Uint, _node: Uint) {
        self.cover(item);
    }

    fn restore_item(&mut self, item: Uint, _level: Uint, _node: Uint) {
        self.uncover(item);
    }
}

/// The dance is the library's, step for step; only the lengths live elsewhere.
impl Dance for Metered<'_, '_> {
    type I = INodes;
    type O = ONodes;

    fn items(&mut self) -> &mut INodes {
        self.problem.items()
    }

    fn opts(&mut self) -> &mut ONodes {
        self.problem.opts()
    }

    fn updates(&mut self) -> &mut isize {
        self.problem.updates()
    }

    fn len(&mut self, item: Uint) -> &mut Int {
        self.lengths.of(item)
    }

    fn branch_degree(&mut self, item: Uint) -> Int {
        *self.len(item)
    }

    fn cover(&mut self, item: Uint) {
        self.lengths.cover(item);
        x::cover(item, self);
    }

    fn uncover(&mut self, item: Uint) {
        x::uncover(item, self);
        self.lengths.uncover(item);
    }

    fn commit(&mut self, _node: Uint, item: Uint) {
        self.cover(item);
    }

    fn uncommit(&mut self, _node: Uint, item: Uint) {
        self.uncover(item);
    }

    fn hide(&mut self, node: Uint) {
        x::hide(node, self);
    }

    fn unhide(&mut self, node: Uint) {
        x::unhide(node, self);
    }
}
