//! The empty cells of a local search, move by move.

use super::{Heading, TEXT_SIZE, View, WIDTH, progress_marks};
use crate::draw::Shapes;
use crate::film::Film;
use dokubench_solvers::Event;
use dokubench_text::units;

/// The room for the numbers on the left, and the height of the plot.
const LEFT: f64 = 40.0;
const PLOT_HEIGHT: f64 = 150.0;
const TOP: f64 = 8.0;
/// After each sample, the moves must grow by one part in this many before the next.
const SAMPLE_SPACING: u64 = 100;

#[derive(Clone, Copy, Default)]
struct Sample {
    moves: u64,
    /// How many of the walk's cells hold a value.
    filled: usize,
}

#[derive(Default)]
pub(crate) struct Curve {
    samples: Vec<Sample>,
    /// The state after the latest move.
    latest: Sample,
    filled: usize,
}

impl Curve {
    pub(crate) fn take(&mut self, event: Event) {
        match event {
            Event::Evict { .. } => self.filled -= 1,
            Event::Place { .. } => {
                self.filled += 1;
                self.latest = Sample { moves: self.latest.moves + 1, filled: self.filled };
                let due_after = |last: &Sample| last.moves + last.moves / SAMPLE_SPACING;
                if self.latest.moves > self.samples.last().map_or(0, due_after) {
                    self.samples.push(self.latest);
                }
            }
            // A solution is never left out between two samples.
            Event::Solution if self.latest.moves > 0 => self.samples.push(self.latest),
            _ => {}
        }
    }

    /// `open_cells` is how many cells the walk has to fill, and `progress` the moves made by each step.
    pub(crate) fn view(&self, open_cells: usize, progress: &[u64], film: &mut Film) -> View {
        let note = "This covers the whole search, on a logarithmic scale of moves, and is sampled after the first hundred. \
            The solid line is at this step. If the replay is cut, a dashed line marks where.";
        let heading =
            Heading { name: "empties", title: "The empty cells over time", note: note.into() };
        let total = self.latest.moves;
        if total == 0 {
            return View::saying(heading, "The search made no move.");
        }
        let x_of = |moves: u64| {
            LEFT + (WIDTH - LEFT - 2.0) * (moves as f64).ln_1p() / (total as f64).ln_1p()
        };
        let y_of = |empty: usize| TOP + PLOT_HEIGHT * (1.0 - empty as f64 / open_cells as f64);
        let (mut shapes, bottom) = (Shapes::default(), y_of(0));
        for empty in [0, open_cells / 2, open_cells] {
            shapes.line("rule", &[[LEFT, y_of(empty)], [WIDTH, y_of(empty)]]);
            shapes.text("end faded", TEXT_SIZE, [LEFT - 5.0, y_of(empty)], &empty.to_string());
        }
        for moves in (0..=total.ilog10()).map(|power| 10_u64.pow(power)) {
            let (x, label) = (x_of(moves), units::amount(moves as f64));
            shapes.line("rule", &[[x, TOP], [x, bottom + 4.0]]);
            shapes.text("middle faded", TEXT_SIZE, [x.min(WIDTH - 16.0), bottom + 13.0], &label);
        }
        shapes.text("middle faded", TEXT_SIZE, [(LEFT + WIDTH) / 2.0, bottom + 30.0], "Moves");
        let samples = [&[Sample::default()], &self.samples[..], &[self.latest]].concat();
        let point = |at: &Sample| [x_of(at.moves), y_of(open_cells.saturating_sub(at.filled))];
        shapes.line("curve", &samples.iter().map(point).collect::<Vec<_>>());
        let markup = shapes.markup() + &progress_marks(progress, total, bottom, x_of, film);
        View { heading, height: bottom + 40.0, markup }
    }
}
