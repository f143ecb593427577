//! The narrator of `local`: its moves, after whatever it infers at the start.

use super::search::{Manner, Searching};
use super::{Events, Narrator};
use crate::board::Candidate;
use crate::draw::Ink;
use crate::script::{Scene, Script};
use dokubench_solvers::{Event, SolverSpec};
use dokubench_text::counted;

pub(super) struct Walk {
    searching: Searching,
    /// The candidates of each cell when the walk began, which an evicted cell gets back.
    candidates: Vec<u64>,
    /// The cells that have been emptied for the next move.
    evicted: Vec<usize>,
}

impl Walk {
    pub(super) fn new(spec: &SolverSpec) -> Self {
        let searching = Searching::new(spec, Manner::WithCandidates);
        Self { searching, candidates: Vec::new(), evicted: Vec::new() }
    }

    /// The walk takes over every cell that propagation has left with a choice.
    fn begin(&mut self, script: &mut Script<'_>) {
        let board = &mut script.board;
        board.fill_last_candidates(|_, _| true);
        self.candidates =
            (0..board.layout.cell_count()).map(|cell| board.candidates(cell)).collect();
    }
}

impl Narrator for Walk {
    fn tell(&mut self, event: Event, rest: &mut Events<'_>, script: &mut Script<'_>) {
        let names = script.names;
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
                if self.candidates.is_empty() {
                    self.begin(script);
                }
                script.progress += 1;
                let (placement, mut evicted) =
                    (Candidate { cell, value }, std::mem::take(&mut self.evicted));
                evicted.sort_unstable();
                let held =
                    |&cell: &usize| Some(Candidate { cell, value: script.board.filling(cell)?.0 });
                let struck: Vec<Candidate> = evicted.iter().filter_map(held).collect();
                evicted.iter().for_each(|&cell| script.board.clear(cell, self.candidates[cell]));
                script.board.fill(placement, Ink::Tried);
                let replaced = struck.iter().find(|old| old.cell == cell);
                let replaces =
                    replaced.map(|old| format!("replaces {} and ", names.value(old.value)));
                evicted.retain(|&other| other != cell);
                let clashes = match evicted[..] {
                    [] => "clashes with no other cell".into(),
                    _ => format!("clashes with {}, which must be emptied", names.cells(&evicted)),
                };
                let effect = replaces.unwrap_or_default() + &clashes;
                let empty = counted(script.board.empty_cells().count(), "empty cell");
                let sentence = format!(
                    "Move {}: {} {effect}. That leaves {empty}.",
                    script.progress,
                    names.placement(placement)
                );
                script.push(Scene {
                    sentence,
                    current: Some(cell),
                    faults: evicted,
                    struck,
                    ..Scene::default()
                });
            }
            _ => self.searching.tell(event, rest, script),
        }
    }
}
