//! One use of a technique, and the search for the easiest. Values count from 0 here.

use super::{Grid, Technique, fish, locked, singles, subsets, wings};
use crate::{Constraint, Event, Literal, Reason, Rule, Search};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: usize,
    pub(super) value: u8,
}

/// A placement, and the constraint that has no other option.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub(super) candidate: Candidate,
    pub(super) constraint: Constraint,
}

/// A step either places a value or removes candidates. A direct technique only places, since the
/// person who uses it writes no candidates down.
#[derive(Default)]
pub(super) struct Step {
    /// The constraints whose few options make the pattern.
    pub(super) premises: SmallVec<[Constraint; 3]>,
    pub(super) removals: Vec<Candidate>,
    pub(super) single: Option<Single>,
}

/// The constraint that a house has a value.
pub(super) fn needs(house: u16, value: u8) -> Constraint {
    Constraint::House { house: house.into(), value: value + 1 }
}

impl Step {
    /// The first use that the grid allows of the easiest technique. The grid must show no contradiction.
    pub(super) fn easiest(grid: &Grid) -> Option<(Technique, Self)> {
        Technique::all().find_map(|technique| Some((technique, Self::find(technique, grid)?)))
    }

    fn find(technique: Technique, grid: &Grid) -> Option<Self> {
        let (boxes, lines) = (grid.boxes_or_lines(true), grid.boxes_or_lines(false));
        match technique {
            Technique::LastCell => singles::last_cell(grid),
            Technique::HiddenSingleInBox => singles::hidden(grid, boxes),
            Technique::HiddenSingleInLine => singles::hidden(grid, lines),
            Technique::DirectPointing => locked::direct(grid, boxes),
            Technique::DirectClaiming => locked::direct(grid, lines),
            Technique::DirectHiddenPair => subsets::direct_hidden(grid, 2),
            Technique::NakedSingle => singles::naked(grid),
            Technique::DirectHiddenTriple => subsets::direct_hidden(grid, 3),
            Technique::Pointing => locked::removing(grid, boxes),
            Technique::Claiming => locked::removing(grid, lines),
            Technique::NakedPair => subsets::naked(grid, 2),
            Technique::XWing => fish::find(grid, 2),
            Technique::HiddenPair => subsets::hidden(grid, 2),
            Technique::NakedTriple => subsets::naked(grid, 3),
            Technique::Swordfish => fish::find(grid, 3),
            Technique::HiddenTriple => subsets::hidden(grid, 3),
            Technique::XyWing => wings::find(grid, 2),
            Technique::XyzWing => wings::find(grid, 3),
        }
    }

    /// A step that removes candidates, unless there are none to remove.
    pub(super) fn removing(
        premises: impl IntoIterator<Item = Constraint>,
        removals: impl IntoIterator<Item = Candidate>,
    ) -> Option<Self> {
        let removals: Vec<Candidate> = removals.into_iter().collect();
        (!removals.is_empty()).then(|| Self {
            premises: premises.into_iter().collect(),
            removals,
            single: None,
        })
    }

    /// A step that places a value at the one position that a house has left for it.
    pub(super) fn placing(grid: &Grid, house: u16, value: u8, position: u64) -> Self {
        let cell = grid.domains.member(house, position.trailing_zeros() as u8);
        let single =
            Single { candidate: Candidate { cell, value }, constraint: needs(house, value) };
        Self { single: Some(single), ..Self::default() }
    }

    pub(super) fn because(self, premises: impl IntoIterator<Item = Constraint>) -> Self {
        Self { premises: premises.into_iter().collect(), ..self }
    }

    pub(super) fn report(&self, technique: Technique, search: &mut Search<'_>) {
        search.observe(Event::Deduce(technique));
        for &premise in &self.premises {
            search.observe(Event::Premise(premise));
        }
        for &Candidate { cell, value } in &self.removals {
            search.observe(Event::Remove { cell, value: value + 1, rule: Rule::Technique });
        }
        if let Some(Single { candidate: Candidate { cell, value }, constraint }) = self.single {
            let literal = Literal { cell, value: value + 1, holds: true };
            search.observe(Event::Imply(literal, Reason::LastOption(constraint)));
        }
    }
}
