//! Nested brackets, as JSON, C, Java, Python, numpy, MiniZinc and Essence write them.

use crate::read::error::{Place, Result};
use crate::read::node::{Node, Value};
use crate::read::text::{MOST_BYTES, MOST_NESTING, Text};
use std::io::BufRead;

/// A few long items are the fields of one record, which is cut only if it is far larger than a list.
const FEWEST_ITEMS_IN_PART: usize = 256;
const MOST_RECORD_BYTES: usize = 16 * MOST_BYTES;

/// Reads one value. A long one comes in parts, so that memory is bounded.
#[derive(Default)]
pub(crate) struct Parser {
    open: Vec<Frame>,
    /// Whether a part has been handed over.
    pub(crate) is_in_parts: bool,
}

/// A bracket that is still open.
#[derive(Default)]
struct Frame {
    place: Place,
    closer: u8,
    items: Vec<(Option<String>, Node)>,
    /// The items before the latest `|` or `;`, which end rows in MiniZinc and MATLAB.
    rows: Vec<Node>,
    /// The key of the value that comes next.
    key: Option<String>,
    needs_comma: bool,
    /// Whether it belongs to a type, as in `new int[]{…}` and Essence's `int(1..9)`.
    is_type: bool,
    bytes: usize,
}

impl Parser {
    pub(crate) fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    /// The value, or its next part. At first, `text` must be at the opening bracket.
    pub(crate) fn next(&mut self, text: &mut Text) -> Result<Node> {
        let mut follows_type = false;
        loop {
            text.token_bytes = 0;
            let byte = skip_space(text)?;
            let place = text.place;
            let bad = |cause: &str| place.fatal(format!("bad JSON: {cause}"));
            let byte = byte.ok_or_else(|| bad("it ends too soon, with a bracket still open"))?;
            if self.open.last().is_some_and(Frame::is_full) && !b":=".contains(&byte) {
                return self.take_part();
            }
            text.consume(usize::from(is_punctuation(byte)));
            let (node, bytes) = match (byte, self.open.last_mut()) {
                (b'[' | b'{' | b'(', _) | (_, None) => {
                    let closer = if byte == b'(' { b')' } else { byte.wrapping_add(2) };
                    let is_type = std::mem::take(&mut follows_type) && byte != b'{';
                    self.open.push(Frame { place, closer, is_type, ..Frame::default() });
                    if self.open.len() > MOST_NESTING {
                        let cause = format!("values nest deeper than {MOST_NESTING}, the limit");
                        return Err(place.fatal(cause));
                    }
                    continue;
                }
                (b']' | b'}' | b')', Some(top)) if byte == top.closer && top.key.is_none() => {
                    let (closed, is_type) = ((top.take()?, top.bytes), top.is_type);
                    self.open.pop();
                    follows_type = is_type && byte == b']';
                    if is_type {
                        continue;
                    }
                    closed
                }
                (b']' | b'}' | b')', _) => return Err(bad("this bracket does not belong here")),
                (b',' | b'|' | b';' | b':' | b'=', Some(top)) => {
                    top.punctuate(byte).ok_or_else(|| bad("a key or a value is missing"))?;
                    continue;
                }
                (b'"' | b'\'', _) => (Node::text(place.right(1), string(text, byte)?), 0),
                _ => {
                    let ends = |byte: u8| is_punctuation(byte) || byte.is_ascii_whitespace();
                    let mut word = Vec::new();
                    let next = take_until(text, &mut word, ends)?.unwrap_or_default();
                    let word = String::from_utf8_lossy(&word);
                    // A word before a bracket names a type or a function, as in `array([…])`.
                    follows_type = matches!(&*word, "int" | "char" | "byte" | "Integer" | "String");
                    if word == "new" || (b"[{(".contains(&next) && word.len() > 1) {
                        continue;
                    }
                    (Node::text(place, if word == "null" { "" } else { &word }), 0)
                }
            };
            let Some(top) = self.open.last_mut() else { return Ok(node) };
            if top.needs_comma {
                return Err(bad("missing comma"));
            }
            (top.needs_comma, follows_type) = (top.key.is_some(), false);
            top.bytes += bytes + text.token_bytes;
            top.items.push((top.key.take(), node));
        }
    }

    /// All that has been read, as if every bracket closed here.
    fn take_part(&mut self) -> Result<Node> {
        self.is_in_parts = true;
        let mut inner = None;
        for frame in self.open.iter_mut().rev() {
            // A layout holds for the later parts too.
            let layout =
                frame.items.iter().find(|(key, _)| key.as_deref() == Some("layout")).cloned();
            frame.items.extend(inner.map(|inner| (frame.key.clone(), inner)));
            inner = Some(frame.take()?);
            (frame.items, frame.bytes) = (Vec::from_iter(layout), 0);
        }
        Ok(inner.expect("a bracket is open"))
    }
}

impl Frame {
    fn is_full(&self) -> bool {
        let is_list = self.items.len() + self.rows.len() >= FEWEST_ITEMS_IN_PART;
        self.key.is_none() && self.bytes > if is_list { MOST_BYTES } else { MOST_RECORD_BYTES }
    }

    fn punctuate(&mut self, sign: u8) -> Option<()> {
        self.needs_comma = false;
        match sign {
            _ if self.key.is_some() => return None,
            b':' | b'=' => match self.items.pop()? {
                (None, Node { value: Value::Text(key), .. }) => self.key = Some(key),
                _ => return None,
            },
            b'|' | b';' if !self.items.is_empty() => {
                let row: Vec<Node> = self.items.drain(..).map(|(_, item)| item).collect();
                self.rows.push(Node::list(row[0].place, row));
            }
            _ => {}
        }
        Some(())
    }

    fn take(&mut self) -> Result<Node> {
        if !self.rows.is_empty() {
            self.punctuate(b';');
            self.items.extend(self.rows.drain(..).map(|row| (None, row)));
            self.closer = if self.items.len() == 1 { b')' } else { self.closer };
        }
        let mut fields = Vec::new();
        let mut items = Vec::with_capacity(self.items.len());
        for (key, item) in self.items.drain(..) {
            match key {
                Some(key) => fields.push((key, item)),
                None => items.push(item),
            }
        }
        let value = match (&items[..], self.closer) {
            ([], b'}') => Value::Map(fields),
            ([], _) if !fields.is_empty() => Value::Map(fields),
            // Round brackets only wrap one value, and any keys beside it are options.
            ([_], b')') => return Ok(items.remove(0)),
            ([first, ..], _) if !fields.is_empty() => {
                return Err(first.place.fatal("bad JSON: this value has no key"));
            }
            _ => Value::List(items),
        };
        Ok(Node { place: self.place, value })
    }
}

fn is_punctuation(byte: u8) -> bool {
    matches!(
        byte,
        b'[' | b']' | b'{' | b'}' | b'(' | b')' | b',' | b'|' | b';' | b':' | b'=' | b'"' | b'\''
    )
}

/// Moves bytes to `taken` up to one that `ends` them, and returns that one without taking it.
#[inline]
pub(super) fn take_until(
    text: &mut Text,
    taken: &mut Vec<u8>,
    ends: impl Fn(u8) -> bool,
) -> Result<Option<u8>> {
    loop {
        let bytes = text.peek()?;
        let length = bytes.iter().position(|&byte| ends(byte)).unwrap_or(bytes.len());
        let next = bytes.get(length).copied();
        taken.extend_from_slice(&bytes[..length]);
        text.consume(length);
        if next.is_some() || length == 0 {
            return Ok(next);
        }
    }
}

/// Skips space and comments, and returns the byte after them.
fn skip_space(text: &mut Text) -> Result<Option<u8>> {
    loop {
        match text.peek()?.first().copied() {
            Some(space) if space.is_ascii_whitespace() => text.consume(1),
            Some(b'#' | b'%' | b'$' | b'/') => drop(skip_comment(text)?),
            next => return Ok(next),
        }
    }
}

/// Skips `/* … */`, or else the rest of the line, and returns it.
pub(crate) fn skip_comment(text: &mut Text) -> Result<Vec<u8>> {
    let (mut comment, place) = (Vec::new(), text.place);
    let is_block = text.line_start().trim_start().starts_with("/*");
    let end = if is_block { b'/' } else { b'\n' };
    while take_until(text, &mut comment, |byte| byte == end)?.is_some() {
        text.consume(1);
        if !is_block || comment.ends_with(b"*") {
            return Ok(comment);
        }
        comment.push(end);
    }
    if is_block { Err(place.fatal("the comment is never closed")) } else { Ok(comment) }
}

/// The rest of a string that began with `quote`.
fn string(text: &mut Text, quote: u8) -> Result<String> {
    let (mut bytes, mut has_escapes, place) = (Vec::new(), false, text.place);
    while let Some(sign) = take_until(text, &mut bytes, |byte| byte == quote || byte == b'\\')? {
        text.consume(1);
        if sign == quote {
            let raw = String::from_utf8_lossy(&bytes).into_owned();
            let unescaped = has_escapes.then(|| serde_json::from_str(&format!("\"{raw}\"")).ok());
            return Ok(unescaped.flatten().unwrap_or(raw));
        }
        let Some(&escaped) = text.peek()?.first() else { break };
        bytes.extend([sign, escaped]);
        has_escapes = true;
        text.consume(1);
    }
    Err(place.fatal("bad JSON: it ends too soon, in the string that starts here"))
}
