//! What each narrator does.

use crate::events::Events;
use crate::script::Script;
use dokubench_solvers::Event;

pub(super) trait Narrator {
    /// Adds the steps that an event begins, and takes from `rest` the other events that belong to them.
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>);
}
