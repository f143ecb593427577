//! OpenSudoku's XML: a puzzle in the `data` attribute of each `game` element.

use super::MOST_NESTING;
use super::draft::{Draft, Drafts};
use super::error::{Place, ReadError};
use super::symbol::Lexer;
use super::text::Text;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<Text<'a>>,
    buffer: Vec<u8>,
    depth: usize,
    lexer: Lexer,
}

impl<'a> Xml<'a> {
    pub(super) fn new(text: Text<'a>, lexer: Lexer) -> Self {
        Self { reader: quick_xml::Reader::from_reader(text), buffer: Vec::new(), depth: 0, lexer }
    }

    /// Reads a tag or some text. Returns whether there was any.
    pub(super) fn step(&mut self, drafts: &mut Drafts) -> Result<bool, ReadError> {
        self.buffer.clear();
        self.reader.get_mut().begin_token();
        let place = Place::start_of(self.reader.get_ref().line_number());
        let event = self.reader.read_event_into(&mut self.buffer);
        match &event {
            Ok(Event::Start(_)) => self.depth += 1,
            Ok(Event::End(_)) => self.depth -= 1,
            _ => {}
        }
        match event {
            _ if self.depth > MOST_NESTING => {
                Err(place.fatal(format!("elements nest deeper than {MOST_NESTING}, the limit")))
            }
            Ok(Event::Start(tag) | Event::Empty(tag))
                if tag.local_name().as_ref().eq_ignore_ascii_case("game") =>
            {
                drafts.push_back(game(&tag, place, self.lexer));
                Ok(true)
            }
            Ok(Event::Eof) if self.depth > 0 => {
                Err(place.fatal("the XML ends before its elements do"))
            }
            Ok(event) => Ok(!matches!(event, Event::Eof)),
            Err(error) => Err(self
                .reader
                .get_ref()
                .fault()
                .unwrap_or_else(|| place.fatal(format!("bad XML: {error}")))),
        }
    }
}

fn game(tag: &BytesStart<'_>, place: Place, lexer: Lexer) -> Result<Draft, ReadError> {
    let mut draft = Draft { stands_alone: true, ..Draft::new(place, Vec::new()) };
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| place.error(format!("bad XML: {error}")))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| place.error(format!("bad XML: {error}")))?;
        match attribute.key.as_ref() {
            key if key.eq_ignore_ascii_case("data") => {
                draft.cells = lexer.packed(value.trim(), place)
            }
            key => draft.metadata.push((key.to_owned(), value.into_owned())),
        }
    }
    if draft.cells.is_empty() {
        Err(place.error("the game has no `data` attribute"))
    } else {
        Ok(draft)
    }
}
