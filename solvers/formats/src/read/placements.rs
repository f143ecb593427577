//! A puzzle as a list of its givens, each a row, a column and a value.

use super::draft::{Draft, Found};
use super::error::Place;
use super::node::{Node, Value};
use super::symbol::{DOT, Mark, Symbol};
use super::vocabulary::{is_any, pieces, words};
use dokubench_model::Layout;

/// Fewer than this are more likely a header.
const FEWEST: usize = 3;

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

/// The same, for a header or a comment that is just those names.
pub(super) fn order_in(line: &str) -> Option<[usize; 3]> {
    order(&Vec::from_iter(words(line).take(4)))
}

/// The columns of a table that has a placement on each line.
pub(super) struct Columns {
    count: usize,
    /// Where the row, the column and the value stand.
    order: [usize; 3],
    /// Whether one more comes first, as a data frame's index does. The first row tells.
    has_index: Option<bool>,
    /// Whether any other has a name. It might tell puzzles apart, or givens from answers.
    pub(super) has_others: bool,
}

impl Columns {
    pub(super) fn of(header: &str) -> Option<Self> {
        // The letters above a larger grid are no such names.
        const MOST: usize = 6;
        let names = fields(header.trim_start_matches(['#', '%', '/']));
        let place = |known: &[&str]| names.iter().position(|name| is_any(name, known));
        let order = [place(NAMES[0])?, place(NAMES[1])?, place(NAMES[2])?];
        let named = names.iter().filter(|name| !name.is_empty()).count();
        (named <= MOST).then_some(Self {
            count: names.len(),
            order,
            has_index: None,
            has_others: named > 3,
        })
    }

    /// The row, the column and the value as they are written, if the line is one of the table's.
    pub(super) fn pick<'t>(&mut self, line: &'t str) -> Option<[&'t str; 3]> {
        // A longer field may be a whole puzzle, and the three numbers a move in it.
        const SHORTEST_PUZZLE: usize = 16;
        let mut fields = fields(line);
        fields.iter().all(|field| field.len() < SHORTEST_PUZZLE).then_some(())?;
        if fields.len() > self.count {
            fields.pop_if(|last| last.is_empty());
        }
        let skipped = usize::from(*self.has_index.get_or_insert(fields.len() > self.count));
        (fields.len() == skipped + self.count).then(|| self.order.map(|at| fields[skipped + at]))
    }
}

fn fields(line: &str) -> Vec<&str> {
    const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
    match line.contains(SEPARATORS) {
        true => line.split(SEPARATORS).map(|field| field.trim_matches([' ', '"'])).collect(),
        false => pieces(line, &[' ', '"']).collect(),
    }
}

/// The facts on a line such as `given(1,4,6). given(1,8,5).`, each with its name and its numbers.
/// A line of bare numbers is one fact with no name.
pub(super) fn facts(line: &str) -> Option<Vec<(&str, Vec<u32>)>> {
    let numbers = |text| pieces(text, &[' ', '\t', ',', ';', '(', ')', '"']).map(number).collect();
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
pub(super) fn number(word: &str) -> Option<u32> {
    let word = word.strip_suffix(".0").unwrap_or(word);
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
