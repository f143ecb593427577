//! The scanner's part for givens that are listed one by one, on lines or in brackets.
//!
//! Rules are often written as lists of three numbers too. So such a list is a puzzle only in a file
//! that has no puzzle of any other form.

use super::Scanner;
use crate::read::draft::Found;
use crate::read::error::{Place, ReadError};
use crate::read::heading::Heading;
use crate::read::node::{Node, Value};
use crate::read::placements::{self, Columns, Placement};
use crate::read::text::Line;

/// After this many lines with no placement, the header is of something else.
const MOST_DAMAGED_AT_FIRST: usize = 3;

impl Scanner<'_> {
    /// Reads the run of placements that `first` begins, if it does. Returns the line that ends it.
    pub(super) fn read_listed_lines(&mut self, first: &Line) -> Option<u64> {
        let side = self.part.side;
        let name = match placements::is_damaged(&first.text) {
            true => "",
            false => placements::facts(&first.text)?.into_iter().next()?.0,
        };
        // The rows of a 3x3 grid have three numbers too.
        (side != Some(3) || !name.is_empty()).then_some(())?;
        let labelled = self.label.as_ref().and_then(|label| placements::order_in(&label.text));
        let named = labelled.or(self.part.order_of_triples);
        let (mut all, mut comments, mut last) = (Vec::new(), Vec::new(), 0);
        let mut damaged = None;
        for line in self.text.ahead() {
            if placements::is_damaged(&line.text) && (damaged.is_none() || !all.is_empty()) {
                (damaged, last) = (damaged.or(Some(line.place)), line.place.line);
                continue;
            }
            if matches!(Heading::parse(&line), Some(Ok(Heading::Gap))) {
                comments.push(line);
                continue;
            }
            let placement = |(own, numbers): (&str, Vec<u32>)| {
                (own == name && numbers.len() == 3)
                    .then(|| (named.unwrap_or([0, 1, 2]).map(|at| numbers[at]), line.place))
            };
            let facts = placements::facts(&line.text);
            let more = facts.and_then(|facts| facts.into_iter().map(placement).collect());
            let Some(more): Option<Vec<Placement>> = more else { break };
            all.extend(more);
            last = line.place.line;
        }
        let found = placements::draft(&all, side)?;
        let lacking = |place: Place| place.error("this given lacks a row, a column or a value");
        let is_bare = name.is_empty() && named.is_none();
        let doubt = is_bare.then(|| self.doubt_above(first)).flatten();
        let found = damaged.map(lacking).or(doubt).map_or(found, Err);
        self.label.take_if(|_| labelled.is_some());
        self.suspect_text(name, first.place);
        self.emit_listed(found, &comments, last);
        Some(last)
    }

    /// Why bare numbers may not be the givens as they stand: a header that we cannot read, or a
    /// first line that has lost a number.
    fn doubt_above(&self, first: &Line) -> Option<ReadError> {
        let header =
            self.label.as_ref().filter(|label| placements::may_belong_to_list(&label.text));
        // A data frame with no names numbers its columns.
        let header = header.or((first.text == "0,1,2").then_some(first));
        let (line, cause) = match header {
            Some(header) => (
                header,
                "this may be a header or a damaged given; name the columns row, col and value",
            ),
            None if self.part.numbers.len() == 2 => {
                (first, "the two numbers above may be a given that lacks one; mend or delete them")
            }
            None => return None,
        };
        Some(line.place.error(cause))
    }

    /// Reads the table of placements that `header` heads, if it does. Returns the line that ends it.
    /// What is wrong with it is an error, since its lines could pass for the rows of a small grid.
    pub(super) fn read_listed_table(&mut self, header: &Line) -> Option<u64> {
        let mut columns = Columns::of(&header.text).filter(|_| self.part.side != Some(3))?;
        let (mut all, mut comments, mut damaged, mut last) = (vec![], vec![], vec![], 0);
        for line in self.text.ahead().skip(1) {
            // As in any table, a row may start with `#`, which a spreadsheet's errors do.
            let is_row = line.text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '));
            let is_gap = !is_row && matches!(Heading::parse(&line), Some(Ok(Heading::Gap)));
            let is_empty = !line.text.contains(char::is_alphanumeric);
            if is_gap || is_empty {
                comments.push(line);
                continue;
            }
            match columns.pick(&line.text) {
                Some(numbers) => all.push((numbers, line.place)),
                None if all.is_empty() && damaged.len() == MOST_DAMAGED_AT_FIRST => break,
                None => damaged.push(line.place),
            }
            last = line.place.line;
        }
        (!all.is_empty()).then_some(())?;
        let refusal = |cause| Err(header.place.error(cause));
        let found = match damaged.first() {
            _ if columns.has_others => refusal(
                "a list of givens has only a row, a column and a value; drop the other columns, \
                 and keep each puzzle in its own file",
            ),
            Some(place) => Err(place.error("this is not a row, a column and a value")),
            None => placements::draft(&all, self.part.side).unwrap_or_else(|| {
                refusal("these givens are too few; list the blanks too, with the value 0")
            }),
        };
        self.emit_listed(found, &comments, last);
        Some(last)
    }

    fn emit_listed(&mut self, found: Found, comments: &[Line], last: u64) {
        for comment in comments.iter().filter(|comment| comment.place.line < last) {
            self.suspect_text(&comment.text, comment.place);
        }
        self.emit(found);
        self.part.is_listed = true;
    }

    /// Reads a value that is a list of placements, or a list of such lists. Returns whether it is.
    pub(super) fn read_listed_value(&mut self, node: &Node) -> bool {
        let Value::List(items) = &node.value else { return false };
        let side = self.records.side;
        let read = |node| placements::draft(&placements::in_list(node)?, side);
        let found: Option<Vec<Found>> = (self.part.grids == 0 || self.part.is_listed)
            .then(|| {
                read(node).map(|found| vec![found]).or_else(|| items.iter().map(read).collect())
            })
            .flatten();
        let Some(found) = found.filter(|found| !found.is_empty()) else { return false };
        self.part.is_listed = false;
        self.drop_label();
        self.emit_records(found);
        self.part.is_listed = true;
        true
    }
}
