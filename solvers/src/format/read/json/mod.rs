//! JSON and JSON Lines, streamed: only the arrays and objects that are still open are held.
//!
//! Meaning is found from the inside out. Scalars make rows, rows make grids, and an object says
//! which of its grids is a puzzle.

mod array;
mod object;

use super::MOST_NESTING;
use super::draft::{Draft, Found};
use super::error::{Place, ReadError};
use super::symbol::{Lexer, Mark};
use super::text::Text;
use crate::Layout;
use array::Array;
use object::Object;
use struson::reader::{
    JsonReader, JsonReaderPosition, JsonStreamReader, ReaderError, ReaderSettings, SyntaxErrorKind,
    ValueType,
};

pub(super) struct Json<'a> {
    reader: JsonStreamReader<Text<'a>>,
    first_line: u64,
    lexer: Lexer,
    /// The top level, as an array that needs no brackets, and then all that is open inside it.
    top: Array,
    open: Vec<Frame>,
    has_begun: bool,
    has_puzzles: bool,
}

enum Frame {
    Array(Array),
    Object(Object),
}

/// A value that has been read to its end.
enum Value {
    /// A string, a number or a boolean; `null` is the empty string.
    Scalar(String, Place),
    /// An array of cells, too short to be sure that it is a whole puzzle.
    Row(Vec<Mark>, Place),
    Grid(Result<Draft, ReadError>),
    /// Anything whose puzzles, if it had any, have been handed over.
    Spent,
}

impl<'a> Json<'a> {
    pub(super) fn new(text: Text<'a>, lexer: Lexer) -> Self {
        let first_line = text.line_number();
        let settings = ReaderSettings {
            allow_comments: true,
            allow_trailing_comma: true,
            allow_multiple_top_level: true,
            track_path: false,
            max_nesting_depth: None,
            restrict_number_values: false,
        };
        let reader = JsonStreamReader::new_custom(text, settings);
        let top = Array::new(Place::start_of(first_line), false);
        Self {
            reader,
            first_line,
            lexer,
            top,
            open: Vec::new(),
            has_begun: false,
            has_puzzles: false,
        }
    }

    /// Reads a token. Returns whether there was one.
    pub(super) fn step(&mut self, found: &mut Found) -> Result<bool, ReadError> {
        self.reader.reader_mut().begin_token();
        let before = found.drafts.len();
        let goes_on = self.read_token(found).map_err(|error| self.explain(&error))?;
        if self.open.len() > MOST_NESTING {
            return Err(self
                .place()
                .fatal(format!("values nest deeper than {MOST_NESTING}, the limit")));
        }
        if found.drafts.len() > before {
            self.has_puzzles = true;
            let layout = self.claim_layout();
            for draft in found.drafts.range_mut(before..).flatten() {
                draft.layout = draft.layout.take().or_else(|| layout.clone());
            }
        }
        Ok(goes_on)
    }

    /// The layout that the innermost open object names. It is too late for the others to name one.
    fn claim_layout(&mut self) -> Option<Layout> {
        self.open.iter_mut().rev().find_map(|frame| match frame {
            Frame::Object(object) => object.claim_layout(),
            Frame::Array(_) => None,
        })
    }

    fn read_token(&mut self, found: &mut Found) -> Result<bool, ReaderError> {
        let value = if !std::mem::replace(&mut self.has_begun, true) || self.reader.has_next()? {
            if let Some(Frame::Object(object)) = self.open.last_mut() {
                object.key = self.reader.next_name_owned()?;
            }
            match self.read_value()? {
                Some(value) => value,
                None => return Ok(true),
            }
        } else {
            match self.open.pop() {
                Some(Frame::Array(array)) => {
                    self.reader.end_array().map(|()| array.close(&mut found.drafts))?
                }
                Some(Frame::Object(object)) => {
                    self.reader.end_object().map(|()| object.close(found))?
                }
                None => {
                    let top =
                        std::mem::replace(&mut self.top, Array::new(Place::start_of(1), false));
                    if let Value::Grid(grid) = top.close(&mut found.drafts) {
                        found.drafts.push_back(grid);
                    }
                    return Ok(false);
                }
            }
        };
        match self.open.last_mut() {
            Some(Frame::Object(object)) => object.push(value, self.lexer, &mut found.drafts),
            Some(Frame::Array(array)) => array.push(value, self.lexer, &mut found.drafts),
            None => self.top.push(value, self.lexer, &mut found.drafts),
        }
        Ok(true)
    }

    /// A scalar, or `None` for the start of an array or object.
    fn read_value(&mut self) -> Result<Option<Value>, ReaderError> {
        let kind = self.reader.peek()?;
        let place = self.place();
        let scalar = match kind {
            ValueType::Array => {
                let holds_answers = match self.open.last() {
                    Some(Frame::Object(object)) => object.expects_answers(self.has_puzzles),
                    _ => false,
                };
                self.open.push(Frame::Array(Array::new(place, holds_answers)));
                return self.reader.begin_array().map(|()| None);
            }
            ValueType::Object => {
                self.open.push(Frame::Object(Object::default()));
                return self.reader.begin_object().map(|()| None);
            }
            ValueType::String => {
                return Ok(Some(Value::Scalar(self.reader.next_string()?, place.right(1))));
            }
            ValueType::Number => self.reader.next_number_as_string()?,
            ValueType::Boolean => self.reader.next_bool()?.to_string(),
            ValueType::Null => self.reader.next_null().map(|()| String::new())?,
        };
        Ok(Some(Value::Scalar(scalar, place)))
    }

    fn place(&self) -> Place {
        self.place_of(&self.reader.current_position(false))
    }

    fn place_of(&self, position: &JsonReaderPosition) -> Place {
        let (line, column) = position.line_pos.map_or((0, 0), |at| (at.line, at.column));
        Place::start_of(self.first_line + line).right(column as usize)
    }

    fn explain(&mut self, error: &ReaderError) -> ReadError {
        if let Some(fault) = self.reader.reader_mut().fault() {
            return fault;
        }
        let ReaderError::SyntaxError(error) = error else {
            return self.place().fatal(format!("bad JSON: {error}"));
        };
        let cause = match error.kind {
            SyntaxErrorKind::IncompleteDocument => "it ends too soon".to_owned(),
            // The library's name for the fault, as words.
            kind => kind
                .to_string()
                .split_inclusive(char::is_lowercase)
                .flat_map(|part| {
                    [if part.starts_with(char::is_uppercase) { " " } else { "" }, part]
                })
                .collect::<String>()
                .trim()
                .to_lowercase(),
        };
        self.place_of(&error.location).fatal(format!("bad JSON: {cause}"))
    }
}
