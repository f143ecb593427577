//! Where and why a file cannot be read.

use std::{fmt, io};

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// A place in a file. Both numbers start at 1, and a column counts characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: u64,
    pub(super) column: u32,
}

impl Place {
    pub(super) fn start_of(line: u64) -> Self {
        Self { line, column: 1 }
    }

    pub(super) fn right(self, columns: usize) -> Self {
        Self { column: self.column.saturating_add(columns as u32), ..self }
    }

    /// A fault that costs one puzzle.
    pub(super) fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError { place: Some(self), cause: cause.into(), is_fatal: false }
    }

    /// A fault after which nothing can be read.
    pub(super) fn fatal(self, cause: impl Into<String>) -> ReadError {
        ReadError { is_fatal: true, ..self.error(cause) }
    }
}

/// Where and why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    place: Option<Place>,
    cause: String,
    is_fatal: bool,
}

impl ReadError {
    pub(super) fn of_file(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), is_fatal: true }
    }

    /// The same fault, as that of one puzzle at `place`.
    pub(super) fn moved_to(self, place: Place) -> Self {
        place.error(self.cause)
    }

    pub(super) fn into_fatal(self) -> Self {
        Self { is_fatal: true, ..self }
    }

    pub(super) fn and(self, advice: &str) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    /// The line at fault, from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|place| place.line)
    }

    /// Whether the reader stops here. Otherwise it goes on with the next puzzle.
    pub fn is_fatal(&self) -> bool {
        self.is_fatal
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// The start of some text from a file, fit to show in a message.
pub(super) fn quote(text: &str) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(30).collect();
    format!("`{start}{}`", if characters.next().is_some() { "…" } else { "" })
}

pub(super) fn unreadable(error: io::Error) -> ReadError {
    ReadError::of_file(format!("cannot read on: {error}"))
}

/// The first few of these names, quoted.
pub(super) fn quote_some<'n>(names: impl Iterator<Item = &'n String>) -> String {
    Vec::from_iter(names.take(20).map(|name| quote(name))).join(", ")
}

/// For a workbook's formula whose value is needed.
pub(super) fn uncomputed(place: Place) -> ReadError {
    place.error(
        "a formula here was saved without its value; open the workbook in a spreadsheet program, \
         recalculate it, and save it again",
    )
}
