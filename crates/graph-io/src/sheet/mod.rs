//! CSV as people save it: a header somewhere near the top, and rows under it. Edge lists, node lists and queries are
//! all read through [`Sheet`].

mod ends;
mod fields;
mod header;
mod numbers;

pub(crate) use ends::Ends;
pub use fields::csv_field;
pub(crate) use fields::{Fields, Split, is_escaped, is_placeholder, unguarded};
pub(crate) use header::{Column, Header};
pub(crate) use numbers::{Numbers, is_missing};

use crate::error::quoted;
use crate::input::Input;
use crate::{Error, limits};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines that are not blank may stand above the header.
const TITLE_LINES: usize = 50;

/// A cursor on the rows under a header.
pub(crate) struct Sheet<'a> {
    input: Input<'a>,
    separator: u8,
    columns: usize,
    fields: Fields,
    /// The current row, if a quoted field takes it over several lines.
    joined: String,
    line: u64,
    title_lines: usize,
}

impl<'a> Sheet<'a> {
    /// Finds the first row that `is_header` under some separator. Failing that, the sheet stands on the likeliest
    /// header, so that the caller can say what it lacks, and has no rows.
    pub fn open(input: Input<'a>, is_header: impl Fn(&Header) -> bool) -> Result<(Self, Header), Error> {
        let mut sheet = Self {
            input,
            separator: b',',
            columns: 0,
            fields: Fields::default(),
            joined: String::new(),
            line: 0,
            title_lines: 0,
        };
        let mut likeliest: Option<(Header, u64, String)> = None;
        while sheet.title_lines <= TITLE_LINES && sheet.advance_line()? {
            if sheet.text().bytes().all(|byte| byte.is_ascii_whitespace() || SEPARATORS.contains(&byte)) {
                continue;
            }
            let mut readings = sheet.readings()?;
            readings.sort_by_key(|(_, header)| std::cmp::Reverse(header.len()));
            if let Some(found) = readings.iter().position(|(_, header)| is_header(header)) {
                let (separator, header) = readings.swap_remove(found);
                (sheet.separator, sheet.columns) = (separator, header.len());
                return Ok((sheet, header));
            }
            if let Some((_, widest)) = readings.into_iter().next()
                && likeliest.as_ref().is_none_or(|(header, ..)| widest.len() > header.len())
            {
                likeliest = Some((widest, sheet.line, sheet.text().to_owned()));
            }
            sheet.title_lines += 1;
        }
        let (header, line, text) = likeliest.ok_or_else(|| Error::invalid("the file has no header and no rows"))?;
        (sheet.input, sheet.line, sheet.joined) = (Input::new(std::io::empty())?, line, text);
        Ok((sheet, header))
    }

    /// The current row as a header, under each separator that can split it.
    fn readings(&mut self) -> Result<Vec<(u8, Header)>, Error> {
        let is_open = |separator| self.fields.split(self.input.line(), separator) == Split::OpenQuote;
        if SEPARATORS.into_iter().any(is_open) {
            self.join_lines()?;
        }
        let mut readings = Vec::new();
        for separator in SEPARATORS {
            self.separator = separator;
            match self.split() {
                Split::Done => {
                    readings.push((separator, Header::new((0..self.fields.len()).map(|column| self.field(column)))));
                }
                Split::TooWide => return Err(self.blame(Split::TooWide.error())),
                Split::OpenQuote | Split::AfterQuote => {}
            }
        }
        Ok(readings)
    }

    /// Moves to the next row that is not empty; false at the end.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Error> {
        while self.advance_line()? {
            let mut split = self.split();
            if split == Split::OpenQuote {
                self.join_lines()?;
                split = self.split();
            }
            if split != Split::Done {
                return Err(self.blame(split.error()));
            }
            if self.fields.len() > self.columns {
                self.check_no_surplus()?;
            }
            if (0..self.fields.len()).any(|column| !self.field(column).is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A field of the current row, trimmed. One that the row lacks is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(self.text(), column)
    }

    /// [`Sheet::field`], as the name that [`csv_field`] was given.
    #[inline]
    pub fn name(&self, column: usize) -> &str {
        unguarded(self.field(column))
    }

    /// The line on which the current row starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// Places an error on the current row.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        error.on_line(self.line, self.text().lines().next().unwrap_or_default())
    }

    /// A note that text above the header was passed over. Call it before the first row.
    pub fn title_note(&self) -> Option<String> {
        (self.title_lines > 0).then(|| format!("the header is on line {}; what stands above it is not read", self.line))
    }

    #[inline]
    fn text(&self) -> &str {
        if self.joined.is_empty() { self.input.line() } else { &self.joined }
    }

    #[inline]
    fn split(&mut self) -> Split {
        self.fields.split(if self.joined.is_empty() { self.input.line() } else { &self.joined }, self.separator)
    }

    #[inline]
    fn advance_line(&mut self) -> Result<bool, Error> {
        self.joined.clear();
        let more = self.input.advance()?;
        self.line = self.input.line_number();
        Ok(more)
    }

    /// Takes in lines up to the one that closes the open quote.
    #[cold]
    fn join_lines(&mut self) -> Result<(), Error> {
        self.joined.push_str(self.input.line());
        while self.joined.len() <= limits::LINE_BYTES && self.input.advance()? {
            self.joined.push_str(self.input.line());
            if self.input.line().matches('"').count() % 2 == 1 {
                return Ok(());
            }
        }
        Err(self.blame(Split::OpenQuote.error()))
    }

    fn check_no_surplus(&self) -> Result<(), Error> {
        let Some(surplus) =
            (self.columns..self.fields.len()).map(|column| self.field(column)).find(|field| !field.is_empty())
        else {
            return Ok(());
        };
        let cause = format!("{} stands beyond the {} columns of the header", quoted(surplus), self.columns);
        let separator = quoted(&char::from(self.separator).to_string());
        Err(self.blame(
            Error::ambiguous(cause)
                .mend(format!("put double quotes around a name or a number that holds a {separator}")),
        ))
    }
}
