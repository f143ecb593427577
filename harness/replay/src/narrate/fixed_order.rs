//! The narrator of `counted`, which fixes the order of its cells before it starts.

use super::narrator::Narrator;
use super::search::{Manner, Searching};
use crate::events::Events;
use crate::film::Slot;
use crate::script::Script;
use crate::view::order::OrderView;
use dokubench_solvers::{Candidate, Event};

pub(super) struct FixedOrder {
    searching: Searching,
    order: OrderView,
    slot: Option<Slot>,
}

impl FixedOrder {
    pub(super) fn new(events: &mut Events<'_>, script: &mut Script<'_>) -> Self {
        let cells = events.take_all(|event| match event {
            Event::Queue { cell } => Some(cell),
            _ => None,
        });
        let order = OrderView { cells, settled: 0, active: 0 };
        let slot = script.add_view(
            OrderView::heading(),
            order.height(script.names),
            order.draw(script.names),
        );
        if let Some(pictures) = &mut script.pictures {
            pictures.grid.shows_counters = true;
        }
        Self { searching: Searching::plain(Manner::WithoutCandidates), order, slot }
    }
}

impl Narrator for FixedOrder {
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
        self.order.active = script.depth();
        let Event::Trial { cell, value, is_guess } = event else {
            script.draw(self.slot, |board| self.order.draw(board.names));
            return self.searching.tell(event, rest, script);
        };
        let mut scene = self.searching.trial(Candidate { cell, value }, is_guess, script);
        let mut later = self.order.cells.iter().skip(script.depth());
        if let Some(&emptied) = later.find(|&&cell| script.board.candidates(cell).is_empty()) {
            scene.sentence +=
                &format!(" That leaves {} with no candidate.", script.names.cell(emptied));
        }
        self.order.settled += rest.skip(Event::Settle);
        script.draw(self.slot, |board| self.order.draw(board.names));
        script.push(scene);
    }
}
