//! Finds why a board has no solution. Each scene's sentence is to follow `Dead end:`.

use super::Grounds;
use super::matching::Matching;
use crate::board::{Board, only};
use crate::draw::values_in;
use crate::names::Names;
use crate::script::Scene;
use dokubench_solvers::Constraint;
use dokubench_text::counted;

/// A contradiction that is seen at a glance: a clash, a cell with no value, or a value with no place.
pub(crate) fn plain(board: &Board<'_>, names: Names<'_>) -> Option<Scene> {
    let houses = || 0..board.layout.houses().len();
    let valueless =
        || board.empty_cells().find(|&cell| board.candidates(cell) == 0).map(Constraint::Cell);
    let placeless = |house| {
        let offered =
            board.cells_in(house).iter().fold(0, |set, &cell| set | board.candidates(cell));
        let value = values_in(!offered)
            .next()
            .filter(|&value| usize::from(value) <= board.layout.side())?;
        Some(Constraint::House { house, value })
    };
    houses().find_map(|house| clash(board, names, house)).or_else(|| {
        Some(unmet(board, names, valueless().or_else(|| houses().find_map(placeless))?))
    })
}

/// A constraint that has no option left.
pub(crate) fn unmet(board: &Board<'_>, names: Names<'_>, constraint: Constraint) -> Scene {
    let (Grounds { cells, sentence }, scope) =
        (Grounds::of(board, names, constraint), board.scope(constraint));
    let empty: Vec<usize> = scope.iter().copied().filter(|&cell| board.is_empty(cell)).collect();
    Scene {
        sentence: format!("{}.{sentence}", names.options_left(constraint, 0)),
        faults: if empty.is_empty() { scope.clone() } else { empty },
        scope,
        causes: cells,
        ..Scene::default()
    }
}

/// Some cells of a house that have too few candidates between them.
pub(crate) fn crowding(board: &Board<'_>, names: Names<'_>) -> Option<Scene> {
    let crowded = (0..board.layout.houses().len())
        .filter_map(|house| Some((house, Matching::of(board, house).err()?)));
    let (house, cells) = crowded.min_by_key(|(_, cells)| cells.len())?;
    let values = cells.iter().fold(0, |set, &cell| set | board.candidates(cell));
    let sentence = format!(
        "in {}, the {} cells {} have only {} between them: {}.",
        names.house(house),
        cells.len(),
        names.cells(&cells),
        counted(values.count_ones() as usize, "value"),
        names.values(values)
    );
    let keys = cells.iter().flat_map(|&cell| board.options(Constraint::Cell(cell))).collect();
    Some(Scene {
        sentence,
        scope: board.cells_in(house).into(),
        faults: cells,
        keys,
        ..Scene::default()
    })
}

fn clash(board: &Board<'_>, names: Names<'_>, house: usize) -> Option<Scene> {
    let (cells, mut held) = (board.cells_in(house), 0);
    let value_of = |cell: usize| board.filling(cell).map(|(value, _)| value);
    let value = cells.iter().filter_map(|&cell| value_of(cell)).find(|&value| {
        let is_repeated = held & only(value) != 0;
        held |= only(value);
        is_repeated
    })?;
    let faults: Vec<usize> =
        cells.iter().copied().filter(|&cell| value_of(cell) == Some(value)).collect();
    let sentence = format!(
        "{} has {} more than once, in {}.",
        names.house(house),
        names.value(value),
        names.cells(&faults)
    );
    Some(Scene { sentence, scope: cells.into(), faults, ..Scene::default() })
}
