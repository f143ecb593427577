//! Propagation: four rules, each applied to every cell and value at once.
//!
//! Singles are looked for in boxes only. The band and stack rules carry what follows along rows and
//! columns, and find locked candidates on the way. A rule removes only candidates that are in no
//! solution; a contradiction ends as a cell with no candidate, or a box with no place for a value.

use super::board::{Board, if_single};
use super::lanes::{ANY, Axis, Lanes, each};

/// Sweeps until the singles yield nothing new. Returns `None` on a contradiction.
///
/// The band and stack rules might still remove something, but looking costs more than it saves.
#[inline(always)]
pub(super) fn propagate<L: Lanes>(board: Board<L>, sweeps: &mut u64) -> Option<Board<L>> {
    let mut placed = singles(board, tally(board));
    loop {
        *sweeps += 1;
        let narrowed = lines(placed);
        let places = tally(narrowed);
        if narrowed.has_empty_cell() | !(places.once ^ L::splat(ANY)).is_zero() {
            return None;
        }
        placed = singles(narrowed, places);
        if placed.equals(narrowed) {
            return Some(placed);
        }
    }
}

/// Whether a full board that [`propagate`] returned is valid. Its boxes are; this tests its lines.
#[inline(always)]
pub(super) fn is_solution<L: Lanes>(board: Board<L>) -> bool {
    lines(board).equals(board)
}

/// A second solution, read off the first without a search.
///
/// A guess has led straight to `solution`, and `alternative` is the board without that guess. Near the
/// end, each open cell often has just two candidates. If those that `solution` does not use make a
/// valid grid, that is its *twin*. `alternative` then has no other solution: swapping its candidates
/// would give a second one with the guess, and there is none.
#[inline(always)]
pub(super) fn twin<L: Lanes>(solution: Board<L>, alternative: Board<L>) -> Option<Board<L>> {
    let twin = Board(each!(c => {
        let left = alternative.0[c] & !solution.0[c];
        left | solution.0[c] & left.all_ones_if_equal(L::splat(0))
    }));
    let has_every_value = (tally(twin).once ^ L::splat(ANY)).is_zero();
    if twin.is_full() && has_every_value && is_solution(twin) { Some(twin) } else { None }
}

/// For each box, the values that have at least one place in it, and those with at least two.
#[derive(Clone, Copy)]
struct Places<L> {
    once: L,
    twice: L,
}

#[inline(always)]
fn tally<L: Lanes>(Board(cells): Board<L>) -> Places<L> {
    let in_triads = in_any(cells).rows();
    Places { once: in_any(in_triads), twice: in_two(in_triads) | in_any(in_two(cells).rows()) }
}

/// Naked and hidden singles. Neither needs the other's result, so the processor overlaps them.
#[inline(always)]
fn singles<L: Lanes>(Board(cells): Board<L>, places: Places<L>) -> Board<L> {
    // A cell with one candidate takes that value from the rest of its box. They are combined by
    // exclusive or, so that two cells that claim one value both lose it.
    let naked = each!(c => if_single(cells[c]));
    let [top, middle, bottom] = (naked[0] ^ naked[1] ^ naked[2]).rows();
    let claimed = top ^ middle ^ bottom;

    Board(each!(c => {
        // A value with one place in a box takes that cell. Negating a set that is not empty makes a
        // number above any set, so the subtraction leaves nothing of the other candidates.
        let hidden = cells[c] & !places.twice;
        let kept = hidden | cells[c].saturating_sub(L::splat(0) - hidden);
        kept & !(claimed ^ naked[c])
    }))
}

/// The band rule and the stack rule.
///
/// In a band, a value takes three triads that share no row and no box. So it can stay in a triad
/// only if the other two rows can pair off with the other two boxes. A stack is the same, upright.
#[inline(always)]
fn lines<L: Lanes>(Board(cells): Board<L>) -> Board<L> {
    let triads = in_any(cells);
    let in_band = pair_off(triads.turn(Axis::Row, 1), triads.turn(Axis::Row, 2), Axis::Stack);
    let narrowed = each!(c => cells[c] & in_band);

    let upright = each!(c => in_any(narrowed[c].rows()));
    Board(
        each!(c => narrowed[c] & pair_off(upright[(c + 1) % 3], upright[(c + 2) % 3], Axis::Band)),
    )
}

/// The values that two lines can place in the other two boxes along `axis`, one in each.
#[inline(always)]
fn pair_off<L: Lanes>(one: L, other: L, axis: Axis) -> L {
    one.turn(axis, 1) & other.turn(axis, 2) | one.turn(axis, 2) & other.turn(axis, 1)
}

#[inline(always)]
pub(super) fn in_any<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a | b | c
}

#[inline(always)]
fn in_two<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a & b | c & (a | b)
}
