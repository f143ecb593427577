//! What the HTML pages share: templates that escape by default, and grids.

use crate::draw::{GridDrawing, Shapes};
use anyhow::Result;
use dokubench_solvers::Puzzle;
use dokubench_solvers::format::{Alphabet, Format, Writer};
use serde::Serialize;

/// The style sheet that every page starts with, which covers its drawings too.
pub const PAGE_STYLE: &str =
    concat!(include_str!("../web/page.css"), include_str!("../web/drawing.css"));

const CELL: f64 = 40.0;
/// The room around a grid for the outer half of its border.
const MARGIN: f64 = 3.0;

/// Fills in a template. Only what it marks `safe`, which is our own code, goes in unescaped.
pub fn render(template: &'static str, context: minijinja::Value) -> Result<String> {
    let mut templates = minijinja::Environment::new();
    templates.set_trim_blocks(true);
    templates.add_template("page.html", template)?;
    Ok(dokubench_text::printable(&templates.get_template("page.html")?.render(context)?).into())
}

/// A picture of a puzzle, for a template.
#[derive(Serialize)]
pub struct Grid {
    side: usize,
    svg: String,
}

impl Grid {
    /// A puzzle as it was set.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_answer(puzzle, puzzle.givens(), &[])
    }

    /// A grid that was given for a puzzle, with the cells at fault marked.
    pub fn of_answer(puzzle: &Puzzle, grid: &[u8], faults: &[usize]) -> Self {
        let layout = puzzle.layout();
        let drawing = GridDrawing { layout, alphabet: Alphabet::STANDARD, cell: CELL };
        let size = [drawing.width() + 2.0 * MARGIN; 2];
        let (mut cells, mut sheet) = (Shapes::default(), Shapes::default());
        drawing.puzzle(puzzle, grid, faults, &mut cells);
        // It has its own paper, since a browser may darken the page and leave a picture's ink alone.
        sheet.rect("white", [0.0; 2], size);
        sheet.group([MARGIN; 2], cells);
        let svg = sheet.picture(size, Some(&describe(&drawing, grid, faults))).markup();
        Self { side: layout.side(), svg }
    }
}

/// A grid in words, row by row.
fn describe(drawing: &GridDrawing<'_>, grid: &[u8], faults: &[usize]) -> String {
    let side = drawing.layout.side();
    let mut words = format!("A grid of {side} by {side} cells");
    for (cell, &value) in grid.iter().enumerate() {
        words +=
            &if cell % side == 0 { format!(". Row {}: ", cell / side + 1) } else { ", ".into() };
        words += &if value == 0 { "blank".into() } else { drawing.symbol(value) };
        if faults.contains(&cell) {
            words += " (at fault)";
        }
    }
    words + "."
}

/// A puzzle as text to copy from a report. It reads back as the same puzzle, with its layout.
/// A grid cannot show pencilmarks, so a puzzle that has them is always a line.
pub fn copyable(puzzle: &Puzzle, format: Format) -> Result<String> {
    let format = if puzzle.pencilmarks().is_some() { Format::Line } else { format };
    let mut bytes = Vec::new();
    Writer::new(format).write(puzzle, &mut bytes)?;
    Ok(String::from_utf8(bytes)?.trim_end().into())
}
