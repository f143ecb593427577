//! The tree of a whole search, drawn so that each branch is as wide as the trials under it.
//!
//! A *branch* is a guess, or what is tried in its place. A forced trial only widens the branch that
//! it lies in. The tree is built as the events come, and keeps only what is wide enough to see.

use super::{Heading, ROW, TEXT_SIZE, View, WIDTH, chip_width, progress_marks, remark};
use crate::draw::Shapes;
use crate::explain::board::Candidate;
use crate::explain::film::Film;
use crate::explain::names::Names;
use crate::text::counted;
use dokubench_solvers::{Ending, Event};

/// A branch with a smaller share of the trials than one in this many is narrower than a pixel.
const FINEST_SHARE: u64 = WIDTH as u64;
/// The first rows are high enough for names, and the rest share a fixed height.
const NAMED_ROWS: usize = 5;
const NAMED_ROW: f64 = 19.0;
const DEEP_HEIGHT: f64 = 72.0;
const HIGHEST_DEEP_ROW: f64 = 8.0;
const MOST_ROWS: usize = 41;
/// The key lies left of the middle, clear of the number of trials.
const KEY_MIDDLE: f64 = 0.39 * WIDTH;
const KEY_SIZE: f64 = 10.0;
/// When this many branches are kept, those that have become too narrow are dropped.
const MOST_BRANCHES: usize = 2 * MOST_ROWS * FINEST_SHARE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Failed,
    /// It holds a solution.
    Fruitful,
    /// It was left before it was known to fail.
    Abandoned,
}

#[derive(Clone, Copy)]
struct Branch {
    candidate: Candidate,
    holds: bool,
    is_guess: bool,
    /// How many branches lie above it.
    row: usize,
    /// How many trials stood when it began, with its own. It ends when fewer do.
    depth: usize,
    /// How many trials and solutions came before it.
    start: u64,
    solutions_before: u64,
}

#[derive(Clone, Copy)]
struct Closed {
    branch: Branch,
    trials: u64,
    fate: Fate,
}

#[derive(Default)]
pub(in crate::explain) struct Tree {
    open: Vec<Branch>,
    closed: Vec<Closed>,
    /// The failed guess that took the most trials.
    costliest: Option<Closed>,
    depth: usize,
    trials: u64,
    solutions: u64,
    /// Whether the next trial is the alternative to one that was just taken back.
    is_alternative: bool,
    is_restarting: bool,
    /// Clause learning may come back to a decision, so only a conflict shows that one fails.
    has_decisions: bool,
    has_deeper_rows: bool,
}

impl Tree {
    pub(in crate::explain) fn take(&mut self, event: Event) {
        match event {
            Event::Trial { cell, value, is_guess } => {
                self.depth += 1;
                self.add_trial(Candidate { cell, value }, true, is_guess);
            }
            Event::Decide(literal) => {
                self.has_decisions = true;
                self.depth += 1;
                self.add_trial(literal.into(), literal.holds, true);
            }
            Event::Exclude { cell, value } => {
                self.add_trial(Candidate { cell, value }, false, false)
            }
            Event::Undo => {
                self.is_alternative = !self.is_restarting;
                self.go_back(
                    self.depth - 1,
                    if self.is_restarting { Fate::Abandoned } else { Fate::Failed },
                );
            }
            // A conflict refutes the latest decision. The backjump leaves the earlier ones unfinished.
            Event::Conflict(_) => self.go_back(self.depth.saturating_sub(1), Fate::Failed),
            Event::Backjump { level } => self.go_back(level, Fate::Abandoned),
            Event::Restart => self.is_restarting = true,
            Event::Solution => self.solutions += 1,
            _ => {}
        }
    }

    /// Closes the branches that the search was in when it ended.
    pub(in crate::explain) fn finish(&mut self, ending: Ending) {
        let is_refuted = ending == Ending::Exhausted && !self.has_decisions;
        let fate = if is_refuted { Fate::Failed } else { Fate::Abandoned };
        self.drop_narrow_branches();
        // These lead to the last solution, so they are kept however narrow they are.
        while let Some(branch) = self.open.pop() {
            let closed = self.close(branch, fate);
            if branch.row < MOST_ROWS {
                self.closed.push(closed);
            }
        }
    }

    /// A sentence on the failed guess that took the most trials, if there is one.
    pub(in crate::explain) fn costliest_mistake(&self, names: Names<'_>) -> Option<String> {
        let Closed { branch, trials, .. } = self.costliest?;
        Some(format!(
            "The costliest failed guess is {}, at trial {}: it fails after {}.",
            names.statement(branch.candidate, branch.holds),
            branch.start + 1,
            counted(trials as usize, "trial")
        ))
    }

    /// `progress` is the number of trials made by each step.
    pub(in crate::explain) fn view(
        &self,
        names: Names<'_>,
        progress: &[u64],
        film: &mut Film,
    ) -> View {
        let mut heading =
            Heading { name: "tree", title: "The whole search tree", note: String::new() };
        let Some(rows) = self.closed.iter().map(|closed| closed.branch.row + 1).max() else {
            return View {
                heading,
                height: ROW,
                markup: remark(0.0, "The search made no guess.").markup(),
            };
        };
        heading.note = self.note(names);
        let deep_row = (DEEP_HEIGHT / rows.saturating_sub(NAMED_ROWS) as f64).min(HIGHEST_DEEP_ROW);
        let y_of = |row: usize| {
            NAMED_ROW * row.min(NAMED_ROWS) as f64
                + deep_row * row.saturating_sub(NAMED_ROWS) as f64
        };
        let x_of = |trials: u64| WIDTH * trials as f64 / self.trials as f64;
        let mut shapes = Shapes::default();
        for &Closed { branch, trials, fate } in &self.closed {
            let width = x_of(trials).max(2.0);
            let corner = [x_of(branch.start).min(WIDTH - width), y_of(branch.row)];
            let class = match fate {
                Fate::Failed => "branch failed",
                Fate::Fruitful => "branch fruitful",
                Fate::Abandoned => "branch abandoned",
            };
            shapes.rect(class, corner, [width, y_of(branch.row + 1) - corner[1]]);
            let name = names.statement(branch.candidate, branch.holds);
            let labels = [format!("{name}: {}", counted(trials as usize, "trial")), name];
            if branch.row < NAMED_ROWS
                && let Some(label) = labels.iter().find(|label| chip_width(label) <= width)
            {
                shapes.text(
                    "middle",
                    TEXT_SIZE,
                    [corner[0] + width / 2.0, corner[1] + NAMED_ROW / 2.0],
                    label,
                );
            }
        }
        let bottom = y_of(rows) + 3.0;
        shapes.line("arrow", &[[0.0, bottom], [WIDTH, bottom]]);
        shapes.text("faded", TEXT_SIZE, [0.0, bottom + 11.0], "0");
        shapes.text(
            "end faded",
            TEXT_SIZE,
            [WIDTH, bottom + 11.0],
            &counted(self.trials as usize, "trial"),
        );
        shapes.text("middle faded", KEY_SIZE, [KEY_MIDDLE, bottom + 11.0], &self.key(progress));
        let markup =
            shapes.markup() + &progress_marks(progress, self.trials, bottom + 4.0, x_of, film);
        View { heading, height: bottom + ROW, markup }
    }

    /// A short key to the colours and lines that are used, since a slide has no room for the note.
    fn key(&self, progress: &[u64]) -> String {
        let colours = [
            (Fate::Failed, "red: fails"),
            (Fate::Fruitful, "green: solves"),
            (Fate::Abandoned, "grey: unfinished"),
        ];
        let is_used = |fate| self.closed.iter().any(|closed| closed.fate == fate);
        let mut parts: Vec<&str> =
            colours.iter().filter(|(fate, _)| is_used(*fate)).map(|(_, words)| *words).collect();
        if progress.last().is_some_and(|&last| last < self.trials) {
            parts.push("dashes: cut");
        }
        parts.join("; ")
    }

    fn note(&self, names: Names<'_>) -> String {
        let mut sentences: Vec<String> = self.costliest_mistake(names).into_iter().collect();
        sentences.push(
            "Each bar is a guess or its alternative, as wide as the trials under it. Red ones fail, green ones hold a solution, \
            and grey ones were left unfinished. The solid line is at this step. A dashed line marks where the replay is cut."
                .into(),
        );
        if self.trials > FINEST_SHARE {
            sentences.push("Bars that are too narrow to see are left out.".into());
        }
        if self.has_deeper_rows {
            sentences.push(format!("Only the first {MOST_ROWS} rows are drawn."));
        }
        sentences.join(" ")
    }

    fn add_trial(&mut self, candidate: Candidate, holds: bool, is_guess: bool) {
        if is_guess || self.is_alternative {
            let (row, depth) = (self.open.len(), self.depth);
            self.has_deeper_rows |= row >= MOST_ROWS;
            self.open.push(Branch {
                candidate,
                holds,
                is_guess,
                row,
                depth,
                start: self.trials,
                solutions_before: self.solutions,
            });
        }
        self.trials += 1;
        (self.is_alternative, self.is_restarting) = (false, false);
    }

    fn go_back(&mut self, depth: usize, fate: Fate) {
        self.depth = depth;
        while let Some(branch) = self.open.pop_if(|branch| branch.depth > depth) {
            let closed = self.close(branch, fate);
            if branch.row < MOST_ROWS && closed.trials * FINEST_SHARE >= self.trials {
                self.closed.push(closed);
            }
        }
        if self.closed.len() >= MOST_BRANCHES {
            self.drop_narrow_branches();
        }
    }

    fn close(&mut self, branch: Branch, fate: Fate) -> Closed {
        let fate = if self.solutions > branch.solutions_before { Fate::Fruitful } else { fate };
        let closed = Closed { branch, trials: self.trials - branch.start, fate };
        if fate == Fate::Failed
            && branch.is_guess
            && self.costliest.is_none_or(|costliest| closed.trials > costliest.trials)
        {
            self.costliest = Some(closed);
        }
        closed
    }

    fn drop_narrow_branches(&mut self) {
        self.closed.retain(|closed| closed.trials * FINEST_SHARE >= self.trials);
    }
}
