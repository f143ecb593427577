//! Puzzles to print on A4 paper, with their ratings or their rules, and then their answers.

use super::assessment::{Assessment, assess};
use crate::plot;
use anyhow::{Result, ensure};
use dokubench_replay::draw::{self, GridDrawing, Shapes};
use dokubench_solvers::format::Entry;
use dokubench_solvers::{HouseKind, Puzzle, Rater};

pub(crate) const MOST_PUZZLES: usize = 300;
/// The cells of a larger grid would be under 5 mm wide.
const LARGEST_SIDE: usize = 36;

const MILLIMETRE: f64 = 96.0 / 25.4;
const PAPER: [f64; 2] = [210.0 * MILLIMETRE, 297.0 * MILLIMETRE];
const MARGIN: f64 = 15.0 * MILLIMETRE;
const GAP: f64 = 6.0 * MILLIMETRE;
/// The room for a page's heading, and for the two lines above each grid.
const HEADING: f64 = 34.0;
const CAPTION: f64 = 32.0;

/// Bold letters are at most this many times as wide as regular ones.
const BOLD_WIDTH: f64 = 1.26;

const KEY_SIZE: f64 = 9.5;
/// The room between a grid and its key.
const KEY_GAP: f64 = 6.0;
/// Cells with marks are given this width if any arrangement allows it, and must have the least.
const ROOMY_CELL: f64 = 9.0 * MILLIMETRE;
const LEAST_CELL: f64 = 5.0 * MILLIMETRE;
/// How many grids go across a page and down it, from the most.
const ARRANGEMENTS: [[usize; 2]; 5] = [[3, 4], [2, 3], [2, 2], [1, 2], [1, 1]];

/// One grid on a page.
struct Item<'a> {
    entry: &'a Entry,
    caption: String,
    remark: &'static str,
    /// What its rules demand, which goes under it.
    key: Vec<String>,
    /// Its width in cells, with any clues outside it.
    cells_across: f64,
    answer: Option<Vec<u8>>,
}

/// What a sheet says beside its puzzles.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub(crate) title: Option<&'a str>,
    /// Whose own version it is.
    pub(crate) student: Option<&'a str>,
    pub(crate) has_answers: bool,
    /// Whether a rating names the hardest technique, which is a hint.
    pub(crate) has_techniques: bool,
}

/// The PDF, and a note on each puzzle that is not fit to be set.
pub(crate) fn pdf(entries: &[Entry], style: Style<'_>) -> Result<(Vec<u8>, Vec<String>)> {
    let side = entries.iter().map(|entry| entry.puzzle().layout().side()).max().unwrap_or(0);
    ensure!(
        side <= LARGEST_SIDE,
        "a grid of side {side} does not fit on a sheet; the most is {LARGEST_SIDE}"
    );
    let mut puzzles: Vec<Item<'_>> = entries
        .iter()
        .zip(1..)
        .map(|(entry, number)| Item::puzzle(entry, number))
        .collect::<Result<_>>()?;
    let (for_puzzles, for_answers) = match side {
        0..=9 => ([2, 3], [3, 4]),
        10..=16 => ([1, 2], [2, 3]),
        _ => ([1, 1], [1, 2]),
    };
    let for_puzzles = arrangement(&puzzles, for_puzzles, ROOMY_CELL);

    let mut rater = Rater::default();
    let (mut answers, mut notes) = (Vec::new(), Vec::new());
    for (item, number) in puzzles.iter_mut().zip(1..) {
        let Assessment { rating, flaw, answer, remark } =
            assess(item.entry.puzzle(), &mut rater, style.has_techniques);
        item.caption = format!("{number}.  {rating}");
        notes.extend(flaw.map(|flaw| format!("puzzle {number} {flaw}")));
        let caption = format!("Answer {number}");
        answers.push(Item { caption, remark, key: Vec::new(), answer, ..*item });
    }
    let scale = match entries.iter().all(|entry| entry.puzzle().is_variant()) {
        true => "Each row, column and box, if there are boxes, holds each value once.",
        false => "A rating is the hardest step needed, on Sudoku Explainer's scale.",
    };
    let title = style.title.unwrap_or("Puzzles");
    let mut pages = pages_of([title, scale], style.student, &puzzles, for_puzzles);
    if style.has_answers {
        let title = style.title.map_or("Answers".into(), |title| format!("{title}: answers"));
        let for_answers = arrangement(&answers, for_answers, LEAST_CELL);
        pages.extend(pages_of(
            [&title, "The givens are bold."],
            style.student,
            &answers,
            for_answers,
        ));
    }
    Ok((plot::pdf_of_pages(&pages)?, notes))
}

/// The `usual` one, unless marks would then have cells narrower than is `wanted`.
fn arrangement(items: &[Item<'_>], usual: [usize; 2], wanted: f64) -> [usize; 2] {
    let suits = |&arrangement: &[usize; 2]| {
        let is_plain = |item: &Item<'_>| item.key.is_empty() && !item.entry.puzzle().is_variant();
        items.iter().all(|item| is_plain(item) || item.cell(room_of(arrangement)) >= wanted)
    };
    ARRANGEMENTS.into_iter().skip_while(|&it| it != usual).find(suits).unwrap_or([1, 1])
}

/// The width and the height that each grid has, with its caption and its key.
fn room_of([across, down]: [usize; 2]) -> [f64; 2] {
    let page = [PAPER[0] - 2.0 * MARGIN + GAP, PAPER[1] - 2.0 * MARGIN - HEADING + GAP];
    [page[0] / across as f64 - GAP, page[1] / down as f64 - GAP]
}

fn key_width([width, height]: [f64; 2]) -> f64 {
    width.min(height)
}

/// What a solver must be told beyond the usual rules and the key.
fn rules(puzzle: &Puzzle, drawing: &GridDrawing<'_>) -> &'static str {
    let has_pencilmarks =
        (0..puzzle.givens().len()).any(|cell| drawing.needs_pencilmarks(puzzle, cell));
    let has = |kind| puzzle.layout().houses().iter().any(|house| house.kind() == kind);
    match (has(HouseKind::Extra), has(HouseKind::Diagonal)) {
        (true, true) => "Diagonals and lettered groups hold each value once.",
        (true, false) => "Cells that share a letter also hold each value once.",
        (false, true) => "Each diagonal also holds each value once.",
        _ if has_pencilmarks => "A cell may take only the values marked in it.",
        _ => "",
    }
}

fn pages_of(
    [title, note]: [&str; 2],
    student: Option<&str>,
    items: &[Item<'_>],
    [across, down]: [usize; 2],
) -> Vec<String> {
    let room = room_of([across, down]);
    let page = |items: &[Item<'_>]| {
        let mut shapes = Shapes::default();
        // A long text shrinks to fit its room.
        let fitting =
            |text: &str, usual: f64, room: f64| usual.min(room / draw::text_width(1.0, text));
        let (width, student) = (PAPER[0] - 2.0 * MARGIN, student.unwrap_or_default());
        let for_title = if student.is_empty() { width } else { 0.65 * width };
        shapes.text(
            "strong",
            fitting(title, 20.0, for_title / BOLD_WIDTH),
            [MARGIN, MARGIN - 6.0],
            title,
        );
        shapes.text(
            "end",
            fitting(student, 14.0, 0.33 * width),
            [PAPER[0] - MARGIN, MARGIN - 5.0],
            student,
        );
        shapes.text("faded", 11.0, [MARGIN, MARGIN + 14.0], note);
        for (place, item) in items.iter().enumerate() {
            let x = MARGIN + (place % across) as f64 * (room[0] + GAP);
            let y = MARGIN + HEADING + (place / across) as f64 * (room[1] + GAP) + CAPTION;
            item.draw([x, y], room, &mut shapes);
        }
        draw::document(PAPER, &shapes.markup())
    };
    items.chunks(across * down).map(page).collect()
}

impl<'a> Item<'a> {
    /// Refuses a puzzle whose rules a page cannot state, since no one could then solve it.
    fn puzzle(entry: &'a Entry, number: usize) -> Result<Self> {
        let drawing = GridDrawing::of(entry.puzzle(), entry.alphabet(), 1.0);
        let (key, cells_across) = (drawing.key().to_vec(), drawing.cells_across());
        let remark = rules(entry.puzzle(), &drawing);
        let item = Self { entry, caption: String::new(), remark, key, cells_across, answer: None };
        let fits = !drawing.is_abridged() && item.cell(room_of([1, 1])) >= LEAST_CELL;
        ensure!(fits, "the rules of puzzle {number} do not fit on a page");
        Ok(item)
    }

    fn key(&self, room: [f64; 2]) -> (Shapes, f64) {
        let (key, height) = Shapes::notes(KEY_SIZE, key_width(room), &self.key);
        (key, if self.key.is_empty() { 0.0 } else { KEY_GAP + height })
    }

    fn cell(&self, room: [f64; 2]) -> f64 {
        room[0].min(room[1] - CAPTION - self.key(room).1) / self.cells_across
    }

    fn draw(&self, [x, y]: [f64; 2], room: [f64; 2], page: &mut Shapes) {
        let puzzle = self.entry.puzzle();
        let grid = GridDrawing::of(puzzle, self.entry.alphabet(), self.cell(room));
        let mut shapes = Shapes::default();
        let caption_height = if self.remark.is_empty() { -11.0 } else { -24.0 };
        shapes.text("", 12.0, [0.0, caption_height], &self.caption);
        shapes.text("faded", 10.0, [0.0, -10.0], self.remark);
        grid.puzzle(puzzle, self.answer.as_deref().unwrap_or(puzzle.givens()), &[], &mut shapes);
        // A key may be wider than its grid, which lines up with it.
        let width = if self.key.is_empty() { grid.width() } else { key_width(room) };
        shapes.group([0.0, grid.width() + KEY_GAP], self.key(room).0);
        page.moved([x + (room[0] - width) / 2.0, y], &shapes.markup());
    }
}
