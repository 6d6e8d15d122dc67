//! Files with one place on each line.

use std::path::Path;

use crate::input::Input;
use crate::names::trimmed;
use crate::sheet::{Fields, Split, unguarded};
use crate::{Error, Map, Place, limits};

/// What a spreadsheet's only column may be called.
const HEADINGS: &str = "node id node_id name label place location city cities town station stop site depot from to source target origin destination";

fn is_heading(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    HEADINGS.split(' ').any(|heading| matches!(text.strip_prefix(heading), Some("" | "s")))
}

impl Map {
    /// Reads a file with one name or `@` point on each line, and [locates](Map::locate) each. Gives the text as
    /// spelled, and its place. `-` is standard input.
    ///
    /// A spreadsheet's quotes and empty cells are understood, and so is a heading such as `node` that names no node.
    ///
    /// # Errors
    /// If the file cannot be read or lists nothing, or a line stands for no node.
    pub fn read_places(&self, path: impl AsRef<Path>, snap_radius: Option<f64>) -> Result<Vec<(String, Place)>, Error> {
        let (input, file) = Input::open_or_stdin(path.as_ref())?;
        self.places_in(input, snap_radius).map_err(|error| error.in_file(file))
    }

    fn places_in(&self, mut input: Input<'_>, snap_radius: Option<f64>) -> Result<Vec<(String, Place)>, Error> {
        let (mut places, mut fields, mut is_first) = (Vec::new(), Fields::default(), true);
        while input.advance()? {
            let text = self.place_text(input.line(), &mut fields);
            if text.is_empty() {
                continue;
            }
            match self.locate(text, snap_radius) {
                Ok(place) => limits::push(&mut places, (text.to_owned(), place))?,
                Err(_) if is_first && is_heading(text) => {}
                Err(error) => return Err(input.blame(Error::invalid(error.to_string()))),
            }
            is_first = false;
        }
        if places.is_empty() {
            return Err(Error::invalid("the file lists no node").mend("write one node on each line"));
        }
        Ok(places)
    }

    /// The line itself if that is an id, else the line without what a spreadsheet adds.
    fn place_text<'a>(&self, line: &'a str, fields: &'a mut Fields) -> &'a str {
        if self.with_id(trimmed(line)).is_some() {
            return trimmed(line);
        }
        let cell = line.trim_end_matches(|c: char| c == ',' || c == ';' || c.is_whitespace());
        // No line holds a carriage return, so this only takes the quotes off.
        match fields.split(&format!("{cell}\n"), b'\r') {
            Split::Done => unguarded(fields.get(cell, 0)),
            _ => trimmed(cell),
        }
    }
}
