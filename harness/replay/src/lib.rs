//! One puzzle's search, told step by step as text, as a page or as a slide.
//!
//! The solver runs once, and [`recording`] keeps its events. A narrator from [`narrate`] then plays
//! them on a [`board`] and writes a [`script`], in which each step has a sentence and a picture. The
//! parts of a picture are in [`view`], and a [`film`] holds their changes for a [`page`] or a [`slide`].

mod board;
mod derivation;
pub mod draw;
mod encoding;
mod film;
mod inference;
mod names;
mod narrate;
pub mod page;
mod pictures;
mod recording;
mod script;
pub mod slide;
mod trail;
mod tree;
mod view;
pub mod web;

pub use film::Purpose;

use dokubench_solvers::format::Entry;
use dokubench_solvers::{Ending, Event, ReplayKind, SolverSpec};
use dokubench_text::units;
use dokubench_text::{self as text, counted};
use pictures::Pictures;
use recording::Recording;
use script::{Script, Step};
use slide::Slide;
use std::time::Duration;

/// The counters of a backend's own that a replay shows being made, with a noun for each.
const SHOWN_COUNTERS: [(&str, &str); 4] = [
    ("revisions", "revision"),
    ("conflicts", "conflict"),
    ("steps", "deduction"),
    ("moves", "move"),
];

/// How far each solver is run, and how its steps are told.
pub struct Bounds {
    /// The number of solutions to stop at.
    pub solutions: u64,
    /// The most steps that are kept.
    pub steps: usize,
    /// How long a solver may search.
    pub time: Duration,
    /// Whether each inference is a step of its own.
    pub is_by_inference: bool,
    /// What the steps are drawn for. A replay as text is not drawn.
    pub purpose: Option<Purpose>,
}

/// What there is to tell of one solver on one puzzle.
pub struct Replay<'p> {
    label: String,
    account: String,
    /// The effort of the whole search, however few of its steps are kept.
    totals: String,
    /// What is said after the last step.
    ending: String,
    /// The first is step 0, which shows the puzzle. There are none if the solver reports none.
    steps: Vec<Step>,
    /// The names of the cells in the order of the search, if that is fixed.
    order: Vec<String>,
    /// The trials in each cell, or a local search's moves.
    heat: Vec<u64>,
    is_local: bool,
    drawn: Option<(Pictures<'p>, Slide)>,
    /// Whether it was cut because its pictures filled their room on a page.
    is_too_large: bool,
    /// The formula of a solver that has no steps to show.
    encoding: Vec<String>,
}

impl<'p> Replay<'p> {
    /// Runs the solver, and narrates its search.
    pub fn of(label: &str, spec: &SolverSpec, entry: &'p Entry, bounds: &Bounds) -> Self {
        let recording = Recording::of(spec, entry.puzzle(), bounds);
        let mut script = Script::new(entry, bounds);
        let names = script.names;
        let encoding = encoding::describe(spec, &script.board, names, &recording.outcome);
        let has_steps = recording.outcome.counters().trials().is_some();
        let is_local = spec.backend().capabilities().replay == ReplayKind::Walk;
        if has_steps {
            narrate::narrate(spec, &recording, &mut script);
        }
        let totals = totals(&recording, bounds.time);
        let ending = ending(&recording, &script, &totals);
        let label = text::one_line(label);
        let drawn = script.pictures.take().filter(|_| has_steps).map(|mut pictures| {
            let Pictures { film, views, caption, .. } = &mut pictures;
            let last = script.steps.len() - 1;
            caption.show(last, &format!("{} {ending}", script.steps[last].sentence), film);
            let progress: Vec<u64> = script.steps.iter().map(|step| step.progress).collect();
            views.push(if is_local {
                recording.curve.view(recording.open_cells(&script.board), &progress, film)
            } else {
                view::tree::view(&recording.tree, names, &progress, film)
            });
            let slide = Slide::of(&label, &mut pictures);
            pictures.film.finish();
            (pictures, slide)
        });
        let queued = |event: &Event| match *event {
            Event::Queue { cell } => Some(names.cell(cell)),
            _ => None,
        };
        Self {
            label,
            account: spec.account(),
            totals,
            ending,
            steps: if has_steps { script.steps } else { Vec::new() },
            order: recording.events.iter().map_while(queued).collect(),
            heat: recording.heat,
            is_local,
            drawn,
            is_too_large: script.is_too_large,
            encoding: encoding.unwrap_or_default(),
        }
    }

    /// The solver's name for the reader.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The number of its last step, unless it has no steps to show.
    pub fn last_step(&self) -> Option<usize> {
        self.steps.len().checked_sub(1)
    }

    /// Lists all its steps, or just one.
    pub fn text(&self, only_step: Option<usize>) -> String {
        let mut lines = vec![format!("{}: {}", self.label, self.totals)];
        if !self.order.is_empty() {
            lines.push(text::wrap(&format!("The order of the cells: {}", self.order.join(" "))));
        }
        if let Some(last) = self.last_step() {
            let shown = only_step.map_or(1..=last, |step| step.min(last)..=step.min(last));
            let reaches_end = *shown.end() == last;
            lines.extend(shown.map(|step| format!("{step:5}  {}", self.steps[step].sentence)));
            if reaches_end {
                lines.push(self.ending.clone());
            }
        } else if !self.encoding.is_empty() {
            lines.push("It has no steps to show. This is the formula that it was given.".into());
            lines.extend(self.encoding.iter().map(|line| format!("  {line}")));
        }
        lines.join("\n") + "\n"
    }
}

fn totals(Recording { outcome, is_overdue, .. }: &Recording, timeout: Duration) -> String {
    let counters = outcome.counters();
    let mut found = counted(outcome.count() as usize, "solution");
    if let Some(trials) = counters.trials() {
        found += &format!(" in {}", counted(trials as usize, "trial"));
        let own = counters.iter().filter_map(|(name, count)| {
            let (_, noun) = SHOWN_COUNTERS.iter().find(|(shown, _)| *shown == name)?;
            Some(counted(count as usize, noun))
        });
        let guesses = counters.guesses().map(|guesses| counted(guesses as usize, "guess"));
        found += &format!(", with {}", names::list(guesses.into_iter().chain(own)));
    }
    match outcome.ending() {
        Ending::Unsupported => "It cannot take this puzzle.".into(),
        Ending::GaveUp if *is_overdue => {
            format!("Stopped after {} with {found}.", units::time(timeout.as_nanos() as f64))
        }
        Ending::GaveUp => format!("It gave up with {found}."),
        _ => format!("{found}."),
    }
}

fn ending(recording: &Recording, script: &Script<'_>, totals: &str) -> String {
    if !recording.is_cut && !script.is_cut {
        return match recording.outcome.ending() {
            Ending::Exhausted => "Nothing is left to try.".into(),
            Ending::Stopped => "The search stops here.".into(),
            _ => totals.into(),
        };
    }
    let mut cut = format!("The replay is cut here, at {}", counted(script.steps.len() - 1, "step"));
    if script.is_too_large {
        cut += ", since its pictures have filled their share of the page";
    }
    let mistake = recording.tree.costliest_mistake(script.names);
    // Totals that begin with a verb are a sentence already.
    let lead = if recording.outcome.ending() == Ending::GaveUp { "" } else { "In all: " };
    format!("{cut}. {lead}{totals} {}", mistake.unwrap_or_default()).trim_end().into()
}
