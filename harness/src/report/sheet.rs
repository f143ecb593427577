//! Puzzles to print on A4 paper, with their ratings, and then their answers.

use crate::plot;
use anyhow::{Result, ensure};
use dokubench_replay::draw::{self, GridDrawing, Shapes};
use dokubench_solvers::format::Entry;
use dokubench_solvers::{Budget, HouseKind, Puzzle, Rater, Search, SolverSpec, Unrated};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub(crate) const MOST_PUZZLES: usize = 300;
/// The cells of a larger grid would be under 5 mm wide.
const LARGEST_SIDE: usize = 36;
/// The time allowed to rate one puzzle, and again to solve it.
const PATIENCE: Duration = Duration::from_secs(10);

const MILLIMETRE: f64 = 96.0 / 25.4;
const PAPER: [f64; 2] = [210.0 * MILLIMETRE, 297.0 * MILLIMETRE];
const MARGIN: f64 = 15.0 * MILLIMETRE;
const GAP: f64 = 6.0 * MILLIMETRE;
/// The room for a page's heading, and for the two lines above each grid.
const HEADING: f64 = 34.0;
const CAPTION: f64 = 32.0;

/// One grid on a page.
struct Item<'a> {
    entry: &'a Entry,
    caption: String,
    remark: String,
    answer: Option<Vec<u8>>,
}

/// The PDF, and a note on each puzzle that is not fit to be set.
pub(crate) fn pdf(entries: &[Entry]) -> Result<(Vec<u8>, Vec<String>)> {
    let side = entries.iter().map(|entry| entry.puzzle().layout().side()).max().unwrap_or(0);
    ensure!(
        side <= LARGEST_SIDE,
        "a grid of side {side} does not fit on a sheet; the most is {LARGEST_SIDE}"
    );
    let mut rater = Rater::default();
    let mut puzzles = Vec::new();
    let mut answers = Vec::new();
    let mut notes = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        let rating = rater.rate(entry.puzzle(), budget());
        let answer = solve(entry.puzzle());
        let caption = match rating {
            Ok(rating) => {
                format!("{number}.  Rating {rating}: {}", crate::puzzles::rating::hardest(rating))
            }
            Err(why) => format!("{number}.  Unrated: {why}"),
        };
        if let Err(why) = rating {
            notes.push(format!("puzzle {number} is unrated: {why}"));
        }
        puzzles.push(Item { entry, caption, remark: rules(entry.puzzle()).into(), answer: None });
        let remark = match (rating, &answer) {
            (Err(Unrated::NoSolution), _) => "It has no solution.",
            (_, None) => "No solution was found in time.",
            (Err(Unrated::SeveralSolutions), _) => "This is one of several.",
            (Err(_), _) => "There may be others.",
            (Ok(_), _) => "",
        };
        answers.push(Item {
            entry,
            caption: format!("Answer {number}"),
            remark: remark.into(),
            answer,
        });
    }
    let (for_puzzles, for_answers) = match side {
        0..=9 => ([2, 3], [3, 4]),
        10..=16 => ([1, 2], [2, 3]),
        _ => ([1, 1], [1, 2]),
    };
    let scale = "A rating is the hardest step needed, on Sudoku Explainer's scale.";
    let mut pages = pages_of(["Puzzles", scale], &puzzles, for_puzzles);
    pages.extend(pages_of(["Answers", "The givens are bold."], &answers, for_answers));
    Ok((plot::pdf_of_pages(&pages)?, notes))
}

fn budget() -> Budget<'static> {
    Budget::default().with_deadline(Instant::now() + PATIENCE)
}

fn solve(puzzle: &Puzzle) -> Option<Vec<u8>> {
    let mut answer = None;
    let mut keep = |grid: &[u8]| {
        answer = Some(grid.to_vec());
        ControlFlow::Continue(())
    };
    let search = Search::up_to(1).with_budget(budget()).with_visitor(&mut keep);
    SolverSpec::best_for(puzzle.layout()).build().solve(puzzle, search);
    answer
}

/// What a solver must be told beyond the usual rules.
fn rules(puzzle: &Puzzle) -> &'static str {
    let has = |kind| puzzle.layout().houses().iter().any(|house| house.kind() == kind);
    match (has(HouseKind::Extra), has(HouseKind::Diagonal)) {
        (true, true) => "Diagonals and lettered groups hold each value once.",
        (true, false) => "Cells that share a letter also hold each value once.",
        (false, true) => "Each diagonal also holds each value once.",
        _ if puzzle.pencilmarks().is_some() => "A cell may take only the values marked in it.",
        _ => "",
    }
}

fn pages_of(
    [title, note]: [&str; 2],
    items: &[Item<'_>],
    [across, down]: [usize; 2],
) -> Vec<String> {
    let room = [PAPER[0] - 2.0 * MARGIN + GAP, PAPER[1] - 2.0 * MARGIN - HEADING + GAP];
    let pitch = [room[0] / across as f64, room[1] / down as f64];
    let width = (pitch[0] - GAP).min(pitch[1] - GAP - CAPTION);
    let page = |items: &[Item<'_>]| {
        let mut shapes = Shapes::default();
        shapes.text("strong", 20.0, [MARGIN, MARGIN + 8.0], title);
        shapes.text("end faded", 11.0, [PAPER[0] - MARGIN, MARGIN + 10.0], note);
        for (place, item) in items.iter().enumerate() {
            let x = MARGIN + (place % across) as f64 * pitch[0] + (pitch[0] - GAP - width) / 2.0;
            let y = MARGIN + HEADING + (place / across) as f64 * pitch[1] + CAPTION;
            shapes.moved([x, y], &item.draw(width).markup());
        }
        draw::document(PAPER, &shapes.markup())
    };
    items.chunks(across * down).map(page).collect()
}

impl Item<'_> {
    fn draw(&self, width: f64) -> Shapes {
        let (puzzle, layout) = (self.entry.puzzle(), self.entry.puzzle().layout());
        let grid = GridDrawing {
            layout,
            alphabet: self.entry.alphabet(),
            cell: width / layout.side() as f64,
        };
        let mut shapes = Shapes::default();
        let caption_height = if self.remark.is_empty() { -11.0 } else { -24.0 };
        shapes.text("", 12.0, [0.0, caption_height], &self.caption);
        shapes.text("faded", 10.0, [0.0, -10.0], &self.remark);
        grid.puzzle(puzzle, self.answer.as_deref().unwrap_or(puzzle.givens()), &[], &mut shapes);
        shapes
    }
}
