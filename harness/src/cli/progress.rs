//! The line that `solve` shows for a puzzle that takes long.

use crate::text;
use dokubench_solvers::{Headway, Overseer};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A puzzle that takes less than this gets no line.
const QUIET: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct ProgressLine<'a> {
    /// It hides itself unless standard error is a terminal.
    lines: &'a MultiProgress,
    place: (&'a str, u64),
    /// Most puzzles are solved before the search first asks, and so never read the clock.
    first_asked: OnceLock<Instant>,
    line: OnceLock<ProgressBar>,
    /// Those of the portfolio, if it has begun.
    cores: AtomicUsize,
    fewest_empty: AtomicUsize,
}

impl<'a> ProgressLine<'a> {
    /// `place` is the puzzle's file and line.
    pub(super) fn new(lines: &'a MultiProgress, place: (&'a str, u64)) -> Self {
        let (first_asked, line, cores) = Default::default();
        Self { lines, place, first_asked, line, cores, fewest_empty: usize::MAX.into() }
    }

    pub(super) fn note_cores(&self, cores: usize) {
        self.cores.store(cores, Relaxed);
    }

    /// The file comes last, since a narrow terminal cuts the line.
    fn message(&self) -> String {
        let mut message = String::from("searching");
        if let cores @ 1.. = self.cores.load(Relaxed) {
            message += &format!(" on {}", text::counted(cores, "core"));
        }
        if let fewest @ ..usize::MAX = self.fewest_empty.load(Relaxed) {
            message += &format!(", down to {}", text::counted(fewest, "empty cell"));
        }
        format!("{message}: line {} of {}", self.place.1, text::printable(self.place.0))
    }
}

impl Overseer for ProgressLine<'_> {
    fn is_overdue(&self) -> bool {
        let elapsed = self.first_asked.get_or_init(Instant::now).elapsed();
        if elapsed >= QUIET {
            let style = || {
                ProgressStyle::with_template("{elapsed:>4} {wide_msg}")
                    .expect("the template is sound")
            };
            let new =
                || self.lines.add(ProgressBar::hidden().with_style(style()).with_elapsed(elapsed));
            self.line.get_or_init(new).set_message(self.message());
        }
        false
    }

    fn report(&self, headway: Headway) {
        if let Headway::EmptyCells(count) = headway {
            self.fewest_empty.fetch_min(count, Relaxed);
        }
    }
}

impl Drop for ProgressLine<'_> {
    fn drop(&mut self) {
        self.line.get().inspect(|line| line.finish_and_clear());
    }
}
