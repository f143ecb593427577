//! Plain text, a line at a time: decides what each line is, and hands it to its format.
//!
//! Text that is no puzzle may stand above the first puzzle, and above any grid. Among one-line
//! puzzles it is an error, since it may be a ruined one, unless it plainly is a label.

mod rows;

use super::block::Block;
use super::draft::{Draft, Found};
use super::error::{ReadError, quote};
use super::heading::{self, Heading, Meaning};
use super::row::{self, Row};
use super::sheet::{self, Sheet};
use super::symbol::{self, Lexer, Symbol};
use super::table::Table;
use super::text::{Line, Text};
use super::{ReadOptions, line};
use crate::Layout;

pub(super) struct Lines<'a> {
    pub(super) text: Text<'a>,
    lexer: Lexer,
    /// The layout that a flag names, which no header changes.
    forced: Option<Layout>,
    part: Part,
    block: Option<Block>,
    /// `Some(None)` while passing over a sheet that has been refused.
    sheet: Option<Option<Sheet>>,
    table: Option<Table>,
    /// The blank that stands beside values, which tells a row of dashes from a rule.
    blank: Option<Symbol>,
    /// The line of text that may name the next puzzle.
    label: Option<Line>,
    after_gap: bool,
    has_rules: bool,
    has_puzzle_section: bool,
    in_other_section: bool,
}

/// What holds from one layout header to the next.
#[derive(Default)]
struct Part {
    layout: Option<Layout>,
    side: Option<usize>,
    counts_from_zero: bool,
    has_puzzles: bool,
    /// Whether the latest puzzle took one line.
    is_list: bool,
    numbers: Vec<u64>,
    /// The letters of the text just above the first puzzle.
    label_shape: Option<String>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: Text<'a>, options: &ReadOptions) -> Self {
        let mut lines = Self {
            text,
            lexer: options.lexer,
            forced: options.layout.clone(),
            part: Part::default(),
            block: None,
            sheet: None,
            table: None,
            blank: None,
            label: None,
            after_gap: false,
            has_rules: false,
            has_puzzle_section: false,
            in_other_section: false,
        };
        lines.start_part(None);
        lines
    }

    /// The layout that a flag or a header has named.
    pub(super) fn layout(&self) -> Option<&Layout> {
        self.part.layout.as_ref()
    }

    /// Whether no puzzle has begun, so that the file may yet be of another kind.
    pub(super) fn is_in_preamble(&self) -> bool {
        !self.part.has_puzzles
            && self.block.is_none()
            && self.table.is_none()
            && !self.in_other_section
    }

    /// Whether a line of just cells would be one more puzzle like the last, with nothing to add.
    pub(super) fn is_in_plain_list(&self) -> bool {
        self.part.is_list && self.label.is_none() && self.table.is_none() && !self.in_other_section
    }

    /// Reads a line. Returns whether there was one.
    pub(super) fn step(&mut self, found: &mut Found) -> Result<bool, ReadError> {
        let Some(line) = self.text.peek_line()? else {
            self.close_block(found);
            self.drop_label(found);
            return Ok(false);
        };
        self.text.skip_line();
        if line.text.trim_matches(' ').is_empty() {
            self.after_gap = true;
        } else if let Some(heading) = Heading::parse(&line) {
            self.read_heading(heading?, found);
        } else if !self.in_other_section {
            self.read_content(line, found);
        }
        Ok(true)
    }

    fn start_part(&mut self, layout: Option<Layout>) {
        let layout = self.forced.clone().or(layout);
        self.part = Part { side: layout.as_ref().map(Layout::side), layout, ..Part::default() };
        (self.sheet, self.blank) = (None, None);
    }

    fn read_heading(&mut self, heading: Heading, found: &mut Found) {
        if matches!(heading, Heading::Comment) {
            self.after_gap = true;
            return;
        }
        self.close_block(found);
        match heading {
            Heading::Comment => {}
            Heading::Layout(layout) => self.start_part(Some(layout)),
            Heading::Order(layout) => {
                self.start_part(Some(layout));
                self.part.counts_from_zero = true;
            }
            Heading::Section { holds_puzzle } => {
                // In any other file, a name in brackets only heads some puzzles.
                self.has_puzzle_section |= holds_puzzle;
                self.in_other_section = !holds_puzzle && self.has_puzzle_section;
                if self.in_other_section {
                    found.notes.passed_section(self.text.line_number() - 1);
                }
            }
            Heading::Numbers(_) if self.part.has_puzzles => found.notes.stated_count = None,
            Heading::Numbers(numbers) => {
                self.part
                    .numbers
                    .extend(numbers.iter().take(3usize.saturating_sub(self.part.numbers.len())));
                self.part.label_shape = Some(String::new());
            }
        }
    }

    fn read_content(&mut self, line: Line, found: &mut Found) {
        if let Some(table) = &mut self.table {
            if let Some(draft) =
                table.read(&line, &mut self.text).transpose().filter(|_| !row::is_rule(&line))
            {
                self.emit(draft, true, found);
            }
        } else if let Some(fields) = sheet::fields(&line, self.lexer) {
            self.read_sheet_row(line, fields, found);
        } else if line.text.trim_matches([' ', '\t', ',', ';']).is_empty() {
            self.after_gap = true;
        } else if self.is_rule(&line) {
            // Column numbers stand above a grid's first rule.
            self.block.take_if(|block| !self.has_rules && block.is_column_numbers());
            self.block.iter_mut().for_each(Block::rule_off);
            self.has_rules = true;
        } else if let Some(draft) = line::read(&line, self.part.side, self.lexer) {
            self.close_block(found);
            self.emit(draft, true, found);
        } else if let Some(row) = Row::parse(&line, self.part.side, self.lexer) {
            self.read_row(line, row, found);
        } else {
            self.read_text(line, found);
        }
    }

    fn read_text(&mut self, line: Line, found: &mut Found) {
        self.close_block(found);
        self.sheet = None;
        if let Some(cause) = row::why_unreadable(&line) {
            self.part.has_puzzles = true;
            return found.drafts.push_back(Err(line.place().error(cause)));
        }
        let shape: String = line.text.chars().filter(|c| c.is_alphabetic()).collect();
        let is_label = self.part.label_shape.as_ref() == Some(&shape) || is_remark(&line.text);
        if self.part.is_list && !is_label {
            let cause = format!(
                "{} is not a puzzle; start the line with # if it is a comment",
                quote(&line.text)
            );
            return found.drafts.push_back(Err(line.place().error(cause)));
        }
        if let Some(numbers) = Heading::numbers(&line) {
            return self.read_heading(numbers, found);
        }
        self.drop_label(found);
        if !self.part.has_puzzles {
            self.part.label_shape = Some(shape);
            self.table = Table::find(&line, &mut self.text, self.part.side, self.lexer);
        }
        self.label = self.table.is_none().then_some(line);
    }

    fn drop_label(&mut self, found: &mut Found) {
        self.label.take().iter().for_each(|line| found.notes.passed_text(line));
    }

    fn close_block(&mut self, found: &mut Found) {
        if let Some(block) = self.block.take() {
            self.emit(block.finish(), false, found);
        }
    }

    fn emit(&mut self, draft: Result<Draft, ReadError>, took_one_line: bool, found: &mut Found) {
        // Above a list, text is a title; above a grid, it is that grid's name.
        if took_one_line {
            self.drop_label(found);
        }
        let name =
            self.label.take().map(|line| line.text.trim_matches([' ', '\t', ',', ';']).to_owned());
        let part = &mut self.part;
        found.drafts.push_back(draft.map(|mut draft| {
            let cells = draft.cells.len();
            part.side = part.side.or(symbol::side_of_puzzle(cells));
            match part.side.map(|side| heading::meaning(&std::mem::take(&mut part.numbers), side)) {
                Some(Meaning::Boxes(h, w)) if part.layout.is_none() => {
                    part.layout = Layout::boxes(h, w).ok()
                }
                Some(Meaning::Count(count))
                    if took_one_line
                        || ![count, count.saturating_mul(count)]
                            .contains(&(cells.isqrt() as u64)) =>
                {
                    found.notes.stated_count = Some(count);
                }
                _ => {}
            }
            if took_one_line && self.blank.is_none() {
                self.blank =
                    draft.cells.iter().map(|mark| mark.symbol).find(|s| s.is_blank_or_zero());
            }
            draft.metadata.extend(name.map(|name| ("name".to_owned(), name)));
            draft.stands_alone |= !part.has_puzzles;
            Draft {
                layout: part.layout.clone(),
                side: part.side,
                counts_from_zero: part.counts_from_zero,
                ..draft
            }
        }));
        (part.has_puzzles, part.is_list) = (true, took_one_line);
    }
}

/// Whether text is `Name: value` or a sentence, such as generators print between puzzles.
fn is_remark(text: &str) -> bool {
    let is_words = |text: &str| {
        text.starts_with(char::is_uppercase)
            && text.chars().all(|c| c.is_alphanumeric() || " /".contains(c))
    };
    let text = text.trim();
    text.split_once(": ").is_some_and(|(name, _)| is_words(name))
        || text.strip_suffix('.').is_some_and(|words| is_words(words) && words.contains(' '))
}
