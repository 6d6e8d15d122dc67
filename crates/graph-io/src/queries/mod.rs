//! Files of questions: pairs of places, as CSV or a Moving AI scenario, and lists of places.

mod places;
mod scenario;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::input::{Input, extension};
use crate::sheet::{Ends, Sheet};
use crate::strings::Strings;
use crate::{Error, Map, Options, Place, limits};

/// A chunk ends early once its names take this many bytes.
const CHUNK_BYTES: usize = 64 << 20;

/// A stream of queries, in constant memory: CSV with the columns `from` and `to`, or a `.scen` file.
///
/// ```
/// let map = graph_io::Map::from_toml(r#"edges = [{ from = "A", to = "B", cost = 2 }]"#, "roads.toml")?;
/// let mut queries = graph_io::Queries::read("From;To\nB;a\n".as_bytes(), "trips.csv")?;
/// while let Some(chunk) = queries.next_chunk(1000)? {
///     for query in chunk.iter() {
///         let [from, to] = query.locate(&map, None)?;
///         assert_eq!((query.to, from.node.index(), to.node.index()), ("a", 1, 0));
///     }
/// }
/// # Ok::<(), graph_io::Error>(())
/// ```
pub struct Queries<'a> {
    rows: Rows<'a>,
    file: Arc<str>,
    /// What ended the stream. An error is held back until the rows above it have been handed out.
    end: Option<Result<(), Error>>,
}

enum Rows<'a> {
    Csv { sheet: Sheet<'a>, from: usize, to: usize },
    Scenario(Input<'a>),
}

impl<'a> Queries<'a> {
    /// Opens a file, gzipped or not. `-` is CSV on standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or is CSV without a header that names the two ends.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (input, file) = Input::open_or_stdin(path.as_ref())?;
        Self::new(input, &file)
    }

    /// [`Queries::open`], from a stream that is not gzipped. The extension of `file_name` gives the format.
    ///
    /// # Errors
    /// As for [`Queries::open`].
    pub fn read(bytes: impl Read + Send + 'a, file_name: &str) -> Result<Self, Error> {
        Self::new(Input::new(bytes).map_err(|error| error.in_file(file_name))?, file_name)
    }

    fn new(input: Input<'a>, file: &str) -> Result<Self, Error> {
        let rows = if extension(file.as_ref()).1 == "scen" {
            Rows::Scenario(input)
        } else {
            Rows::under_header(input).map_err(|error| error.in_file(file))?
        };
        Ok(Self { rows, file: file.into(), end: None })
    }

    /// The next queries, up to `most` and at least one, or `None` at the end.
    ///
    /// # Errors
    /// If the next row is not a query. The rows above a bad one always come first.
    pub fn next_chunk(&mut self, most: usize) -> Result<Option<QueryChunk>, Error> {
        let mut chunk = QueryChunk {
            file: Arc::clone(&self.file),
            names: Strings::default(),
            lines: Vec::new(),
            published: Vec::new(),
        };
        while self.end.is_none() && chunk.len() < most.max(1) && chunk.names.text.len() < CHUNK_BYTES {
            match self.rows.read_into(&mut chunk) {
                Ok(true) => {}
                Ok(false) => self.end = Some(Ok(())),
                Err(error) => self.end = Some(Err(error.in_file(&self.file))),
            }
        }
        if chunk.is_empty() { self.end.replace(Ok(())).transpose().map(|_| None) } else { Ok(Some(chunk)) }
    }
}

impl<'a> Rows<'a> {
    fn under_header(input: Input<'a>) -> Result<Self, Error> {
        let options = Options::default();
        let (sheet, header) = Sheet::open(input, |header| Ends::are_in(header, &options))?;
        let Ends { from, to } = Ends::of(&header, &options, "").map_err(|error| sheet.blame(error))?;
        Ok(Self::Csv { sheet, from: from.position, to: to.position })
    }

    /// Adds one query; false at the end.
    #[inline]
    fn read_into(&mut self, chunk: &mut QueryChunk) -> Result<bool, Error> {
        match self {
            Self::Scenario(input) => scenario::read_into(input, chunk),
            Self::Csv { sheet, from, to } => {
                if !sheet.advance()? {
                    return Ok(false);
                }
                let (from, to) = (sheet.name(*from), sheet.name(*to));
                if from.is_empty() || to.is_empty() {
                    return Err(sheet
                        .blame(Error::invalid("this query lacks an end").mend("name both ends, or remove the row")));
                }
                chunk.push(from, to, sheet.line()).map(|()| true)
            }
        }
    }
}

/// Some queries, in file order, that any thread can work on.
#[derive(Debug)]
pub struct QueryChunk {
    file: Arc<str>,
    /// Two for each query.
    names: Strings,
    lines: Vec<u64>,
    /// One for each query, or none.
    published: Vec<f64>,
}

impl QueryChunk {
    /// How many queries there are.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Never true of a chunk that [`Queries`] hands out.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// One query.
    ///
    /// # Panics
    /// If `position` is past the end.
    #[inline]
    pub fn get(&self, position: usize) -> Query<'_> {
        Query {
            from: self.names.get(2 * position),
            to: self.names.get(2 * position + 1),
            line: self.lines[position],
            published: self.published.get(position).copied(),
            file: &self.file,
        }
    }

    /// Every query, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Query<'_>> + Clone {
        (0..self.len()).map(|position| self.get(position))
    }

    #[inline]
    fn push(&mut self, from: &str, to: &str, line: u64) -> Result<(), Error> {
        self.names.push(from)?;
        self.names.push(to)?;
        limits::push(&mut self.lines, line)
    }
}

/// One row of a query file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query<'a> {
    /// The start, as spelled.
    pub from: &'a str,
    /// The goal, as spelled.
    pub to: &'a str,
    /// The row's line, counted from 1.
    pub line: u64,
    /// In a scenario, the published cost of the cheapest route.
    pub published: Option<f64>,
    file: &'a str,
}

impl Query<'_> {
    /// [Locates](Map::locate) the start and the goal.
    ///
    /// # Errors
    /// If either stands for no node, with the file and the line.
    #[inline]
    pub fn locate(&self, map: &Map, snap_radius: Option<f64>) -> Result<[Place; 2], Error> {
        let locate = |text| {
            map.locate(text, snap_radius)
                .map_err(|error| Error::invalid(error.to_string()).on_line(self.line, "").in_file(self.file))
        };
        Ok([locate(self.from)?, locate(self.to)?])
    }

    /// Whether `cost`, which is `None` for no route, differs from the published one by more than its rounding.
    pub fn contradicts(&self, cost: Option<f64>) -> bool {
        self.published
            .is_some_and(|published| cost.is_none_or(|cost| (cost - published).abs() > scenario::rounding(published)))
    }
}
