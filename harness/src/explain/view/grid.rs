//! The grid of a replay, with a slot for each cell.

use crate::draw::{CellLook, GridDrawing, Ink, Mark, Shapes, Tint, values_in};
use crate::explain::board::{Board, Candidate, only};
use crate::explain::film::{Film, Slot};
use crate::explain::names::Names;
use crate::explain::script::Scene;

/// The room for the numbers of the rows and the columns, and for the border on the other sides.
const NUMBERS: f64 = 22.0;
const BORDER: f64 = 2.0;
/// A page may shrink a grid until its candidates are this many pixels high, and then scrolls it.
const SMALLEST_MARK: f64 = 9.0;
/// The size of a cell where its candidates allow it, and the size of those where they do not.
const USUAL_CELL: f64 = 48.0;
const USUAL_MARK: f64 = 11.0;

/// All that decides how a cell is drawn.
#[derive(Clone, Default, PartialEq)]
struct CellState {
    filling: Option<(u8, Ink)>,
    candidates: u64,
    keys: u64,
    struck: u64,
    counters: Vec<(u8, Mark)>,
    tint: Option<Tint>,
}

pub(in crate::explain) struct GridView<'p> {
    drawing: GridDrawing<'p>,
    slots: Vec<Slot>,
    shown: Vec<CellState>,
    /// Whether a candidate that placements rule out shows how many do.
    pub(in crate::explain) shows_counters: bool,
}

impl<'p> GridView<'p> {
    pub(in crate::explain) fn new(Names { layout, alphabet }: Names<'p>, film: &mut Film) -> Self {
        let mut drawing = GridDrawing { layout, alphabet, cell: USUAL_CELL };
        drawing.cell = (USUAL_CELL * (USUAL_MARK / drawing.mark_size()).max(1.0)).ceil();
        let slots = (0..layout.cell_count()).map(|_| film.new_slot()).collect();
        Self {
            drawing,
            slots,
            shown: vec![CellState::default(); layout.cell_count()],
            shows_counters: false,
        }
    }

    /// Its width, which is also its height.
    pub(in crate::explain) fn size(&self) -> f64 {
        framed_size(&self.drawing)
    }

    /// The least size at which its candidates can be read.
    pub(in crate::explain) fn least_size(&self) -> f64 {
        (self.size() * SMALLEST_MARK / self.drawing.mark_size().floor()).ceil()
    }

    pub(in crate::explain) fn markup(&self) -> String {
        framed(&self.drawing, |shapes| {
            for (cell, slot) in self.slots.iter().enumerate() {
                shapes.moved(self.drawing.corner_of(cell), &slot.to_string());
            }
        })
    }

    /// Draws the cells that look different at this step.
    pub(in crate::explain) fn show(
        &mut self,
        step: usize,
        board: &Board<'_>,
        scene: &Scene,
        film: &mut Film,
    ) {
        let mut states: Vec<CellState> =
            (0..self.slots.len()).map(|cell| self.state_of(cell, board)).collect();
        scene.keys.iter().for_each(|key| states[key.cell].keys |= only(key.value));
        scene.struck.iter().for_each(|struck| states[struck.cell].struck |= only(struck.value));
        for (state, before) in states.iter_mut().zip(&self.shown) {
            if state.filling.is_none() && state.candidates == 0 {
                state.tint = Some(Tint::Fault);
            } else if step > 0 && (state.filling != before.filling || state.struck != 0) {
                state.tint = Some(Tint::Changed);
            }
        }
        let parts = [
            (Tint::Scope, &scene.scope[..]),
            (Tint::Cause, &scene.causes),
            (Tint::Current, scene.current.as_slice()),
            (Tint::Fault, &scene.faults),
        ];
        for (tint, cells) in parts {
            cells.iter().for_each(|&cell| states[cell].tint = states[cell].tint.max(Some(tint)));
        }
        for (cell, state) in
            states.iter().enumerate().filter(|&(cell, state)| *state != self.shown[cell])
        {
            film.show(step, self.slots[cell], self.drawing.cell(&state.look()));
        }
        self.shown = states;
    }

    fn state_of(&self, cell: usize, board: &Board<'_>) -> CellState {
        let (filling, candidates) = (board.filling(cell), board.candidates(cell));
        let has_counters = self.shows_counters && filling.is_none();
        let ruled_out = if has_counters { board.first_candidates(cell) & !candidates } else { 0 };
        let counter = |value| (value, Mark::Counter(board.counter(Candidate { cell, value })));
        CellState {
            filling,
            candidates,
            counters: values_in(ruled_out).map(counter).collect(),
            ..CellState::default()
        }
    }
}

impl CellState {
    fn look(&self) -> CellLook {
        let mark = |value| match (self.struck & only(value), self.keys & only(value)) {
            (1.., _) => (value, Mark::Struck),
            (_, 1..) => (value, Mark::Key),
            _ => (value, Mark::Live),
        };
        let shown = if self.filling.is_none() { self.candidates | self.struck } else { 0 };
        let marks = values_in(shown).map(mark).chain(self.counters.iter().copied()).collect();
        CellLook { value: self.filling, marks, tint: self.tint }
    }
}

/// A grid with its numbers and lines around what `draw_cells` draws.
pub(super) fn framed(drawing: &GridDrawing<'_>, draw_cells: impl FnOnce(&mut Shapes)) -> String {
    let (mut inner, mut outer) = (Shapes::default(), Shapes::default());
    drawing.shading(&mut inner);
    draw_cells(&mut inner);
    drawing.ruling(&mut inner);
    drawing.numbering(&mut inner);
    outer.moved([NUMBERS; 2], &inner.markup());
    outer.markup()
}

/// The width and the height of what [`framed`] draws.
pub(super) fn framed_size(drawing: &GridDrawing<'_>) -> f64 {
    NUMBERS + drawing.width() + BORDER
}
