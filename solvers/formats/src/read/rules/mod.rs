//! Whatever could be the rule of a variant. Unless the puzzle's layout applies it, the puzzle is
//! refused, since without the rule we would solve another.
//!
//! A rule may be stated in a text's [`wording`], in a record's [`fields`], or as a second grid.

mod cleared;
pub(super) mod fields;
pub(super) mod restated;
pub(super) mod wording;

pub(super) use cleared::Cleared;

use super::ReadOptions;
use super::draft::Draft;
use super::error::{Place, ReadError, quote};
use super::{pairing, symbol};
use dokubench_model::{HouseKind, Layout};

#[derive(Clone)]
pub(super) struct Rule {
    place: Place,
    /// What was found, as the start of a message.
    finding: String,
    /// The houses of a layout that would apply it, if any would.
    houses: Option<Houses>,
    /// Whether it is more than a suspicion, so that a layout without those houses does not settle it.
    is_certain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Houses {
    Diagonals,
    Regions,
    Extra,
    NoBoxes,
}

impl Rule {
    fn named(place: Place, name: &str, houses: Option<Houses>) -> Self {
        let finding = format!("{} is the rule or the name of a variant", quote(name));
        Self { place, finding, houses, is_certain: false }
    }

    /// Something that we cannot use, and that has the look of a rule.
    pub(super) fn suspected(place: Place, what: &str) -> Self {
        let finding = format!("{what} may state a rule, such as inequalities or sums");
        Self { place, finding, houses: None, is_certain: false }
    }

    /// The rule that `grid` is, if it is a map for `puzzle`.
    pub(super) fn drawn(grid: &Draft, puzzle: &Draft) -> Option<Self> {
        is_map_for(&grid.rough_values(), &puzzle.rough_values()).then(|| Self {
            place: grid.place,
            finding: "this grid repeats its values, as a map of regions, cages or marks does"
                .into(),
            houses: Some(Houses::Regions),
            is_certain: true,
        })
    }

    /// Whether it depends on the layout if this is applied.
    pub(super) fn needs_layout(&self) -> bool {
        self.houses.is_some()
    }

    pub(super) fn has_houses_of(&self, other: &Self) -> bool {
        self.houses == other.houses
    }

    /// Whether the caller has not overruled it, and `layout` does not apply it.
    pub(super) fn stands(&self, options: &ReadOptions, layout: Option<&Layout>) -> bool {
        let is_overruled = options.is_plain || (options.layout.is_some() && !self.is_certain);
        let applied = self.houses.zip(options.layout.as_ref().or(layout));
        !is_overruled && !applied.is_some_and(|(houses, layout)| houses.are_in(layout))
    }

    pub(super) fn refusal(&self) -> ReadError {
        let advice = match self.houses {
            None => "that is not supported, but",
            Some(Houses::Diagonals) => "to apply it, give a --layout such as 3x3+diagonals, while",
            Some(Houses::Regions) => "for a jigsaw, give --layout jigsaw:LABELS, while",
            Some(Houses::Extra) => "to apply it, give a --layout with +house:CELLS, while",
            Some(Houses::NoBoxes) => "to apply it, give a --layout such as latin:9, while",
        };
        self.place.error(format!("{}; {advice} --plain reads the grid alone", self.finding))
    }
}

impl Houses {
    fn are_in(self, layout: &Layout) -> bool {
        let has = |kind| layout.houses().iter().any(|house| house.kind() == kind);
        match self {
            Self::Diagonals => has(HouseKind::Diagonal) || has(HouseKind::Extra),
            Self::Regions => has(HouseKind::Region),
            Self::Extra => has(HouseKind::Extra),
            Self::NoBoxes => !has(HouseKind::Box),
        }
    }
}

/// Whether `grid` repeats so many values that it is no puzzle and no attempt at `puzzle`.
pub(crate) fn is_map_for(grid: &[u8], puzzle: &[u8]) -> bool {
    let Some(side) = symbol::side_of_puzzle(grid.len()).filter(|side| side * side == grid.len())
    else {
        return false;
    };
    let is_crowded = |cells: &[u8]| {
        let filled = || (0..cells.len()).filter(|&cell| cells[cell] != 0);
        let repeats_from = |cell: usize, first: usize, step: usize| {
            usize::from(cells[first..cell].iter().step_by(step).any(|&other| other == cells[cell]))
        };
        let in_lines = |cell| {
            repeats_from(cell, cell - cell % side, 1) + repeats_from(cell, cell % side, side)
        };
        let repeats: usize = filled().map(in_lines).sum();
        repeats >= side && 2 * repeats >= filled().count()
    };
    (puzzle.len() == grid.len() && puzzle.contains(&0))
        && (is_crowded(grid) && !is_crowded(puzzle) && !pairing::extends(puzzle, grid))
}
