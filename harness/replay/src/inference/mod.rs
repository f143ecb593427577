//! Single inferences, put into words from what the board shows.
//!
//! This file words an inference that is already known. [`find`] looks for one, and [`contradiction`]
//! finds and words the cause of a dead end.

pub(super) mod contradiction;
pub(super) mod find;
mod matching;

use super::board::{Board, Candidate};
use super::names::{Names, list};
use super::script::{Scene, Script};
use crate::draw::Ink;
use dokubench_solvers::Constraint;

/// A placement or some removals, with the reason. The scene's struck candidates are the removals.
pub(super) struct Inference {
    pub(super) scene: Scene,
    pub(super) placement: Option<Candidate>,
}

impl Inference {
    /// A constraint has one option left, which is this one.
    pub(super) fn single(
        board: &Board<'_>,
        names: Names<'_>,
        constraint: Constraint,
        placement: Candidate,
    ) -> Self {
        let Grounds { cells, sentence } = Grounds::of(board, names, constraint);
        let scene = Scene {
            sentence: format!(
                "{}, so {}.{sentence}",
                names.options_left(constraint, 1),
                names.placement(placement)
            ),
            current: Some(placement.cell),
            scope: board.scope(constraint),
            causes: cells,
            ..Scene::default()
        };
        Self { scene, placement: Some(placement) }
    }

    /// The places for a value in the house `base` all lie in the house `cover`.
    pub(super) fn locked(
        board: &Board<'_>,
        names: Names<'_>,
        [base, cover]: [usize; 2],
        value: u8,
    ) -> Self {
        let keys = board.options(Constraint::House { house: base, value });
        let mut struck = board.options(Constraint::House { house: cover, value });
        struck.retain(|candidate| !keys.contains(candidate));
        let premise = lock_premise(names, [base, cover], value);
        Self::removing(
            names,
            &premise,
            [board.cells_in(base), board.cells_in(cover)].concat(),
            keys,
            struck,
        )
    }

    /// Some cells of a house have only as many candidates between them as they are many.
    pub(super) fn naked_subset(
        board: &Board<'_>,
        names: Names<'_>,
        house: usize,
        cells: &[usize],
    ) -> Self {
        let options = |&cell: &usize| board.options(Constraint::Cell(cell));
        let values = cells.iter().fold(0, |set, &cell| set | board.candidates(cell));
        let keys: Vec<Candidate> = cells.iter().flat_map(options).collect();
        let others = board.cells_in(house).iter().filter(|cell| !cells.contains(cell));
        let struck = others
            .flat_map(options)
            .filter(|other| keys.iter().any(|key| key.value == other.value))
            .collect();
        let premise = format!(
            "in {}, the cells {} must share out {} between them",
            names.house(house),
            names.cells(cells),
            names.values(values)
        );
        Self::removing(names, &premise, board.cells_in(house).into(), keys, struck)
    }

    /// A pattern of `keys`, which `premise` describes, removes the `struck` candidates.
    pub(super) fn removing(
        names: Names<'_>,
        premise: &str,
        scope: Vec<usize>,
        keys: Vec<Candidate>,
        struck: Vec<Candidate>,
    ) -> Self {
        let removals = list(struck.iter().map(|&candidate| names.statement(candidate, false)));
        let causes = keys.iter().map(|key| key.cell).collect();
        let sentence = format!("{premise}, so {removals}.");
        Self {
            scene: Scene { sentence, scope, causes, keys, struck, ..Scene::default() },
            placement: None,
        }
    }

    /// Puts the name of its rule before its sentence.
    pub(super) fn called(mut self, name: &str) -> Self {
        self.scene.sentence = format!("{name}: {}", self.scene.sentence);
        self
    }

    /// Changes the board, and returns the scene that shows it.
    pub(super) fn apply(mut self, board: &mut Board<'_>) -> Scene {
        match self.placement {
            Some(placement) => self.scene.struck = board.place(placement, Ink::Inferred),
            None => self.scene.struck.iter().for_each(|&candidate| board.remove(candidate)),
        }
        self.scene
    }

    /// Changes the board, as a step of its own.
    pub(super) fn tell(self, script: &mut Script<'_>) {
        let scene = self.apply(&mut script.board);
        script.push(scene);
    }
}

/// Says that the places for a value in the house `base` all lie in the house `cover`.
pub(super) fn lock_premise(names: Names<'_>, [base, cover]: [usize; 2], value: u8) -> String {
    format!(
        "the places for {} in {} all lie in {}",
        names.value(value),
        names.house(base),
        names.house(cover)
    )
}

/// `Naked single` for a cell's last value, and `Hidden single` for a value's last place.
pub(super) fn name_of_single(constraint: Constraint) -> &'static str {
    if matches!(constraint, Constraint::Cell(_)) { "Naked single" } else { "Hidden single" }
}

/// Why a constraint has lost the options that it has lost.
pub(super) struct Grounds {
    /// The filled cells that rule them out.
    pub(super) cells: Vec<usize>,
    /// This starts with a space, and is empty if there is nothing to say.
    pub(super) sentence: String,
}

impl Grounds {
    pub(super) fn of(board: &Board<'_>, names: Names<'_>, constraint: Constraint) -> Self {
        let mut lost = board.conceivable_options(constraint);
        lost.retain(|&option| board.is_empty(option.cell) && !board.has(option));
        let (mut cells, mut has_other_cause) = (Vec::new(), false);
        for Candidate { cell, value } in lost {
            let holds_it =
                |peer: &&usize| board.filling(**peer).is_some_and(|(held, _)| held == value);
            let holders: Vec<usize> = board.peers(cell).iter().filter(holds_it).copied().collect();
            has_other_cause |= holders.is_empty();
            if !holders.iter().any(|holder| cells.contains(holder)) {
                cells.extend(holders.first());
            }
        }
        cells.sort_unstable();
        let placement = |&cell: &usize| {
            Some(names.placement(Candidate { cell, value: board.filling(cell)?.0 }))
        };
        let placements = list(cells.iter().filter_map(placement));
        let sentence = match (cells.is_empty(), has_other_cause) {
            (true, false) => String::new(),
            (true, true) => " This follows from candidates that were ruled out before.".into(),
            (false, false) => format!(" This follows from {placements}."),
            (false, true) => {
                format!(
                    " This follows from {placements}, and from candidates that were ruled out before."
                )
            }
        };
        Self { cells, sentence }
    }
}
