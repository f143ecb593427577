//! A grid drawn in ASCII, for people.

use super::Alphabet;
use dokubench_model::{HouseKind, Layout};

/// Draws a grid, a line for each row, with bars and rules between the boxes or regions.
pub fn draw(layout: &Layout, grid: &[u8], alphabet: Alphabet) -> String {
    let side = layout.side();
    if layout.houses().iter().any(|house| house.kind() == HouseKind::Region) {
        return draw_jigsaw(layout, grid, alphabet);
    }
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

fn draw_jigsaw(layout: &Layout, grid: &[u8], alphabet: Alphabet) -> String {
    let side = layout.side();
    let width = alphabet.symbol(side, side as u8).len();
    // A cell's houses are its row, its column, and then its region.
    let are_apart =
        |one: usize, other: usize| layout.houses_of(one)[2] != layout.houses_of(other)[2];
    let mut drawing = String::new();
    for (row, values) in grid.chunks(side).enumerate() {
        let (mut rule, mut line) = (String::new(), String::new());
        for (column, &value) in values.iter().enumerate() {
            let cell = row * side + column;
            let is_below_border = row > 0 && are_apart(cell, cell - side);
            if column > 0 {
                let is_beside_border = are_apart(cell, cell - 1);
                let is_corner = is_beside_border
                    || is_below_border
                    || (row > 0 && are_apart(cell, cell - side - 1));
                line.push(if is_beside_border { '|' } else { ' ' });
                rule.push(if is_corner { '+' } else { ' ' });
            }
            line += &format!(" {:>width$} ", alphabet.symbol(side, value));
            rule += &if is_below_border { "-" } else { " " }.repeat(width + 2);
        }
        if row > 0 {
            drawing += &format!("{}\n", rule.trim_end());
        }
        drawing += &format!("{}\n", line.trim_end());
    }
    drawing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_outlined() {
        let drawing = draw(
            &"jigsaw:112132332".parse().unwrap(),
            &[1, 2, 3, 0, 0, 0, 0, 0, 0],
            Alphabet::STANDARD,
        );
        assert_eq!(drawing, " 1   2 | 3\n   +---+\n . | . | .\n---+   +\n .   . | .\n");
    }

    #[test]
    fn boxes_are_ruled_off() {
        let grid = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
        let drawing = draw(&Layout::boxes(2, 2).unwrap(), &grid, Alphabet::STANDARD);
        assert_eq!(drawing, "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n");
    }
}
