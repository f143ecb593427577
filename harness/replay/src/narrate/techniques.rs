//! The narrator of `human`: each use of a technique, with its pattern.

use super::narrator::Narrator;
use super::search::{Manner, Searching};
use crate::events::Events;
use crate::film::Slot;
use crate::inference::Pattern;
use crate::script::Script;
use crate::view::ladder::Ladder;
use dokubench_solvers::{Candidate, Event, SolverSpec};

pub(super) struct Techniques {
    searching: Searching,
    ladder: Ladder,
    slot: Option<Slot>,
}

impl Techniques {
    pub(super) fn new(spec: &SolverSpec, script: &mut Script<'_>) -> Self {
        let ladder = Ladder::default();
        let slot = script.add_view(Ladder::heading(), Ladder::height(), ladder.draw(None));
        Self { searching: Searching::new(spec, Manner::WithCandidates), ladder, slot }
    }
}

impl Narrator for Techniques {
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
        let current = if let Event::Deduce(technique) = event { Some(technique) } else { None };
        if let Some(technique) = current {
            self.ladder.count(technique);
        }
        script.draw(self.slot, |_| self.ladder.draw(current));
        match event {
            Event::Deduce(technique) => {
                let scene = Pattern::take(rest).apply_technique(technique, &mut script.board);
                script.push(scene);
            }
            Event::Trial { cell, value, is_guess } => {
                let mut scene = self.searching.trial(Candidate { cell, value }, is_guess, script);
                scene.sentence = format!("No technique applies. {}", scene.sentence);
                script.push(scene);
            }
            _ => self.searching.tell(event, rest, script),
        }
    }
}
