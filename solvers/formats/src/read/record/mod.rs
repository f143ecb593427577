//! Values with names: a JSON object, a row of a table, an XML element, or a program's variables.
//!
//! Each becomes a tree of [`Node`]s. An array or a text may be a grid, and [`columns`] chooses the
//! puzzle and the answer among a record's grids, unless the caller wants the fields [`verbatim`].

mod aligned;
mod array;
pub(super) mod chat;
mod columns;
pub(super) mod table;
mod verbatim;
pub(super) mod xml;

use super::ReadOptions;
use super::draft::{Found, Role};
use super::error::{Place, ReadError, quote};
use super::notes::Notes;
use super::rules::{self, Cleared, Rule};
use super::symbol;
use columns::Column;
use dokubench_model::Layout;

#[derive(Clone)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    /// A string, a number or any other word; `null` is the empty string.
    Text(String),
    List(Vec<Node>),
    Map(Fields),
}

pub(super) type Fields = Vec<(String, Node)>;

impl Node {
    pub(super) fn text(place: Place, text: impl Into<String>) -> Self {
        Self { place, value: Value::Text(text.into()) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The items of a list, or the values of a map whose keys end in numbers, in their order.
    pub(super) fn items(&self) -> Option<Vec<&Node>> {
        let fields = match &self.value {
            Value::Text(_) => return None,
            Value::List(items) => return Some(items.iter().collect()),
            Value::Map(fields) => fields,
        };
        let number =
            |key: &str| key.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
        let numbered = fields.iter().map(|(key, node)| Some((number(key)?, node)));
        let mut numbered: Vec<_> = numbered.collect::<Option<_>>()?;
        numbered.sort_by_key(|&(number, _)| number);
        let are_distinct = numbered.is_sorted_by(|one, next| one.0 < next.0);
        are_distinct.then(|| numbered.into_iter().map(|(_, node)| node).collect())
    }
}

/// Reads records, and remembers what the earlier ones of the file showed.
#[derive(Default)]
pub(super) struct Records {
    pub(super) options: ReadOptions,
    pub(super) notes: Notes,
    /// The side of the layout that a flag, a header or a record around this one names.
    pub(super) side: Option<usize>,
    /// Whether the value is only a part of a long one.
    pub(super) is_part: bool,
    /// Whether the text that is being read is itself a field of a record.
    pub(super) is_in_field: bool,
    /// Where the first record had its puzzle and its answer.
    puzzle_key: Option<String>,
    pub(super) answer_key: Option<String>,
    has_records: bool,
    has_named_columns: bool,
    /// The rules in records that have no puzzle, and so may be meant for the others.
    pub(super) loose_rules: Vec<Rule>,
    pub(super) cleared: Cleared,
}

impl Records {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let (puzzle_key, answer_key) =
            (options.puzzle_column.clone(), options.answer_column.clone());
        let mut notes = Notes::default();
        let asked = puzzle_key.iter().chain(&answer_key).filter(|_| !options.keeps_fields);
        notes.unused_columns = asked.cloned().collect();
        Self { options: options.clone(), notes, puzzle_key, answer_key, ..Self::default() }
    }

    /// Fails if a column that was asked for has not been found, and another would be used instead.
    pub(super) fn check_columns(&self) -> Result<(), ReadError> {
        let matters = self.has_records || self.options.needs_answers;
        let missing = self.notes.unused_columns.first().filter(|_| matters);
        missing.map_or(Ok(()), |name| {
            Err(ReadError::of_file(format!("there is no column {}", quote(name))))
        })
    }

    /// Every puzzle in a value, in order.
    pub(super) fn puzzles(&mut self, node: Node) -> Vec<Found> {
        if let Some(grid) = self.grid(&node) {
            return vec![grid];
        }
        let items = match node.value {
            Value::Text(_) => return Vec::new(),
            Value::Map(fields) => return self.record(fields, false),
            Value::List(items) => items,
        };
        let (mut all, mut has_puzzles) = (Vec::new(), false);
        for item in items {
            let (place, is_map) = (item.place, matches!(item.value, Value::Map(_)));
            let shown = item.as_text().map_or("this list".into(), quote);
            let found = match item.value {
                Value::List(row) if self.is_table_row(&row) => {
                    let name = |column| format!("column {column}");
                    self.record((1..).map(name).zip(row).collect(), true)
                }
                _ => self.puzzles(item),
            };
            has_puzzles |= !found.is_empty();
            if found.is_empty() && !is_map {
                all.push(Err(place.error(format!("{shown} is neither a cell nor a puzzle"))));
            } else if found.is_empty() {
                all.extend(self.pass_record(place).map(Err));
            }
            all.extend(found);
        }
        if has_puzzles { all } else { Vec::new() }
    }

    /// Tells of a value with no puzzle. If each is a row that must be counted, that is an error.
    pub(super) fn pass_record(&mut self, place: Place) -> Option<ReadError> {
        if self.options.keeps_fields {
            let column = self.puzzle_key.as_deref().map(|key| format!(" in {}", quote(key)));
            return Some(
                place.error(format!("this row has no puzzle{}", column.unwrap_or_default())),
            );
        }
        self.notes
            .tally("a value with no puzzle was passed over", || format!("line {}", place.line));
        None
    }

    /// Whether a list in a list is a few fields, of which just one is a puzzle with blanks.
    fn is_table_row(&mut self, fields: &[Node]) -> bool {
        let mut is_puzzle = |field: &&Node| {
            field.as_text().and_then(|_| self.grid(field)?.ok()).is_some_and(|grid| !grid.is_full())
        };
        (2..16).contains(&fields.len()) && fields.iter().filter(&mut is_puzzle).count() == 1
    }

    pub(super) fn record(&mut self, fields: Fields, is_row: bool) -> Vec<Found> {
        let mut fields = self.open_chats(join_cells(fields));
        if let Some(rows) = self.transposed(&fields) {
            return rows.into_iter().flat_map(|row| self.record(row, true)).collect();
        }
        let layout = match self.take_layout(&mut fields) {
            Ok(layout) => layout,
            Err(error) => return vec![Err(error)],
        };
        let outer_side = self.side;
        self.side =
            self.options.layout.as_ref().or(layout.as_ref()).map(Layout::side).or(outer_side);
        let is_reply = chat::is_reply(&fields);
        let (mut found, rules) = match self.options.keeps_fields {
            true => self.keep_fields(fields, is_row),
            false => {
                let mut columns: Vec<_> =
                    fields.into_iter().filter_map(|f| self.column(f)).collect();
                let found = self.choose(&mut columns, is_row);
                (
                    found,
                    columns
                        .into_iter()
                        .filter(|_| !is_reply)
                        .flat_map(Column::into_rules)
                        .collect(),
                )
            }
        };
        self.side = outer_side;
        if found.iter().all(Result::is_err) {
            // A rule is the likelier cause of whatever could not be read.
            let standing = rules.iter().find(|rule| rule.stands(&self.options, layout.as_ref()));
            match (standing, found.is_empty()) {
                (Some(rule), true) => self.loose_rules.push(rule.clone()),
                (Some(rule), false) => found = vec![Err(rule.refusal())],
                (None, _) => {}
            }
        } else if self.is_part && found.len() > 1 {
            // The later parts of a long value do not have this field.
            self.loose_rules.extend(rules.iter().filter(|rule| !rule.needs_layout()).cloned());
        }
        for draft in found.iter_mut().flatten() {
            draft.layout = draft.layout.take().or_else(|| layout.clone());
            draft.rules.extend_from_slice(&rules);
        }
        found
    }

    /// What a field holds, unless it is an empty list or map.
    fn column(&mut self, (key, node): (String, Node)) -> Option<Column> {
        let role =
            if self.puzzle_key.as_ref() == Some(&key) { Role::Puzzle } else { Role::of(&key) };
        if node.items().is_some_and(|items| items.is_empty()) && role != Role::Puzzle {
            return None;
        }
        let is_known =
            [&self.puzzle_key, &self.answer_key].iter().any(|k| k.as_ref() == Some(&key));
        let find = || {
            let named = (!is_known).then(|| rules::fields::named(&key, &node)).flatten();
            let suspected = rules::fields::unused(&key, &node);
            (named.is_some() || suspected.is_some()).then_some((named, suspected))
        };
        let (named, suspected) = match &node.value {
            Value::Text(text) => self.cleared.search(&[&key, text], find),
            _ => find(),
        }
        .unwrap_or_default();
        let inner = rules::fields::inside(&node, false).filter(|_| !rules::fields::is_remark(&key));
        let numbers = suspected.as_ref().and_then(|_| rules::restated::numbers(&node));
        let may_reason = self.options.needs_sole_answer
            && match &node.value {
                Value::Text(text) => text.contains('<'),
                Value::Map(_) => role == Role::Prediction && self.grid(&node).is_none(),
                Value::List(_) => false,
            };
        let reply = may_reason.then(|| verbatim::as_text(node.clone()));
        let (place, loose) = (node.place, self.loose_rules.len());
        let (found, text) = match node.value {
            Value::Text(text) => (Vec::from_iter(self.text(&text, place)), Some(text)),
            _ => (self.puzzles(node), None),
        };
        if found.is_empty() {
            self.loose_rules.truncate(loose);
        }
        // In a list of records, a rule refuses only its own puzzle.
        let is_list = found.len() > 1 && found.iter().any(Result::is_ok);
        let rule = named.or(inner.filter(|_| !is_list));
        Some(Column { key, place, role, text, found, rule, suspected, numbers, reply })
    }

    /// The grid that is the first item of a list, if it is a list of grids.
    fn first_grid(&mut self, node: &Node) -> Option<Found> {
        let first = *node.items()?.first()?;
        self.grid(node).is_none().then(|| self.grid(first))?
    }

    /// The rows of a table that is stored as a list for each column, as pandas stores it.
    pub(super) fn transposed(&mut self, fields: &Fields) -> Option<Vec<Fields>> {
        let aligned = aligned::by_label(fields);
        let fields = aligned.as_ref().unwrap_or(fields);
        let lists: Vec<_> = fields.iter().map(|(_, node)| node.items()).collect::<Option<_>>()?;
        let is_even = lists.len() > 1 && lists.iter().all(|list| list.len() == lists[0].len());
        let mut tells = |(key, node): &(String, Node)| {
            let grid = self.first_grid(node);
            grid.is_some_and(|grid| {
                Role::of(key) != Role::Unknown || grid.is_ok_and(|grid| grid.is_full())
            })
        };
        (is_even && fields.iter().any(&mut tells) && !self.is_part).then_some(())?;
        let names: Vec<String> = fields.iter().take(20).map(|(key, _)| quote(key)).collect();
        self.notes
            .add(format!("the lists {} were read as the columns of a table", names.join(", ")));
        let row = |at: usize| {
            fields
                .iter()
                .zip(&lists)
                .map(|((key, _), list)| (key.clone(), list[at].clone()))
                .collect()
        };
        Some((0..lists[0].len()).map(row).collect())
    }

    fn take_layout(&mut self, fields: &mut Fields) -> Result<Option<Layout>, ReadError> {
        let is_layout = |(key, node): &(String, Node)| {
            key.eq_ignore_ascii_case("layout") && node.as_text().is_some()
        };
        let Some(at) = fields.iter().position(is_layout) else { return Ok(None) };
        let (_, node) = fields.remove(at);
        let Some(spec) = node.as_text().filter(|spec| !spec.is_empty()) else { return Ok(None) };
        let layout = spec.parse::<Layout>().map_err(|error| node.place.fatal(error.to_string()))?;
        // The start of a long list has been handed over by now, and a short one is treated alike.
        if !layout.is_default()
            && fields[..at].iter().any(|(_, node)| {
                self.is_part && node.as_text().is_none() || self.first_grid(node).is_some()
            })
        {
            return Err(node.place.fatal("`layout` must come before the puzzles that it is for"));
        }
        Ok(Some(layout))
    }
}

/// Makes one list of the fields that hold a cell each, and have names such as `c17` or `r2c8`.
fn join_cells(fields: Fields) -> Fields {
    let is_cell = |(key, node): &(String, Node)| {
        key.contains(|c: char| c.is_ascii_digit())
            && !key.contains(' ')
            && node.as_text().is_some_and(|text| text.len() <= 4)
    };
    if fields.len() < 16 {
        return fields;
    }
    let mut joined = Vec::new();
    for run in fields.chunk_by(|one, next| is_cell(one) && is_cell(next)) {
        // Twice a square is a puzzle and its answer.
        let cells = [run.len(), run.len() / 2]
            .into_iter()
            .find(|&n| run.len() % n.max(1) == 0 && symbol::side_of(n).is_some());
        let mut run: Vec<_> = run.iter().collect();
        if cells.is_some() {
            sort_cells(&mut run);
        }
        for grid in run.chunks(cells.unwrap_or(1)) {
            let [(first, Node { place, .. }), .., (last, _)] = grid else {
                joined.push((*grid[0]).clone());
                continue;
            };
            let value = Value::List(grid.iter().map(|(_, cell)| cell.clone()).collect());
            joined.push((format!("{first} to {last}"), Node { place: *place, value }));
        }
    }
    joined
}

/// Puts columns in the order of their numbers, if their names have one stem or two, as `p7` and `s7`.
fn sort_cells(run: &mut [&(String, Node)]) {
    let stem = |key: &str| key.chars().next().filter(|c| !c.is_ascii_digit());
    let numbers = |key: &str| -> Vec<u32> {
        key.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let (first, mut stems) = (stem(&run[0].0), run.iter().map(|(key, _)| stem(key)));
    let second = stems.find(|&stem| stem != first);
    // Of two numbers, the first is the row's only if the name says so.
    if stems.all(|stem| stem == first || Some(stem) == second)
        && (numbers(&run[0].0).len() == 1 || first == Some('r'))
    {
        run.sort_by_cached_key(|(key, _)| (stem(key) != first, numbers(key)));
    }
}
