//! `band` against `dlx`, on every kind of vector that this processor has.

use crate::common::{classic, layout, solutions, solver, varied_puzzle};
use dokubench_solvers::generate::{Kind, Recipe};
use dokubench_solvers::{Ending, Layout, Puzzle, Search, SeededRng, validate};
use std::ops::ControlFlow;

fn available() -> Vec<String> {
    let specs = ["portable", "avx2", "avx512"].map(|vectors| format!("band:vectors={vectors}"));
    let blank = Puzzle::empty(&Layout::classic());
    specs
        .into_iter()
        .filter(|spec| solutions(spec, &blank, 1).1.ending() != Ending::Unsupported)
        .collect()
}

/// Unique, multi-solution, unsolvable, clashing and pencilmark puzzles in turn.
fn puzzle(index: u64) -> Puzzle {
    let layout = Layout::classic();
    let make = |kind| Recipe::new(&layout, kind).puzzle(11, index).unwrap();
    let mut rng = SeededRng::new(11, [index; 3]);
    match index % 6 {
        0 => make(Kind::Minimal),
        1 => make(Kind::Multiple),
        2 => make(Kind::Unsolvable),
        3 => {
            let mut givens = make(Kind::Random).givens().to_vec();
            let house = layout.houses()[rng.below(27)].cells();
            rng.permutation(9)[..2 + rng.below(2)]
                .iter()
                .for_each(|&place| givens[house[place]] = 5);
            Puzzle::new(&layout, givens).unwrap()
        }
        4 => {
            // Few givens or none: each cell has its true value and a random share of the others.
            let (grid, sevenths) = (make(Kind::Grid), 2 + rng.below(2));
            let mut others =
                || (0..9).map(|bit| u64::from(rng.below(7) < sevenths) << bit).sum::<u64>();
            Puzzle::from_pencilmarks(
                &layout,
                (0..81).map(|cell| grid.allowed(cell) | others()).collect::<Vec<_>>(),
            )
            .unwrap()
        }
        _ => varied_puzzle(&layout, index),
    }
}

fn agrees_with_dlx(puzzles: u64) {
    const LIMIT: u64 = 50;
    let mut dlx = solver("dlx");
    let mut bands: Vec<_> = available().iter().map(|spec| solver(spec)).collect();
    for index in 0..puzzles {
        let puzzle = puzzle(index);
        let expected = dlx.solve(&puzzle, Search::up_to(LIMIT));
        // The generators ask `band`, so their promises test it too.
        assert!(
            [1..=1, 2..=LIMIT, 0..=0, 0..=0, 1..=LIMIT, 0..=LIMIT][index as usize % 6]
                .contains(&expected.count())
        );
        let mut check = |grid: &[u8]| {
            assert_eq!(validate::check_solution(&puzzle, grid), Ok(()), "{puzzle}");
            ControlFlow::Continue(())
        };
        let outcomes: Vec<_> = bands
            .iter_mut()
            .map(|band| band.solve(&puzzle, Search::up_to(LIMIT).with_visitor(&mut check)))
            .collect();
        for outcome in &outcomes {
            assert_eq!(
                (outcome.count(), outcome.ending()),
                (expected.count(), expected.ending()),
                "{puzzle}"
            );
            assert_eq!(outcome.counters(), outcomes[0].counters(), "{puzzle}");
        }
    }
}

/// After changing `band`, run this with `--release` and `BAND_PUZZLES=1000000`, which takes minutes.
#[test]
fn every_kind_of_vector_agrees_with_dlx_and_takes_the_same_steps() {
    agrees_with_dlx(std::env::var("BAND_PUZZLES").map_or(3_000, |count| count.parse().unwrap()));
}

#[test]
fn full_grids_with_only_a_line_or_only_a_box_at_fault_are_refused() {
    let same_boxes = "123123123456456456789789789".repeat(3);
    let latin_square: String =
        (0..81).map(|cell| char::from(b'1' + (cell / 9 + cell) % 9)).collect();
    for spec in available() {
        for grid in [&same_boxes, &latin_square] {
            assert_eq!(solutions(&spec, &classic(grid), 1).1.count(), 0, "{spec}");
        }
    }
}

#[test]
fn other_layouts_are_unsupported() {
    for spec in ["2x2", "3x3+diagonals", "latin:9"] {
        assert_eq!(
            solutions("band", &Puzzle::empty(&layout(spec)), 1).1.ending(),
            Ending::Unsupported
        );
    }
}

#[test]
fn a_solve_allocates_nothing() {
    let puzzles: Vec<Puzzle> =
        (0..60).map(puzzle).chain([Puzzle::empty(&Layout::classic())]).collect();
    for spec in available() {
        let (mut band, mut visit) = (solver(&spec), |_: &[u8]| ControlFlow::Continue(()));
        let allocations = allocation_counter::measure(|| {
            for puzzle in &puzzles {
                band.solve(puzzle, Search::up_to(100).with_visitor(&mut visit));
            }
        });
        assert_eq!(allocations.count_total, 0, "{spec}");
    }
}
