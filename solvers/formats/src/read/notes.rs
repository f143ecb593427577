//! What the reader guessed, passed over or doubts, so that nothing happens in silence.

use super::error::quote;

/// Enough for any honest file, and a bound on memory for the rest.
const MOST_NOTES: usize = 20;

#[derive(Default)]
pub(super) struct Notes {
    written: Vec<String>,
    taken: usize,
    /// The count at the top of the file.
    pub(super) stated_count: Option<u64>,
    /// The columns that the caller named, until they are found.
    pub(super) unused_columns: Vec<String>,
    tallies: Vec<Tally>,
    /// The names of the fields that were passed over.
    fields: Vec<String>,
}

/// Something that can happen on every line, and so gets one note at the end.
struct Tally {
    what: &'static str,
    count: u64,
    first: String,
}

impl Notes {
    pub(super) fn add(&mut self, note: String) {
        if self.written.len() < MOST_NOTES && !self.written.contains(&note) {
            self.written.push(note);
        }
    }

    /// Counts one more time that `what` happened. Only the first time is described.
    pub(super) fn tally(&mut self, what: &'static str, describe: impl FnOnce() -> String) {
        match self.tallies.iter_mut().find(|tally| tally.what == what) {
            Some(tally) => tally.count += 1,
            None => self.tallies.push(Tally { what, count: 1, first: describe() }),
        }
    }

    /// As [`Notes::tally`], where the line is description enough.
    pub(super) fn tally_at(&mut self, line: u64, what: &'static str) {
        self.tally(what, || format!("line {line}"));
    }

    pub(super) fn passed_text(&mut self, line: u64, text: &str) {
        self.tally("a line of text was passed over", || format!("line {line}, {}", quote(text)));
    }

    pub(super) fn passed_field(&mut self, name: &str) {
        if self.fields.len() <= MOST_NOTES && !self.fields.iter().any(|known| known == name) {
            self.fields.push(name.to_owned());
        }
    }

    /// Writes the notes that need the whole file, which had `puzzles` puzzles.
    pub(super) fn close(&mut self, puzzles: u64) {
        let unused = self.unused_columns.iter();
        self.written.extend(unused.map(|name| format!("the file has no column {}", quote(name))));
        let more = if self.fields.len() > MOST_NOTES { ", and perhaps more" } else { "" };
        let fields: Vec<String> = self.fields.iter().map(|name| quote(name)).collect();
        if !fields.is_empty() {
            let what = "not used as a puzzle, an answer or a rule";
            self.written.push(format!("{what}: {}{more}", fields.join(", ")));
        }
        self.written.extend(self.tallies.iter().map(|Tally { what, count, first }| match count {
            1 => format!("{what}: {first}"),
            _ => format!("{what}, {count} times; the first is {first}"),
        }));
        if let Some(count) = self.stated_count.filter(|&count| count != puzzles) {
            let says = format!("the count at the top says {count}");
            self.written.push(format!("{says}, but the puzzles number {puzzles}"));
        }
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
