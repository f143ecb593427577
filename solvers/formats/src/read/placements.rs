//! A puzzle as a list of its givens, each a row, a column and a value.

use super::draft::{Draft, Found};
use super::error::Place;
use super::node::{Node, Value};
use super::symbol::{DOT, Mark, Symbol};
use super::text::Line;
use super::vocabulary::{is_any, pieces, words};
use dokubench_model::Layout;

/// Fewer than this are more likely a header.
const FEWEST: usize = 3;

const GAPS: [char; 7] = [' ', '\t', ',', ';', '(', ')', '"'];

const NAMES: [&[&str]; 3] = [
    &["row", "r", "i", "y", "line"],
    &["column", "col", "c", "j", "x"],
    &["value", "val", "v", "k", "digit", "number", "num", "n"],
];

/// A row, a column and a value as they are written, and where.
pub(super) type Placement = ([u32; 3], Place);

/// The place among these three names of the row, the column and the value.
fn order(names: &[&str]) -> Option<[usize; 3]> {
    let place = |known: &[&str]| names.iter().position(|name| is_any(name.trim(), known));
    (names.len() == 3).then_some([place(NAMES[0])?, place(NAMES[1])?, place(NAMES[2])?])
}

/// A line of text or a comment that names those three, and perhaps a few other columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) place: Place,
    /// Where the three stand, if nothing else has a name.
    pub(super) order: Option<[usize; 3]>,
    /// How many columns it heads, with a last one that has no name.
    pub(super) columns: usize,
}

impl Header {
    pub(super) fn of(line: &Line) -> Option<Self> {
        // The letters above a larger grid are no such names.
        const MOST: usize = 6;
        let text = line.text.trim_start_matches(['#', '%', '/']);
        let columns = fields(text).take(MOST + 1).count() + usize::from(text.ends_with([',', ';']));
        let order = order(&Vec::from_iter(words(text).take(4)));
        let has = |known: &&[&str]| fields(text).any(|name| is_any(name, known));
        let is_header = order.is_some() || (columns <= MOST && NAMES.iter().all(has));
        is_header.then_some(Self { place: line.place, order, columns })
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    pieces(line, &GAPS)
}

/// How many fields a line has, if all are numbers.
pub(super) fn count_numbers(line: &str) -> Option<usize> {
    fields(line).map(|field| field.parse::<f64>().ok().map(|_| 1)).sum()
}

/// A line without the number that a data frame writes before each of its rows.
pub(super) fn without_index(line: &str) -> &str {
    line.trim_start_matches(GAPS).split_once(GAPS).map_or(line, |(_, rest)| rest)
}

/// The facts on a line such as `given(1,4,6). given(1,8,5).`, each with its name and its numbers.
/// A line of bare numbers is one fact with no name.
pub(super) fn facts(line: &str) -> Option<Vec<(&str, Vec<u32>)>> {
    let numbers = |text| fields(text).map(number).collect();
    if !line.contains(char::is_alphabetic) {
        let numbers: Option<Vec<u32>> = numbers(line);
        return Some(vec![("", numbers?)]);
    }
    let line = line.split('%').next()?.trim();
    let fact = |text| {
        let (name, arguments) = str::trim(text).strip_suffix(')')?.split_once('(')?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        Some((name, numbers(arguments).filter(|_| is_name)?))
    };
    pieces(line, &['.']).map(fact).collect()
}

/// Whether a line has the three fields of a placement, of which one is empty or no number.
pub(super) fn is_damaged(line: &str) -> bool {
    let fields = || line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    fields().count() == 3 && fields().flat_map(number).count() == 2
}

/// Whether a line states facts that relate numbers, which may be a variant's rules.
pub(super) fn has_relation(line: &str) -> bool {
    let is_relation = |(name, numbers): &(&str, Vec<u32>)| !name.is_empty() && numbers.len() > 1;
    line.contains('(') && facts(line).is_some_and(|facts| facts.iter().any(is_relation))
}

/// A leading zero belongs to packed cells.
fn number(word: &str) -> Option<u32> {
    let number = word.parse().ok().filter(|&number| number <= Layout::MAX_SIDE as u32);
    number.filter(|_| word == "0" || !word.starts_with(['0', '+']))
}

/// The placements that a list of lists or of objects is.
pub(super) fn in_list(node: &Node) -> Option<Vec<Placement>> {
    let Value::List(items) = &node.value else { return None };
    let placement = |item: &Node| {
        let parts: [&Node; 3] = match &item.value {
            Value::List(parts) => <&[Node; 3]>::try_from(&parts[..]).ok()?.each_ref(),
            Value::Map(fields) => {
                let names = Vec::from_iter(fields.iter().take(4).map(|(key, _)| key.as_str()));
                order(&names)?.map(|place| &fields[place].1)
            }
            Value::Text(_) => return None,
        };
        let [row, column, value] = parts.map(|part| number(part.as_text()?));
        Some(([row?, column?, value?], item.place))
    };
    items.iter().map(placement).collect::<Option<Vec<_>>>().filter(|all| all.len() > FEWEST)
}

/// The puzzle that these are, unless there are too few for a grid with such numbers.
pub(super) fn draft(placements: &[Placement], side: Option<usize>) -> Option<Found> {
    let indices = || placements.iter().flat_map(|([row, column, _], _)| [*row, *column]);
    let first = u32::from(indices().all(|index| index > 0));
    let values = placements.iter().map(|([.., value], _)| *value);
    let highest = indices().map(|index| index + 1 - first).chain(values).max()? as usize;
    if placements.len() <= FEWEST || (side.is_none() && placements.len() + 1 < highest) {
        return None;
    }
    // A puzzle need not use its last row or its highest value, so an odd size is no evidence.
    let start = placements[0].1;
    let Some(side) = side.or([4, 6, 9, 16, 25, 36, 49, 64].into_iter().find(|&it| it == highest))
    else {
        let cause = format!("these rows, columns and values go up to {highest}; give --layout");
        return Some(Err(start.error(cause)));
    };
    if first == 1 && indices().all(|index| (index as usize) < side) {
        return Some(Err(start.error(format!(
            "these rows and columns may count from 0 or from 1, since none is 0 or {side}; \
             list a blank there too, with the value 0"
        ))));
    }
    let mut cells = vec![Mark { symbol: DOT, place: start }; side * side];
    for &([row, column, value], place) in placements {
        let [row, column] = [row, column].map(|index| (index - first) as usize);
        if row.max(column) >= side {
            return Some(Err(place.error(format!("this cell is not on a grid of side {side}"))));
        }
        let (cell, symbol) = (&mut cells[row * side + column], Symbol::Number(value));
        if ![DOT, symbol].contains(&cell.symbol) {
            let cause = "this cell has been given another value; keep each puzzle in its own list";
            return Some(Err(place.error(cause)));
        }
        *cell = Mark { symbol, place };
    }
    // Beside cells that are not listed, a 0 is the first value unless the highest is there too.
    if placements.iter().any(|([.., value], _)| *value as usize == side) {
        cells.iter_mut().filter(|it| it.symbol == Symbol::Number(0)).for_each(|it| it.symbol = DOT);
    }
    Some(Ok(Draft::new(start, cells)))
}
