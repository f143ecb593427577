//! The parts of a replay's picture: the grid, and the views that go beside it.

pub(super) mod caption;
pub(super) mod curve;
pub(super) mod graph;
pub(super) mod grid;
pub(super) mod heat;
pub(super) mod ladder;
pub(super) mod levels;
pub(super) mod matrix;
pub(super) mod order;
pub(super) mod queue;
pub(super) mod tree;

use super::film::{Film, Slot};
use crate::draw::{Shapes, text_width};
use serde::Serialize;

/// The width of every view beside the grid.
pub(super) const WIDTH: f64 = 440.0;
const TEXT_SIZE: f64 = 12.0;
const CHIP_HEIGHT: f64 = 18.0;
/// The distance from one row of chips to the next.
const ROW: f64 = 21.0;
/// The room that a chip leaves on each side of its text.
const PADDING: f64 = 3.0;

#[derive(Serialize)]
pub(super) struct Heading {
    /// Its class in the page.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// How to read the view.
    pub(super) note: String,
}

#[derive(Serialize)]
pub(super) struct View {
    pub(super) heading: Heading,
    pub(super) height: f64,
    /// Its SVG, with slots for whatever changes from step to step.
    pub(super) markup: String,
}

impl View {
    /// One that only says why it has nothing to show.
    fn saying(heading: Heading, text: &str) -> Self {
        Self { heading, height: ROW, markup: remark(0.0, text).markup() }
    }
}

/// A view that is as high as each step needs. Its slot holds a whole `svg` element.
#[derive(Serialize)]
pub(super) struct TallView {
    pub(super) heading: Heading,
    pub(super) slot: Slot,
    /// Its height from each of some steps on.
    #[serde(skip)]
    pub(super) heights: Vec<(usize, f64)>,
}

impl TallView {
    /// Notes its height from a step on, and returns the contents of its slot.
    pub(super) fn frame(&mut self, step: usize, (height, shapes): (f64, Shapes)) -> Shapes {
        self.heights.push((step, height));
        shapes.picture([WIDTH, height], None)
    }
}

/// Draws a short text in a box of some class, with its top left corner at `[x, y]`.
fn chip(shapes: &mut Shapes, class: &str, [x, y]: [f64; 2], width: f64, text: &str) {
    shapes.rect(class, [x, y], [width, CHIP_HEIGHT]);
    shapes.text("middle", TEXT_SIZE, [x + width / 2.0, y + CHIP_HEIGHT / 2.0], text);
}

/// The width of a chip for this text.
fn chip_width(text: &str) -> f64 {
    (text_width(TEXT_SIZE, text) + 2.0 * PADDING).ceil()
}

/// The class and the text of each chip for a list, of which `chip_at` describes one member. If the
/// list needs more than `room` chips, one counts what is left out before the last `tail` members.
fn chips_of_list(
    length: usize,
    room: usize,
    tail: usize,
    chip_at: impl Fn(usize) -> (&'static str, String),
) -> Vec<(&'static str, String)> {
    if length <= room {
        return (0..length).map(chip_at).collect();
    }
    let gap = ("white", format!("… {} …", length - room + 1));
    (0..room - tail - 1)
        .map(&chip_at)
        .chain([gap])
        .chain((length - tail..length).map(&chip_at))
        .collect()
}

/// A line of grey text at the left, in the row that starts at the height `y`.
fn remark(y: f64, text: &str) -> Shapes {
    let mut shapes = Shapes::default();
    shapes.text("faded", TEXT_SIZE, [0.0, y + CHIP_HEIGHT / 2.0], text);
    shapes
}

/// Marks on a view of the whole search how far each step has come, and where the steps end if that
/// is short of the `total`. `x_of` gives the place of a number of trials or moves.
fn progress_marks(
    progress: &[u64],
    total: u64,
    height: f64,
    x_of: impl Fn(u64) -> f64,
    film: &mut Film,
) -> String {
    let line = |class, progress: u64| {
        let mut shapes = Shapes::default();
        let x = x_of(progress).clamp(1.0, WIDTH - 1.0);
        shapes.line(class, &[[x, 0.0], [x, height]]);
        shapes
    };
    let cursor = film.add_track(progress.iter().map(|&progress| line("cursor", progress)));
    let end =
        progress.last().filter(|&&last| last < total).map(|&last| line("cursor dashed", last));
    format!("{}{cursor}", end.unwrap_or_default().markup())
}
