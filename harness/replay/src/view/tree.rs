//! The tree of a whole search, drawn so that each branch is a bar as wide as the trials under it.

use super::{Heading, ROW, TEXT_SIZE, View, WIDTH, chip_width, progress_marks};
use crate::draw::Shapes;
use crate::film::Film;
use crate::names::Names;
use crate::tree::{Closed, FINEST_SHARE, Fate, MOST_ROWS, Tree};
use dokubench_text::counted;

/// The first rows are high enough for names, and the rest share a fixed height.
const NAMED_ROWS: usize = 5;
const NAMED_ROW: f64 = 19.0;
const DEEP_HEIGHT: f64 = 72.0;
const HIGHEST_DEEP_ROW: f64 = 8.0;
/// The key lies left of the middle, clear of the number of trials.
const KEY_MIDDLE: f64 = 0.39 * WIDTH;
const KEY_SIZE: f64 = 10.0;

/// `progress` is the number of trials made by each step.
pub(crate) fn view(tree: &Tree, names: Names<'_>, progress: &[u64], film: &mut Film) -> View {
    let mut heading = Heading { name: "tree", title: "The whole search tree", note: String::new() };
    let Some(rows) = tree.closed.iter().map(|closed| closed.branch.row + 1).max() else {
        return View::saying(heading, "The search made no guess.");
    };
    heading.note = note(tree, names);
    let deep_row = (DEEP_HEIGHT / rows.saturating_sub(NAMED_ROWS) as f64).min(HIGHEST_DEEP_ROW);
    let y_of = |row: usize| {
        NAMED_ROW * row.min(NAMED_ROWS) as f64 + deep_row * row.saturating_sub(NAMED_ROWS) as f64
    };
    let x_of = |trials: u64| WIDTH * trials as f64 / tree.trials as f64;
    let mut shapes = Shapes::default();
    for &Closed { branch, trials, fate } in &tree.closed {
        let width = x_of(trials).max(2.0);
        let corner = [x_of(branch.start).min(WIDTH - width), y_of(branch.row)];
        let class = match fate {
            Fate::Failed => "branch failed",
            Fate::Fruitful => "branch fruitful",
            Fate::Abandoned => "branch abandoned",
        };
        shapes.rect(class, corner, [width, y_of(branch.row + 1) - corner[1]]);
        let name = names.literal(branch.literal);
        let labels = [format!("{name}: {}", counted(trials as usize, "trial")), name];
        if branch.row < NAMED_ROWS
            && let Some(label) = labels.iter().find(|label| chip_width(label) <= width)
        {
            shapes.text(
                "middle",
                TEXT_SIZE,
                [corner[0] + width / 2.0, corner[1] + NAMED_ROW / 2.0],
                label,
            );
        }
    }
    let bottom = y_of(rows) + 3.0;
    shapes.line("arrow", &[[0.0, bottom], [WIDTH, bottom]]);
    shapes.text("faded", TEXT_SIZE, [0.0, bottom + 11.0], "0");
    shapes.text(
        "end faded",
        TEXT_SIZE,
        [WIDTH, bottom + 11.0],
        &counted(tree.trials as usize, "trial"),
    );
    shapes.text("middle faded", KEY_SIZE, [KEY_MIDDLE, bottom + 11.0], &key(tree, progress));
    // The film compresses the bars, of which there may be thousands.
    let bars = film.add_track([shapes]).to_string();
    let markup = bars + &progress_marks(progress, tree.trials, bottom + 4.0, x_of, film);
    View { heading, height: bottom + ROW, markup }
}

/// A short key to the colours and lines that are used, since a slide has no room for the note.
fn key(tree: &Tree, progress: &[u64]) -> String {
    let colours = [
        (Fate::Failed, "red: fails"),
        (Fate::Fruitful, "green: solves"),
        (Fate::Abandoned, "grey: unfinished"),
    ];
    let is_used = |fate| tree.closed.iter().any(|closed| closed.fate == fate);
    let mut parts: Vec<&str> =
        colours.iter().filter(|(fate, _)| is_used(*fate)).map(|(_, words)| *words).collect();
    if progress.last().is_some_and(|&last| last < tree.trials) {
        parts.push("dashes: cut");
    }
    parts.join("; ")
}

fn note(tree: &Tree, names: Names<'_>) -> String {
    let mut sentences: Vec<String> = tree.costliest_mistake(names).into_iter().collect();
    sentences.push(
        "Each bar is a guess or its alternative, as wide as the trials under it. Red ones fail, green ones hold a solution, \
        and grey ones were left unfinished. The solid line is at this step. If the replay is cut, a dashed line marks where."
            .into(),
    );
    if tree.trials > FINEST_SHARE {
        sentences.push("Bars that are too narrow to see are left out.".into());
    }
    if tree.has_deeper_rows {
        sentences.push(format!("Only the first {MOST_ROWS} rows are drawn."));
    }
    sentences.join(" ")
}
