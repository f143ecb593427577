//! The fixed order in which `counted` takes its cells, with its two pointers.

use super::{Heading, ROW, WIDTH, chip, chip_width, remark};
use crate::draw::Shapes;
use crate::names::Names;
use dokubench_text::counted;

/// A longer order shows only the page that holds the active cell.
const MOST_ROWS: usize = 6;

pub(crate) struct OrderView {
    pub(crate) cells: Vec<usize>,
    /// How many cells at the start have no alternative left.
    pub(crate) settled: usize,
    /// The position of the cell that the search is at.
    pub(crate) active: usize,
}

impl OrderView {
    pub(crate) fn heading() -> Heading {
        let note = "The active cell is yellow. The settled cells, which have no other value left to try, are grey. \
            In the grid, ×2 marks a candidate that two placements rule out. It is live again when its counter is back at zero.";
        Heading { name: "order", title: "The order of the cells", note: note.into() }
    }

    pub(crate) fn height(&self, names: Names<'_>) -> f64 {
        ROW * (1 + self.cells.len().div_ceil(across(names)).min(MOST_ROWS)) as f64
    }

    pub(crate) fn draw(&self, names: Names<'_>) -> Shapes {
        let place = match self.cells.len() {
            length if self.active < length => format!("cell {} of {length}", self.active + 1),
            _ => "past the end".into(),
        };
        let mut shapes =
            remark(0.0, &format!("Active: {place}. Settled: {}.", counted(self.settled, "cell")));
        let (across, page) = (across(names), across(names) * MOST_ROWS);
        let first = self.active.min(self.cells.len().saturating_sub(1)) / page * page;
        let pitch = WIDTH / across as f64;
        for (position, &cell) in self.cells.iter().enumerate().skip(first).take(page) {
            let class = match position {
                _ if position == self.active => "active current outlined",
                _ if position < self.settled => "settled extra",
                _ => "white",
            };
            let (row, column) = ((position - first) / across, position % across);
            chip(
                &mut shapes,
                class,
                [column as f64 * pitch + 1.0, ROW * (row + 1) as f64],
                pitch - 2.0,
                &names.cell(cell),
            );
        }
        shapes
    }
}

/// How many cells' names fit in a row.
fn across(names: Names<'_>) -> usize {
    (WIDTH / (chip_width(&names.cell(names.layout.cell_count() - 1)) + 2.0)) as usize
}
