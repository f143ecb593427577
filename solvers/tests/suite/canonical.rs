//! A canonical form is shared by all isomorphs of a puzzle, and by no other puzzle.

use dokubench_solvers::generate::{GridMethod, Kind, Recipe};
use dokubench_solvers::{Layout, Puzzle, Search, SeededRng, SolverSpec};
use std::collections::HashSet;

fn random(layout: &Layout, givens: usize, index: u64) -> Puzzle {
    Recipe::new(layout, Kind::Random).with_givens(givens).puzzle(0, index).unwrap()
}

#[track_caller]
fn assert_shared_by_isomorphs(puzzle: &Puzzle) {
    let (rng, form) = (&mut SeededRng::new(1, [0; 3]), puzzle.canonical().unwrap());
    for other in [puzzle.isomorph(rng), puzzle.isomorph(rng), form.clone()] {
        assert_eq!(other.canonical().as_ref(), Some(&form), "{puzzle}");
        assert_eq!((other.class(), other.lot()), (puzzle.class(), puzzle.lot()), "{puzzle}");
    }
}

/// Tries all 3,359,232 ways to arrange the grid.
fn minlex_by_brute_force(puzzle: &Puzzle) -> Vec<u8> {
    const THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        let three = |digit: usize| THREE[code / 6_usize.pow(digit as u32) % 6];
        std::array::from_fn(|line| 3 * three(3)[line / 3] + three(line / 3)[line % 3])
    };
    let (orders, mut least): (Vec<_>, _) = ((0..1296).map(order).collect(), vec![u8::MAX; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let named = (0..81).scan(([0; 10], 0), |(names, last), cell| {
                let value = usize::from(
                    puzzle.givens()[rows[cell / 9] * down + columns[cell % 9] * across],
                );
                if value > 0 && names[value] == 0 {
                    *last += 1;
                    names[value] = *last;
                }
                Some(names[value])
            });
            if named.clone().lt(least.iter().copied()) {
                least = named.collect();
            }
        }
    }
    least
}

#[test]
fn the_classic_form_is_the_least_of_all_arrangements() {
    let clashing =
        Puzzle::parse(&Layout::classic(), &format!("11..2..2.{}3.3", ".".repeat(69))).unwrap();
    for puzzle in [5, 17, 30, 60, 81]
        .map(|givens| random(&Layout::classic(), givens, 0))
        .iter()
        .chain([&clashing])
    {
        assert_eq!(puzzle.canonical().unwrap().givens(), minlex_by_brute_force(puzzle), "{puzzle}");
    }
}

#[test]
fn isomorphs_share_a_form_on_every_layout_and_other_puzzles_do_not() {
    let jigsaw = "jigsaw:1112132233243444";
    for spec in ["3x3", "2x3", "2x4", "4x4", "latin:9", "latin:20", "3x3+diagonals", jigsaw] {
        let layout: Layout = spec.parse().unwrap();
        let cells = layout.cell_count();
        for givens in [0, 2, 7, cells / 2, cells - 1, cells] {
            let puzzles: Vec<Puzzle> = (0..6).map(|index| random(&layout, givens, index)).collect();
            puzzles.iter().for_each(assert_shared_by_isomorphs);
            if givens >= cells / 2 && layout.side() > 8 {
                assert_eq!(
                    puzzles.iter().map(Puzzle::lot).collect::<HashSet<_>>().len(),
                    6,
                    "{spec} {givens}"
                );
            }
        }
    }
}

/// These numbers of essentially different grids are well known.
#[test]
fn small_grids_fall_into_the_known_numbers_of_classes() {
    for (spec, first_row, classes) in
        [("2x2", "1234", 2), ("latin:4", "1234", 2), ("latin:5", "12345", 2)]
    {
        let layout: Layout = spec.parse().unwrap();
        let puzzle =
            Puzzle::parse(&layout, &format!("{first_row:.<0$}", layout.cell_count())).unwrap();
        let mut seen = HashSet::new();
        let mut note = |grid: &[u8]| {
            seen.insert(Puzzle::new(&layout, grid).unwrap().class());
            std::ops::ControlFlow::Continue(())
        };
        "dlx"
            .parse::<SolverSpec>()
            .unwrap()
            .build()
            .solve(&puzzle, Search::all().with_visitor(&mut note));
        assert_eq!(seen.len(), classes, "{spec}");
    }
}

#[test]
fn pencilmarks_and_very_symmetric_puzzles_have_a_form_too() {
    let (classic, rng) = (Layout::classic(), &mut SeededRng::new(2, [0; 3]));
    let marks: Vec<u64> = (0..81).map(|_| rng.below(512) as u64).collect();
    assert_shared_by_isomorphs(&Puzzle::from_pencilmarks(&classic, marks).unwrap());
    assert_shared_by_isomorphs(
        &Recipe::new(&classic, Kind::Grid)
            .with_method(GridMethod::Permutation)
            .puzzle(0, 0)
            .unwrap(),
    );
    let latin = Layout::latin(16).unwrap();
    let grid = |value: fn(u8, u8) -> u8| {
        Puzzle::new(&latin, (0..=255).map(|cell| value(cell / 16, cell % 16)).collect::<Vec<_>>())
    };
    assert_shared_by_isomorphs(
        &grid(|row, column| if row == column { row + 1 } else { 0 }).unwrap(),
    );
    assert_shared_by_isomorphs(&grid(|row, column| (row ^ column) + 1).unwrap());
}

#[test]
fn a_diagonal_puzzle_keeps_its_class_when_its_outer_lines_are_swapped() {
    let layout: Layout = "3x3+diagonals".parse().unwrap();
    let (puzzle, lines) = (random(&layout, 30, 0), [1, 0, 2, 3, 4, 5, 6, 8, 7]);
    let swapped: Vec<u8> =
        (0..81).map(|cell| puzzle.givens()[9 * lines[cell / 9] + lines[cell % 9]]).collect();
    assert_eq!(Puzzle::new(&layout, swapped).unwrap().class(), puzzle.class());
}
