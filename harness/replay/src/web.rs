//! What the HTML pages share: templates that escape by default, and grids.

use crate::draw::{Borders, shaded_cells};
use anyhow::Result;
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::{Alphabet, Format, Writer};
use serde::Serialize;

/// The style sheet that every page starts with.
pub const PAGE_STYLE: &str = include_str!("../web/page.css");

/// Fills in a template. Only what it marks `safe`, which is our own code, goes in unescaped.
pub fn render(template: &'static str, context: minijinja::Value) -> Result<String> {
    let mut templates = minijinja::Environment::new();
    templates.set_trim_blocks(true);
    templates.add_template("grid.html", include_str!("../web/grid.html"))?;
    templates.add_template("page.html", template)?;
    Ok(dokubench_text::printable(&templates.get_template("page.html")?.render(context)?).into())
}

/// A puzzle as `grid.html` draws it.
#[derive(Serialize)]
pub struct Grid {
    side: usize,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    class: String,
}

impl Grid {
    /// A puzzle with only its givens.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_answer(puzzle, puzzle.givens(), &[])
    }

    /// A grid that was given for a puzzle, with the cells at fault marked.
    pub fn of_answer(puzzle: &Puzzle, grid: &[u8], faults: &[usize]) -> Self {
        let (layout, side) = (puzzle.layout(), puzzle.layout().side());
        let mut is_extra = vec![false; layout.cell_count()];
        shaded_cells(layout).for_each(|cell| is_extra[cell] = true);
        let cell = |(cell, (&value, borders)): (usize, (&u8, Borders))| {
            let classes = [
                ("top", borders.top),
                ("left", borders.left),
                ("extra", is_extra[cell]),
                ("given", puzzle.givens()[cell] != 0),
                ("fault", faults.contains(&cell)),
            ];
            let class = classes
                .iter()
                .filter(|class| class.1)
                .map(|class| class.0)
                .collect::<Vec<_>>()
                .join(" ");
            Cell { text: if value == 0 { String::new() } else { symbol(side, value) }, class }
        };
        Self {
            side,
            cells: grid.iter().zip(Borders::of_cells(layout)).enumerate().map(cell).collect(),
        }
    }
}

/// A puzzle as text to copy from a report. It reads back as the same puzzle, with its layout.
/// A grid cannot show pencilmarks, so a puzzle that has them is always a line.
pub fn copyable(puzzle: &Puzzle, format: Format) -> Result<String> {
    let format = if puzzle.pencilmarks().is_some() { Format::Line } else { format };
    let mut bytes = Vec::new();
    Writer::new(format).write(puzzle, &mut bytes)?;
    Ok(String::from_utf8(bytes)?.trim_end().into())
}

fn symbol(side: usize, value: u8) -> String {
    Alphabet::STANDARD.line(side, &[value])
}
