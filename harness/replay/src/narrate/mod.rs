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
use dokubench_solvers::{Event, SolverSpec};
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
    let mut narrator: Box<dyn Narrator> = match spec.backend().name() {
        "ac3" => Box::new(arcs::Arcs::new(spec, script)),
        "cdcl" => Box::new(learning::Learning::new(script)),
        "counted" => Box::new(fixed_order::FixedOrder::new(&mut events, script)),
        "dfs" => Box::new(Searching::new(spec, Manner::InRowOrder)),
        "backtracking" => Box::new(Searching::new(spec, Manner::WithoutCandidates)),
        "dlx" => Box::new(cover::Covering::new(spec, script)),
        "human" => Box::new(techniques::Techniques::new(spec, script)),
        "local" => Box::new(walk::Walk::new(spec)),
        _ => Box::new(Searching::new(spec, Manner::WithCandidates)),
    };
    while !script.is_cut
        && let Some(event) = events.take(Some)
    {
        narrator.tell(event, &mut events, script);
    }
}
