//! One step of a replay as a picture: the grid, the views beside it, and the step's sentence.

use super::Replay;
use super::film::Slot;
use super::pictures::Pictures;
use super::view::WIDTH;
use crate::draw::{self, Shapes};
use dokubench_text::shorten;

const MARGIN: f64 = 20.0;
pub(super) const GAP: f64 = 24.0;
/// The room for the solver's name, and for each view's title.
const HEADING: f64 = 34.0;
const TITLE: f64 = 24.0;
/// A longer name might run into the step's number.
const LONGEST_LABEL: usize = 56;
/// This stands for the step's number. `explain.js` looks for it too.
const STEP_MARK: &str = "<!--step-->";

/// A replay's slide, with slots for whatever changes from step to step.
pub(super) struct Slide {
    /// Its size from each of some steps on.
    sizes: Vec<(usize, [f64; 2])>,
    markup: String,
    /// The slots that hold the start of its file and its markup, for a page to put together.
    pub(super) slots: [Slot; 2],
}

impl Slide {
    /// Lays the slide out, and adds it to the film.
    pub(super) fn of(label: &str, pictures: &mut Pictures<'_>) -> Self {
        let Pictures { film, grid, caption, views, tall_view, .. } = pictures;
        let (left, top) = (MARGIN + grid.size() + GAP, MARGIN + HEADING);
        let mut shapes = Shapes::default();
        shapes.moved([MARGIN, top], &grid.markup());
        let mut add_view = |[x, y]: [f64; 2], title: &str, markup: &str| {
            shapes.text("strong", 13.0, [x, y + TITLE / 2.0], title);
            shapes.moved([x, y + TITLE], markup);
        };
        let (mut right, mut y) = (left + WIDTH, top);
        for view in views {
            add_view([left, y], view.heading.title, &view.markup);
            y += TITLE + view.height + GAP / 3.0;
        }
        // A view whose height changes has a column to itself, so that nothing else moves.
        if let Some(view) = tall_view {
            add_view([right + GAP, top], view.heading.title, &view.slot.to_string());
            right += GAP + WIDTH;
        }
        y = y.max(top + grid.size()) + GAP / 2.0;
        shapes.moved([MARGIN, y], &caption.markup());
        shapes.text("strong", 18.0, [MARGIN, MARGIN + 8.0], &shorten(label, LONGEST_LABEL));
        shapes.text_markup("end faded", 16.0, [right, MARGIN + 8.0], &format!("Step {STEP_MARK}"));

        let bottom = y + caption.height();
        let heights = tall_view.as_ref().map_or(&[(0, 0.0)][..], |view| &view.heights);
        let size = |height| [right + MARGIN, (bottom.max(top + TITLE + height) + MARGIN).ceil()];
        let mut sizes: Vec<_> =
            heights.iter().map(|&(step, height)| (step, size(height))).collect();
        sizes.dedup_by_key(|&mut (_, size)| size);
        let (opening, markup) = (film.new_slot(), shapes.markup());
        sizes.iter().for_each(|&(step, size)| film.show(step, opening, &draw::opening(size)));
        Self { sizes, markup, slots: [opening, film.add_track([shapes])] }
    }

    fn size_at(&self, step: usize) -> [f64; 2] {
        self.sizes[self.sizes.partition_point(|&(first, _)| first <= step) - 1].1
    }
}

/// An SVG file of the step that the replays were drawn for, one above another.
/// A replay that ends before that step shows its last, and one without steps is left out.
pub fn svg(replays: &[Replay<'_>], step: usize) -> String {
    let (mut shapes, mut whole) = (Shapes::default(), [0.0_f64; 2]);
    for replay in replays {
        let Some(((pictures, slide), last)) = replay.drawn.as_ref().zip(replay.last_step()) else {
            continue;
        };
        let step = step.min(last);
        let [width, height] = slide.size_at(step);
        let markup = pictures.film.fill(&slide.markup).replace(STEP_MARK, &step.to_string());
        match whole[1] {
            0.0 => shapes.0.push(markup),
            top => shapes.moved([0.0, top], &markup),
        }
        whole = [whole[0].max(width), whole[1] + height];
    }
    draw::document(whole, &shapes.markup())
}
