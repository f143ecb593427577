//! The judge of answers.
//!
//! It shares no code with any backend, so that a fault in a solver cannot hide itself here.

use crate::{House, HouseKind, Layout, Puzzle, Shape};

/// The first thing that is wrong with a grid. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    code: String,
    cells: Vec<usize>,
    message: String,
}

impl Fault {
    /// A house as a letter and its number from 1: `l3` (row), `c1` (column), `g5` (box or region),
    /// `d2` (diagonal) or `h1` (extra house). Otherwise `size`, `given`, `pencilmark`, or the
    /// name of a kind of rule, such as `cage`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The cells at fault, in rising order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

/// Checks that every house of a finished grid holds every value: rows, then columns, then boxes.
pub fn check_grid(layout: &Layout, grid: &[u8]) -> Result<(), Fault> {
    if grid.len() != layout.cell_count() {
        let message = format!("the grid has {} cells, not {}", grid.len(), layout.cell_count());
        return Err(Fault { code: "size".into(), cells: Vec::new(), message });
    }
    if count_broken_houses(layout, grid) == 0 {
        return Ok(());
    }
    let mut broken = layout.houses().iter().filter(|house| !is_complete(house, grid));
    broken.next().map_or(Ok(()), |house| Err(lacking_house(layout, house, grid)))
}

/// How far an answer is from a solution. It is one just if all three counts are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violations {
    /// The houses that lack a value.
    pub houses: usize,
    /// The rules that are broken, or that a blank leaves open.
    pub rules: usize,
    /// The cells that hold something other than their given or one of their pencilmarks.
    pub givens: usize,
}

impl Violations {
    /// Counts all that is wrong with `grid`.
    ///
    /// # Panics
    /// If `grid` has too few cells, or may if it has a value above the side.
    #[inline]
    pub fn of(puzzle: &Puzzle, grid: &[u8]) -> Self {
        let givens = match puzzle.pencilmarks() {
            None => count_changes(puzzle.givens(), grid),
            Some(marks) => {
                let every_value = u64::MAX >> (64 - puzzle.layout().side());
                let is_lost = |&(&marks, &value): &(&u64, &u8)| {
                    marks != every_value && marks & BIT_OF[usize::from(value)] == 0
                };
                marks.iter().zip(grid).filter(is_lost).count()
            }
        };
        // If a blank excused a rule, an answer could gain by leaving cells out.
        let is_broken = |&index: &usize| {
            let is_open = match puzzle.rules()[index].cells() {
                [] => grid.contains(&0),
                cells => cells.iter().any(|&cell| grid[cell] == 0),
            };
            is_open || !obeys_rule(puzzle, index, grid)
        };
        let rules = (0..puzzle.rules().len()).filter(is_broken).count();
        Self { houses: count_broken_houses(puzzle.layout(), grid), rules, givens }
    }

    /// The sum of the three.
    pub fn total(self) -> usize {
        self.houses + self.rules + self.givens
    }
}

fn is_complete(house: &House, grid: &[u8]) -> bool {
    let present = house.cells().iter().fold(0, |set, &cell| set | BIT_OF[usize::from(grid[cell])]);
    present == u64::MAX >> (64 - house.cells().len())
}

fn count_broken_houses(layout: &Layout, grid: &[u8]) -> usize {
    let (true, Some(grid)) = (layout.is_classic(), grid.first_chunk::<81>()) else {
        return layout.houses().iter().filter(|house| !is_complete(house, grid)).count();
    };
    // A word gathers the values of three columns side by side, and those of all three above them.
    let lacks = |word: u64, field: usize| usize::from(word >> (9 * field) & 0x1ff != 0x1ff);
    // The highest field needs only a comparison.
    let lacks_in_all = |word: u64| usize::from(word < 0x1ff << 27);
    let gather =
        |cells: &[u8; 3]| (0..3).fold(0, |word, at| word | IN_TRIPLE[at][usize::from(cells[at])]);
    let (mut broken, mut stacks) = (0, [0; 3]);
    for band in grid.as_chunks::<3>().0.as_chunks::<3>().0.as_chunks::<3>().0 {
        let mut boxes = [0; 3];
        for row in band {
            let triples = [gather(&row[0]), gather(&row[1]), gather(&row[2])];
            broken += lacks_in_all(triples[0] | triples[1] | triples[2]);
            (0..3).for_each(|stack| boxes[stack] |= triples[stack]);
        }
        for (stack, word) in stacks.iter_mut().zip(boxes) {
            broken += lacks_in_all(word);
            *stack |= word;
        }
    }
    broken
        + stacks.iter().map(|&word| lacks(word, 0) + lacks(word, 1) + lacks(word, 2)).sum::<usize>()
}

/// For each of three cells in a row, its value as a set of nine bits: in the cell's own field, and in a fourth.
static IN_TRIPLE: [[u64; 256]; 3] = {
    let (mut words, mut index) = ([[0; 256]; 3], 0);
    while index < 27 {
        let (cell, bit) = (index / 9, index % 9);
        words[cell][bit + 1] = 1 << (9 * cell + bit) | 1 << (27 + bit);
        index += 1;
    }
    words
};

/// It has no early exit, so it is done for many cells at once, and with no loop if there are 81.
fn count_changes(givens: &[u8], grid: &[u8]) -> usize {
    let (Ok(givens), Some(grid)) = (<&[u8; 81]>::try_from(givens), grid.first_chunk::<81>()) else {
        return givens.iter().zip(grid).map(|pair| usize::from(is_changed(pair))).sum();
    };
    (0..81).map(|cell| u8::from(is_changed((&givens[cell], &grid[cell])))).sum::<u8>().into()
}

fn is_changed((&given, &value): (&u8, &u8)) -> bool {
    (given != 0) & (given != value)
}

/// Checks that `grid` is valid, keeps every given, and respects every pencilmark and every rule.
pub fn check_solution(puzzle: &Puzzle, grid: &[u8]) -> Result<(), Fault> {
    let layout = puzzle.layout();
    check_grid(layout, grid)?;
    let fault = |code: &str, cell: usize, rule: String| {
        let message = format!("{} holds {}, {rule}", layout.cell_name(cell), grid[cell]);
        Err(Fault { code: code.into(), cells: vec![cell], message })
    };
    let givens = puzzle.givens();
    if count_changes(givens, grid) > 0
        && let Some(cell) = givens.iter().zip(grid).position(is_changed)
    {
        return fault("given", cell, format!("but the puzzle gives {}", givens[cell]));
    }
    let mut marked = puzzle.pencilmarks().unwrap_or_default().iter().zip(grid);
    match marked.position(|(marks, &value)| marks & BIT_OF[usize::from(value)] == 0) {
        Some(cell) => fault("pencilmark", cell, "which its pencilmarks rule out".into()),
        None if puzzle.is_variant() => check_rules(puzzle, grid),
        None => Ok(()),
    }
}

/// Checks each rule by its definition, and nothing else. A blank breaks no rule.
///
/// # Panics
/// If `grid` has too few cells, or may if it has a value above the side.
pub fn check_rules(puzzle: &Puzzle, grid: &[u8]) -> Result<(), Fault> {
    (0..puzzle.rules().len()).try_for_each(|index| check_rule(puzzle, index, grid))
}

/// As [`check_rules`], for the rule with this index alone.
pub fn check_rule(puzzle: &Puzzle, index: usize, grid: &[u8]) -> Result<(), Fault> {
    let (layout, rule) = (puzzle.layout(), &puzzle.rules()[index]);
    rule.judge(puzzle.rules(), layout, grid).map_err(|mut cells| {
        cells.dedup();
        // The cells of a line may be at fault far from its start, which is what tells it from others.
        let start = rule
            .cells()
            .first()
            .filter(|&start| *start != cells[0] && rule.kind().shape != Shape::Group);
        let place =
            start.map(|&cell| format!(" at {}", layout.cell_name(cell))).unwrap_or_default();
        let message =
            format!("the {}{place} is broken: {}", rule.title(), describe(layout, grid, &cells));
        cells.sort_unstable();
        Fault { code: rule.kind().name.into(), cells, message }
    })
}

/// Whether [`check_rule`] passes, without the cost of saying why not.
pub fn obeys_rule(puzzle: &Puzzle, index: usize, grid: &[u8]) -> bool {
    puzzle.rules()[index].judge(puzzle.rules(), puzzle.layout(), grid).is_ok()
}

/// Checks that no house is given a value twice, and that the givens break no rule. A puzzle that
/// passes may still have no solution.
pub fn check_givens(puzzle: &Puzzle) -> Result<(), Fault> {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    for house in layout.houses() {
        let mut cells = house.cells().to_vec();
        cells.retain(|&cell| givens[cell] != 0 && occurrences(house, givens, givens[cell]) > 1);
        if !cells.is_empty() {
            let message = format!("{house} repeats a given: {}", describe(layout, givens, &cells));
            return Err(Fault { code: code_of(house), cells, message });
        }
    }
    check_rules(puzzle, givens)
}

/// Each byte as a set of values: empty for a blank, and for anything above the largest side.
const BIT_OF: [u64; 256] = {
    let mut bits = [0; 256];
    let mut value = 1;
    while value <= 64 {
        bits[value] = 1 << (value - 1);
        value += 1;
    }
    bits
};

fn lacking_house(layout: &Layout, house: &House, grid: &[u8]) -> Fault {
    let values = 1..=layout.side() as u8;
    let mut cells = house.cells().to_vec();
    cells.retain(|&cell| !values.contains(&grid[cell]) || occurrences(house, grid, grid[cell]) > 1);
    let lacking: Vec<String> = values
        .filter(|&value| occurrences(house, grid, value) == 0)
        .map(|v| v.to_string())
        .collect();
    let message =
        format!("{house} lacks {}: {}", lacking.join(", "), describe(layout, grid, &cells));
    Fault { code: code_of(house), cells, message }
}

fn occurrences(house: &House, grid: &[u8], value: u8) -> usize {
    house.cells().iter().filter(|&&cell| grid[cell] == value).count()
}

fn describe(layout: &Layout, grid: &[u8], cells: &[usize]) -> String {
    let phrase = |&cell: &usize| match grid[cell] {
        0 => format!("{} is blank", layout.cell_name(cell)),
        value => format!("{} holds {value}", layout.cell_name(cell)),
    };
    cells.iter().map(phrase).collect::<Vec<_>>().join(", ")
}

fn code_of(house: &House) -> String {
    let letter = match house.kind() {
        HouseKind::Row => 'l',
        HouseKind::Column => 'c',
        HouseKind::Box | HouseKind::Region => 'g',
        HouseKind::Diagonal => 'd',
        HouseKind::Extra => 'h',
    };
    format!("{letter}{}", house.number())
}
