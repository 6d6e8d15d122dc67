//! What is wrong with a file, said so that its author can mend it.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::ops::Range;

/// How many characters of a line, and of a name, a message shows.
const LINE_WIDTH: usize = 120;
const NAME_WIDTH: usize = 60;
/// How many members of a list a message shows.
const LIST_LENGTH: usize = 12;

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read or written.
    Io,
    /// The file breaks a rule of its format.
    Invalid,
    /// The file can be read in more than one way.
    Ambiguous,
    /// The file is past a limit, or memory ran out.
    TooLarge,
    /// The options or the extension do not fit the file.
    Usage,
}

/// A fault in a file. `Display` gives the whole message: file, line, cause, offending text and mend.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    mend: Option<String>,
    file: Option<String>,
    excerpt: Option<Excerpt>,
}

/// A piece of a line, and the characters in it to underline.
#[derive(Debug)]
struct Excerpt {
    line: u64,
    text: String,
    underline: Range<usize>,
}

impl Error {
    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), mend: None, file: None, excerpt: None }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn ambiguous(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn usage(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, cause)
    }

    pub(crate) fn mend(mut self, mend: impl Into<String>) -> Self {
        self.0.mend = Some(mend.into());
        self
    }

    /// Names the file, unless a reader further in has named one.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line, unless a reader further in has named one.
    pub(crate) fn on_line(self, line: u64, text: &str) -> Self {
        self.underlining(line, text, 0..0)
    }

    /// Points at the bytes `span` of a whole file's `text`.
    pub(crate) fn at_span(self, text: &str, span: Range<usize>) -> Self {
        let at = (0..=span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[..start].matches('\n').count() as u64 + 1;
        let text = text[start..].lines().next().unwrap_or_default();
        self.underlining(line, text, at - start..span.end.max(at + 1) - start)
    }

    fn underlining(mut self, line: u64, text: &str, span: Range<usize>) -> Self {
        let column = |byte| text.char_indices().take_while(|&(at, _)| at < byte).count();
        let (start, end) = (column(span.start), column(span.end));
        let skipped = if end <= LINE_WIDTH { 0 } else { start.saturating_sub(LINE_WIDTH / 2) };
        let mut rest = text.chars().skip(skipped).map(|c| if c == '\t' { ' ' } else { c });
        let mut take = |count| printable(&rest.by_ref().take(count).collect::<String>()).into_owned();
        let before = if skipped > 0 { "..." } else { "" }.to_owned() + &take(start - skipped);
        let marked_width = (end - start).min(LINE_WIDTH / 2);
        let marked = take(marked_width);
        let after = take(LINE_WIDTH.saturating_sub(start - skipped + marked_width));
        let more = if take(1).is_empty() { "" } else { "..." };
        let indent = before.chars().count();
        let underline = indent..indent + marked.chars().count();
        let text = format!("{before}{marked}{after}{more}");
        self.0.excerpt.get_or_insert(Excerpt { line, text, underline });
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, mend, file, excerpt, .. } = &*self.0;
        match (file.as_deref().map(printable), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&printable(&clamp(cause, 10 * LINE_WIDTH)))?;
        if let Some(Excerpt { line, text, underline }) = excerpt
            && !text.trim().is_empty()
        {
            write!(f, "\n  {line} | {}", text.trim_end())?;
            if !underline.is_empty() {
                let margin = " ".repeat(line.to_string().len());
                let (indent, carets) = (" ".repeat(underline.start), "^".repeat(underline.len()));
                write!(f, "\n  {margin} | {indent}{carets}")?;
            }
        }
        mend.iter().try_for_each(|mend| write!(f, "\n  help: {}", printable(mend)))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io, error.to_string()))
    }
}

/// Escapes the characters that could steer a terminal or reorder a line: controls, line separators and
/// bidirectional marks.
///
/// ```
/// assert_eq!(graph_io::printable("Iași"), "Iași");
/// assert_eq!(graph_io::printable("a\x1b[2J\nb"), r"a\u{1b}[2J\nb");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if steers(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

pub(crate) fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn clamp(text: &str, width: usize) -> Cow<'_, str> {
    match text.char_indices().nth(width) {
        Some((end, _)) => Cow::Owned(format!("{}...", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// A user's text as a message shows it: in quotes, harmless and short.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(&clamp(text, NAME_WIDTH)))
}

/// The first few items, and how many more there are.
pub(crate) fn listed(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(LIST_LENGTH).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `1 row` or `2 rows`.
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
