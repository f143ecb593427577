//! The queue of AC-3.

use super::{Heading, ROW, WIDTH, chip, chip_width, chips_of_list, remark};
use crate::draw::Shapes;
use crate::names::Names;
use dokubench_text::counted;
use std::collections::VecDeque;

const ROWS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub(crate) cell: usize,
    pub(crate) peer: usize,
}

impl Arc {
    pub(crate) fn name(self, names: Names<'_>) -> String {
        format!("{}→{}", names.cell(self.cell), names.cell(self.peer))
    }
}

#[derive(Default)]
pub(crate) struct QueueView {
    pub(crate) arcs: VecDeque<Arc>,
    /// How many arcs at the back the latest step has added.
    pub(crate) newcomers: usize,
    pub(crate) revisions: usize,
}

impl QueueView {
    pub(crate) const HEIGHT: f64 = ROW * (ROWS + 1) as f64;

    pub(crate) fn heading() -> Heading {
        let note = "The arc r1c2→r1c5 asks whether each candidate of r1c2 leaves r1c5 some other value. \
            The next arc to be revised is first, and those that have just joined are green.";
        Heading { name: "queue", title: "The queue of arcs", note: note.into() }
    }

    /// Shows the front of the queue and its back, and leaves out the middle if that does not fit.
    pub(crate) fn draw(&self, names: Names<'_>) -> Shapes {
        let (length, last) = (self.arcs.len(), names.layout.cell_count() - 1);
        let arcs = counted(length, "arc");
        let revisions = counted(self.revisions, "revision");
        let mut shapes = remark(0.0, &format!("{arcs} waiting, after {revisions}."));
        let across =
            (WIDTH / (chip_width(&Arc { cell: last, peer: last }.name(names)) + 2.0)) as usize;
        let pitch = WIDTH / across as f64;
        let chips = chips_of_list(length, across * ROWS, across, |position| {
            let is_new = position + self.newcomers >= length;
            let class = if is_new { "arc changed outlined" } else { "arc white outlined" };
            (class, self.arcs[position].name(names))
        });
        for (place, (class, text)) in chips.into_iter().enumerate() {
            let corner = [(place % across) as f64 * pitch + 1.0, ROW * (place / across + 1) as f64];
            chip(&mut shapes, class, corner, pitch - 3.0, &text);
        }
        shapes
    }
}
