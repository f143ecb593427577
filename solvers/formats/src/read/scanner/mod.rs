//! Goes through a file's text, and finds its drafts.
//!
//! From the bottom up: [`Scanner`] is what has been seen so far. [`suspicions`] are judged as each draft
//! is [`handed`] over. [`values`] takes what is in brackets, [`lines`] what is outside, and [`rules`] the
//! lines that state rules. [`listed`] takes givens one by one. [`dispatch`] decides what each line starts.

mod dispatch;
mod handed;
mod lines;
mod listed;
mod parting;
mod parts;
mod rules;
mod suspicions;
mod values;

use super::brackets::{Parser, Waiting};
use super::draft::{Draft, Found};
use super::error::{Place, ReadError};
use super::foreign::Outline;
use super::record::{Records, table::Table};
use super::suspicion::Suspicion;
use super::symbol::Symbol;
use super::text::{Line, Text};
use super::vocabulary::Role;
use dokubench_model::Layout;
use parting::Parting;
use parts::Parts;
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct Scanner<'a> {
    pub(super) text: Text<'a>,
    pub(super) records: Records,
    /// What has been found and is yet to be taken, in file order.
    pub(super) found: VecDeque<Found>,
    part: Part,
    /// A long value in brackets that is being read.
    parser: Parser,
    parts: Parts,
    waiting: Waiting,
    table: Option<Table>,
    xml_depth: usize,
    /// The line of text that may name the next puzzle.
    label: Option<Line>,
    has_puzzle_section: bool,
    in_other_section: bool,
    /// Those that the next puzzle may explain, and those that the latest one's rules still may.
    open_suspicions: Vec<Suspicion>,
    awaiting_rules: Vec<Suspicion>,
    /// Whether rules or a map have stood below a grid, and so may below any other.
    has_rules_below: bool,
    /// The latest lines of rules, until a grid follows them.
    block: Option<Block>,
    parting: Parting,
    has_refused: bool,
}

/// Rules on lines that follow each other.
#[derive(Clone, Copy)]
struct Block {
    start: Place,
    last_line: u64,
    /// How widely they are parted from what is above them.
    distance: usize,
}

/// What holds from one layout header to the next.
#[derive(Default)]
struct Part {
    layout: Option<Layout>,
    /// Where its header is, if that has puzzles above it.
    late_header: Option<Place>,
    side: Option<usize>,
    counts_from_zero: bool,
    /// The blank that its puzzles use, which tells a row of dashes from a rule.
    blank: Option<Symbol>,
    /// Whether it has had no grid yet, so that the next one cannot be an answer.
    is_new: bool,
    has_puzzles: bool,
    /// How many puzzles it has had, readable or not.
    grids: usize,
    /// Whether its first puzzle is rules with no grid.
    is_gridless: bool,
    /// Whether its maps stand above their puzzles, and not below.
    has_maps_above: bool,
    /// The title that gave its first puzzle a layout.
    title: Option<Suspicion>,
    /// The layout of the latest puzzle, if that had its own, for an answer below it.
    own_layout: Option<Layout>,
    /// The line of the latest string of Interactive Sudoku Solver's, and what it had.
    string_above: Option<(u64, Outline)>,
    /// Whether the latest puzzle stands refused for its rules, so that the rest of them are spent.
    has_bad_rules: bool,
    /// Where a comment has said that the row, the column and the value stand on a line.
    order_of_triples: Option<[usize; 3]>,
    /// Whether its puzzles are lists of placements.
    is_listed: bool,
    /// Whether the latest puzzle took one line.
    is_list: bool,
    /// The numbers above its first puzzle, and the letters of the text just above that.
    numbers: Vec<u64>,
    label_shape: Option<String>,
}

impl Scanner<'_> {
    /// Whether a line of just cells would be one more puzzle like `latest`, with nothing to add.
    pub(super) fn is_in_plain_list(&self, latest: &Draft) -> bool {
        let is_idle = (self.found.is_empty() && self.open_suspicions.is_empty())
            && (self.label.is_none() && self.waiting.is_empty() && self.part.grids > 2);
        let is_usual =
            !self.has_rules_below && latest.ready.is_none() && latest.layout == self.part.layout;
        self.part.is_list && is_idle && is_usual && self.table.is_none() && !self.in_other_section
    }

    /// Ends the file, since we cannot tell which of its puzzles are at fault.
    fn refuse(&mut self, error: ReadError) {
        if !std::mem::replace(&mut self.has_refused, true) {
            self.found = [Err(error.into_fatal())].into();
        }
    }

    fn start_part(&mut self, layout: Option<Layout>) {
        let layout = self.records.options.layout.clone().or(layout);
        self.records.side = layout.as_ref().map(Layout::side);
        self.part = Part { side: self.records.side, layout, is_new: true, ..Part::default() };
    }

    fn drop_label(&mut self) {
        if let Some(line) = self.label.take() {
            self.records.notes.passed_text(line.place.line, &line.text);
        }
    }

    /// Gives a grid the label above it as its name.
    fn name(&mut self, draft: &mut Draft) {
        if let Some(line) = self.label.take() {
            draft.role = if Role::of(&line.text).is_answer() { Role::Answer } else { draft.role };
            let name = line.text.trim_matches([' ', '\t', ',', ';']);
            draft.metadata.push(("name".to_owned(), name.to_owned()));
        }
    }
}
