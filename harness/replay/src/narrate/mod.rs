//! Narrators, which turn a solver's events into steps. There is one for each family of solvers.

mod arcs;
mod cover;
mod fixed_order;
mod learning;
mod propagation;
mod search;
mod techniques;
mod walk;

use super::recording::Recording;
use super::script::Script;
use dokubench_solvers::{Event, ReplayKind, SolverSpec};
use search::{Manner, Searching};

trait Narrator {
    /// Adds the steps that an event begins, and takes from `rest` the other events that belong to them.
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>);
}

/// The events that have not been told yet.
struct Events<'a>(&'a [Event]);

impl Events<'_> {
    fn peek(&self) -> Option<Event> {
        self.0.first().copied()
    }

    /// Takes the next event, if `pick` makes something of it.
    fn take<T>(&mut self, pick: impl FnOnce(Event) -> Option<T>) -> Option<T> {
        let picked = pick(self.peek()?)?;
        self.0 = &self.0[1..];
        Some(picked)
    }

    /// Takes events for as long as `pick` makes something of them.
    fn take_all<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        std::iter::from_fn(|| self.take(&pick)).collect()
    }
}

pub(super) fn narrate(spec: &SolverSpec, recording: &Recording, script: &mut Script<'_>) {
    let mut events = Events(&recording.events);
    let mut narrator: Box<dyn Narrator> = match spec.backend().capabilities().replay {
        ReplayKind::Formula => return,
        ReplayKind::RowOrder => Box::new(Searching::new(spec, Manner::InRowOrder)),
        ReplayKind::FixedOrder => Box::new(fixed_order::FixedOrder::new(&mut events, script)),
        ReplayKind::Backtracking => Box::new(Searching::new(spec, Manner::WithoutCandidates)),
        ReplayKind::Propagation | ReplayKind::Sweeps => {
            Box::new(Searching::new(spec, Manner::WithCandidates))
        }
        ReplayKind::Arcs => Box::new(arcs::Arcs::new(spec, script)),
        ReplayKind::ExactCover => Box::new(cover::Covering::new(spec, script)),
        ReplayKind::ClauseLearning => Box::new(learning::Learning::new(script)),
        ReplayKind::Techniques => Box::new(techniques::Techniques::new(spec, script)),
        ReplayKind::Walk => Box::new(walk::Walk::new(spec)),
    };
    while !script.is_cut
        && let Some(event) = events.take(Some)
    {
        narrator.tell(event, &mut events, script);
    }
}
