//! The sentence of each step, broken into the lines that a slide needs. A page breaks it anew.

use crate::draw::{self, Shapes};
use crate::film::{Film, Slot};

const SIZE: f64 = 16.0;
const LINE: f64 = 23.0;

pub(crate) struct Caption {
    pub(crate) slot: Slot,
    width: f64,
    most_lines: usize,
}

impl Caption {
    pub(crate) fn new(width: f64, film: &mut Film) -> Self {
        Self { slot: film.new_slot(), width, most_lines: 0 }
    }

    pub(crate) fn show(&mut self, step: usize, sentence: &str, film: &mut Film) {
        let lines = draw::wrap(SIZE, self.width, sentence);
        self.most_lines = self.most_lines.max(lines.len());
        // Each word is a piece of its own, so that the film spells it only once.
        let mut pieces = Shapes::default();
        for (place, line) in lines.iter().enumerate() {
            pieces.words(place as f64 * LINE + SIZE, line);
        }
        film.show(step, self.slot, &pieces);
    }

    /// The height of the longest sentence.
    pub(crate) fn height(&self) -> f64 {
        self.most_lines as f64 * LINE
    }

    pub(crate) fn markup(&self) -> String {
        Shapes::paragraph(SIZE, &self.slot.element("tspan"))
    }
}
