//! One step of a replay as a picture: the grid, the views beside it, and the step's sentence.

use super::Replay;
use super::film::Slot;
use super::script::Pictures;
use super::view::WIDTH;
use crate::draw::{self, Shapes};
use crate::text::shorten;
use minijinja::HtmlEscape;

const MARGIN: f64 = 20.0;
const GAP: f64 = 24.0;
/// The room for the solver's name, and for each view's title.
const HEADING: f64 = 34.0;
const TITLE: f64 = 24.0;
const SENTENCE_SIZE: f64 = 16.0;
const SENTENCE_LINE: f64 = 23.0;
/// A longer name might run into the step's number.
const LONGEST_LABEL: usize = 56;

/// A replay's slide, with slots for whatever changes from step to step.
pub(super) struct Slide {
    size: [f64; 2],
    markup: String,
    /// The lines of the step's sentence.
    pub(super) sentence: Vec<Slot>,
}

impl Slide {
    /// Lays the slide out, and adds its words to the film. A replay without pictures has none.
    pub(super) fn of(replay: &mut Replay<'_>) -> Option<Self> {
        let (last, Pictures { film, grid, views }) =
            (replay.last_step()?, replay.pictures.as_mut()?);
        let (left, width) = (MARGIN + grid.size() + GAP, grid.size() + GAP + WIDTH + 2.0 * MARGIN);
        let plain = |text: &str| Shapes(vec![HtmlEscape(text).to_string()]);
        let mut shapes = Shapes::default();
        shapes.text("strong", 18.0, [MARGIN, MARGIN + 8.0], &shorten(&replay.label, LONGEST_LABEL));
        let number = film.add_track((0..=last).map(|step| plain(&format!("Step {step}"))));
        shapes.text_markup(
            "end faded",
            16.0,
            [width - MARGIN, MARGIN + 8.0],
            &number.element("tspan"),
        );
        shapes.moved([MARGIN, MARGIN + HEADING], &grid.markup());

        let mut y = MARGIN + HEADING;
        for view in views {
            shapes.text("strong", 13.0, [left, y + TITLE / 2.0], view.heading.title);
            shapes.moved([left, y + TITLE], &view.markup);
            y += TITLE + view.height + GAP / 3.0;
        }
        y = y.max(MARGIN + HEADING + grid.size()) + GAP / 2.0;

        let lines_of = |step: usize| {
            let ending = if step == last { &replay.ending } else { "" };
            draw::wrap(
                SENTENCE_SIZE,
                width - 2.0 * MARGIN,
                &format!("{} {ending}", replay.steps[step].sentence),
            )
        };
        let lines: Vec<Vec<String>> = (0..=last).map(lines_of).collect();
        let mut sentence = Vec::new();
        for line in 0..lines.iter().map(Vec::len).max().unwrap_or(0) {
            let slot = film.add_track(
                lines.iter().map(|lines| plain(lines.get(line).map_or("", String::as_str))),
            );
            shapes.text_markup(
                "",
                SENTENCE_SIZE,
                [MARGIN, y + SENTENCE_LINE / 2.0],
                &slot.element("tspan"),
            );
            sentence.push(slot);
            y += SENTENCE_LINE;
        }
        Some(Self { size: [width, (y + MARGIN).ceil()], markup: shapes.markup(), sentence })
    }

    /// The whole SVG file, with its slots still empty.
    pub(super) fn template(&self) -> String {
        stack([(self.size, self.markup.clone())])
    }
}

/// An SVG file of one step of each replay that has steps, one above another.
/// A replay that ends before that step shows its last.
pub(crate) fn svg(replays: &mut [Replay<'_>], step: usize) -> String {
    stack(replays.iter_mut().filter_map(|replay| {
        let slide = Slide::of(replay)?;
        Some((slide.size, replay.pictures.as_ref()?.film.fill(&slide.markup, step)))
    }))
}

fn stack(pictures: impl IntoIterator<Item = ([f64; 2], String)>) -> String {
    let (mut shapes, mut whole) = (Shapes::default(), [0.0_f64; 2]);
    for ([width, height], markup) in pictures {
        shapes.moved([0.0, whole[1]], &markup);
        whole = [whole[0].max(width), whole[1] + height];
    }
    draw::document(whole, &shapes.markup())
}
