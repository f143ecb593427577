//! Propagators, from the cheapest to the strongest. Each looks only at the changes on the trail
//! that it has not seen, and runs only when the cheaper ones have nothing left to do.

mod all_different;
mod forward;
mod locked;
mod singles;

use crate::backends::domains::{Change, Domains, Wipeout};
use crate::{Event, Rule, Search};

pub(super) trait Propagator: Send {
    fn rule(&self) -> Rule;

    /// Draws conclusions from the changes in `trail[from..]`, and returns how far it has looked.
    fn run(&mut self, domains: &mut Domains, from: usize) -> Result<usize, Wipeout>;

    /// Forgets the last puzzle.
    fn reset(&mut self) {}
}

/// Each propagator, with how much of the trail it has seen.
pub(super) struct Propagation(Vec<(Box<dyn Propagator>, usize)>);

impl Propagation {
    /// A level has its own propagator, and those below it that make it faster.
    pub(super) fn new(level: &str, domains: &Domains) -> Self {
        let singles = || Box::new(singles::Singles);
        let locked = || Box::new(locked::LockedCandidates::new(domains));
        let chosen: Vec<Box<dyn Propagator>> = match level {
            "forward" => vec![Box::new(forward::ForwardChecking)],
            "singles" => vec![singles()],
            "locked" => vec![singles(), locked()],
            _ => vec![singles(), locked(), Box::new(all_different::AllDifferent::new(domains))],
        };
        Self(chosen.into_iter().map(|propagator| (propagator, 0)).collect())
    }

    pub(super) fn reset(&mut self) {
        self.0.iter_mut().for_each(|(propagator, _)| propagator.reset());
        self.undo_to(0);
    }

    /// The trail was fully propagated when it was `length` long.
    pub(super) fn undo_to(&mut self, length: usize) {
        self.0.iter_mut().for_each(|(_, seen)| *seen = length);
    }

    /// Runs until nothing changes.
    pub(super) fn run(
        &mut self,
        domains: &mut Domains,
        search: &mut Search<'_>,
    ) -> Result<(), Wipeout> {
        while let Some((propagator, seen)) =
            self.0.iter_mut().find(|(_, seen)| *seen < domains.trail.len())
        {
            let before = domains.trail.len();
            let result = propagator.run(domains, *seen);
            if search.is_observed() {
                for change in &domains.trail[before..] {
                    if let &Change::Removed { cell, value } = change {
                        search.observe(Event::Remove {
                            cell: cell.into(),
                            value: value + 1,
                            rule: propagator.rule(),
                        });
                    }
                }
            }
            *seen = result?;
        }
        Ok(())
    }
}
