//! A grid drawn in ASCII, for people.

use super::Alphabet;
use crate::Layout;

/// Draws a grid, a line for each row, with bars and rules between the boxes.
pub fn draw(layout: &Layout, grid: &[u8], alphabet: Alphabet) -> String {
    let side = layout.side();
    let (height, width) = layout.box_shape().unwrap_or((side, side));
    let cell_width = alphabet.symbol(side, side as u8).len();
    let draw_part = |cells: &[u8]| {
        let padded =
            cells.iter().map(|&value| format!("{:>cell_width$}", alphabet.symbol(side, value)));
        padded.collect::<Vec<_>>().join(" ")
    };
    let mut drawing = String::new();
    for (index, row) in grid.chunks(side).enumerate() {
        let line = row.chunks(width).map(draw_part).collect::<Vec<_>>().join(" | ");
        if index > 0 && index % height == 0 {
            drawing.extend(line.chars().map(|c| if c == '|' { '+' } else { '-' }));
            drawing.push('\n');
        }
        drawing.push_str(&line);
        drawing.push('\n');
    }
    drawing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_ruled_off() {
        let grid = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
        let drawing = draw(&Layout::boxes(2, 2).unwrap(), &grid, Alphabet::STANDARD);
        assert_eq!(drawing, "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n");
    }
}
