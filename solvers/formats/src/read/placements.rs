//! A puzzle as a list of its givens, each a row, a column and a value.

use super::draft::{Draft, Found};
use super::error::Place;
use super::node::{Node, Value};
use super::symbol::{DOT, Mark, Symbol};
use super::vocabulary::{is_any, pieces, words};
use dokubench_model::Layout;

/// Fewer than this are more likely a header.
const FEWEST: usize = 3;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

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
    /// Whether one more comes first, as a data frame's index does. The first sound row tells.
    has_index: Option<bool>,
    /// Whether any other has a name. It might tell puzzles apart, or givens from answers.
    pub(super) has_others: bool,
}

impl Columns {
    pub(super) fn of(header: &str) -> Option<Self> {
        const MARKS: [char; 3] = ['#', '%', '/'];
        let names = fields(header.trim_start_matches(MARKS));
        let named = Vec::from_iter((0..names.len()).filter(|&at| !names[at].is_empty()));
        let exactly = |known| named.iter().copied().find(|&at| is_any(names[at], known));
        let alone_with = |part: &str| {
            let mut all = named.iter().filter(|&&at| names[at].to_lowercase().contains(part));
            all.next().filter(|_| all.next().is_none()).copied()
        };
        let row = exactly(NAMES[0]).or_else(|| alone_with("row"))?;
        let column = exactly(NAMES[1]).or_else(|| alone_with("col")).filter(|&at| at != row)?;
        let other = || named.iter().copied().find(|at| ![row, column].contains(at));
        let order = [row, column, exactly(NAMES[2]).or_else(other)?];
        // A sentence may speak of rows and columns too, and a letter may label a grid's column.
        let is_exact = NAMES.into_iter().all(|known| exactly(known).is_some());
        let is_spelt = header.contains(SEPARATORS) && names[row].len().min(names[column].len()) > 1;
        let most = if is_spelt { 6 } else { 3 + usize::from(is_exact) };
        // A data frame writes no comment, so the fourth number below one is no index.
        let has_index = (!is_exact || header.starts_with(MARKS)).then_some(false);
        let has_others = named.len() > 3;
        (named.len() <= most).then_some(Self { count: names.len(), order, has_index, has_others })
    }

    /// The row, the column and the value on a line, if it is a sound one of the table.
    pub(super) fn pick(&mut self, line: &str) -> Option<[u32; 3]> {
        // A longer field may be a whole puzzle, and the three numbers a move in it.
        const CELLS_OF_4X4: usize = 16;
        let mut fields = fields(line);
        fields.iter().all(|field| field.len() < CELLS_OF_4X4).then_some(())?;
        if fields.len() > self.count {
            fields.pop_if(|last| last.is_empty());
        }
        let has_index = self.has_index.unwrap_or(fields.len() > self.count);
        let fields = fields.get(has_index.into()..).filter(|rest| rest.len() == self.count)?;
        let [row, column, value] = self.order.map(|at| number(fields[at]));
        let picked = [row?, column?, value?];
        self.has_index = Some(has_index);
        Some(picked)
    }
}

fn fields(line: &str) -> Vec<&str> {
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

/// Whether a line has the three fields of a placement, of which one is no number or any is a
/// spreadsheet's error.
pub(super) fn is_damaged(line: &str) -> bool {
    let is_error =
        |field: &&str| *field == "#N/A" || field.starts_with('#') && field.ends_with('!');
    let is_comment = ["# ", "% ", "// "].iter().any(|mark| line.starts_with(mark));
    let fields = fields(line);
    (fields.len() == 3 && !is_comment)
        && (fields.iter().copied().flat_map(number).count() == 2 || fields.iter().any(is_error))
}

/// Whether a line above bare placements could be their header, or one of them that is damaged.
pub(super) fn may_belong_to_list(line: &str) -> bool {
    let fields = fields(line);
    let count = fields.iter().filter(|field| !field.is_empty()).count();
    let has_three_numbers = fields.iter().copied().flat_map(number).count() >= 3;
    count == 3 || count > 3 && (line.contains(SEPARATORS) || has_three_numbers)
}

/// Whether a line states facts that relate numbers, which may be a variant's rules.
pub(super) fn has_relation(line: &str) -> bool {
    let is_relation = |(name, numbers): &(&str, Vec<u32>)| !name.is_empty() && numbers.len() > 1;
    line.contains('(') && facts(line).is_some_and(|facts| facts.iter().any(is_relation))
}

/// A leading zero belongs to packed cells.
fn number(word: &str) -> Option<u32> {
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
