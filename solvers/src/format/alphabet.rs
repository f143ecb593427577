//! The symbols that stand for values.

/// How values are written. One with too few symbols for a side falls back on spaced numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// One for each value from 1; empty for spaced numbers.
    symbols: &'static [u8],
    /// The spaced number that stands for the value 1.
    first_number: u8,
    lower_case: bool,
}

impl Alphabet {
    /// `1` to `9`, then `A` to `Z`.
    pub const STANDARD: Self = Self::of(b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    /// `0` to `9`, then `A` to `Z`.
    pub const FROM_ZERO: Self =
        Self { first_number: 0, ..Self::of(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") };
    /// `A` to `Z`.
    pub const LETTERS: Self = Self::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    /// Numbers from 1, with spaces between them.
    pub const NUMBERS: Self = Self::of(b"");

    const fn of(symbols: &'static [u8]) -> Self {
        Self { symbols, first_number: 1, lower_case: false }
    }

    /// Numbers with spaces between them, from the same first number.
    pub(super) fn spaced(self) -> Self {
        Self { symbols: b"", ..self }
    }

    pub(super) fn in_lower_case(self, lower_case: bool) -> Self {
        Self { lower_case, ..self }
    }

    /// What the symbol for the value 1 is as a number in base 36.
    pub(super) fn first_face(self) -> u32 {
        let face = self.symbols.first().and_then(|&symbol| char::from(symbol).to_digit(36));
        face.unwrap_or(self.first_number.into())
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
                out.extend((index > 0).then_some(b' '));
                out.extend(self.symbol(side, value).bytes());
            }
        } else if side <= 9 && self.symbols[0] == b'1' {
            // Arithmetic, unlike a look-up, is done for many cells at once.
            let digit = |value: u8| if value > side as u8 { b'?' } else { b'0' + value };
            out.extend(cells.iter().map(|&value| if value == 0 { b'.' } else { digit(value) }));
        } else {
            out.extend(cells.iter().map(|&value| self.character(side, value)));
        }
    }

    /// Whether a value can take more than one character, so that cells need spaces between them.
    pub(crate) fn is_spaced(self, side: usize) -> bool {
        side > self.symbols.len()
    }

    pub(crate) fn symbol(self, side: usize, value: u8) -> String {
        if self.is_spaced(side) && (1..=side).contains(&usize::from(value)) {
            (value - 1 + self.first_number).to_string()
        } else {
            char::from(self.character(side, value)).to_string()
        }
    }

    fn character(self, side: usize, value: u8) -> u8 {
        match usize::from(value) {
            0 => b'.',
            value if value > side => b'?',
            value if self.lower_case => self.symbols[value - 1].to_ascii_lowercase(),
            value => self.symbols[value - 1],
        }
    }
}
