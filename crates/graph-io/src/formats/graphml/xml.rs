//! XML as a stream of elements, within the limits.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::error::quoted;
use crate::input::Input;
use crate::{Error, limits};

/// Receives a document's elements.
pub(super) trait Handler {
    /// An element starts. `line` gives its line. True asks for the text inside it.
    fn start(&mut self, element: &BytesStart<'_>, line: impl FnOnce() -> u64) -> Result<bool, Error>;

    /// The innermost element ends. `text` is what it held, if that was asked for.
    fn end(&mut self, text: &str) -> Result<(), Error>;
}

pub(super) fn parse(input: Input<'_>, handler: &mut impl Handler) -> Result<(), Error> {
    let mut parser = Parser {
        reader: quick_xml::Reader::from_reader(Source { input, event_bytes: 0 }),
        depth: 0,
        text: String::new(),
        wants_text: false,
    };
    parser.run(handler).map_err(|error| parser.reader.get_mut().input.blame_position(error))
}

struct Parser<'a> {
    reader: quick_xml::Reader<Source<'a>>,
    depth: usize,
    text: String,
    wants_text: bool,
}

impl Parser<'_> {
    fn run(&mut self, handler: &mut impl Handler) -> Result<(), Error> {
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            self.reader.get_mut().event_bytes = 0;
            // Otherwise nearly half of all events are indentation.
            self.reader.config_mut().trim_text_start = !self.wants_text;
            match self.reader.read_event_into(&mut buffer).map_err(malformed)? {
                Event::Start(element) => self.start(&element, handler)?,
                Event::End(_) => self.end(handler)?,
                Event::Empty(element) => self.start(&element, handler).and_then(|()| self.end(handler))?,
                Event::Text(text) if self.wants_text => self.append(&text)?,
                Event::CData(text) if self.wants_text => self.append(&text)?,
                Event::GeneralRef(reference) if self.wants_text => self.append_reference(&reference)?,
                Event::DocType(declaration) if declaration.contains("<!ENTITY") => {
                    let error = Error::invalid(
                        "the file declares XML entities, which can expand without bound and are not read",
                    );
                    return Err(error.mend("remove the DOCTYPE, and write the text out where it is used"));
                }
                Event::Eof if self.depth > 0 => {
                    return Err(Error::invalid("the file is cut short: its elements are not all closed"));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    #[inline]
    fn start(&mut self, element: &BytesStart<'_>, handler: &mut impl Handler) -> Result<(), Error> {
        self.depth = limits::at_most(self.depth as u64 + 1, limits::XML_DEPTH, "nested elements")?;
        self.text.clear();
        self.wants_text = handler.start(element, || self.reader.get_mut().input.line_at_position())?;
        Ok(())
    }

    #[inline]
    fn end(&mut self, handler: &mut impl Handler) -> Result<(), Error> {
        // The reader refuses an end without a start.
        self.depth -= 1;
        handler.end(&self.text)?;
        self.text.clear();
        self.wants_text = false;
        Ok(())
    }

    fn append(&mut self, text: &str) -> Result<(), Error> {
        limits::at_most((self.text.len() + text.len()) as u64, limits::LINE_BYTES, "bytes in one value")?;
        self.text.push_str(text);
        Ok(())
    }

    fn append_reference(&mut self, reference: &BytesRef<'_>) -> Result<(), Error> {
        if let Some(character) = reference.resolve_char_ref().map_err(malformed)? {
            return self.append(character.encode_utf8(&mut [0; 4]));
        }
        let unknown = || {
            Error::invalid(format!("the entity {} is not one of XML's own", quoted(reference)))
                .mend("write the character itself")
        };
        self.append(resolve_xml_entity(reference).ok_or_else(unknown)?)
    }
}

/// The values of an element's attributes that are called `names`.
#[inline]
pub(super) fn attributes<'a, const COUNT: usize>(
    element: &'a BytesStart<'_>,
    names: [&str; COUNT],
) -> Result<[Option<std::borrow::Cow<'a, str>>; COUNT], Error> {
    let mut values = [const { None }; COUNT];
    // The library's own check for repeats allocates for each element.
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| malformed(error.into()))?;
        if let Some(position) = names.iter().position(|&name| name == attribute.key.0)
            && values[position]
                .replace(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?)
                .is_some()
        {
            return Err(Error::invalid(format!("the attribute {} is given twice", names[position])));
        }
    }
    Ok(values)
}

#[cold]
fn malformed(error: quick_xml::Error) -> Error {
    if let quick_xml::Error::Io(error) = error {
        return std::sync::Arc::try_unwrap(error).unwrap_or_else(io::Error::other).into();
    }
    let innermost = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source()).last();
    Error::invalid(format!("this is not valid XML: {}", innermost.unwrap_or(&error)))
}

/// Text for the XML reader. A whole document may stand on one line, so the limit on a line binds each tag or text.
struct Source<'a> {
    input: Input<'a>,
    event_bytes: usize,
}

impl Source<'_> {
    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        limits::at_most(self.event_bytes as u64, limits::LINE_BYTES, "bytes in one tag or text")?;
        while self.input.unread().is_empty() && self.input.fill()? {}
        Ok(())
    }
}

impl BufRead for Source<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.input.unread().is_empty() {
            self.refill().map_err(io::Error::other)?;
        }
        Ok(self.input.unread())
    }

    #[inline]
    fn consume(&mut self, bytes: usize) {
        self.event_bytes += bytes;
        self.input.consume(bytes);
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
