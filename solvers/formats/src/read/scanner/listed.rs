//! The scanner's part for givens that are listed one by one, on lines or in brackets.
//!
//! Rules are often written as lists of three numbers too. So such a list is a puzzle only in a file
//! that has no puzzle of any other form.

use super::Scanner;
use crate::read::draft::Found;
use crate::read::heading::Heading;
use crate::read::node::{Node, Value};
use crate::read::placements::{self, Header, Placement};
use crate::read::text::Line;

impl Scanner<'_> {
    /// Reads the run of placements that `first` begins, if it does. Returns the line that ends it.
    pub(super) fn read_listed_lines(&mut self, first: &Line) -> Option<u64> {
        let (side, labelled) = (self.part.side, self.label.as_ref().and_then(Header::of));
        let header = labelled.or(self.part.commented_header);
        let numbers = placements::count_numbers(&first.text);
        // Such lines would pass for the rows of a small grid.
        if let Some(Header { place, columns: columns @ 4.., .. }) = header
            && numbers == Some(columns)
        {
            self.refuse(place.error(
                "a list of givens has only a row, a column and a value on each line; drop the \
                 other columns, and keep each puzzle in its own file",
            ));
            return Some(first.place.line);
        }
        let named = header.and_then(|header| header.order);
        let is_indexed = named.is_some() && numbers == Some(4);
        let given: fn(&str) -> &str = if is_indexed { placements::without_index } else { |it| it };
        let name = match placements::is_damaged(given(&first.text)) {
            true => "",
            false => placements::facts(given(&first.text))?.into_iter().next()?.0,
        };
        // The rows of a 3x3 grid have three numbers too.
        (side != Some(3) || !name.is_empty()).then_some(())?;
        let (mut all, mut comments, mut last) = (Vec::new(), Vec::new(), 0);
        let mut damaged = None;
        for line in self.text.ahead() {
            if placements::is_damaged(given(&line.text)) && (damaged.is_none() || !all.is_empty()) {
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
            let facts = placements::facts(given(&line.text));
            let more = facts.and_then(|facts| facts.into_iter().map(placement).collect());
            let Some(more): Option<Vec<Placement>> = more else { break };
            all.extend(more);
            last = line.place.line;
        }
        let found = placements::draft(&all, side)?;
        let found = damaged
            .map_or(found, |place| Err(place.error("this given lacks a row, a column or a value")));
        self.label.take_if(|_| labelled.is_some_and(|header| header.order.is_some()));
        self.suspect_text(name, first.place);
        for comment in comments.iter().filter(|comment| comment.place.line < last) {
            self.suspect_text(&comment.text, comment.place);
        }
        self.emit(found);
        self.part.is_listed = true;
        Some(last)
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
