//! Which field of a record is the puzzle, and which its answer.

use super::Records;
use super::rules::suspicion_around;
use crate::read::chat::ROLE_KEYS;
use crate::read::draft::{Draft, Found};
use crate::read::error::{Place, Result, quote, quote_some};
use crate::read::map;
use crate::read::prose::could_be_answer;
use crate::read::suspicion::{Suspicion, fields::is_figure, wording};
use crate::read::vocabulary::{Role, is_any, singular, words};

/// A field, and the grids that were found in it.
pub(super) struct Column {
    pub(super) key: String,
    pub(super) place: Place,
    pub(super) role: Role,
    /// What it holds, unless that is a list or a map.
    pub(super) text: Option<String>,
    pub(super) found: Vec<Found>,
    /// The rule that it is by a name, and the one that it may be as long as nothing uses it.
    pub(super) rule: Option<Suspicion>,
    pub(super) suspected: Option<Suspicion>,
    /// Its numbers, if it is suspected and holds nothing else.
    pub(super) numbers: Option<Vec<u8>>,
    /// All of it as text, if tags or fields may set a model's reasoning apart from its answer.
    pub(super) reply: Option<String>,
}

impl Column {
    /// Its grids, for use as puzzles. The words around a puzzle may still state a rule.
    fn take_puzzles(&mut self) -> Vec<Found> {
        let has_rules = self.grid().is_some_and(Draft::has_rules);
        self.suspected = match &self.text {
            Some(text) if has_rules => suspicion_around(text, self.place),
            Some(_) => self.suspected.take(),
            None => None,
        };
        std::mem::take(&mut self.found)
    }

    /// Whether it has no grid, and yet its name says that what it has is an answer.
    fn is_stated_answer(&self) -> bool {
        let name = self.key.trim().to_ascii_lowercase();
        let is_noun =
            |word: &str| !["solved", "target"].contains(&word) && Role::of(word).is_answer();
        let is_stated = |text: &String| {
            could_be_answer(text) || (is_noun(&name) && words(&name).eq([singular(&name)]))
        };
        let noun = words(name.split('(').next().unwrap_or(&name)).last();
        self.found.is_empty()
            && noun.is_some_and(is_noun)
            && self.text.as_ref().is_none_or(is_stated)
    }

    fn grid(&self) -> Option<&Draft> {
        self.found.iter().flatten().next()
    }

    fn is_full(&self) -> bool {
        self.grid().is_some_and(Draft::is_full)
    }

    /// Whether it has no grid that we can read, and yet may hold a puzzle.
    fn is_unread(&self) -> bool {
        let may_draw = |text: &String| {
            text.len() > 40 && text.contains(' ') && text.matches(char::is_numeric).count() >= 8
        };
        let is_prompt = matches!(&self.key[..], "prompt" | "input");
        self.found.is_empty() && (is_prompt || self.text.as_ref().is_none_or(may_draw))
    }
}

impl Records {
    /// The puzzles of a record. A row of a table has one, but a map may name several.
    pub(super) fn choose(&mut self, columns: &mut [Column], is_row: bool) -> Result<Vec<Found>> {
        self.expect_asked_columns(columns)?;
        let Some(at) = self.puzzle_column(columns, is_row)? else {
            return self.pass_over(columns.iter().filter(|_| self.is_part)).map(|()| Vec::new());
        };
        self.has_records = true;
        set_aside_masks_and_maps(columns, at);
        let answer_at = self.answer_column(columns, at, is_row);
        if !is_row && columns[at].role == Role::Unknown && answer_at.is_none() {
            let has_blanks = !columns[at].is_full();
            // Beside puzzles, a full grid is an answer to one of them, or a rule such as regions.
            let is_puzzle = |column: &&mut Column| {
                let is_read = column.grid().is_some() || !(self.is_part || column.found.is_empty());
                is_read && column.role == Role::Unknown && !(has_blanks && column.is_full())
            };
            let (puzzles, others): (Vec<_>, Vec<_>) = columns.iter_mut().partition(is_puzzle);
            if puzzles.len() > 1 && self.options.is_of_rows {
                let names = quote_some(puzzles.iter().map(|column| &column.key));
                let cause = format!("{names} all hold puzzles; name one with --puzzle-column");
                return Err(puzzles[0].place.fatal(cause));
            } else if puzzles.len() > 1 {
                others.iter().for_each(|other| self.notes.passed_field(&other.key));
                self.pass_over(others.iter().map(|other| &**other))?;
                return Ok(puzzles.into_iter().flat_map(named_puzzles).collect());
            }
        }
        if let Some(answer_at) = answer_at {
            self.expect_sole_answer(columns, [at, answer_at])?;
        }
        let mut found = columns[at].take_puzzles();
        self.puzzle_key.get_or_insert_with(|| columns[at].key.clone());
        let mut used = vec![at];
        match (answer_at, &mut found[..]) {
            (Some(answer_at), [Ok(draft)]) => {
                used.extend(self.take_answer(&mut columns[answer_at], draft)?.then_some(answer_at));
            }
            _ => self.pass_over(columns.iter())?,
        }
        if columns.iter().any(|column| column.grid().is_some()) {
            self.note_choice(&columns[at], answer_at.map(|at| &columns[at]));
        }
        let is_named = is_row || Role::of(&columns[at].key) == Role::Puzzle;
        let mut metadata = Vec::new();
        for (_, column) in columns.iter_mut().enumerate().filter(|(at, _)| !used.contains(at)) {
            if !column.found.is_empty() || column.text.as_ref().is_none_or(|text| text == "true") {
                self.notes.passed_field(&column.key);
            }
            let text = column.text.take().filter(|text| !text.is_empty());
            metadata.extend(text.map(|text| (std::mem::take(&mut column.key), text)));
        }
        if let [Ok(draft)] = &mut found[..] {
            draft.metadata.extend(metadata);
            draft.role = if is_named { Role::Puzzle } else { draft.role };
        }
        Ok(found)
    }

    /// Tells, once in a file, which columns were chosen from several with grids.
    fn note_choice(&mut self, puzzles: &Column, answers: Option<&Column>) {
        if !std::mem::replace(&mut self.has_named_columns, true) {
            let answers =
                answers.map(|column| format!(", and answers from {}", quote(&column.key)));
            let (puzzles, answers) = (quote(&puzzles.key), answers.unwrap_or_default());
            let advice = "--puzzle-column and --answer-column can say otherwise";
            self.notes.add(format!("puzzles are read from {puzzles}{answers}; {advice}"));
        }
    }

    /// Gives `draft` the answer in this column. Returns whether that is a grid.
    fn take_answer(&mut self, column: &mut Column, draft: &mut Draft) -> Result<bool> {
        column.suspected = None;
        self.answer_key.get_or_insert_with(|| column.key.clone());
        let is_prediction = column.role == Role::Prediction;
        // Only the caller can tell reasoning from an answer.
        if let Some(reply) = column.reply.take() {
            column.found.clear();
            draft.unread_answer = Some(reply);
            return Ok(false);
        }
        match column.found.pop() {
            // A model may restate the puzzle before it answers, and its answer may be cut short.
            Some(Ok(answer)) if !is_prediction || answer.cells.len() == draft.cells.len() => {
                draft.answer = answer.answer.or(Some(answer.cells));
                return Ok(true);
            }
            Some(Err(error)) if !is_prediction => return Err(error),
            _ => {}
        }
        let text = column.text.as_deref().unwrap_or("[…]");
        draft.unread_answer = (!text.trim().is_empty()).then(|| text.to_owned());
        self.notes.tally("a puzzle has no answer that can be read", || {
            format!("line {}, in {}", column.place.line, quote(&column.key))
        });
        Ok(false)
    }

    /// Fails if answers must be checked, and a column other than these two has a different one.
    fn expect_sole_answer(&self, columns: &[Column], used: [usize; 2]) -> Result<()> {
        if !self.options.needs_sole_answer || self.options.answer_column.is_some() {
            return Ok(());
        }
        let cells = |column: &Column| {
            column.grid().map(|grid| Vec::from_iter(grid.cells.iter().map(|mark| mark.symbol)))
        };
        let answer = &columns[used[1]];
        let is_rival = |column: &&Column| {
            (column.is_full() || (column.role == Role::Prediction && column.is_stated_answer()))
                && cells(column) != cells(answer)
        };
        let mut others = (0..columns.len()).filter(|at| !used.contains(at)).map(|at| &columns[at]);
        let Some(rival) = others.find(is_rival) else { return Ok(()) };
        let both = format!("both {} and {} hold answers", quote(&answer.key), quote(&rival.key));
        Err(rival.place.fatal(format!("{both}; choose the one to check with --answer-column")))
    }

    /// Fails if answers must be checked, and some are in these columns, which no puzzle will get.
    fn pass_over<'c>(&self, mut columns: impl Iterator<Item = &'c Column>) -> Result<()> {
        let has_answers = |column: &&Column| {
            (column.role.is_answer() || self.answer_key.as_ref() == Some(&column.key))
                && column.grid().is_some()
        };
        let Some(column) = columns.find(has_answers).filter(|_| self.options.needs_answers) else {
            return Ok(());
        };
        Err(column.place.error(format!(
            "the answers in {} cannot be matched with puzzles; save a record for each puzzle and \
             its one answer, as pandas does with orient='records'",
            quote(&column.key)
        )))
    }

    /// Fails if a record with a grid lacks a column that was asked for.
    fn expect_asked_columns(&mut self, columns: &[Column]) -> Result<()> {
        let has_own_grid = |column: &Column| column.found.len() == 1 && column.text.is_some();
        for name in self.options.puzzle_column.iter().chain(&self.options.answer_column) {
            if columns.iter().any(|column| column.key == *name) {
                self.notes.unused_columns.retain(|unused| unused != name);
            } else if columns.iter().any(has_own_grid) {
                let names = quote_some(columns.iter().map(|column| &column.key));
                let cause = format!("there is no column {}, only {names}", quote(name));
                return Err(columns[0].place.fatal(cause));
            }
        }
        Ok(())
    }

    /// Content decides, since a puzzle has blanks. Names settle a tie.
    fn puzzle_column(&mut self, columns: &[Column], is_row: bool) -> Result<Option<usize>> {
        let is_asked = |column: &Column| self.options.puzzle_column.as_ref() == Some(&column.key);
        let rank = |&at: &usize| {
            let (column, grid) = (&columns[at], columns[at].grid());
            let is_unlikely = column.is_full() || (grid.is_none() && column.role != Role::Puzzle);
            let is_answer = self.options.answer_column.as_ref() == Some(&column.key);
            (!is_asked(column), is_answer, is_unlikely, column.role, grid.is_some())
        };
        let with_grids = || (0..columns.len()).filter(|&at| !columns[at].found.is_empty());
        let mut best = with_grids().min_by_key(rank);
        // Of two unnamed grids with blanks, the one that the other extends is the puzzle.
        let unnamed = best.map(|at| &columns[at]).filter(|column| column.role == Role::Unknown);
        if let Some(grid) = unnamed.and_then(Column::grid) {
            let is_extended =
                |&at: &usize| columns[at].grid().is_some_and(|other| grid.extends(other));
            best = with_grids().find(is_extended).or(best);
        }
        // An answer was read as a puzzle only since nothing else was there.
        let is_misread =
            |key: &&str| self.options.puzzle_column.is_none() && Role::of(key).is_answer();
        if let Some(key) = self.puzzle_key.as_deref().filter(is_misread)
            && let Some(other) =
                columns.iter().find(|c| c.key != key && c.grid().is_some() && !c.is_full())
        {
            let (key, puzzles) = (quote(key), quote(&other.key));
            return Err(other.place.fatal(format!(
                "the answers in {key} above have no puzzles before or beside them, as {puzzles} has here"
            )));
        }
        let chosen = best.map(|at| &columns[at]);
        if !self.is_part {
            return self.expect_no_stand_in(columns, chosen, is_row).map(|()| best);
        }
        // The other parts of a long value hold its other columns.
        let is_other = chosen.is_none_or(|c| {
            c.role != Role::Puzzle && c.grid().is_none()
                || c.role.is_answer() && self.puzzle_key.is_some()
        });
        for column in columns.iter().filter(|column| is_other && column.role != Role::Puzzle) {
            self.notes.passed_field(&column.key);
        }
        Ok(best.filter(|_| !is_other))
    }

    /// An answer must not stand in for a puzzle that is missing, or in a form that we do not know.
    fn expect_no_stand_in(
        &mut self,
        columns: &[Column],
        chosen: Option<&Column>,
        is_row: bool,
    ) -> Result<()> {
        let stands_in = |c: &Column| c.role.is_answer() || (c.role == Role::Unknown && c.is_full());
        // The turns of a chat share their keys, and few hold a puzzle.
        let is_turn = columns.iter().any(|column| is_any(&column.key, &ROLE_KEYS));
        let is_lost = |c: &Column| c.text.is_some() && !is_turn;
        let is_expected = |c: &&Column| {
            c.role == Role::Puzzle
                && (is_row || chosen.is_some() || Role::of(&c.key) == Role::Puzzle || is_lost(c))
        };
        let is_usual = |c: &Column| is_row && self.puzzle_key.as_ref() == Some(&c.key);
        let is_asked = |c: &Column| self.options.puzzle_column.as_ref() == Some(&c.key);
        if let Some(missing) = columns.iter().filter(|c| c.found.is_empty()).find(is_expected)
            && (is_usual(missing) || is_asked(missing) || chosen.is_none_or(stands_in))
        {
            let held = missing
                .text
                .as_ref()
                .filter(|text| !text.is_empty())
                .map(|text| format!(", only {}", quote(text)))
                .unwrap_or_default();
            let cause = format!("there is no puzzle in {}{held}", quote(&missing.key));
            return Err(missing.place.error(cause));
        }
        if let Some(Column { key, place, .. }) = chosen.filter(|column| column.role.is_answer()) {
            if self.puzzle_key.is_some() || columns.iter().any(Column::is_unread) {
                return Err(place.error("this is an answer, and no puzzle beside it can be read"));
            }
            self.notes.add(format!("{} is the only grid, so it is read as the puzzle", quote(key)));
        }
        Ok(())
    }

    /// The column that was asked for or used before, or else the likeliest.
    fn answer_column(&self, columns: &[Column], puzzle_at: usize, is_row: bool) -> Option<usize> {
        let [Ok(puzzle)] = &columns[puzzle_at].found[..] else { return None };
        let others =
            || (0..columns.len()).filter(|&at| at != puzzle_at && columns[at].found.len() <= 1);
        let could_be = |&at: &usize| {
            let fits = |grid: &Draft| (is_row && grid.is_full()) || grid.extends(puzzle);
            let column = &columns[at];
            (column.role.is_answer() && (!column.found.is_empty() || column.is_unread()))
                || column.is_stated_answer()
                || column.grid().is_some_and(fits)
        };
        let rank = |&at: &usize| {
            let column = &columns[at];
            (column.found.is_empty(), !column.role.is_answer(), column.role, !column.is_full())
        };
        let known = others().find(|&at| self.answer_key.as_ref() == Some(&columns[at].key));
        known.or_else(|| others().filter(could_be).min_by_key(rank))
    }
}

/// A mask or a count of the givens is no rule and no grid. An unnamed grid that is a map for the
/// puzzle is a rule, and no answer.
fn set_aside_masks_and_maps(columns: &mut [Column], puzzle_at: usize) {
    for at in (0..columns.len()).filter(|&at| at != puzzle_at) {
        let [Ok(puzzle)] = &columns[puzzle_at].found[..] else { return };
        let column = &columns[at];
        let grid = column.grid().filter(|_| column.role == Role::Unknown);
        let numbers = column.numbers.clone().or_else(|| grid.map(Draft::rough_values));
        let is_mask = numbers.is_some_and(|numbers| puzzle.is_restated_by(&numbers));
        let grid = grid.filter(|_| !is_mask && column.found.len() == 1 && !is_figure(&column.key));
        let map = grid.and_then(|grid| map::suspicion(grid, puzzle));
        if is_mask || map.is_some() {
            (columns[at].suspected, columns[at].found) = (map, Vec::new());
        }
    }
}

fn named_puzzles(column: &mut Column) -> Vec<Found> {
    let mut found = column.take_puzzles();
    if let [Ok(draft)] = &mut found[..] {
        draft.metadata.push(("name".to_owned(), column.key.clone()));
        draft.suspicions.extend(wording::rule_in(&column.key, column.place));
    }
    found
}
