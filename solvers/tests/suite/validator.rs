//! The judge is tested with wrong answers.

use crate::common::layout;
use dokubench_solvers::{Puzzle, validate};

const GRID: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

#[test]
fn a_fault_names_its_house_and_cells() {
    let mut grid = GRID;
    (grid[4], grid[7]) = (4, 0);
    let fault = validate::check_grid(&layout("2x2"), &grid).unwrap_err();
    assert_eq!((fault.code(), fault.cells()), ("l2", &[4, 5, 7][..]));
    assert_eq!(fault.to_string(), "row 2 lacks 2, 3: r2c1 holds 4, r2c2 holds 4, r2c4 is blank");
}

#[test]
fn every_house_of_the_layout_counts() {
    let code =
        |spec| validate::check_grid(&layout(spec), &GRID).map_err(|fault| fault.code().to_owned());
    assert_eq!(code("2x2"), Ok(()));
    assert_eq!(code("2x2+diagonals"), Err("d1".into()));
    assert_eq!(code("2x2+house:r2c2,r2c3,r3c2,r3c3"), Err("h1".into()));
}

#[test]
fn a_grid_of_the_wrong_size_or_range_is_refused() {
    assert_eq!(validate::check_grid(&layout("2x2"), &GRID[1..]).unwrap_err().code(), "size");
    for stranger in [5, 65, 255] {
        let grid = GRID.map(|value| if value == 1 { stranger } else { value });
        assert_eq!(validate::check_grid(&layout("2x2"), &grid).unwrap_err().cells(), [0]);
    }
}

#[test]
fn a_solution_must_keep_givens_and_pencilmarks() {
    let given = Puzzle::parse(&layout("2x2"), ".3..............").unwrap();
    let fault = validate::check_solution(&given, &GRID).unwrap_err();
    assert_eq!(fault.to_string(), "r1c2 holds 2, but the puzzle gives 3");

    let mut marks = [0b1111; 16];
    marks[15] = 0b1110;
    let marked = Puzzle::from_pencilmarks(&layout("2x2"), marks).unwrap();
    let fault = validate::check_solution(&marked, &GRID).unwrap_err();
    assert_eq!((fault.code(), fault.cells()), ("pencilmark", &[15][..]));
}

#[test]
fn clashing_givens_are_found() {
    let check = |line| validate::check_givens(&Puzzle::parse(&layout("2x2"), line).unwrap());
    assert_eq!(check("1.....1........."), Ok(()));
    assert_eq!(
        check("1....1..........").unwrap_err().to_string(),
        "box 1 repeats a given: r1c1 holds 1, r2c2 holds 1"
    );
}
