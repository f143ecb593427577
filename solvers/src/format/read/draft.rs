//! A puzzle as a format hands it over: cells that have no values yet, and what came with them.

use super::error::{Place, ReadError};
use super::notes::Notes;
use super::symbol::Mark;
use crate::Layout;
use std::collections::VecDeque;

pub(super) type Metadata = Vec<(String, String)>;

/// What the formats have found and the reader has yet to take, in file order.
pub(super) type Drafts = VecDeque<Result<Draft, ReadError>>;

/// All that a format of plain text has to tell.
#[derive(Default)]
pub(super) struct Found {
    pub(super) drafts: Drafts,
    pub(super) notes: Notes,
}

pub(super) struct Draft {
    pub(super) place: Place,
    pub(super) cells: Vec<Mark>,
    pub(super) answer: Option<Vec<Mark>>,
    pub(super) metadata: Metadata,
    /// The layout that a flag or the file names.
    pub(super) layout: Option<Layout>,
    /// The side of the puzzles around it, or the number of its rows.
    pub(super) side: Option<usize>,
    /// The height and width of the boxes that are drawn around it.
    pub(super) drawn_boxes: Option<(usize, usize)>,
    pub(super) counts_from_zero: bool,
    /// Whether it cannot be the answer of the puzzle before it.
    pub(super) stands_alone: bool,
}

impl Draft {
    pub(super) fn new(place: Place, cells: Vec<Mark>) -> Self {
        Self {
            place,
            cells,
            answer: None,
            metadata: Vec::new(),
            layout: None,
            side: None,
            drawn_boxes: None,
            counts_from_zero: false,
            stands_alone: false,
        }
    }
}

/// What the name of a column, key or variable says of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle,
    Unknown,
    Answer,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let name = name.trim().to_ascii_lowercase();
        let name = name.strip_suffix("zes").or(name.strip_suffix('s')).unwrap_or(&name);
        match name {
            "puzzle" | "quiz" | "question" | "given" | "board" | "grid" | "sudoku" | "mission"
            | "start" | "problem" => Self::Puzzle,
            "solution" | "answer" | "solved" => Self::Answer,
            _ => Self::Unknown,
        }
    }
}

/// Which of the grids of one record is the puzzle, and which its answer, if any.
///
/// Content decides: the puzzle has blanks and the answer has none. Names only settle a tie.
pub(super) fn choose(grids: &[(Role, &[Mark])]) -> Option<(usize, Option<usize>)> {
    let is_full = |index: usize| {
        let marks = grids[index].1;
        let zeros = marks.iter().filter(|mark| mark.symbol.is_blank_or_zero()).count();
        let counts_from_zero = zeros * zeros == marks.len() && zeros >= 10;
        zeros == 0 || (counts_from_zero && !marks.iter().any(|mark| mark.symbol.is_blank()))
    };
    let puzzle = (0..grids.len()).min_by_key(|&index| (is_full(index), grids[index].0))?;
    let could_answer =
        |&index: &usize| index != puzzle && (is_full(index) || grids[index].0 == Role::Answer);
    let answer = (0..grids.len()).filter(could_answer).min_by_key(|&i| grids[i].0 != Role::Answer);
    Some((puzzle, answer))
}
