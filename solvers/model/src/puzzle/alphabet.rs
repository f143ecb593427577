//! The symbols that stand for values.

/// How values are written. One with too few symbols for a side falls back on spaced numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// The symbol for the value 1, as a digit in base 36.
    first_face: u32,
    style: Style,
}

/// As wide as its neighbour: every entry carries an alphabet, and odd sizes are slow to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
enum Style {
    UpperCase,
    LowerCase,
    Spaced,
}

impl Alphabet {
    /// `1` to `9`, then `A` to `Z`.
    pub const STANDARD: Self = Self { first_face: 1, style: Style::UpperCase };
    /// `0` to `9`, then `A` to `Z`.
    pub const FROM_ZERO: Self = Self { first_face: 0, ..Self::STANDARD };
    /// `A` to `Z`.
    pub const LETTERS: Self = Self { first_face: 10, ..Self::STANDARD };

    /// Spaced numbers from 2, as a neural network's tokens are when 1 stands for the blank.
    pub const FROM_TWO: Self = Self { first_face: 2, style: Style::Spaced };

    /// Numbers with spaces between them. They start from 1 in place of letters.
    pub fn spaced(self) -> Self {
        let is_letters = self.first_face == Self::LETTERS.first_face;
        Self { first_face: if is_letters { 1 } else { self.first_face }, style: Style::Spaced }
    }

    /// The same symbols, with letters in lower case or else in upper case.
    pub fn in_lower_case(self, is_lower: bool) -> Self {
        Self { style: if is_lower { Style::LowerCase } else { Style::UpperCase }, ..self }
    }

    /// The symbol for the value 1, as a digit in base 36.
    pub fn first_face(self) -> u32 {
        self.first_face
    }

    /// The cells of a grid as one line, with `.` for a blank and `?` for a value above the side.
    pub fn line(self, side: usize, cells: &[u8]) -> String {
        let mut line = Vec::with_capacity(cells.len());
        self.write_line(side, cells, &mut line);
        String::from_utf8(line).expect("every symbol is ASCII")
    }

    /// Appends what [`Alphabet::line`] gives to `out`.
    pub fn write_line(self, side: usize, cells: &[u8], out: &mut Vec<u8>) {
        if self.is_spaced(side) {
            for (index, &value) in cells.iter().enumerate() {
                if index > 0 {
                    out.push(b' ');
                }
                out.extend(self.symbol(side, value).bytes());
            }
        } else if side <= 9 && self.first_face == 1 {
            // Arithmetic, unlike a look-up, is done for many cells at once.
            let digit = |value: u8| if value > side as u8 { b'?' } else { b'0' + value };
            out.extend(cells.iter().map(|&value| if value == 0 { b'.' } else { digit(value) }));
        } else {
            out.extend(cells.iter().map(|&value| self.character(side, value)));
        }
    }

    /// Whether a value can take more than one character, so that cells need spaces between them.
    pub fn is_spaced(self, side: usize) -> bool {
        self.style == Style::Spaced || self.first_face as usize + side > 36
    }

    /// The symbol for one value.
    pub fn symbol(self, side: usize, value: u8) -> String {
        if self.is_spaced(side) && (1..=side).contains(&usize::from(value)) {
            (u32::from(value) - 1 + self.spaced().first_face).to_string()
        } else {
            char::from(self.character(side, value)).to_string()
        }
    }

    fn character(self, side: usize, value: u8) -> u8 {
        let symbol = || {
            b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                [self.first_face as usize + usize::from(value) - 1]
        };
        match usize::from(value) {
            0 => b'.',
            value if value > side => b'?',
            _ if self.style == Style::LowerCase => symbol().to_ascii_lowercase(),
            _ => symbol(),
        }
    }
}
