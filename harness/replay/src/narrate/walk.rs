//! The narrator of `local`: its moves, after whatever it infers at the start.

use super::narrator::Narrator;
use super::search::{Manner, Searching};
use crate::draw::Ink;
use crate::events::Events;
use crate::scene::Scene;
use crate::script::Script;
use dokubench_solvers::{Candidate, Event, SolverSpec, ValueSet};
use dokubench_text::counted;

pub(super) struct Walk {
    searching: Searching,
    /// The candidates of each cell when the walk began, which an evicted cell gets back.
    candidates: Vec<ValueSet>,
    /// The cells that have been emptied for the next move.
    evicted: Vec<usize>,
}

impl Walk {
    pub(super) fn new(spec: &SolverSpec) -> Self {
        let searching = Searching::new(spec, Manner::WithCandidates);
        Self { searching, candidates: Vec::new(), evicted: Vec::new() }
    }

    /// Puts a value in a cell, in place of those that have been evicted.
    fn make_move(&mut self, placement: Candidate, script: &mut Script<'_>) -> Scene {
        let (board, names, cell) = (&mut script.board, script.names, placement.cell);
        if self.candidates.is_empty() {
            // The walk takes over every cell that propagation has left with a choice.
            board.fill_last_candidates(|_, _| true);
            self.candidates = board.all_candidates();
        }
        script.progress += 1;
        let mut evicted = std::mem::take(&mut self.evicted);
        evicted.sort_unstable();
        let struck: Vec<Candidate> =
            evicted.iter().filter_map(|&cell| board.placement(cell)).collect();
        evicted.iter().for_each(|&cell| board.clear(cell, self.candidates[cell]));
        board.fill(placement, Ink::Tried);

        let mut sentence = format!("Move {}: {} ", script.progress, names.placement(placement));
        if let Some(old) = struck.iter().find(|old| old.cell == cell) {
            sentence += &format!("replaces {} and ", names.value(old.value));
        }
        evicted.retain(|&other| other != cell);
        sentence += &match evicted[..] {
            [] => "clashes with no other cell".into(),
            _ => format!("clashes with {}, which must be emptied", names.cells(&evicted)),
        };
        sentence +=
            &format!(". That leaves {}.", counted(board.empty_cells().count(), "empty cell"));
        Scene { sentence, current: Some(cell), faults: evicted, struck, ..Scene::default() }
    }
}

impl Narrator for Walk {
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
        match event {
            Event::Evict { cell } if script.board.empty_cells().next().is_none() => {
                let others = rest.take_all(|event| match event {
                    Event::Evict { cell } => Some(cell),
                    _ => None,
                });
                for cell in others.into_iter().chain([cell]) {
                    script.board.clear(cell, self.candidates[cell]);
                }
                script.push(Scene::saying("Empty the cells again, to look for another solution."));
            }
            Event::Evict { cell } => self.evicted.push(cell),
            Event::Place { cell, value } => {
                let scene = self.make_move(Candidate { cell, value }, script);
                script.push(scene);
            }
            _ => self.searching.tell(event, rest, script),
        }
    }
}
