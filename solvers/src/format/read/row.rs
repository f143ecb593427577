//! A line as a row of cells: packed, spaced or drawn with bars; and the rules between rows.

use super::error::quote;
use super::symbol::{self, Lexer, Mark, Symbol};
use super::text::Line;
use crate::Layout;

pub(super) struct Row {
    pub(super) cells: Vec<Mark>,
    /// The number of cells between bars, or in each packed group, if that is the same throughout.
    pub(super) group: Option<usize>,
}

impl Row {
    /// The row that a line is, or nearly is. `side` is the file's, once that is known.
    pub(super) fn parse(line: &Line, side: Option<usize>, lexer: Lexer) -> Option<Self> {
        // Each word, with its column and the number of bars before it.
        let mut words = Vec::new();
        let mut column = 0;
        let text = line.text.split_once(" #").map_or(&line.text[..], |(text, _)| text);
        for (bars, part) in text.split(is_bar).enumerate() {
            for word in part.split(char::is_whitespace) {
                words.extend((!word.is_empty()).then_some((
                    word,
                    line.place().right(column),
                    bars,
                )));
                column += word.chars().count() + 1;
            }
        }
        let as_cell =
            |&(word, place, _): &(&str, _, _)| Some(Mark { symbol: lexer.field(word)?, place });
        let is_wide = words.iter().any(|(word, ..)| word.chars().count() > 1 && *word != "-1");
        let spaced: Option<Vec<Mark>> = words.iter().map(as_cell).collect();
        let (cells, groups): (_, Vec<usize>) = match spaced {
            // Four words such as `12` are eight cells, but nine are numbers.
            Some(cells) if !is_wide || cells.len() >= 9 => {
                (cells, words.chunk_by(|a, b| a.2 == b.2).map(<[_]>::len).collect())
            }
            _ => (
                words.iter().flat_map(|&(word, place, _)| lexer.packed(word, place)).collect(),
                words.iter().map(|(word, ..)| word.chars().count()).collect(),
            ),
        };
        let is_even = groups.iter().all(|&group| group == groups[0]);
        let has_letters = cells.iter().any(|mark| matches!(mark.symbol, Symbol::Letter(_)));
        let is_row = cells.len() >= side.unwrap_or(4).min(4)
            && (!has_letters || ((is_even || side == Some(cells.len())) && !is_prose(&cells)))
            && symbol::fit(&cells, cells.len().max(9)) >= 75;
        is_row.then(|| Self { cells, group: (is_even && groups.len() > 1).then(|| groups[0]) })
    }

    /// The one mark that fills it, if that is a blank in some files and draws rules in others.
    pub(super) fn only_stroke(&self) -> Option<Symbol> {
        let first = self.cells[0].symbol;
        let is_stroke = matches!(first, Symbol::Blank('-' | '+' | '*' | '_'));
        (is_stroke && self.cells.iter().all(|mark| mark.symbol == first)).then_some(first)
    }

    /// The blank that it uses beside its values.
    pub(super) fn blank(&self) -> Option<Symbol> {
        let mut symbols = self.cells.iter().map(|mark| mark.symbol);
        let has_values = symbols.clone().any(|symbol| !symbol.is_blank_or_zero());
        symbols.find(|symbol| symbol.is_blank_or_zero()).filter(|_| has_values)
    }
}

/// Words repeat their letters, as a full row does not, and hold punctuation.
fn is_prose(cells: &[Mark]) -> bool {
    let symbols = || cells.iter().take(Layout::MAX_SIDE + 1).map(|mark| mark.symbol);
    let repeats =
        symbols().enumerate().filter(|&(at, one)| symbols().take(at).any(|two| two == one));
    let is_full_row = cells.len() <= Layout::MAX_SIDE && !symbols().any(Symbol::is_blank_or_zero);
    let has_digits = symbols().any(|symbol| matches!(symbol, Symbol::Number(_)));
    (is_full_row && !has_digits && repeats.count() > 1)
        || symbols().filter(|symbol| matches!(symbol, Symbol::Other(_))).count() > 1
}

/// Whether a line could be a rule, such as `---+---` or `*-----*`.
pub(super) fn is_rule(line: &Line) -> bool {
    let is_stroke = |c: char| "-+*_=~—".contains(c) || (is_box_drawing(c) && !is_bar(c));
    let is_joint = |c: char| ".:',;".contains(c) || is_bar(c) || c.is_whitespace();
    line.text.contains(is_stroke) && line.text.chars().all(|c| is_stroke(c) || is_joint(c))
}

/// Why a line that is neither a row nor a puzzle cannot be taken for text: it has only digits and
/// one other sign, which is how cells look whose blank we do not know, or of which some are lost.
pub(super) fn why_unreadable(line: &Line) -> Option<String> {
    let signs: Vec<char> = line
        .text
        .chars()
        .filter(|&c| !c.is_whitespace() && !is_bar(c) && !",;".contains(c))
        .collect();
    let mut others = signs.iter().filter(|sign| !sign.is_ascii_digit());
    let (text, digits) = (quote(&line.text), signs.len() - others.clone().count());
    match others.next() {
        None if digits > 0 && line.text.matches(is_bar).count() > 1 => Some(format!(
            "{text} is not a whole row; a space cannot be a blank, so write `.` for each"
        )),
        // Dates and times have this shape too.
        Some(&sign)
            if digits > 1
                && signs.len() > 8
                && !"-/:".contains(sign)
                && others.all(|&other| other == sign) =>
        {
            Some(match sign {
                '.' | '_' | '*' => {
                    format!("{text} has {} cells, which make no puzzle and no row", signs.len())
                }
                _ => format!(
                    "{text} has `{}` among its digits; if that is a blank, say so with --blank",
                    sign.escape_debug()
                ),
            })
        }
        _ => None,
    }
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊')
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}
