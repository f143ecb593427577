//! Lines that say something of the puzzles below them: comments, sections, sizes and counts.

use super::error::Result;
use super::text::Line;
use super::vocabulary::pieces;
use dokubench_model::Layout;
use dokubench_workbook::PAGE_BREAK;

const COMMENT_MARKS: [&str; 5] = ["#", "//", "%", "```", "sep="];

pub(super) enum Heading {
    /// A comment, or an empty line.
    Gap,
    PageBreak,
    /// `# layout: 3x2`
    Layout(Layout),
    /// `order 30`, which starts a `.pls` file: a Latin square with values from 0.
    Order(Layout),
    /// `[Puzzle]` or `[State]` in an `.sdk` file. Only the first holds a puzzle.
    Section {
        holds_puzzle: bool,
    },
}

impl Heading {
    /// A line that cannot be anything else.
    pub(super) fn parse(line: &Line) -> Option<Result<Self>> {
        match line.text.trim_matches(' ') {
            "" => return Some(Ok(Self::Gap)),
            PAGE_BREAK => return Some(Ok(Self::PageBreak)),
            text if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') => return None,
            _ => {}
        }
        let text = line.text.trim().trim_end_matches([',', ';']).trim_matches('"');
        let layout = |made: Result<Layout, _>| made.map_err(|e| line.place.fatal(format!("{e}")));
        if let Some(comment) = COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark)) {
            // A mistyped first cell must not turn a puzzle into a comment.
            let is_cells =
                comment.len() >= 8 && comment.bytes().all(|b| b == b'.' || b.is_ascii_digit());
            return match after_word(comment, "layout").and_then(|rest| rest.strip_prefix(':')) {
                Some(spec) => Some(layout(spec.parse()).map(Self::Layout)),
                None if is_cells && text.starts_with('%') => None,
                None => Some(Ok(Self::Gap)),
            };
        }
        if let Some(side) = after_word(text, "order").and_then(|rest| rest.parse().ok()) {
            return Some(layout(Layout::latin(side)).map(Self::Order));
        }
        let name = text.strip_prefix('[')?.strip_suffix(']')?;
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains([',', '"']);
        is_name.then(|| Ok(Self::Section { holds_puzzle: after_word(name, "puzzle").is_some() }))
    }
}

/// The numbers on a line of one or two: a count of the puzzles, or the size of the grid or boxes.
pub(super) fn numbers(line: &Line) -> Option<Vec<u64>> {
    let words = pieces(&line.text, &[' ', '\t', ',', ';']);
    let number = |word: &str| word.parse().ok().filter(|_| word.len() <= 10);
    words.map(number).collect::<Option<Vec<u64>>>().filter(|numbers| numbers.len() <= 2)
}

fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}
