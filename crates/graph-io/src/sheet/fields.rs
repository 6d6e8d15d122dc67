//! The fields of one row, read and written.
//!
//! The csv crate takes a space before a quote as data, and lets a quote that is never closed swallow the rest of the
//! file. Here the first is allowed and the second is an error.

use std::borrow::Cow;

use crate::names::trimmed;
use crate::{Error, limits};

/// How splitting a row went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    Done,
    OpenQuote,
    AfterQuote,
    TooWide,
}

impl Split {
    #[cold]
    pub fn error(self) -> Error {
        const MEND: &str = r#"put quotes around the whole field, and double those inside it: "the ""Old"" road""#;
        match self {
            Self::OpenQuote => Error::invalid("a double quote opens here and is not closed").mend(MEND),
            Self::AfterQuote => Error::invalid("text follows a closing double quote").mend(MEND),
            Self::Done | Self::TooWide => {
                Error::too_large(format!("the row has more than the limit of {} columns", limits::COLUMNS))
            }
        }
    }
}

/// Where the fields of a row are: in the row's own text or, if it has quotes, in a copy without them.
#[derive(Default)]
pub(crate) struct Fields {
    /// Each field starts one byte after the one before it ends.
    ends: Vec<usize>,
    unquoted: String,
}

impl Fields {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A field of `row`, which was the last to be split.
    #[inline]
    pub fn get<'a>(&'a self, row: &'a str, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        trimmed(&(if self.unquoted.is_empty() { row } else { &self.unquoted })[start..end])
    }

    /// Splits a row that ends in `\n`.
    #[inline]
    pub fn split(&mut self, row: &str, separator: u8) -> Split {
        self.ends.clear();
        self.unquoted.clear();
        // Eight bytes at a time. The last few are read as the end of the row's last eight.
        let (bytes, mut quotes) = (row.as_bytes(), 0);
        for start in (0..bytes.len()).step_by(8) {
            let word = match (bytes[start..].first_chunk(), bytes.last_chunk()) {
                (Some(&eight), _) => u64::from_le_bytes(eight),
                (None, Some(&eight)) => u64::from_le_bytes(eight) >> (8 * (start + 8 - bytes.len())),
                (None, None) => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
            };
            quotes |= matches(word, b'"');
            let mut separators = matches(word, separator);
            while separators != 0 && self.ends.len() < limits::COLUMNS {
                self.ends.push(start + separators.trailing_zeros() as usize / 8);
                separators &= separators - 1;
            }
        }
        if quotes != 0 || self.ends.len() == limits::COLUMNS {
            return self.split_with_quotes(row, char::from(separator));
        }
        self.ends.push(row.len() - 1);
        Split::Done
    }

    fn split_with_quotes(&mut self, row: &str, separator: char) -> Split {
        let is_padding = |c: char| c != separator && c.is_whitespace();
        let mut rest = &row[..row.len() - 1];
        self.ends.clear();
        while self.ends.len() < limits::COLUMNS {
            if let Some(mut inside) = rest.trim_start_matches(is_padding).strip_prefix('"') {
                rest = loop {
                    let Some((text, after)) = inside.split_once('"') else { return Split::OpenQuote };
                    self.unquoted.push_str(text);
                    let Some(after) = after.strip_prefix('"') else { break after.trim_start_matches(is_padding) };
                    self.unquoted.push('"');
                    inside = after;
                };
            } else {
                let (text, after) =
                    rest.split_at(rest.bytes().position(|byte| char::from(byte) == separator).unwrap_or(rest.len()));
                self.unquoted.push_str(text);
                rest = after;
            }
            self.ends.push(self.unquoted.len());
            self.unquoted.push(separator);
            match rest.strip_prefix(separator) {
                Some(next) => rest = next,
                None if rest.is_empty() => return Split::Done,
                None => return Split::AfterQuote,
            }
        }
        Split::TooWide
    }
}

/// The top bit of each byte of `word` that equals `byte`.
#[inline]
fn matches(word: u64, byte: u8) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let difference = word ^ u64::from_le_bytes([byte; 8]);
    !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS)
}

/// A name as one field of a CSV or TSV row, which waypath reads back as the same name.
///
/// A name that a spreadsheet would run as a formula gets an apostrophe in front. The exception to reading back is a
/// name that could steer a terminal, which is made [printable](crate::printable).
///
/// ```
/// use graph_io::csv_field;
/// assert_eq!(csv_field("Arad"), "Arad");
/// assert_eq!(csv_field("Washington, DC"), r#""Washington, DC""#);
/// assert_eq!(csv_field("=1+1"), "'=1+1");
/// ```
#[inline]
pub fn csv_field(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| !(b' '..=b'~').contains(&byte)) && name.contains(is_escaped) {
        return Cow::Owned(csv_field(&crate::printable(name)).into_owned());
    }
    let guard = if needs_guard(name) { "'" } else { "" };
    if name.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\n' | b'\r')) {
        Cow::Owned(format!("\"{guard}{}\"", name.replace('"', "\"\"")))
    } else if guard.is_empty() {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(format!("{guard}{name}"))
    }
}

/// A name that already looks guarded is guarded again, so that reading can always take one apostrophe off.
#[inline]
fn needs_guard(name: &str) -> bool {
    if name.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
        return is_placeholder(name);
    }
    let name = name.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    match name.as_bytes() {
        [b'-', digits @ ..] => digits.is_empty() || !digits.iter().all(u8::is_ascii_digit),
        [b'=' | b'+' | b'@', ..] => true,
        _ => is_placeholder(name),
    }
}

/// What a spreadsheet or a database writes where it has no name. `NA` is not among them: it is Namibia.
#[inline]
pub(crate) fn is_placeholder(field: &str) -> bool {
    matches!(
        field,
        "#N/A"
            | "#REF!"
            | "#VALUE!"
            | "#NAME?"
            | "#DIV/0!"
            | "#NULL!"
            | "#NUM!"
            | "#SPILL!"
            | "#NV"
            | "N/A"
            | "NULL"
            | "NaN"
            | "\\N"
    )
}

/// Tabs and line feeds are safe inside quotes; any other control character could steer a terminal.
pub(crate) fn is_escaped(c: char) -> bool {
    c.is_control() && c != '\t' && c != '\n'
}

#[inline]
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|name| needs_guard(name)).unwrap_or(field)
}
