//! Lines that look like rows. Whether one is a row, a rule, a small puzzle or a label can depend on
//! the lines below it.

use super::Lines;
use crate::Layout;
use crate::format::read::block::Block;
use crate::format::read::draft::{Draft, Found};
use crate::format::read::row::{self, Row};
use crate::format::read::sheet::{self, Sheet};
use crate::format::read::symbol::{self, Lexer, Symbol};
use crate::format::read::text::Line;

impl Lines<'_> {
    pub(super) fn read_sheet_row(
        &mut self,
        line: Line,
        fields: Vec<symbol::Mark>,
        found: &mut Found,
    ) {
        if self.sheet.is_none() {
            let lexer = self.lexer;
            let below =
                self.text.ahead().filter(is_content).map_while(|line| sheet::fields(&line, lexer));
            let rows: Vec<_> =
                [fields.clone()].into_iter().chain(below).take(sheet::SURVEYED_ROWS).collect();
            let sheet = Sheet::survey(&rows, self.part.side, line.place());
            self.sheet = Some(sheet.map_err(|error| found.drafts.push_back(Err(error))).ok());
        }
        let Some(Some(sheet)) = &mut self.sheet else { return };
        match (sheet.cells(fields), sheet) {
            (None, _) => self.after_gap = true,
            (Some(cells), Sheet::Ruled { side, .. } | Sheet::Labelled { side, .. })
                if !symbol::are_whole_puzzles(std::slice::from_ref(&cells))
                    || self.block.is_some() =>
            {
                let side = *self.part.side.get_or_insert(*side);
                self.add_row(&line, Row { cells, group: None }, side, found);
            }
            (Some(cells), _) => self.read_row(line, Row { cells, group: None }, found),
        }
    }

    pub(super) fn is_rule(&mut self, line: &Line) -> bool {
        if !row::is_rule(line) {
            return false;
        }
        let Some(row) = Row::parse(line, self.part.side, self.lexer) else { return true };
        let Some(stroke) = row.only_stroke() else { return true };
        if self.blank.is_none() {
            let blank = self.rows_ahead().take(64).find_map(|row| row.blank());
            self.blank = blank.or(Some(Symbol::Empty));
        }
        let cells = row.cells.len();
        let side = self.part.side.or_else(|| {
            self.rows_ahead().find(|row| row.blank().is_some()).map(|row| row.cells.len())
        });
        self.blank != Some(stroke) || side.is_some_and(|side| cells != side && cells != side * side)
    }

    pub(super) fn read_row(&mut self, line: Line, row: Row, found: &mut Found) {
        let cells = row.cells.len();
        if self.after_gap && self.block.is_some() {
            let (side, lexer) = (self.part.side, self.lexer);
            let run = self
                .text
                .ahead()
                .take(1000)
                .take_while(is_content)
                .filter(|line| !row::is_rule(line));
            let coming = 1 + run.take_while(|line| as_row(line, side, lexer).is_some()).count();
            if coming < 500 && self.block.as_ref().is_some_and(|block| !block.goes_on_with(coming))
            {
                self.close_block(found);
            }
        }
        let is_whole =
            self.part.side.is_none() && (cells > Layout::MAX_SIDE || self.is_small_puzzle(&row));
        let side = match self.part.side {
            Some(side) if self.block.is_some() || cells == side => side,
            Some(side) if 2 * cells > side * side => {
                return self.emit_row(&line, row, found);
            }
            None if is_whole => return self.emit_row(&line, row, found),
            // A date or a count looks like a row, until the rows below prove to have another length.
            known => {
                let is_date =
                    line.text.matches('-').count() == 2 && self.blank != Some(Symbol::Blank('-'));
                let below: Vec<usize> =
                    self.rows_ahead().take(3).map(|row| row.cells.len()).collect();
                let usual = below
                    .iter()
                    .copied()
                    .find(|&n| n == cells || below.iter().filter(|&&m| m == n).count() > 1);
                match known.or(usual) {
                    Some(side)
                        if side == cells
                            || (side >= 6 && side.abs_diff(cells) == 1 && !is_date) =>
                    {
                        side
                    }
                    Some(side) if known.is_some() && usual == Some(cells) => side,
                    _ if cells > 12 && !is_date => return self.emit_row(&line, row, found),
                    _ => return self.read_text(line, found),
                }
            }
        };
        self.part.side = Some(side);
        self.add_row(&line, row, side, found);
    }

    fn is_small_puzzle(&mut self, row: &Row) -> bool {
        let cells = row.cells.len();
        if symbol::side_of(cells).is_none() {
            return false;
        }
        let below = self.rows_ahead().take(cells - 1).take_while(|row| row.cells.len() == cells);
        let lines: Vec<_> =
            [row.cells.clone()].into_iter().chain(below.map(|row| row.cells)).collect();
        // Bars or groups on enough rows draw a grid, however few values it shows.
        symbol::are_whole_puzzles(&lines) && (row.group.is_none() || lines.len() < cells)
    }

    fn add_row(&mut self, line: &Line, row: Row, side: usize, found: &mut Found) {
        self.blank = row.blank().or(self.blank);
        (self.after_gap, self.part.is_list) = (false, false);
        let block = self.block.get_or_insert_with(|| Block::new(line.place(), side));
        block.push(row);
        if block.is_whole() {
            self.close_block(found);
        }
    }

    /// The rows below, past rules, gaps and comments, up to the first line of anything else.
    fn rows_ahead(&mut self) -> impl Iterator<Item = Row> {
        let (side, lexer) = (self.part.side, self.lexer);
        let lines =
            self.text.ahead().take(300).filter(|line| is_content(line) && !row::is_rule(line));
        lines.map_while(move |line| as_row(&line, side, lexer))
    }

    fn emit_row(&mut self, line: &Line, row: Row, found: &mut Found) {
        self.emit(Ok(Draft::new(line.place(), row.cells)), true, found);
    }
}

fn is_content(line: &Line) -> bool {
    !line.text.trim_matches(' ').is_empty() && !line.text.trim_start().starts_with('#')
}

fn as_row(line: &Line, side: Option<usize>, lexer: Lexer) -> Option<Row> {
    match sheet::fields(line, lexer) {
        Some(mut cells) => {
            cells.retain(|mark| mark.symbol != Symbol::Empty);
            (!cells.is_empty()).then_some(Row { cells, group: None })
        }
        None => Row::parse(line, side, lexer),
    }
}
