//! MiniZinc data: an array of cells among other assignments. A Python or C list reads the same way.

use super::draft::{self, Draft, Role};
use super::error::{Place, ReadError, quote};
use super::heading::Heading;
use super::symbol::{self, Lexer, Mark};
use super::text::{MOST_BYTES, Text};
use crate::Layout;

/// Whether a line starts with an assignment, such as `n = 9;` or `x = array2d(`.
pub(super) fn is_assignment(start: &str) -> bool {
    let Some((name, value)) = start.split_once('=') else { return false };
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let value = value.trim();
    let is_number =
        value.split_once(';').is_some_and(|(number, _)| number.trim().parse::<u8>().is_ok());
    name.trim().chars().all(is_name)
        && (value.is_empty() || value.starts_with('[') || value.starts_with("array") || is_number)
}

struct Array {
    name: String,
    place: Place,
    cells: Vec<Mark>,
}

/// The puzzle in all that is left of `text`. `layout` is what a flag or a comment above has named.
pub(super) fn read(
    text: &mut Text<'_>,
    mut layout: Option<Layout>,
    lexer: Lexer,
) -> Result<Draft, ReadError> {
    let start = Place::start_of(text.line_number());
    let mut scanner = Scanner { lexer, ..Scanner::default() };
    let mut bytes = 0;
    while let Some(line) = text.peek_line()? {
        text.skip_line();
        bytes += line.text.len() + 1;
        if bytes > MOST_BYTES {
            return Err(line.place().fatal("MiniZinc data is longer than 1 MiB, the limit"));
        }
        if let Some(Heading::Layout(named)) = Heading::parse(&line).transpose()? {
            layout.get_or_insert(named);
        }
        scanner.scan(&line.text, line.place())?;
    }
    let mut arrays = scanner.arrays;
    if let Some(open) = arrays.last().filter(|_| scanner.depth > 0) {
        return Err(open.place.fatal("the array is never closed"));
    }
    let longest = arrays.iter().map(|array| array.cells.len()).max().unwrap_or(0);
    arrays.retain(|array| 2 * array.cells.len() > longest);
    let named: Vec<_> =
        arrays.iter().map(|array| (Role::of(&array.name), &array.cells[..])).collect();
    let (puzzle, answer) =
        draft::choose(&named).ok_or_else(|| start.fatal("no puzzle: there is no array"))?;
    // Any other array may be a rule, such as regions, that we would silently ignore.
    let answer = answer.filter(|&answer| named[answer].0 == Role::Answer);
    if let Some(other) = (0..arrays.len()).find(|&index| index != puzzle && Some(index) != answer) {
        let cause =
            format!("{} is a second grid; keep one puzzle in a file", quote(&arrays[other].name));
        return Err(arrays[other].place.fatal(cause));
    }
    let answer = answer.map(|answer| std::mem::take(&mut arrays[answer].cells));
    let Array { place, cells, .. } = arrays.swap_remove(puzzle);
    Ok(Draft { answer, layout, side: symbol::side_of(cells.len()), ..Draft::new(place, cells) })
}

#[derive(Default)]
struct Scanner {
    lexer: Lexer,
    arrays: Vec<Array>,
    /// The latest word outside an array, and the latest that had `=` after it.
    word: String,
    name: String,
    depth: usize,
    in_comment: bool,
}

impl Scanner {
    fn scan(&mut self, text: &str, mut place: Place) -> Result<(), ReadError> {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let is_in_word = |c: char| !c.is_whitespace() && !",;=|[]()%#/".contains(c);
            let length = if self.in_comment || rest.starts_with("/*") {
                let end = rest.find("*/");
                self.in_comment = end.is_none();
                end.map_or(rest.len(), |end| end + 2)
            } else if matches!(first, '%' | '#' | '`') {
                rest.len()
            } else if is_in_word(first) {
                let word = rest.split(|c| !is_in_word(c)).next().unwrap_or(rest);
                self.take_word(word, place)?;
                word.len()
            } else {
                self.take_punctuation(first, place);
                first.len_utf8()
            };
            place = place.right(rest[..length].chars().count());
            rest = &rest[length..];
        }
        Ok(())
    }

    fn take_word(&mut self, word: &str, place: Place) -> Result<(), ReadError> {
        let Some(array) = self.arrays.last_mut().filter(|_| self.depth > 0) else {
            word.clone_into(&mut self.word);
            return Ok(());
        };
        let symbol = self.lexer.field(if matches!(word, "<>" | "None") { "_" } else { word });
        let symbol = symbol.ok_or_else(|| place.fatal(format!("{} is not a cell", quote(word))))?;
        array.cells.push(Mark { symbol, place });
        Ok(())
    }

    fn take_punctuation(&mut self, mark: char, place: Place) {
        match mark {
            '=' => self.name = std::mem::take(&mut self.word),
            '[' if self.depth == 0 => {
                self.arrays.push(Array {
                    name: std::mem::take(&mut self.name),
                    place,
                    cells: Vec::new(),
                });
                self.depth = 1;
            }
            '[' => self.depth += 1,
            ']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}
