//! The grid as a replay shows it: the values and candidates that a solver's steps have left so far.

use crate::draw::{Ink, values_in};
use dokubench_solvers::{Constraint, Layout, Literal, Puzzle};

/// A value in a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    pub(super) cell: usize,
    pub(super) value: u8,
}

impl From<Literal> for Candidate {
    fn from(Literal { cell, value, .. }: Literal) -> Self {
        Self { cell, value }
    }
}

/// The set that holds only this value.
pub(super) fn only(value: u8) -> u64 {
    1 << (value - 1)
}

/// What a cell held before it changed.
struct Change {
    cell: usize,
    filling: Option<(u8, Ink)>,
    candidates: u64,
}

pub(super) struct Board<'p> {
    pub(super) layout: &'p Layout,
    houses_of: Vec<Vec<usize>>,
    peers: Vec<Vec<usize>>,
    fillings: Vec<Option<(u8, Ink)>>,
    /// A filled cell has its own value as its only candidate.
    candidates: Vec<u64>,
    first_candidates: Vec<u64>,
    /// At `cell × side + value - 1`, how many of the cell's peers have been filled with that value.
    counters: Vec<u8>,
    trail: Vec<Change>,
    /// The length of the trail at each point that the search may go back to.
    checkpoints: Vec<usize>,
}

impl<'p> Board<'p> {
    /// Each blank starts with the values that its pencilmarks and the givens allow.
    pub(super) fn of(puzzle: &'p Puzzle) -> Self {
        let (layout, givens) = (puzzle.layout(), puzzle.givens());
        let mut houses_of = vec![Vec::new(); givens.len()];
        let mut peers = houses_of.clone();
        for (index, house) in layout.houses().iter().enumerate() {
            for &cell in house.cells() {
                houses_of[cell].push(index);
                peers[cell].extend(house.cells().iter().filter(|&&other| other != cell));
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        let candidates: Vec<u64> = (0..givens.len())
            .map(|cell| match givens[cell] {
                0 => (peers[cell].iter().filter(|&&peer| givens[peer] != 0))
                    .fold(puzzle.allowed(cell), |set, &peer| set & !only(givens[peer])),
                given => only(given),
            })
            .collect();
        Self {
            layout,
            houses_of,
            peers,
            fillings: givens
                .iter()
                .map(|&given| (given != 0).then_some((given, Ink::Given)))
                .collect(),
            first_candidates: candidates.clone(),
            candidates,
            counters: vec![0; givens.len() * layout.side()],
            trail: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    pub(super) fn filling(&self, cell: usize) -> Option<(u8, Ink)> {
        self.fillings[cell]
    }

    pub(super) fn is_empty(&self, cell: usize) -> bool {
        self.fillings[cell].is_none()
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.fillings.len()).filter(|&cell| self.is_empty(cell))
    }

    /// The value of every cell, unless one is empty.
    pub(super) fn full_grid(&self) -> Option<Vec<u8>> {
        self.fillings.iter().map(|filling| filling.map(|(value, _)| value)).collect()
    }

    pub(super) fn candidates(&self, cell: usize) -> u64 {
        self.candidates[cell]
    }

    /// The candidates that a cell had before any step.
    pub(super) fn first_candidates(&self, cell: usize) -> u64 {
        self.first_candidates[cell]
    }

    pub(super) fn has(&self, Candidate { cell, value }: Candidate) -> bool {
        self.candidates[cell] & only(value) != 0
    }

    /// How many placements rule out a candidate.
    pub(super) fn counter(&self, Candidate { cell, value }: Candidate) -> u8 {
        self.counters[cell * self.layout.side() + usize::from(value) - 1]
    }

    pub(super) fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }

    pub(super) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.houses_of[cell]
    }

    pub(super) fn cells_in(&self, house: usize) -> &'p [usize] {
        self.layout.houses()[house].cells()
    }

    /// The houses that hold all of these cells, of which there must be at least one.
    pub(super) fn houses_around(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let holds_all =
            |house: &usize| cells.iter().all(|&cell| self.houses_of[cell].contains(house));
        self.houses_of[cells[0]].iter().copied().filter(holds_all)
    }

    /// The constraints that a candidate would meet: its cell's, and then its houses'.
    pub(super) fn constraints_of(&self, Candidate { cell, value }: Candidate) -> Vec<Constraint> {
        let houses = self.houses_of[cell].iter().map(|&house| Constraint::House { house, value });
        std::iter::once(Constraint::Cell(cell)).chain(houses).collect()
    }

    /// Every way to meet a constraint, whether or not it is still possible.
    pub(super) fn conceivable_options(&self, constraint: Constraint) -> Vec<Candidate> {
        match constraint {
            Constraint::Cell(cell) => {
                (1..=self.layout.side() as u8).map(|value| Candidate { cell, value }).collect()
            }
            Constraint::House { house, value } => {
                self.cells_in(house).iter().map(|&cell| Candidate { cell, value }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The ways that are left to meet a constraint.
    pub(super) fn options(&self, constraint: Constraint) -> Vec<Candidate> {
        let mut options = self.conceivable_options(constraint);
        options.retain(|&option| self.has(option));
        options
    }

    /// The cells that a constraint is about.
    pub(super) fn scope(&self, constraint: Constraint) -> Vec<usize> {
        let mut cells: Vec<usize> =
            self.conceivable_options(constraint).iter().map(|option| option.cell).collect();
        cells.dedup();
        cells
    }

    /// The candidates of empty peers that a placement would rule out.
    pub(super) fn rivals(&self, Candidate { cell, value }: Candidate) -> Vec<Candidate> {
        let in_peers = self.peers[cell].iter().map(|&cell| Candidate { cell, value });
        in_peers.filter(|&rival| self.is_empty(rival.cell) && self.has(rival)).collect()
    }

    /// The only candidate of a cell, if it is empty and has just one.
    pub(super) fn last_candidate(&self, cell: usize) -> Option<Candidate> {
        let set = self.candidates[cell];
        let value =
            values_in(set).next().filter(|_| set.is_power_of_two() && self.is_empty(cell))?;
        Some(Candidate { cell, value })
    }

    /// Writes a value in a cell, and leaves its peers as they are.
    pub(super) fn fill(&mut self, Candidate { cell, value }: Candidate, ink: Ink) {
        self.change(cell, Some((value, ink)), only(value));
    }

    /// Fills each empty cell that has one candidate, if `is_due` accepts it. Returns how many they are.
    pub(super) fn fill_last_candidates(
        &mut self,
        is_due: impl Fn(&Self, Candidate) -> bool,
    ) -> usize {
        let last = self.empty_cells().filter_map(|cell| self.last_candidate(cell));
        let due: Vec<Candidate> = last.filter(|&last| is_due(self, last)).collect();
        due.iter().for_each(|&candidate| self.fill(candidate, Ink::Inferred));
        due.len()
    }

    /// Writes a value in a cell, and removes it from the cell's peers. Returns what they lost.
    pub(super) fn place(&mut self, candidate: Candidate, ink: Ink) -> Vec<Candidate> {
        let rivals = self.rivals(candidate);
        self.fill(candidate, ink);
        rivals.iter().for_each(|&rival| self.remove(rival));
        rivals
    }

    pub(super) fn remove(&mut self, Candidate { cell, value }: Candidate) {
        self.change(cell, self.fillings[cell], self.candidates[cell] & !only(value));
    }

    /// Empties a cell, and gives it these candidates.
    pub(super) fn clear(&mut self, cell: usize, candidates: u64) {
        self.change(cell, None, candidates);
    }

    pub(super) fn checkpoint(&mut self) {
        self.checkpoints.push(self.trail.len());
    }

    /// Takes back every change since the latest checkpoint, and forgets that checkpoint.
    pub(super) fn roll_back(&mut self) {
        let length = self.checkpoints.pop().unwrap_or(self.trail.len());
        for Change { cell, filling, candidates } in self.trail.split_off(length).into_iter().rev() {
            self.set(cell, filling, candidates);
        }
    }

    fn change(&mut self, cell: usize, filling: Option<(u8, Ink)>, candidates: u64) {
        self.trail.push(Change {
            cell,
            filling: self.fillings[cell],
            candidates: self.candidates[cell],
        });
        self.set(cell, filling, candidates);
    }

    fn set(&mut self, cell: usize, filling: Option<(u8, Ink)>, candidates: u64) {
        let before = std::mem::replace(&mut self.fillings[cell], filling);
        self.candidates[cell] = candidates;
        for (filling, difference) in [(before, -1), (filling, 1)] {
            let Some((value, _)) = filling else { continue };
            for &peer in &self.peers[cell] {
                let counter =
                    &mut self.counters[peer * self.layout.side() + usize::from(value) - 1];
                *counter = counter.wrapping_add_signed(difference);
            }
        }
    }
}
