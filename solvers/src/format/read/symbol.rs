//! Cells as they are written, before the alphabet of their file is known.

use super::error::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A digit, or a number that stands apart. Whether 0 is a blank is decided later.
    Number(u32),
    Letter(char),
    Blank(char),
    MinusOne,
    /// A field with nothing in it, or `null`.
    Empty,
    Other(char),
    /// A field too long to be a cell.
    Word,
}

/// A symbol and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) symbol: Symbol,
    pub(super) place: Place,
}

impl Symbol {
    pub(super) fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_) | Self::MinusOne | Self::Empty)
    }

    pub(super) fn is_blank_or_zero(self) -> bool {
        self.is_blank() || self == Self::Number(0)
    }

    /// Its value if letters go on where digits end.
    pub(super) fn face(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Letter(letter) => letter.to_digit(36),
            _ => None,
        }
    }
}

/// Turns text into symbols.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lexer {
    /// A blank that the user named, beside the usual ones.
    pub(super) blank: Option<char>,
}

impl Lexer {
    pub(super) fn symbol(self, character: char) -> Symbol {
        match character {
            _ if self.blank.is_some_and(|blank| blank.eq_ignore_ascii_case(&character)) => {
                Symbol::Blank(character)
            }
            '0'..='9' => Symbol::Number(u32::from(character) - u32::from('0')),
            '.' | '_' | '-' | '*' | '+' | '·' => Symbol::Blank(character),
            'a'..='z' | 'A'..='Z' => Symbol::Letter(character),
            _ => Symbol::Other(character),
        }
    }

    /// A cell for each character.
    pub(super) fn packed(self, word: &str, place: Place) -> Vec<Mark> {
        let mark = |(index, c)| Mark { symbol: self.symbol(c), place: place.right(index) };
        let mut marks = Vec::with_capacity(word.len());
        marks.extend(word.chars().enumerate().map(mark));
        marks
    }

    /// A whole field as one cell, such as `7`, `12`, `-1`, `..` or a spreadsheet's `7.0`.
    pub(super) fn field(self, field: &str) -> Option<Symbol> {
        let field = field.trim().trim_matches(['"', '\'']).trim();
        let field = field.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(field);
        let mut characters = field.chars();
        match (characters.next(), characters.next(), characters.next()) {
            (None, ..) => Some(Symbol::Empty),
            (Some(only), None, _) => Some(self.symbol(only)),
            (Some('-'), Some('1'), None) => Some(Symbol::MinusOne),
            (Some(one @ ('.' | '_' | '-' | '*')), Some(two), None) if one == two => {
                Some(Symbol::Blank(one))
            }
            (Some('0'..='9'), Some('0'..='9'), None) => field.parse().ok().map(Symbol::Number),
            _ => None,
        }
    }
}

/// The share of `marks`, in percent, that could be cells of a grid of this side.
pub(super) fn fit(marks: &[Mark], side: usize) -> usize {
    let has_digits = marks.iter().any(|mark| matches!(mark.symbol, Symbol::Number(1..)));
    // Without digits, `A` may stand for 1.
    let top = if has_digits { side } else { side + 9 } as u32;
    let fits =
        |mark: &&Mark| mark.symbol.is_blank() || mark.symbol.face().is_some_and(|f| f <= top);
    100 * marks.iter().filter(fits).count() / marks.len().max(1)
}

/// Whether lines of 16, 25, 36, 49 or 64 cells are small puzzles rather than rows of a large one.
pub(super) fn are_whole_puzzles(lines: &[Vec<Mark>]) -> bool {
    let Some(side) = lines.first().and_then(|line| side_of(line.len())) else { return false };
    let values: Vec<Mark> =
        lines.iter().flatten().filter(|mark| !mark.symbol.is_blank_or_zero()).copied().collect();
    values.is_empty() || fit(&values, side) >= 85
}

/// Whether marks count up by one from 0, 1 or A, as the labels of rows and columns do.
pub(super) fn are_labels(marks: &[Mark]) -> bool {
    let faces = || marks.iter().map(|mark| mark.symbol.face());
    marks.len() >= 4
        && [0, 1, 10].into_iter().any(|first| faces().eq((first..).take(marks.len()).map(Some)))
}

/// The side of a grid of `cells` cells, if a file may hold one without naming its layout.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side >= 4 && side * side == cells).then_some(side)
}

/// As [`side_of`], but 729 symbols are the pencilmarks of a 9x9 grid.
pub(super) fn side_of_puzzle(symbols: usize) -> Option<usize> {
    if symbols == 729 { Some(9) } else { side_of(symbols) }
}
