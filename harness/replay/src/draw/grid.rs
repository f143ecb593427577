//! A grid of any layout, with what its cells hold.

use super::Shapes;
use dokubench_solvers::format::Alphabet;
use dokubench_solvers::{HouseKind, Layout};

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

/// On which of two sides a cell meets another box or region.
pub struct Borders {
    /// Above it.
    pub top: bool,
    /// To its left.
    pub left: bool,
}

impl Borders {
    /// Those of each cell, in row order.
    pub fn of_cells(layout: &Layout) -> impl Iterator<Item = Self> {
        let (side, mut regions) = (layout.side(), vec![0; layout.cell_count()]);
        for house in layout.houses() {
            if matches!(house.kind(), HouseKind::Box | HouseKind::Region) {
                house.cells().iter().for_each(|&cell| regions[cell] = house.number());
            }
        }
        (0..regions.len()).map(move |cell| Self {
            top: cell >= side && regions[cell] != regions[cell - side],
            left: cell % side > 0 && regions[cell] != regions[cell - 1],
        })
    }
}

/// The cells of each diagonal and extra house, which no border shows.
pub fn shaded_cells(layout: &Layout) -> impl Iterator<Item = usize> {
    let houses = layout.houses().iter();
    let shaded =
        houses.filter(|house| matches!(house.kind(), HouseKind::Diagonal | HouseKind::Extra));
    shaded.flat_map(|house| house.cells()).copied()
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

    /// The shading of diagonals and extra houses, which goes under the cells.
    pub fn shading(&self, shapes: &mut Shapes) {
        for cell in shaded_cells(self.layout) {
            shapes.rect("extra", self.corner_of(cell), [self.cell; 2]);
        }
    }

    /// Marks the cells of each extra house with a letter, since shading alone does not tell them apart.
    pub fn lettering(&self, shapes: &mut Shapes) {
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
        let mut borders = Vec::new();
        for (cell, Borders { top, left }) in Borders::of_cells(self.layout).enumerate() {
            let [x, y] = self.corner_of(cell);
            if top {
                borders.push([[x, y], [x + self.cell, y]]);
            }
            if left {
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
            let (middle, number) = ((line as f64 + 0.5) * self.cell, (line + 1).to_string());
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
        let (across, pitch, size) = (self.marks_across(), self.mark_pitch(), self.mark_size());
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

    fn symbol(&self, value: u8) -> String {
        self.alphabet.line(self.layout.side(), &[value])
    }

    /// How many characters the longest symbol has.
    fn symbol_length(&self) -> f64 {
        self.symbol(self.layout.side() as u8).len() as f64
    }
}
