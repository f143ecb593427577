//! Looks for the easiest inference that a board allows.
//!
//! A fast propagator reports what it removed, but not why. Its rules reach the same result in any
//! order, so a replay can find the reasons again, one at a time.

use super::matching::Matching;
use super::{Inference, name_of_single};
use crate::board::{Board, Candidate};
use crate::draw::values_in;
use crate::names::Names;
use dokubench_solvers::Constraint;

/// The easiest inference that removes nothing but what `may_remove` allows.
/// The board must show no contradiction.
pub(crate) fn easiest(
    board: &Board<'_>,
    names: Names<'_>,
    may_remove: impl Fn(Candidate) -> bool,
) -> Option<Inference> {
    let is_allowed = |inference: &Inference| {
        let struck = &inference.scene.struck;
        !struck.is_empty() && struck.iter().all(|&candidate| may_remove(candidate))
    };
    let may_place = |&(_, placement): &(Constraint, Candidate)| {
        let others = board
            .options(Constraint::Cell(placement.cell))
            .into_iter()
            .filter(|&other| other != placement);
        others.chain(board.rivals(placement)).all(&may_remove)
    };
    if let Some((constraint, placement)) = singles(board).find(may_place) {
        return Some(
            Inference::single(board, names, constraint, placement)
                .called(name_of_single(constraint)),
        );
    }
    if let Some(lock) = locks(board, names).find(is_allowed) {
        return Some(lock.called("Locked candidates"));
    }
    let smallest =
        subsets(board, names).filter(is_allowed).min_by_key(|subset| subset.scene.keys.len());
    smallest.map(|subset| subset.called("All-different"))
}

/// The constraints that have one option left and are not yet met, each with that option.
fn singles(board: &Board<'_>) -> impl Iterator<Item = (Constraint, Candidate)> {
    let naked = board
        .empty_cells()
        .filter_map(|cell| Some((Constraint::Cell(cell), board.last_candidate(cell)?)));
    let hidden = (0..board.layout.houses().len()).flat_map(move |house| {
        let (mut once, mut twice) = (0, 0);
        for &cell in board.cells_in(house) {
            // A filled cell counts twice, since its value needs no place any more.
            twice |= board.candidates(cell) & if board.is_empty(cell) { once } else { u64::MAX };
            once |= board.candidates(cell);
        }
        values_in(once & !twice).map(move |value| {
            let constraint = Constraint::House { house, value };
            (constraint, board.options(constraint)[0])
        })
    });
    naked.chain(hidden)
}

fn locks(board: &Board<'_>, names: Names<'_>) -> impl Iterator<Item = Inference> {
    let needs = (0..board.layout.houses().len())
        .flat_map(|base| (1..=board.layout.side() as u8).map(move |value| (base, value)));
    needs.flat_map(move |(base, value)| {
        let options = board.options(Constraint::House { house: base, value });
        let places: Vec<usize> = options.iter().map(|option| option.cell).collect();
        let has_victim = |&cover: &usize| {
            board.options(Constraint::House { house: cover, value }).len() > places.len()
        };
        let covers: Vec<usize> = match places.len() {
            0 | 1 => Vec::new(),
            _ => board.houses_around(&places).filter(has_victim).collect(),
        };
        covers.into_iter().map(move |cover| Inference::locked(board, names, [base, cover], value))
    })
}

fn subsets(board: &Board<'_>, names: Names<'_>) -> impl Iterator<Item = Inference> {
    (0..board.layout.houses().len()).flat_map(move |house| {
        let sets = Matching::of(board, house).map(|matching| matching.hall_sets(board));
        sets.into_iter()
            .flatten()
            .map(move |cells| Inference::naked_subset(board, names, house, &cells))
    })
}
