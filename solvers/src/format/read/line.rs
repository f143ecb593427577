//! One puzzle a line, with perhaps an id before it, and a name, rating or answer after it.

use super::draft::{self, Draft, Role};
use super::error::{Place, ReadError, quote};
use super::symbol::{self, Lexer, Mark};
use super::text::Line;

/// The longest row whose cells can be one character each.
const LONGEST_PACKED_ROW: usize = 35;

/// A piece of a line or of a table's row.
pub(super) struct Field<'t> {
    pub(super) text: &'t str,
    pub(super) place: Place,
}

/// The puzzle on this line, if one of its words is one. `side` is the file's, once that is known.
pub(super) fn read(
    line: &Line,
    side: Option<usize>,
    lexer: Lexer,
) -> Option<Result<Draft, ReadError>> {
    let words = words(line);
    let mut grids = grids_among(&words, side, lexer);
    // A short word alone on its line may be a row; that takes the lines around it to tell.
    let could_be_row =
        |cells: usize| side.map_or(cells <= LONGEST_PACKED_ROW, |side| cells <= side + 1);
    grids.retain(|(_, marks)| {
        !could_be_row(marks.len())
            || (side.is_none() && words.len() > 1 && symbol::side_of(marks.len()).is_some())
    });
    if let Some(error) = ruined_number(&words).filter(|_| grids.is_empty()) {
        return Some(Err(error));
    }
    let named: Vec<_> = grids.iter().map(|(_, marks)| (Role::Unknown, &marks[..])).collect();
    let (puzzle, answer) = draft::choose(&named)?;
    let is_other = |index: usize| index != puzzle && Some(index) != answer;
    if let Some(other) = (0..grids.len()).find(|&index| is_other(index)) {
        let cause = "a second puzzle starts here; put each on a line of its own";
        return Some(Err(words[grids[other].0].place.error(cause)));
    }
    let puzzle_word = grids[puzzle].0;
    let mut draft = Draft::new(words[puzzle_word].place, std::mem::take(&mut grids[puzzle].1));
    draft.answer = answer.map(|answer| std::mem::take(&mut grids[answer].1));

    // What stands around the grids keeps its own punctuation.
    let mut rest = line.text.as_str();
    for (index, key) in
        grids.iter().map(|grid| Some(grid.0)).chain([None]).zip(["id", "note", "note"])
    {
        let (around, after) =
            index.and_then(|i| rest.split_once(words[i].text)).unwrap_or((rest, ""));
        let around = around.trim_matches(|c| is_separator(c) || c == '#');
        draft.metadata.extend((!around.is_empty()).then(|| (key.to_owned(), around.to_owned())));
        rest = after;
    }
    if let [.., (one, first), (two, second)] = &mut draft.metadata[..]
        && one == two
    {
        *first = format!("{first} {second}");
        draft.metadata.pop();
    }
    Some(Ok(draft))
}

/// The fields that look like a whole grid, though a few cells may be missing or mistyped.
pub(super) fn grids_among(
    fields: &[Field<'_>],
    side: Option<usize>,
    lexer: Lexer,
) -> Vec<(usize, Vec<Mark>)> {
    let shortest = side.map_or(14, |side| side * side / 2 + 1);
    let long = fields.iter().enumerate().filter(|(_, field)| field.text.len() >= shortest);
    let mut grids: Vec<_> =
        long.map(|(index, field)| (index, lexer.packed(field.text, field.place))).collect();
    grids.retain(|(_, marks)| {
        let own_side = (marks.len() as f64).sqrt().round() as usize;
        let is_exact = side.is_some_and(|side| side >= 9 && marks.len() == side * side);
        let is_rule = marks
            .iter()
            .all(|mark| matches!(mark.symbol, symbol::Symbol::Blank('-' | '+' | '*' | '_')));
        !is_rule
            && symbol::fit(marks, side.unwrap_or(0).max(own_side)) >= if is_exact { 50 } else { 85 }
    });
    let longest = grids.iter().map(|(_, marks)| marks.len()).max().unwrap_or(0);
    grids.retain(|(_, marks)| 2 * marks.len() > longest);
    grids
}

/// An error for a field such as `4.3E+78`, which a spreadsheet makes of a puzzle of digits.
pub(super) fn ruined_number(fields: &[Field<'_>]) -> Option<ReadError> {
    let is_ruined = |field: &&Field<'_>| {
        let number = field.text.replace(',', ".").parse::<f64>();
        field.text.to_ascii_lowercase().contains("e+") && number.is_ok_and(|n| n >= 1e12)
    };
    let field = fields.iter().find(is_ruined)?;
    Some(field.place.error(format!(
        "{} is a puzzle that a spreadsheet has rounded as a number, and its digits are lost; \
         import the original again with that column as text",
        quote(field.text)
    )))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | ':' | '|' | '"' | '\'' | '=')
}

fn words(line: &Line) -> Vec<Field<'_>> {
    let mut place = line.place();
    let mut words = Vec::new();
    for text in line.text.split(|c| is_separator(c) || c == '#') {
        words.extend((!text.is_empty()).then_some(Field { text, place }));
        place = place.right(text.chars().count() + 1);
    }
    words
}
