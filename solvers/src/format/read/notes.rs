//! What the reader guessed, passed over or doubts, so that nothing happens in silence.

use super::error::quote;
use super::text::Line;

/// Enough for any honest file, and a bound on memory for the rest.
const MOST_NOTES: usize = 20;

#[derive(Default)]
pub(super) struct Notes {
    written: Vec<String>,
    taken: usize,
    /// The count at the top of the file.
    pub(super) stated_count: Option<u64>,
    text_lines: Tally,
    sections: Tally,
    wrong_answers: Tally,
}

/// Something that can happen on every line, and so gets one note at the end.
#[derive(Default)]
struct Tally {
    count: u64,
    first: String,
}

impl Tally {
    fn add(&mut self, describe: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = describe();
        }
        self.count += 1;
    }

    fn note(&self, one: &str, many: &str) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("{one}: {}", self.first)),
            count => Some(format!("{count} {many}; the first is {}", self.first)),
        }
    }
}

impl Notes {
    pub(super) fn add(&mut self, note: String) {
        if self.written.len() < MOST_NOTES && !self.written.contains(&note) {
            self.written.push(note);
        }
    }

    pub(super) fn passed_text(&mut self, line: &Line) {
        self.text_lines.add(|| format!("line {}, {}", line.number, quote(&line.text)));
    }

    pub(super) fn passed_section(&mut self, line: u64) {
        self.sections.add(|| format!("line {line}"));
    }

    pub(super) fn wrong_answer(&mut self, line: u64, fault: &impl std::fmt::Display) {
        self.wrong_answers.add(|| format!("for line {line}, where {fault}"));
    }

    /// What was passed over, for a file that turned out to have no puzzle.
    pub(super) fn unread(&self) -> Option<String> {
        let sections = || {
            self.sections
                .note("only [Puzzle] is read, not this section", "sections are not [Puzzle]")
        };
        self.text_lines.note("this is not one", "lines are text").or_else(sections)
    }

    /// Writes the notes that need the whole file, which had `puzzles` puzzles.
    pub(super) fn close(&mut self, puzzles: u64) {
        let miscount = self.stated_count.filter(|&count| count != puzzles);
        let notes = [
            self.text_lines
                .note("a line of text was passed over", "lines of text were passed over"),
            self.sections.note(
                "a section other than [Puzzle] was passed over",
                "sections other than [Puzzle] were passed over",
            ),
            self.wrong_answers.note("a stated answer is wrong", "stated answers are wrong"),
            miscount.map(|count| {
                format!("the count at the top says {count}, but the puzzles number {puzzles}")
            }),
        ];
        self.written.extend(notes.into_iter().flatten());
    }

    #[inline]
    pub(super) fn take(&mut self) -> Vec<String> {
        if self.taken == self.written.len() {
            return Vec::new();
        }
        let taken = std::mem::replace(&mut self.taken, self.written.len());
        self.written[taken..].to_vec()
    }
}
