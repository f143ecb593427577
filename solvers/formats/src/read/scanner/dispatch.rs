//! Decides what each line starts, and hands it to its mechanism.

use super::Scanner;
use crate::read::draft::Found;
use crate::read::error::{ReadError, Result};
use crate::read::grid::{Cut, Run};
use crate::read::heading::Heading;
use crate::read::record::{
    Records,
    table::{self, Table},
    xml,
};
use crate::read::text::{Line, Text};
use crate::read::{ReadOptions, brackets, foreign, line, placements, prose, symbol};
use std::io::BufRead;

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: Text<'a>, options: &ReadOptions) -> Self {
        let mut scanner = Self { text, records: Records::new(options), ..Self::default() };
        scanner.records.read_field = Some(Self::read_field);
        scanner.start_part(None);
        scanner
    }

    /// All that a field of one of `records` holds, when it is read as a file.
    fn read_field(text: &str, records: &Records) -> Vec<Found> {
        let ReadOptions { lexer, is_plain, ref layout, .. } = records.options;
        let options =
            ReadOptions { lexer, is_plain, layout: layout.clone(), ..ReadOptions::default() };
        let mut scanner = Scanner::new(Text::of(text), &options);
        (scanner.records.read_field, scanner.part.side) = (None, records.side);
        while scanner.step() {}
        scanner.found.into()
    }

    /// Reads a little. Returns whether there may be more.
    pub(crate) fn step(&mut self) -> bool {
        let may_go_on = self.read().unwrap_or_else(|error| {
            self.finish_waiting();
            self.hand_over(Err(error));
            false
        });
        if !may_go_on {
            self.close_file();
        }
        may_go_on && !self.has_refused
    }

    fn read(&mut self) -> Result<bool> {
        self.text.token_bytes = 0;
        if let Some(piece) = self.parts.next() {
            self.read_piece(piece);
        } else if !self.parser.is_done() {
            self.read_value("")?;
        } else if !self.read_markup()? {
            let Some(line) = self.text.peek_line()? else {
                self.finish_waiting();
                self.drop_label();
                return Ok(false);
            };
            self.read_line(line)?;
        }
        Ok(true)
    }

    /// Reads what pays no heed to the ends of lines, if the next line starts any: XML, a block
    /// comment or brackets.
    fn read_markup(&mut self) -> Result<bool> {
        let is_free = self.table.is_none() && !self.in_other_section && !self.part.is_list;
        let start = if is_free { self.text.line_start() } else { "" };
        let may_be_xml = self.part.side == self.records.side && !self.records.is_in_field();
        if start.starts_with("version https://git-lfs") {
            let cause =
                "this is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`";
            return Err(ReadError::of_file(cause));
        } else if self.xml_depth > 0 || (may_be_xml && start.trim_start().starts_with('<')) {
            let games = xml::read(&mut self.text, &mut self.xml_depth, &mut self.records)?;
            self.drop_label();
            self.emit_records(games);
        } else if start.trim_start().starts_with("/*") {
            let place = self.text.place;
            let comment = brackets::skip_comment(&mut self.text)?;
            self.suspect_text(&String::from_utf8_lossy(&comment), place);
        } else {
            let head = brackets::opening(start, self.records.options.lexer);
            let Some(head) = head.map(str::to_owned) else { return Ok(false) };
            self.suspect_text(&head, self.text.place);
            self.text.consume(head.len());
            self.read_value(&head)?;
        }
        Ok(true)
    }

    fn read_line(&mut self, line: Line) -> Result<()> {
        let lexer = self.records.options.lexer;
        let side = self.part.side;
        let number = line.place.line;
        let may_be_listed = self.part.grids == 0 && self.table.is_none() && !self.in_other_section;
        // A spreadsheet's error, such as `#N/A`, starts as a comment does.
        let is_given = || may_be_listed && placements::is_damaged(&line.text);
        if let Some(last) = may_be_listed.then(|| self.read_listed_table(&line)).flatten() {
            self.text.skip_through(last);
        } else if let Some(heading) =
            Heading::parse(&line).filter(|_| !self.is_row(&line) && !is_given())
        {
            self.read_heading(heading?, &line);
        } else if self.in_other_section {
            self.suspect_text(&line.text, line.place);
        } else if self.table.is_some() && symbol::is_rule(&line.text) {
        } else if let Some(table) = &mut self.table {
            self.text.skip_through(number);
            let found = table.read(&line, &mut self.text, &mut self.records);
            self.emit_records(found.unwrap_or_else(|error| vec![Err(error)]));
        } else if let Some(last) = may_be_listed.then(|| self.read_listed_lines(&line)).flatten() {
            self.text.skip_through(last);
        } else if symbol::is_worded(&line.text) && self.read_variant(&line) {
        } else if let Some(table) = self.table_from(&line) {
            self.table = Some(table);
            return Ok(());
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
        Ok(())
    }

    /// Reads a rule, or a puzzle that has its rules on its line. Returns whether the line is either.
    fn read_variant(&mut self, line: &Line) -> bool {
        if self.is_rule(line) {
            self.read_rules(line);
        } else if let Some(found) = self.puzzle_with_rules(line) {
            self.emit(found);
        } else if let Some(found) = foreign::read(&line.text, line.place, &self.records.options) {
            self.emit_foreign(found, line);
        } else {
            return false;
        }
        true
    }

    fn table_below(&mut self, line: &Line) -> Option<Table> {
        let may_be_header = !self.part.has_puzzles && line.text.contains(char::is_alphabetic);
        may_be_header.then(|| Table::find(line, &mut self.text, &mut self.records))?
    }

    fn table_from(&mut self, line: &Line) -> Option<Table> {
        if self.part.grids == 0 && table::numbers_two_grids(&line.text) {
            let table = Table::find(line, &mut self.text, &mut self.records)?;
            self.text.skip_through(line.place.line);
            return Some(table);
        }
        let may_be_first_row = self.records.options.keeps_fields && !self.part.has_puzzles;
        may_be_first_row.then(|| Table::without_header(line, &mut self.text, &mut self.records))?
    }

    /// Whether a line that looks like a heading is a row of the table.
    fn is_row(&mut self, line: &Line) -> bool {
        let Some(table) = &mut self.table else { return false };
        table.has_row(line, &mut self.text, &mut self.records)
    }

    fn read_heading(&mut self, heading: Heading, line: &Line) {
        // MiniZinc's statements have no order, so its comment may name the layout after them.
        if !matches!(heading, Heading::Gap) && !line.text.starts_with('%') {
            self.finish_waiting();
        }
        match heading {
            Heading::Gap => {
                if self.part.grids == 0 {
                    self.part.order_of_triples =
                        placements::order_in(&line.text).or(self.part.order_of_triples);
                }
                if self.table.is_none() && self.part.is_new {
                    self.table = Table::find_in_comment(line, &mut self.text, &mut self.records);
                }
                if self.table.is_none() || !self.part.is_new {
                    let speaks_of_rules = self.suspect_text(&line.text, line.place);
                    self.take_parting(line, speaks_of_rules);
                    self.take_commented_answer(line);
                }
            }
            Heading::PageBreak => {
                (self.table, self.part.is_list, self.part.has_puzzles) = (None, false, false)
            }
            Heading::Layout(layout) => {
                let follows_grids = self.part.grids > 0 || self.part.late_header.is_some();
                self.start_part(Some(layout));
                self.part.late_header = follows_grids.then_some(line.place);
            }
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
                    self.records.notes.tally_at(line.place.line, what);
                }
            }
        }
    }
}
