//! `counted`: the counted-candidate backtracker, after Medusa's article 解标准数独算法.
//!
//! The empty cells are ordered once, fewest candidates first. Each candidate has a counter of the
//! placements that now rule it out, and is *live* while that counter is zero. A trial raises
//! counters in later cells, and fails at once if it leaves one of them with nothing live. Taking
//! the trial back lowers the same counters, so no state is ever copied.
//!
//! Two pointers move along the order: the *active* cell, and the end of the *settled* prefix, whose
//! cells have no alternative left. Backtracking that reaches the prefix ends the search.

use super::{Backend, HouseValues};
use crate::puzzle::values;
use crate::solver::Meter;
use crate::{Ending, Event, Outcome, Puzzle, Search, Solver};
use std::ops::{ControlFlow, Range};

pub(super) static BACKEND: Backend = Backend {
    name: "counted",
    summary: "backtracking in a fixed order, with counted candidates to look ahead",
    family: "backtracking",
    version: 1,
    options: &[],
    build: |_| Box::<Counted>::default(),
};

#[derive(Default)]
struct Counted {
    /// The empty cells, in the order of the search.
    blanks: Vec<Blank>,
    /// The candidates of every blank; those of one blank are adjacent and rise.
    candidates: Vec<Candidate>,
    /// For each candidate, a run of the candidates that it rules out.
    victims: Vec<u32>,
}

struct Blank {
    cell: usize,
    candidates: Range<usize>,
    /// How many of its candidates are live.
    live: u32,
    /// How many of those have not been tried since the search last arrived here.
    untried: u32,
    /// The candidate on trial.
    placed: usize,
}

struct Candidate {
    /// How many placements now rule it out.
    counter: u32,
    blank: u16,
    value: u8,
    /// Its run in `victims`: the same value in each later blank that shares a house.
    victims: Range<u32>,
}

impl Solver for Counted {
    fn solve(&mut self, puzzle: &Puzzle, mut search: Search<'_>) -> Outcome {
        let mut meter = Meter::new(search.budget());
        let flow = match HouseValues::of_givens(puzzle) {
            Some(held) => {
                self.prepare(puzzle, &held);
                self.explore(puzzle, &mut meter, &mut search)
            }
            None => ControlFlow::Continue(()),
        };
        search.finish(Ending::of(flow), meter.counters())
    }
}

impl Counted {
    /// Orders the blanks, and links each candidate to its victims.
    fn prepare(&mut self, puzzle: &Puzzle, held: &HouseValues) {
        let mut order: Vec<(usize, u64)> = held.candidates(puzzle).collect();
        order.sort_unstable_by_key(|&(cell, set)| (set.count_ones(), cell));

        // For each cell still to come, its set of candidates and the index of the first.
        let mut later = vec![(0, 0); puzzle.givens().len()];
        let mut first = 0;
        self.blanks.clear();
        for &(cell, set) in &order {
            let live = set.count_ones();
            let candidates = first..first + live as usize;
            later[cell] = (set, first as u32);
            first = candidates.end;
            self.blanks.push(Blank { cell, candidates, live, untried: 0, placed: 0 });
        }

        self.candidates.clear();
        self.victims.clear();
        let mut rivals = Vec::new();
        for (blank, &(cell, set)) in order.iter().enumerate() {
            later[cell] = (0, 0);
            let peers = puzzle.layout().peers_of(cell).iter().map(|&peer| later[usize::from(peer)]);
            rivals.clear();
            rivals.extend(peers.filter(|(theirs, _)| theirs & set != 0));
            for value in values::rising(set) {
                let (start, bit) = (self.victims.len() as u32, values::only(value));
                for (theirs, first) in rivals.iter().filter(|(theirs, _)| theirs & bit != 0) {
                    self.victims.push(first + (theirs & (bit - 1)).count_ones());
                }
                let victims = start..self.victims.len() as u32;
                self.candidates.push(Candidate { counter: 0, blank: blank as u16, value, victims });
            }
        }
    }

    fn explore(
        &mut self,
        puzzle: &Puzzle,
        meter: &mut Meter,
        search: &mut Search<'_>,
    ) -> ControlFlow<Ending> {
        let mut grid = puzzle.givens().to_vec();
        let (mut settled, mut active) = (0, 0);
        let mut failed = false;
        loop {
            // After a good trial, arrive at the next blank or at a solution.
            let mut next = 0;
            if !failed {
                match self.blanks.get_mut(active) {
                    Some(blank) => {
                        (blank.untried, next) = (blank.live, blank.candidates.start);
                        failed = blank.live == 0;
                    }
                    None => {
                        search.found(&grid)?;
                        failed = true;
                    }
                }
            }

            // After a failure, go back to the latest blank with an untried live candidate.
            while failed {
                if active == settled {
                    return ControlFlow::Continue(());
                }
                active -= 1;
                let Blank { placed, untried, .. } = self.blanks[active];
                self.lower_counters(placed);
                search.observe(Event::Undo);
                (failed, next) = (untried == 0, placed + 1);
            }

            // Try the smallest.
            while self.candidates[next].counter != 0 {
                next += 1;
            }
            let blank = &mut self.blanks[active];
            blank.placed = next;
            blank.untried -= 1;
            let (cell, value, is_guess) =
                (blank.cell, self.candidates[next].value, blank.untried != 0);
            meter.trial(is_guess)?;
            search.observe(Event::Trial { cell, value, is_guess });
            grid[cell] = value;
            failed = self.raise_counters(next);
            settled += usize::from(active == settled && !is_guess);
            active += 1;
        }
    }

    /// Rules out the victims of a candidate. Returns whether some blank has nothing live left.
    #[inline(always)]
    fn raise_counters(&mut self, placed: usize) -> bool {
        let Range { start, end } = self.candidates[placed].victims;
        let mut wiped_out = false;
        for &victim in &self.victims[start as usize..end as usize] {
            let victim = &mut self.candidates[victim as usize];
            let live = &mut self.blanks[usize::from(victim.blank)].live;
            *live -= u32::from(victim.counter == 0);
            victim.counter += 1;
            wiped_out |= *live == 0;
        }
        wiped_out
    }

    #[inline(always)]
    fn lower_counters(&mut self, placed: usize) {
        let Range { start, end } = self.candidates[placed].victims;
        for &victim in &self.victims[start as usize..end as usize] {
            let victim = &mut self.candidates[victim as usize];
            victim.counter -= 1;
            self.blanks[usize::from(victim.blank)].live += u32::from(victim.counter == 0);
        }
    }
}
