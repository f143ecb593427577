//! Wings. A *pivot* with the candidates x and y shares a house with one *pincer* that has x and z,
//! and with another that has y and z. Whichever value the pivot takes, one pincer must take z. So a
//! cell that shares a house with each pincer cannot. That is an *XY-wing*.
//!
//! In an *XYZ-wing* the pivot may be z itself, so the cell must share a house with the pivot too.

use super::{Candidate, Grid, Step};
use crate::Constraint;

/// Finds a wing whose pivot has this many candidates: 2 for an XY-wing, and 3 for an XYZ-wing.
pub(super) fn find(grid: &Grid, pivot_size: u32) -> Option<Step> {
    let size = |cell| grid.domains.values(cell).count_ones();
    grid.empty_cells().filter(|&pivot| size(pivot) == pivot_size).find_map(|pivot| {
        let pincers = || peers(grid, pivot).filter(|&peer| size(peer) == 2);
        pincers().find_map(|one| {
            pincers().filter(|&other| other > one).find_map(|other| wing(grid, [pivot, one, other]))
        })
    })
}

/// The step that a pivot and two pincers make, if they are a wing and it removes something.
fn wing(grid: &Grid, cells: [usize; 3]) -> Option<Step> {
    let [pivot, one, other] = cells.map(|cell| grid.domains.values(cell));
    let z = one & other;
    if !z.is_power_of_two() || pivot & !z != one ^ other {
        return None;
    }
    let has_z = |&cell: &usize| grid.domains.values(cell) & z != 0;
    let sees_every_z = |&victim: &usize| {
        cells.into_iter().filter(has_z).all(|cell| peers(grid, cell).any(|peer| peer == victim))
    };
    let victims = peers(grid, cells[1]).filter(has_z).filter(sees_every_z);
    let removals = victims.map(|cell| Candidate { cell, value: z.trailing_zeros() as u8 });
    Step::removing(cells.map(Constraint::Cell), removals)
}

fn peers(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> {
    grid.layout.peers_of(cell).iter().map(|&peer| usize::from(peer))
}
