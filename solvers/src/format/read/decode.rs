//! Bytes as they were saved become UTF-8 with plain line feeds: gzip, UTF-16, Latin-1 and CR.

use super::error::ReadError;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

type Source<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Decoder<'a> {
    source: Result<Source<'a>, ReadError>,
    chunk: Box<[u8]>,
    /// How much of `chunk` is the start of a character whose end has yet to come.
    held: usize,
    after_return: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(input: impl Read + Send + 'a) -> Self {
        let source = decode(Box::new(input)).map_err(|error| unreadable(&error));
        Self { source, chunk: vec![0; 1 << 16].into(), held: 0, after_return: false }
    }

    /// Appends the next piece of text to `out`. Returns whether there may be more.
    pub(super) fn read(&mut self, out: &mut Vec<u8>) -> Result<bool, ReadError> {
        let source = self.source.as_mut().map_err(|error| error.clone())?;
        let count = match source.read(&mut self.chunk[self.held..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            count => count.map_err(|error| unreadable(&error))?,
        };
        let fresh = &mut self.chunk[self.held..self.held + count];
        if memchr::memchr(0, fresh).is_some() {
            return Err(ReadError::of_file(
                "this is a binary file, not text; unpack an archive other than gzip, and save a \
                 spreadsheet as CSV",
            ));
        }
        let end = self.held + unify_line_endings(fresh, &mut self.after_return);
        self.held = append_as_utf8(&self.chunk[..end], count > 0, out);
        self.chunk.copy_within(end - self.held..end, 0);
        Ok(count > 0)
    }
}

/// Takes what is not UTF-8 for Latin-1. Returns the length of a last character that is cut short.
fn append_as_utf8(mut bytes: &[u8], more_may_come: bool, out: &mut Vec<u8>) -> usize {
    while let Err(error) = str::from_utf8(bytes) {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        out.extend_from_slice(valid);
        if more_may_come && error.error_len().is_none() {
            return rest.len();
        }
        out.extend(char::from(rest[0]).encode_utf8(&mut [0; 2]).bytes());
        bytes = &rest[1..];
    }
    out.extend_from_slice(bytes);
    0
}

fn decode(input: Source<'_>) -> io::Result<Source<'_>> {
    let (magic, mut input) = sniff(input)?;
    if magic == [0x1f, 0x8b] {
        input = Box::new(MultiGzDecoder::new(input));
    }
    let (magic, input) = sniff(input)?;
    // UTF-16 without its mark still shows itself, as ASCII with a zero beside it.
    let mark: &[u8] = match magic[..] {
        [b'\t'..=b'~', 0] => &[0xff, 0xfe],
        [0, b'\t'..=b'~'] => &[0xfe, 0xff],
        _ => &[],
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(builder.utf8_passthru(true).strip_bom(true).build(mark.chain(input))))
}

/// The first two bytes, and all of the input still.
fn sniff(mut input: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut magic = Vec::new();
    input.by_ref().take(2).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(input))))
}

fn unreadable(error: &io::Error) -> ReadError {
    ReadError::of_file(format!("cannot read on: {error}"))
}

/// Makes CR LF and a lone CR into LF, in place, and returns the new length.
fn unify_line_endings(bytes: &mut [u8], after_return: &mut bool) -> usize {
    let mut from = usize::from(*after_return && bytes.first() == Some(&b'\n'));
    *after_return = bytes.last() == Some(&b'\r');
    let mut kept = 0;
    while let Some(length) = memchr::memchr(b'\r', &bytes[from..]) {
        bytes.copy_within(from..from + length, kept);
        from += length + 1 + usize::from(bytes.get(from + length + 1) == Some(&b'\n'));
        bytes[kept + length] = b'\n';
        kept += length + 1;
    }
    if from > kept {
        bytes.copy_within(from.., kept);
    }
    kept + bytes.len() - from
}
