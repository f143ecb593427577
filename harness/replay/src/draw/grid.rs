//! A grid of any layout, with what its cells hold.

use super::Shapes;
use dokubench_solvers::format::Alphabet;
use dokubench_solvers::{House, HouseKind, Layout, Puzzle};

/// How a value came to be in a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ink {
    /// The puzzle gave it.
    Given,
    /// A trial placed it.
    Tried,
    /// Propagation left no other.
    Inferred,
}

/// A cell's part in a step. A later one here is painted in place of an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tint {
    /// It lies in the house or the pattern that the step is about.
    Scope,
    /// The step changed its candidates.
    Changed,
    /// Its value, or its few candidates, brought the step about.
    Cause,
    /// The step is made in it.
    Current,
    /// It shows a contradiction.
    Fault,
}

/// How a candidate is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// It is still possible.
    Live,
    /// It is one that the step's reason names.
    Key,
    /// The step removes it.
    Struck,
    /// This many placements rule it out.
    Counter(u8),
}

/// What one cell shows.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct CellLook {
    /// Its value, if it has one.
    pub value: Option<(u8, Ink)>,
    /// Its candidates.
    pub marks: Vec<(u8, Mark)>,
    /// Its background.
    pub tint: Option<Tint>,
}

/// A grid with its top left corner at the origin.
pub struct GridDrawing<'a> {
    /// Its side and houses.
    pub layout: &'a Layout,
    /// The symbols for its values.
    pub alphabet: Alphabet,
    /// The side of one cell.
    pub cell: f64,
}

impl GridDrawing<'_> {
    /// The side of the whole grid.
    pub fn width(&self) -> f64 {
        self.cell * self.layout.side() as f64
    }

    /// How many candidates go side by side in a cell.
    fn marks_across(&self) -> usize {
        (self.layout.side() - 1).isqrt() + 1
    }

    /// The size of a candidate's symbol.
    pub fn mark_size(&self) -> f64 {
        let across = self.marks_across();
        let share = if across <= 3 { 0.85 } else { 1.0 };
        share * self.mark_pitch() / self.symbol_length().sqrt()
    }

    /// The top left corner of a cell.
    pub fn corner_of(&self, cell: usize) -> [f64; 2] {
        [cell % self.layout.side(), cell / self.layout.side()].map(|place| place as f64 * self.cell)
    }

    fn houses(&self, kinds: [HouseKind; 2]) -> impl Iterator<Item = &House> {
        self.layout.houses().iter().filter(move |house| kinds.contains(&house.kind()))
    }

    /// A whole puzzle, with `values` in its cells, of which those at `faults` are marked.
    pub fn puzzle(&self, puzzle: &Puzzle, values: &[u8], faults: &[usize], shapes: &mut Shapes) {
        self.shading(shapes);
        for (cell, (&value, &given)) in values.iter().zip(puzzle.givens()).enumerate() {
            let mut look = CellLook::default();
            if value != 0 {
                look.value = Some((value, if given == 0 { Ink::Tried } else { Ink::Given }));
            } else if given == 0 && puzzle.pencilmarks().is_some() {
                look.marks = puzzle.candidates(cell).iter().map(|it| (it, Mark::Live)).collect();
            }
            look.tint = faults.contains(&cell).then_some(Tint::Fault);
            if look != CellLook::default() {
                shapes.moved(self.corner_of(cell), &self.cell(&look).markup());
            }
        }
        self.lettering(shapes);
        self.ruling(shapes);
    }

    /// The shading of diagonals and extra houses, which goes under the cells.
    pub fn shading(&self, shapes: &mut Shapes) {
        for house in self.houses([HouseKind::Diagonal, HouseKind::Extra]) {
            for &cell in house.cells() {
                shapes.rect("extra", self.corner_of(cell), [self.cell; 2]);
            }
        }
    }

    /// Marks the cells of each extra house with a letter, since shading alone does not tell them apart.
    fn lettering(&self, shapes: &mut Shapes) {
        let mut letters = vec![String::new(); self.layout.cell_count()];
        let extras = self.layout.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
        // After z come a′ to z′, and so on.
        let names = (0..).flat_map(|primes| {
            ('a'..='z').map(move |letter| format!("{letter}{}", "′".repeat(primes)))
        });
        for (house, name) in extras.zip(names) {
            house.cells().iter().for_each(|&cell| letters[cell] += &name);
        }
        for (cell, letters) in letters.iter().enumerate().filter(|(_, letters)| !letters.is_empty())
        {
            let ([x, y], size) = (self.corner_of(cell), 0.26 * self.cell);
            shapes.text("faded", size, [x + 0.25 * size, y + 0.6 * size], letters);
        }
    }

    /// The lines between cells and around boxes, which go over the cells.
    pub fn ruling(&self, shapes: &mut Shapes) {
        let (side, width) = (self.layout.side(), self.width());
        let across = (1..side).map(|line| line as f64 * self.cell);
        shapes.lines(
            "rule",
            across.flat_map(|at| [[[0.0, at], [width, at]], [[at, 0.0], [at, width]]]),
        );
        let (mut regions, mut borders) = (vec![0; self.layout.cell_count()], Vec::new());
        for house in self.houses([HouseKind::Box, HouseKind::Region]) {
            house.cells().iter().for_each(|&cell| regions[cell] = house.number());
        }
        for (cell, &region) in regions.iter().enumerate() {
            let [x, y] = self.corner_of(cell);
            if cell >= side && region != regions[cell - side] {
                borders.push([[x, y], [x + self.cell, y]]);
            }
            if cell % side > 0 && region != regions[cell - 1] {
                borders.push([[x, y], [x, y + self.cell]]);
            }
        }
        shapes.lines("border", borders);
        shapes.rect("border", [0.0; 2], [width; 2]);
    }

    /// The numbers of the columns, which go above the origin, and of the rows, which go to its left.
    pub fn numbering(&self) -> [Shapes; 2] {
        let [mut columns, mut rows] = [Shapes::default(), Shapes::default()];
        for line in 0..self.layout.side() {
            let middle = (line as f64 + 0.5) * self.cell;
            let number = (line + 1).to_string();
            columns.text("middle faded", 12.0, [middle, -10.0], &number);
            rows.text("end faded", 12.0, [-5.0, middle], &number);
        }
        [columns, rows]
    }

    /// One cell, with its own corner at the origin.
    pub fn cell(&self, look: &CellLook) -> Shapes {
        let mut shapes = Shapes::default();
        if let Some(tint) = look.tint {
            let class = match tint {
                Tint::Scope => "scope",
                Tint::Changed => "changed",
                Tint::Cause => "cause",
                Tint::Current => "current",
                Tint::Fault => "fault",
            };
            shapes.rect(class, [0.0; 2], [self.cell; 2]);
        }
        if let Some((value, ink)) = look.value {
            let class = match ink {
                Ink::Given => "value middle strong",
                Ink::Tried => "value middle tried",
                Ink::Inferred => "value middle inferred",
            };
            let size = 0.62 * self.cell / self.symbol_length().sqrt();
            shapes.text(class, size, [self.cell / 2.0; 2], &self.symbol(value));
        }
        look.marks.iter().for_each(|&(value, mark)| self.mark(value, mark, &mut shapes));
        shapes
    }

    fn mark(&self, value: u8, mark: Mark, shapes: &mut Shapes) {
        let across = self.marks_across();
        let pitch = self.mark_pitch();
        let size = self.mark_size();
        let place = usize::from(value) - 1;
        let centre =
            |place: usize| self.cell / 2.0 + (place as f64 - (across - 1) as f64 / 2.0) * pitch;
        let ([x, y], half, symbol) =
            ([place % across, place / across].map(centre), pitch / 2.0, self.symbol(value));
        match mark {
            Mark::Live => shapes.text("middle faded", size, [x, y], &symbol),
            Mark::Key => {
                shapes.rect("key", [x - half, y - half], [pitch; 2]);
                shapes.text("middle white strong", size, [x, y], &symbol);
            }
            Mark::Struck => {
                shapes.text("middle alarm", size, [x, y], &symbol);
                let reach = 0.75 * half;
                shapes.line("strike", &[[x - reach, y + reach], [x + reach, y - reach]]);
            }
            Mark::Counter(count) => {
                shapes.text("middle counter", 0.8 * size, [x, y], &format!("×{count}"))
            }
        }
    }

    fn mark_pitch(&self) -> f64 {
        0.96 * self.cell / self.marks_across().max(3) as f64
    }

    pub(crate) fn symbol(&self, value: u8) -> String {
        self.alphabet.line(self.layout.side(), &[value])
    }

    /// How many characters the longest symbol has.
    fn symbol_length(&self) -> f64 {
        self.symbol(self.layout.side() as u8).len() as f64
    }
}
