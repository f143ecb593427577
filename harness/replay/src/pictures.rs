//! All that is drawn of a replay.

use super::board::Board;
use super::film::{Film, Purpose, Slot};
use super::names::Names;
use super::script::Scene;
use super::slide::GAP;
use super::view::caption::Caption;
use super::view::grid::GridView;
use super::view::{TallView, View, WIDTH};
use crate::draw::Shapes;

pub(super) struct Pictures<'p> {
    pub(super) film: Film,
    pub(super) grid: GridView<'p>,
    pub(super) caption: Caption,
    /// The views that go beside the grid.
    pub(super) views: Vec<View>,
    pub(super) tall_view: Option<TallView>,
    /// What has been drawn in the views for a step that may yet be cut.
    drafts: Vec<(Slot, Shapes)>,
}

impl<'p> Pictures<'p> {
    pub(super) fn new(names: Names<'p>, purpose: Purpose) -> Self {
        let mut film = Film::new(names.layout.cell_count(), purpose);
        let grid = GridView::new(names, &mut film);
        let caption = Caption::new(grid.size() + GAP + WIDTH, &mut film);
        Self { film, grid, caption, views: Vec::new(), tall_view: None, drafts: Vec::new() }
    }

    /// Has a view show these shapes at the next step, in place of any earlier draft.
    pub(super) fn draft(&mut self, slot: Slot, shapes: Shapes) {
        self.drafts.retain(|(drafted, _)| *drafted != slot);
        self.drafts.push((slot, shapes));
    }

    pub(super) fn add_step(&mut self, step: usize, board: &Board<'_>, scene: &Scene) {
        self.grid.show(step, board, scene, &mut self.film);
        self.caption.show(step, &scene.sentence, &mut self.film);
        for (slot, shapes) in self.drafts.drain(..) {
            self.film.show(step, slot, &shapes);
        }
    }
}
