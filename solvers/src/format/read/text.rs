//! Text as lines, with a look ahead and a limit on their length.

use super::decode::Decoder;
use super::error::{Place, ReadError};
use std::io::{self, BufRead, Read};

/// The longest line, and in JSON and XML the longest token.
pub(super) const MOST_BYTES: usize = 1 << 20;

pub(super) struct Text<'a> {
    decoder: Decoder<'a>,
    buffer: Vec<u8>,
    /// Where the unread bytes start.
    start: usize,
    line: u64,
    /// Set once the source has no more, with the reason if it failed.
    ending: Option<Result<(), ReadError>>,
    /// For parsers that read bytes: whether a line has begun, and how much one token has taken.
    in_line: bool,
    token_bytes: usize,
}

/// A line without its ending, and with look-alike characters made plain.
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

impl Line {
    pub(super) fn place(&self) -> Place {
        Place::start_of(self.number)
    }
}

impl<'a> Text<'a> {
    pub(super) fn open(input: impl Read + Send + 'a) -> Self {
        Self {
            decoder: Decoder::new(input),
            buffer: Vec::new(),
            start: 0,
            line: 1,
            ending: None,
            in_line: false,
            token_bytes: 0,
        }
    }

    /// The number of the line that comes next.
    pub(super) fn line_number(&self) -> u64 {
        self.line
    }

    /// What has arrived and is not yet read.
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The next line, which stays next until [`Text::skip_line`].
    pub(super) fn peek_line(&mut self) -> Result<Option<Line>, ReadError> {
        Ok(self.line_at(0, self.line)?.map(|(line, _)| line))
    }

    pub(super) fn skip_line(&mut self) {
        let rest = self.buffered();
        self.skip_line_of(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
    }

    /// Skips a line that is known to have `length` bytes, with its ending.
    pub(super) fn skip_line_of(&mut self, length: usize) {
        self.start += length;
        self.line += 1;
    }

    /// The coming lines, as far as a bounded buffer reaches. A fault is left for its turn.
    pub(super) fn ahead(&mut self) -> impl Iterator<Item = Line> {
        let (mut offset, mut number) = (0, self.line);
        std::iter::from_fn(move || {
            let (line, length) =
                (offset < MOST_BYTES).then(|| self.line_at(offset, number))?.ok()??;
            (offset, number) = (offset + length, number + 1);
            Some(line)
        })
    }

    /// Starts the count toward [`MOST_BYTES`] afresh.
    pub(super) fn begin_token(&mut self) {
        self.token_bytes = 0;
    }

    /// Why reading bytes failed, if it did.
    pub(super) fn fault(&self) -> Option<ReadError> {
        self.ending.clone()?.err()
    }

    fn line_at(&mut self, offset: usize, number: u64) -> Result<Option<(Line, usize)>, ReadError> {
        loop {
            let rest = &self.buffered()[offset..];
            let found = memchr::memchr(b'\n', rest);
            let length = found.unwrap_or(rest.len());
            if length > MOST_BYTES {
                return Err(
                    Place::start_of(number).fatal("the line is longer than 1 MiB, the limit")
                );
            }
            match &self.ending {
                None if found.is_none() => self.fill(),
                Some(Err(error)) if found.is_none() => return Err(error.clone()),
                _ if rest.is_empty() => return Ok(None),
                _ => {
                    let line = Line { number, text: plain(&rest[..length]) };
                    return Ok(Some((line, length + usize::from(found.is_some()))));
                }
            }
        }
    }

    /// The first bytes of the next line, however long that is.
    pub(super) fn line_start(&mut self) -> &[u8] {
        let is_enough = |rest: &[u8]| rest.len() >= 256 || rest.contains(&b'\n');
        while self.ending.is_none() && !is_enough(self.buffered()) {
            self.fill();
        }
        let start = &self.buffered()[..self.buffered().len().min(256)];
        start.split(|&byte| byte == b'\n').next().unwrap_or(start)
    }

    fn fill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        match self.decoder.read(&mut self.buffer) {
            Ok(true) => {}
            result => self.ending = Some(result.map(drop)),
        }
    }
}

/// For the JSON and XML parsers: a line at most, with comment lines and Markdown fences emptied.
impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.in_line && matches!(self.line_start(), [b'#' | b'`', ..]) {
            let length = self.line_at(0, self.line).map_err(io::Error::other)?.map_or(0, |l| l.1);
            self.start += length - usize::from(self.buffered()[length - 1] == b'\n');
        }
        while self.ending.is_none() && self.buffered().is_empty() {
            self.fill();
        }
        if self.token_bytes > MOST_BYTES {
            let error = Place::start_of(self.line).fatal("a value is longer than 1 MiB, the limit");
            (self.start, self.ending) = (self.buffer.len(), Some(Err(error)));
        }
        if self.buffered().is_empty() && self.fault().is_some() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let rest = &self.buffered()[..self.buffered().len().min(1024)];
        Ok(&rest[..memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1)])
    }

    fn consume(&mut self, amount: usize) {
        if let Some(&last) = self.buffered()[..amount].last() {
            self.in_line = last != b'\n';
            self.line += u64::from(last == b'\n');
        }
        self.start += amount;
        self.token_bytes += amount;
    }
}

impl Read for Text<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}

/// Undoes what word processors and input methods do to a puzzle.
fn plain(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() && !text.ends_with('\u{1a}') {
        return text.into_owned();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '…' => plain.push_str("..."),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '–' | '−' => plain.push('-'),
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xfee0) as u8)),
            _ => plain.push(character),
        }
    }
    plain
}
