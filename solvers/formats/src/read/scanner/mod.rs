//! Decides what each line starts, and hands it to its mechanism.
//!
//! Text that is no puzzle may stand above the first puzzle, and above any grid. Among one-line
//! puzzles it is an error, since it may be a ruined one, unless it plainly is a label.

mod answers;
mod parts;
mod rules;
mod values;

use super::brackets::{self, Parser, Waiting};
use super::draft::{Draft, Found, Role};
use super::error::{ReadError, quote};
use super::grid::{self, Cut, Run};
use super::heading::{self, Heading};
use super::record::table::Table;
use super::record::{Records, xml};
use super::rules::Rule;
use super::symbol::{self, Symbol};
use super::text::{Line, Text};
use super::workbook::{self, UNCOMPUTED};
use super::{ReadOptions, line, prose};
use dokubench_model::Layout;
use parts::Parts;
use std::collections::VecDeque;
use std::io::BufRead;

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
    /// Rules that the layout of the next puzzle may apply.
    open_rules: Vec<Rule>,
    has_refused: bool,
}

/// What holds from one layout header to the next.
#[derive(Default)]
struct Part {
    layout: Option<Layout>,
    side: Option<usize>,
    counts_from_zero: bool,
    /// The blank that its puzzles use, which tells a row of dashes from a rule.
    blank: Option<Symbol>,
    /// Whether it has had no grid yet, so that the next one cannot be an answer.
    is_new: bool,
    has_puzzles: bool,
    grids: u64,
    /// Whether the latest puzzle took one line.
    is_list: bool,
    /// The numbers above its first puzzle, and the letters of the text just above that.
    numbers: Vec<u64>,
    label_shape: Option<String>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: Text<'a>, options: &ReadOptions) -> Self {
        let mut scanner = Self {
            text,
            records: Records::new(options),
            found: VecDeque::new(),
            part: Part::default(),
            parser: Parser::default(),
            parts: Parts::default(),
            waiting: Waiting::default(),
            table: None,
            xml_depth: 0,
            label: None,
            has_puzzle_section: false,
            in_other_section: false,
            open_rules: Vec::new(),
            has_refused: false,
        };
        scanner.start_part(None);
        scanner
    }

    /// All that a field of one of `records` holds, when it is read as a file.
    pub(super) fn read_field(text: &str, records: &Records) -> VecDeque<Found> {
        let ReadOptions { lexer, is_plain, ref layout, .. } = records.options;
        let options =
            ReadOptions { lexer, is_plain, layout: layout.clone(), ..ReadOptions::default() };
        let mut scanner = Self::new(Text::of(text), &options);
        (scanner.records.is_in_field, scanner.part.side) = (true, records.side);
        while scanner.step() {}
        scanner.found
    }

    /// Whether a line of just cells would be one more puzzle like the last, with nothing to add.
    pub(super) fn is_in_plain_list(&self) -> bool {
        let is_idle = (self.found.is_empty() && self.open_rules.is_empty())
            && (self.label.is_none() && self.waiting.is_empty() && self.part.grids > 2);
        self.part.is_list && is_idle && self.table.is_none() && !self.in_other_section
    }

    /// Reads a little. Returns whether there may be more.
    pub(super) fn step(&mut self) -> bool {
        let may_go_on = self.read().unwrap_or_else(|error| {
            self.finish_waiting();
            self.hand_over(Err(error));
            false
        });
        if !may_go_on {
            self.settle_rules(self.part.layout.clone().as_ref());
        }
        may_go_on && !self.has_refused
    }

    fn read(&mut self) -> Result<bool, ReadError> {
        let (lexer, side) = (self.records.options.lexer, self.part.side);
        self.text.token_bytes = 0;
        if let Some(piece) = self.parts.next() {
            self.read_piece(piece);
            return Ok(true);
        } else if !self.parser.is_done() {
            return self.read_value("").map(|()| true);
        }
        let is_free = self.table.is_none() && !self.in_other_section && !self.part.is_list;
        let start = if is_free { self.text.line_start() } else { "" };
        if start.starts_with("version https://git-lfs") {
            let cause =
                "this is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`";
            return Err(ReadError::of_file(cause));
        } else if self.xml_depth > 0
            || (start.trim_start().starts_with('<')
                && side == self.records.side
                && !self.records.is_in_field)
        {
            let games = xml::read(&mut self.text, &mut self.xml_depth, &mut self.records)?;
            self.drop_label();
            self.emit_records(games);
            return Ok(true);
        } else if start.trim_start().starts_with("/*") {
            let place = self.text.place;
            let comment = brackets::skip_comment(&mut self.text)?;
            self.suspect_text(&String::from_utf8_lossy(&comment), place);
            return Ok(true);
        } else if let Some(head) = brackets::opening(start, lexer).map(str::to_owned) {
            self.suspect_text(&head, self.text.place);
            self.text.consume(head.len());
            return self.read_value(&head).map(|()| true);
        }
        let Some(line) = self.text.peek_line()? else {
            self.finish_waiting();
            self.drop_label();
            return Ok(false);
        };
        let number = line.place.line;
        if let Some(heading) = Heading::parse(&line).filter(|_| !self.is_row(&line)) {
            self.read_heading(heading?, &line);
        } else if self.in_other_section {
            self.suspect_text(&line.text, line.place);
        } else if self.table.is_some() && grid::is_rule(&line.text) {
        } else if let Some(table) = &mut self.table {
            self.text.skip_through(number);
            let found = table.read(&line, &mut self.text, &mut self.records);
            self.emit_records(found);
        } else if let Some(table) = self.table_from(&line) {
            self.table = Some(table);
            return Ok(true);
        } else if let Some(found) = line::read(&line, side, lexer) {
            self.emit(found);
        } else if let Some(table) = self.table_below(&line) {
            self.table = Some(table);
            self.drop_label();
        } else if let Some(run) = Run::gather(&mut self.text, side, lexer) {
            for (comment, place) in run.comments() {
                self.suspect_text(comment, place);
            }
            match run.cut(self.part.blank, lexer, &mut self.records.notes) {
                Cut::Grids { grids, end } => {
                    grids.into_iter().for_each(|grid| self.emit(grid));
                    self.text.skip_through(end);
                }
                Cut::TextAt(later) if later > number => self.text.skip_through(later - 1),
                Cut::TextAt(_) => self.read_text(line),
            }
        } else {
            self.read_text(line);
        }
        self.text.skip_through(number);
        Ok(true)
    }

    fn table_below(&mut self, line: &Line) -> Option<Table> {
        let may_be_header = !self.part.has_puzzles && line.text.contains(char::is_alphabetic);
        may_be_header.then(|| Table::find(line, &mut self.text, &mut self.records))?
    }

    fn table_from(&mut self, line: &Line) -> Option<Table> {
        let may_be_first_row = self.records.options.keeps_fields && !self.part.has_puzzles;
        may_be_first_row.then(|| Table::without_header(line, &mut self.text, &mut self.records))?
    }

    /// Whether a line that looks like a heading is a row of the table.
    fn is_row(&mut self, line: &Line) -> bool {
        self.table
            .as_mut()
            .is_some_and(|table| table.has_row(line, &mut self.text, &mut self.records))
    }

    fn start_part(&mut self, layout: Option<Layout>) {
        let layout = self.records.options.layout.clone().or(layout);
        self.records.side = layout.as_ref().map(Layout::side);
        self.part = Part { side: self.records.side, layout, is_new: true, ..Part::default() };
    }

    fn read_heading(&mut self, heading: Heading, line: &Line) {
        // MiniZinc's statements have no order, so its comment may name the layout after them.
        if !matches!(heading, Heading::Gap) && !line.text.starts_with('%') {
            self.finish_waiting();
        }
        match heading {
            Heading::Gap => {
                if self.table.is_none() && self.part.is_new {
                    self.table = Table::find_in_comment(line, &mut self.text, &mut self.records);
                }
                if self.table.is_none() || !self.part.is_new {
                    self.suspect_text(&line.text, line.place);
                    self.take_commented_answer(line);
                }
            }
            Heading::PageBreak => {
                (self.table, self.part.is_list, self.part.has_puzzles) = (None, false, false)
            }
            Heading::Layout(layout) => self.start_part(Some(layout)),
            Heading::Order(layout) => {
                self.start_part(Some(layout));
                self.part.counts_from_zero = true;
            }
            Heading::Section { .. }
                if prose::heads_answer(line.text.trim_matches([' ', '[', ']'])) =>
            {
                self.in_other_section = false;
                self.read_text(line.clone());
            }
            Heading::Section { holds_puzzle } => {
                self.suspect_text(&line.text, line.place);
                // In any other file, a name in brackets only heads some puzzles.
                self.has_puzzle_section |= holds_puzzle;
                self.in_other_section = !holds_puzzle && self.has_puzzle_section;
                if self.in_other_section {
                    let what = "a section other than [Puzzle] was passed over";
                    self.records.notes.tally(what, || format!("line {}", line.place.line));
                }
            }
        }
    }

    fn read_text(&mut self, line: Line) {
        let shape: String = line.text.chars().filter(|c| c.is_alphabetic()).collect();
        if line.text.contains(UNCOMPUTED) {
            return self.hand_over(Err(workbook::uncomputed(line.place)));
        }
        let is_rule = self.suspect_text(&line.text, line.place);
        let is_data = self.part.grids > 0 && prose::is_numbers(&line.text);
        if is_data || (self.part.is_new && prose::has_field(&line.text, "layout")) {
            self.suspect(Rule::suspected(line.place, &quote(&line.text)));
        }
        let heads_answer = prose::heads_answer(line.text.trim_matches([' ', '[', ']']));
        if heads_answer || prose::is_denial(&line.text) {
            // If a grid follows, that is the answer instead.
            self.answer_above(&line.text);
        }
        let is_label = (is_rule || heads_answer || prose::is_remark(&line.text))
            || self.part.label_shape.as_ref() == Some(&shape);
        let is_stray = self.part.is_list && !is_label && !self.records.is_in_field;
        let stray = || {
            format!(
                "{} is not a puzzle; start the line with # if it is a comment",
                quote(&line.text)
            )
        };
        if let Some(cause) = prose::why_unreadable(&line.text).or_else(|| is_stray.then(stray)) {
            self.part.has_puzzles = true;
            return self.hand_over(Err(line.place.error(cause)));
        }
        if self.read_scalars(&line.text, line.place) {
            return;
        }
        let numbers = heading::numbers(&line);
        if !self.part.has_puzzles {
            self.part.label_shape = Some(shape);
        }
        match numbers {
            Some(_) if self.part.has_puzzles => self.records.notes.stated_count = None,
            Some(numbers) if self.part.numbers.len() < 3 => self.part.numbers.extend(numbers),
            _ => {
                self.drop_label();
                self.label = Some(line);
            }
        }
    }

    fn emit_records(&mut self, found: Vec<Found>) {
        self.part.is_new &= found.is_empty();
        std::mem::take(&mut self.records.loose_rules)
            .into_iter()
            .for_each(|rule| self.suspect(rule));
        for mut found in found {
            if let Ok(draft) = &mut found {
                draft.layout = draft.layout.take().or_else(|| self.part.layout.clone());
            }
            self.hand_over(found);
        }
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

    /// Takes a puzzle that stood on a line, or as a grid of rows.
    fn emit(&mut self, found: Found) {
        self.finish_waiting();
        let found = found.map(|mut draft| {
            self.suspect_notes(&mut draft);
            // Above a list, text is a title; above a grid, it is that grid's name.
            self.part.is_list = draft.side.is_none();
            if !self.part.is_list
                || self.label.as_ref().is_some_and(|l| {
                    Role::of(&l.text).is_answer()
                        && (draft.is_full() || prose::heads_answer(&l.text))
                })
            {
                self.name(&mut draft);
            }
            let part = &mut self.part;
            if std::mem::take(&mut part.is_new) {
                draft.role = Role::Puzzle;
            }
            part.side = part.side.or(draft.side).or(symbol::side_of_puzzle(draft.cells.len()));
            part.blank = part
                .blank
                .or_else(|| draft.cells.iter().map(|mark| mark.symbol).find(|s| s.may_be_blank()));
            let side = part.side.unwrap_or(0) as u64;
            match std::mem::take(&mut part.numbers)[..] {
                [height, width]
                    if height.min(width) > 1 && height.checked_mul(width) == Some(side) =>
                {
                    part.layout =
                        part.layout.take().or(Layout::boxes(height as usize, width as usize).ok());
                }
                // Above a grid, a number may also be its side, or that of its boxes.
                [count]
                    if part.is_list || ![count, count.saturating_mul(count)].contains(&side) =>
                {
                    self.records.notes.stated_count = Some(count);
                }
                _ => {}
            }
            Draft {
                layout: part.layout.clone(),
                side: part.side,
                counts_from_zero: part.counts_from_zero,
                ..draft
            }
        });
        self.drop_label();
        self.part.has_puzzles = true;
        self.hand_over(found);
    }
}
