//! A solver's events become steps, each with its reason.
//!
//! A step is one trial, one exclusion, or one run of a propagator. What the search took back on the
//! way to it, and the constraint that it chose, belong to that step.

use crate::report::web::symbol;
use crate::text::counted;
use dokubench_solvers::{Constraint, Event, Puzzle, Rule};
use serde::Serialize;

/// Steps of propagation list what they remove. This bounds the size of the page.
const MOST_REMOVALS: usize = 200_000;

#[derive(Default, Serialize)]
pub(super) struct Step {
    kind: &'static str,
    pub(super) reason: String,
    /// How many placements are taken back first, and how many more cells are settled.
    undone: usize,
    settled: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    value: u8,
    is_guess: bool,
    removed: Vec<(usize, u8)>,
    /// The cells of the constraint that was chosen.
    chosen: Vec<usize>,
    #[serde(skip)]
    rule: Option<Rule>,
}

pub(super) struct Recorder<'p> {
    puzzle: &'p Puzzle,
    candidates: Vec<u64>,
    most_steps: usize,
    steps: Vec<Step>,
    order: Vec<usize>,
    heat: Vec<u64>,
    is_cut: bool,
    removals: usize,
    trials: u64,
    standing: Vec<(usize, u8)>,
    /// What has happened since the last step.
    undone: Vec<(usize, u8)>,
    choice: Option<(Constraint, usize)>,
}

impl<'p> Recorder<'p> {
    pub(super) fn new(puzzle: &'p Puzzle, most_steps: usize) -> Self {
        Self {
            puzzle,
            candidates: candidates(puzzle),
            most_steps,
            steps: Vec::new(),
            order: Vec::new(),
            heat: vec![0; puzzle.givens().len()],
            is_cut: false,
            removals: 0,
            trials: 0,
            standing: Vec::new(),
            undone: Vec::new(),
            choice: None,
        }
    }

    /// The steps, the fixed order of the cells, the trials in each, and whether steps are missing.
    pub(super) fn finish(self) -> (Vec<Step>, Vec<usize>, Vec<u64>, bool) {
        (self.steps, self.order, self.heat, self.is_cut)
    }

    pub(super) fn take(&mut self, event: Event) {
        if let Event::Trial { cell, .. } | Event::Exclude { cell, .. } = event {
            self.heat[cell] += 1;
            self.trials += 1;
        }
        match event {
            _ if self.is_cut => {}
            Event::Queue { cell } => self.order.push(cell),
            Event::Settle => self.steps.last_mut().into_iter().for_each(|step| step.settled += 1),
            Event::Undo => self.undone.extend(self.standing.pop()),
            Event::Choose { constraint, options: 0 } => {
                let reason = format!("Dead end: {}.", self.describe(constraint, 0));
                self.push(Step {
                    kind: "dead-end",
                    chosen: self.cells_of(constraint),
                    reason,
                    ..Step::default()
                });
            }
            Event::Choose { constraint, options } => self.choice = Some((constraint, options)),
            Event::Trial { cell, value, is_guess } => self.try_value(cell, value, is_guess),
            Event::Exclude { cell, value } => {
                let reason =
                    format!("Trial {}: go on without {}.", self.trials, self.name(cell, value));
                self.push(Step {
                    kind: "exclude",
                    reason,
                    cell: Some(cell),
                    value,
                    removed: vec![(cell, value)],
                    ..Step::default()
                });
            }
            Event::Remove { cell, value, rule } => self.remove(cell, value, rule),
            Event::DeadEnd => self.say("dead-end", "Dead end: propagation finds a contradiction."),
            Event::Restart => {
                self.say("restart", "Too many failures: start again, and remember where they were.")
            }
            Event::Solution => self.say("solution", "Every cell is filled: a solution."),
            _ => {}
        }
    }

    fn try_value(&mut self, cell: usize, value: u8, is_guess: bool) {
        let choice = self.choice.take();
        let why = match choice {
            Some((constraint, options)) => self.describe(constraint, options),
            None if is_guess => "a guess, with another to try if it fails".into(),
            None if self
                .undone
                .last()
                .is_some_and(|undone| undone.0 == cell || self.live(cell).count_ones() != 1) =>
            {
                "the last option left".into()
            }
            None => "its only candidate".into(),
        };
        self.standing.push((cell, value));
        // Only a search with a fixed order looks ahead without saying so.
        let victim =
            self.order.iter().skip(self.standing.len()).find(|&&later| self.live(later) == 0);
        let failure = victim.map(|&victim| {
            format!(" That leaves {} with nothing live.", self.puzzle.layout().cell_name(victim))
        });
        let reason = format!(
            "Trial {}: {}: {why}.{}",
            self.trials,
            self.name(cell, value),
            failure.unwrap_or_default()
        );
        let chosen = choice.map(|(constraint, _)| self.cells_of(constraint)).unwrap_or_default();
        self.push(Step {
            kind: "trial",
            reason,
            cell: Some(cell),
            value,
            is_guess,
            chosen,
            ..Step::default()
        });
    }

    fn remove(&mut self, cell: usize, value: u8, rule: Rule) {
        // A sweep starts from the givens alone, and what they rule out is not shown as a candidate.
        if self.puzzle.givens()[cell] != 0 || self.candidates[cell] >> (value - 1) & 1 == 0 {
            return;
        }
        if self.steps.last().is_none_or(|step| step.rule != Some(rule)) {
            self.push(Step { kind: "propagation", rule: Some(rule), ..Step::default() });
        }
        let Some(step) = self.steps.last_mut().filter(|_| !self.is_cut) else { return };
        self.removals += 1;
        step.removed.push((cell, value));
        let cause = match rule {
            Rule::Singles => "Placing each last value of a cell, and each last place of a value,",
            Rule::LockedCandidates => "A value that one house confines to its overlap with another",
            Rule::AllDifferent => "Matching the cells of each house with its values",
            _ => "Sweeping the whole grid for singles and locked candidates",
        };
        step.reason = format!("{cause} removes {}.", counted(step.removed.len(), "candidate"));
    }

    fn say(&mut self, kind: &'static str, reason: &str) {
        self.push(Step { kind, reason: reason.into(), ..Step::default() });
    }

    fn push(&mut self, mut step: Step) {
        self.is_cut = self.steps.len() >= self.most_steps || self.removals > MOST_REMOVALS;
        let undone = std::mem::take(&mut self.undone);
        let back = match undone[..] {
            [] => String::new(),
            [(cell, value)] => format!("Take back {}. ", self.name(cell, value)),
            [.., (cell, value)] => format!(
                "Take back {} placements, down to {}. ",
                undone.len(),
                self.name(cell, value)
            ),
        };
        (step.undone, step.reason) = (undone.len(), back + &step.reason);
        self.steps.extend((!self.is_cut).then_some(step));
    }

    /// The candidates of a cell that no standing placement rules out.
    fn live(&self, cell: usize) -> u64 {
        let houses: Vec<_> = self
            .puzzle
            .layout()
            .houses()
            .iter()
            .filter(|house| house.cells().binary_search(&cell).is_ok())
            .collect();
        let is_peer =
            |other: &usize| houses.iter().any(|house| house.cells().binary_search(other).is_ok());
        self.standing
            .iter()
            .filter(|(other, _)| is_peer(other))
            .fold(self.candidates[cell], |set, (_, value)| set & !(1 << (value - 1)))
    }

    fn name(&self, cell: usize, value: u8) -> String {
        let layout = self.puzzle.layout();
        format!("{}={}", layout.cell_name(cell), symbol(layout.side(), value))
    }

    fn describe(&self, constraint: Constraint, options: usize) -> String {
        let layout = self.puzzle.layout();
        let few = |noun: &str| match options {
            0 => format!("no {noun}"),
            1 => format!("only one {noun}"),
            _ => counted(options, noun),
        };
        let fact = match constraint {
            Constraint::Cell(cell) => {
                format!("{} has {} left", layout.cell_name(cell), few("value"))
            }
            Constraint::House { house, value } => format!(
                "{} has {} for {}",
                layout.houses()[house],
                few("place"),
                symbol(layout.side(), value)
            ),
            _ => format!("a constraint has {} left", few("option")),
        };
        if options > 1 {
            format!("a guess, as {fact} and no constraint has fewer options")
        } else {
            fact
        }
    }

    fn cells_of(&self, constraint: Constraint) -> Vec<usize> {
        match constraint {
            Constraint::Cell(cell) => vec![cell],
            Constraint::House { house, .. } => self.puzzle.layout().houses()[house].cells().into(),
            _ => Vec::new(),
        }
    }
}

/// For each blank cell, the values that its pencilmarks and the givens leave.
pub(super) fn candidates(puzzle: &Puzzle) -> Vec<u64> {
    let givens = puzzle.givens();
    let mut sets: Vec<u64> = (0..givens.len())
        .map(|cell| if givens[cell] == 0 { puzzle.allowed(cell) } else { 0 })
        .collect();
    for house in puzzle.layout().houses() {
        let held = house
            .cells()
            .iter()
            .filter_map(|&cell| givens[cell].checked_sub(1))
            .fold(0, |set, bit| set | 1 << bit);
        house.cells().iter().for_each(|&cell| sets[cell] &= !held);
    }
    sets
}
