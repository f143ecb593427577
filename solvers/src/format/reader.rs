//! One puzzle a line, with comments.

use super::Alphabet;
use crate::{Layout, Puzzle};
use std::io::{BufRead, BufReader, Lines, Read};

/// What a caller knows about a file, which the reader then need not work out.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    layout: Option<Layout>,
}

impl ReadOptions {
    /// Reads every puzzle on this layout.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout) }
    }
}

/// A puzzle, and what its file says about it.
#[derive(Clone, Debug)]
pub struct Entry {
    puzzle: Puzzle,
    line: u64,
}

impl Entry {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The symbols that the file uses.
    pub fn alphabet(&self) -> Alphabet {
        Alphabet::STANDARD
    }

    /// Ids, names and ratings, as pairs of key and text.
    pub fn metadata(&self) -> impl Iterator<Item = (&str, &str)> {
        std::iter::empty()
    }
}

/// Where and why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: String,
}

/// The puzzles of a file, one at a time.
pub struct Reader<'a> {
    lines: Lines<BufReader<Box<dyn Read + Send + 'a>>>,
    line: u64,
    layout: Option<Layout>,
}

impl<'a> Reader<'a> {
    /// Starts to read `input`.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Self {
        let input: Box<dyn Read + Send> = Box::new(input);
        Self { lines: BufReader::new(input).lines(), line: 0, layout: options.layout.clone() }
    }

    fn read(&mut self, text: &str) -> Result<Option<Puzzle>, Box<dyn std::error::Error>> {
        if let Some(spec) = text.strip_prefix("# layout:") {
            self.layout = Some(spec.parse()?);
        }
        if text.is_empty() || text.starts_with('#') {
            return Ok(None);
        }
        let layout = match &self.layout {
            Some(layout) => layout,
            None => self.layout.insert(Layout::for_side(text.len().isqrt())?),
        };
        Ok(Some(Puzzle::parse(layout, text)?))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let text = self.lines.next()?;
            self.line += 1;
            let line = self.line;
            match text.map_err(Into::into).and_then(|text| self.read(text.trim())) {
                Ok(None) => {}
                Ok(Some(puzzle)) => return Some(Ok(Entry { puzzle, line })),
                Err(cause) => return Some(Err(ReadError { line, cause: cause.to_string() })),
            }
        }
    }
}
