//! Rows gathered into a grid.

use super::draft::Draft;
use super::error::{Place, ReadError};
use super::row::Row;
use super::symbol::Mark;

/// A grid that is still short of rows.
pub(super) struct Block {
    place: Place,
    side: usize,
    rows: usize,
    cells: Vec<Mark>,
    box_width: Option<usize>,
    box_height: Option<usize>,
    /// A damaged row still counts as a row, so that the grids after it stay in step.
    damage: Option<ReadError>,
}

impl Block {
    pub(super) fn new(place: Place, side: usize) -> Self {
        let cells = Vec::with_capacity(side * side);
        Self { place, side, rows: 0, cells, box_width: None, box_height: None, damage: None }
    }

    pub(super) fn push(&mut self, row: Row) {
        if row.cells.len() == self.side {
            self.box_width = self.box_width.or(row.group);
            self.cells.extend(row.cells);
        } else {
            let cause = format!("the row has {} cells, not {}", row.cells.len(), self.side);
            self.damage
                .get_or_insert(row.cells.first().map_or(self.place, |m| m.place).error(cause));
        }
        self.rows += 1;
    }

    /// Notes a rule below the rows so far.
    pub(super) fn rule_off(&mut self) {
        self.box_height.get_or_insert(self.rows);
    }

    pub(super) fn is_column_numbers(&self) -> bool {
        self.rows == 1 && super::symbol::are_labels(&self.cells)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.rows == self.side
    }

    /// Whether `coming` rows after a gap go on with this grid, rather than start another.
    pub(super) fn goes_on_with(&self, coming: usize) -> bool {
        let rows = self.rows + coming;
        rows <= self.side || rows.is_multiple_of(self.side)
    }

    pub(super) fn finish(self) -> Result<Draft, ReadError> {
        if let Some(damage) = self.damage {
            return Err(damage);
        }
        let Self { side, rows, .. } = self;
        if rows < side {
            let cause = format!("the grid that starts here has only {rows} of its {side} rows");
            return Err(self.place.error(cause));
        }
        let divides = |&length: &usize| 1 < length && length < side && side.is_multiple_of(length);
        let drawn_boxes = match (self.box_height.filter(divides), self.box_width.filter(divides)) {
            (_, Some(width)) => Some((side / width, width)),
            (Some(height), None) => Some((height, side / height)),
            (None, None) => None,
        };
        Ok(Draft { drawn_boxes, ..Draft::new(self.place, self.cells) })
    }
}
