//! What a caller asks of one solve, and the solver's way to answer.

use super::{Budget, Counters, Ending, Event, Outcome};
use std::ops::ControlFlow;

type Visitor<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// One request to a solver: when to stop, and whom to tell of solutions and steps.
pub struct Search<'a> {
    limit: u64,
    count: u64,
    budget: Budget<'a>,
    visitor: Option<Visitor<'a>>,
    observer: Option<&'a mut dyn FnMut(Event)>,
}

impl<'a> Search<'a> {
    /// Stops at `limit` solutions: 1 to solve, 2 to prove a solution unique. A limit of 0 acts as 1.
    #[inline]
    pub fn up_to(limit: u64) -> Self {
        let budget = Budget::default();
        Self { limit: limit.max(1), count: 0, budget, visitor: None, observer: None }
    }

    /// Goes on until every solution is found.
    pub fn all() -> Self {
        Self::up_to(u64::MAX)
    }

    /// Gives up when `budget` is spent.
    #[must_use]
    pub fn with_budget(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }

    /// Shows each solution to `visitor`, which may end the search early.
    #[must_use]
    pub fn with_visitor(self, visitor: &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Self {
        Self { visitor: Some(visitor), ..self }
    }

    /// Tells `observer` of each step that the solver can report.
    #[must_use]
    pub fn with_observer(self, observer: &'a mut dyn FnMut(Event)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The number of solutions to stop at, if any.
    pub fn limit(&self) -> Option<u64> {
        (self.limit != u64::MAX).then_some(self.limit)
    }

    /// What the solver may spend.
    pub fn budget(&self) -> Budget<'a> {
        self.budget
    }

    /// Whether anyone looks at the solutions. If not, a solver need not write them out.
    pub fn wants_grids(&self) -> bool {
        self.visitor.is_some()
    }

    /// Whether anyone listens to [`Search::observe`].
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Reports a step.
    #[inline]
    pub fn observe(&mut self, event: Event) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }

    /// Reports a solution. On `Break`, the solver must stop and finish with that ending.
    #[inline]
    pub fn found(&mut self, grid: &[u8]) -> ControlFlow<Ending> {
        self.count += 1;
        self.observe(Event::Solution);
        let visitor_stops = self.visitor.as_mut().is_some_and(|visit| visit(grid).is_break());
        if visitor_stops || self.count >= self.limit {
            return ControlFlow::Break(Ending::Stopped);
        }
        ControlFlow::Continue(())
    }

    /// Ends the search, with the solutions reported so far as its count.
    #[inline]
    pub fn finish(self, ending: Ending, counters: Counters) -> Outcome {
        Outcome::new(ending, self.count, counters)
    }
}
