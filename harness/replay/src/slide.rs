//! One step of a replay as a picture: the grid, the views beside it, and the step's sentence.

use crate::Replay;
use crate::draw::{self, Shapes};
use crate::pictures::STEP_MARK;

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
