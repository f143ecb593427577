//! Isomorphs: the same puzzle in disguise.
//!
//! A map of the cells that takes houses to houses, together with a relabelling of the values, takes
//! solutions to solutions one for one. The count stays; the cost of a search need not.

use super::layout::Regions;
use super::{Layout, Puzzle, values};
use crate::SeededRng;

impl Puzzle {
    /// A random puzzle on the same layout that differs only by a symmetry of that layout.
    pub fn isomorph(&self, rng: &mut SeededRng) -> Self {
        let labels = rng.permutation(self.layout.side());
        let sources = random_symmetry(&self.layout, rng);
        let relabel = |value: u8| match value {
            0 => 0,
            _ => labels[usize::from(value) - 1] as u8 + 1,
        };
        let relabel_set = |set| values::rising(set).map(|value| values::only(relabel(value))).sum();
        let move_marks =
            |marks: &[u64]| sources.iter().map(|&cell| relabel_set(marks[cell])).collect();
        Self {
            layout: self.layout.clone(),
            givens: sources.iter().map(|&cell| relabel(self.givens[cell])).collect(),
            pencilmarks: self.pencilmarks().map(move_marks),
        }
    }
}

/// For each cell of the isomorph, the cell that it comes from.
fn random_symmetry(layout: &Layout, rng: &mut SeededRng) -> Vec<usize> {
    let side = layout.side();
    let (height, width) = match layout.rules().regions {
        Regions::Boxes { height, width } if layout.rules().is_plain() => (height, width),
        Regions::None if layout.rules().is_plain() => (side, side),
        _ => return random_turn_or_flip(layout, rng),
    };
    let rows = shuffle_lines(side, height, rng);
    let columns = shuffle_lines(side, width, rng);
    let transpose = height == width && rng.below(2) == 1;
    cell_map(&rows, &columns, transpose)
}

/// Shuffles the bands (or stacks) of `group` lines each, and the lines inside each.
fn shuffle_lines(side: usize, group: usize, rng: &mut SeededRng) -> Vec<usize> {
    let mut lines = Vec::with_capacity(side);
    for band in rng.permutation(side / group) {
        lines.extend(rng.permutation(group).into_iter().map(|line| band * group + line));
    }
    lines
}

/// One of the square's eight symmetries, among those that this layout's houses share.
fn random_turn_or_flip(layout: &Layout, rng: &mut SeededRng) -> Vec<usize> {
    let forward: Vec<usize> = (0..layout.side()).collect();
    let backward: Vec<usize> = (0..layout.side()).rev().collect();
    let lines = |flip: bool| if flip { &backward } else { &forward };
    rng.permutation(8)
        .into_iter()
        .map(|bits| cell_map(lines(bits & 1 != 0), lines(bits & 2 != 0), bits & 4 != 0))
        .find(|map| keeps_houses(layout, map))
        .expect("the identity is one of the eight")
}

fn cell_map(rows: &[usize], columns: &[usize], transpose: bool) -> Vec<usize> {
    let (row_step, column_step) = if transpose { (1, rows.len()) } else { (rows.len(), 1) };
    let cells_of = |row| columns.iter().map(move |column| row * row_step + column * column_step);
    rows.iter().flat_map(cells_of).collect()
}

fn keeps_houses(layout: &Layout, map: &[usize]) -> bool {
    layout.houses().iter().all(|house| {
        let mut image: Vec<usize> = house.cells().iter().map(|&cell| map[cell]).collect();
        image.sort_unstable();
        layout.houses().iter().any(|other| other.cells() == image)
    })
}
