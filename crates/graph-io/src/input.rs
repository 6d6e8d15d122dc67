//! Bytes to text, for every reader: unpacked, decoded, with `\n` line ends and within the limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter};

use crate::gzip::Unpacker;
use crate::{Error, limits};

const CHUNK_BYTES: usize = 64 << 10;
/// How much of a line an error shows on each side of a position.
const SHOWN_BYTES: usize = 100;

/// Whether a file is gzipped, and its extension under any `.gz`, in lower case.
pub(crate) fn extension(path: &Path) -> (bool, String) {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match of(path) {
        last if last == "gz" => (true, of(&path.with_extension(""))),
        last => (false, last),
    }
}

/// A window on a stream of text.
pub(crate) struct Input<'a> {
    bytes: Box<dyn Read + Send + 'a>,
    /// If so, the decoder puts U+FFFD for what is not text.
    is_utf16: bool,
    /// Its first `carried` bytes are the start of a character that the last read cut in two.
    chunk: Vec<u8>,
    carried: usize,
    after_carriage_return: bool,
    window: String,
    /// Where the line last handed out starts, and where unread text starts.
    line_start: usize,
    unread: usize,
    lines_read: u64,
    /// An offset in the window, and how many lines end before it.
    counted: (usize, u64),
}

impl<'a> Input<'a> {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path)?;
        if extension(path).0 { Self::new(Unpacker::new(file)) } else { Self::new(file) }
    }

    /// Opens a file, or standard input for `-`, and gives its name for messages.
    pub fn open_or_stdin(path: &Path) -> Result<(Self, String), Error> {
        let (input, name) = if path == Path::new("-") {
            (Self::new(io::stdin()), "standard input".to_owned())
        } else {
            (Self::open(path), path.display().to_string())
        };
        Ok((input.map_err(|error| error.in_file(&name))?, name))
    }

    pub fn new(bytes: impl Read + Send + 'a) -> Result<Self, Error> {
        let mut bytes = BufReader::new(bytes);
        let is_utf16 = matches!(bytes.fill_buf()?, [0xfe | 0xff, ..]);
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self {
            bytes: Box::new(decoded),
            is_utf16,
            chunk: vec![0; CHUNK_BYTES],
            carried: 0,
            after_carriage_return: false,
            window: String::new(),
            line_start: 0,
            unread: 0,
            lines_read: 0,
            counted: (0, 0),
        })
    }

    /// Moves to the next line; false at the end of the text.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Error> {
        let length = match memchr(b'\n', self.unread()) {
            Some(newline) => newline + 1,
            None => self.fill_line()?,
        };
        self.line_start = self.unread;
        self.unread += length;
        self.lines_read += u64::from(length > 0);
        Ok(length > 0)
    }

    /// The current line, with its `\n`. The last line has one too.
    #[inline]
    pub fn line(&self) -> &str {
        &self.window[self.line_start..self.unread]
    }

    pub fn line_number(&self) -> u64 {
        self.lines_read
    }

    /// Places an error on the current line.
    pub fn blame(&self, error: Error) -> Error {
        error.on_line(self.lines_read, self.line().trim_end())
    }

    /// Hands each line that is not blank to `read`, and places its errors.
    pub fn for_each_line(&mut self, mut read: impl FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
        while self.advance()? {
            let line = self.line().trim_ascii();
            if !line.is_empty() {
                read(line).map_err(|error| self.blame(error))?;
            }
        }
        Ok(())
    }

    /// The whole text, or `None` if it is longer than `limit`.
    pub fn into_text(mut self, limit: usize) -> Result<Option<String>, Error> {
        let mut text = String::new();
        while self.advance()? {
            if text.len() + self.line().len() > limit {
                return Ok(None);
            }
            text.try_reserve(self.line().len()).map_err(limits::out_of_memory)?;
            text.push_str(self.line());
        }
        Ok(Some(text))
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.window.as_bytes()[self.unread..]
    }

    /// For a reader that does not go by lines: marks some of the unread text as read.
    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.unread += bytes;
    }

    /// The line on which the unread text starts.
    pub fn line_at_position(&mut self) -> u64 {
        self.line_number_at(self.unread)
    }

    /// Places an error where the unread text starts.
    pub fn blame_position(&mut self, error: Error) -> Error {
        let (before, after) = self.window.as_bytes().split_at(self.unread);
        let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let start = start.max(self.unread.saturating_sub(SHOWN_BYTES));
        let end = self.unread + memchr(b'\n', after).unwrap_or(after.len()).min(SHOWN_BYTES);
        let text = String::from_utf8_lossy(&self.window.as_bytes()[start..end]).into_owned();
        error.on_line(self.line_at_position(), text.trim())
    }

    /// Counts on from the last offset that was asked for.
    fn line_number_at(&mut self, offset: usize) -> u64 {
        let (start, lines) = self.counted;
        let Some(passed) = self.window.as_bytes().get(start..offset) else { return lines + 1 };
        self.counted = (offset, lines + memchr_iter(b'\n', passed).count() as u64);
        self.counted.1 + 1
    }

    /// Reads on until the unread text holds a line, and gives its length.
    #[cold]
    fn fill_line(&mut self) -> Result<usize, Error> {
        loop {
            let searched = self.unread().len();
            if searched > limits::LINE_BYTES {
                let cause = format!("the line is longer than the limit of {} MiB", limits::LINE_BYTES >> 20);
                return Err(Error::too_large(cause).on_line(self.lines_read + 1, &self.window[self.unread..]));
            }
            if !self.fill()? {
                if searched == 0 {
                    return Ok(0);
                }
                self.window.push('\n');
            }
            if let Some(newline) = memchr(b'\n', &self.unread()[searched..]) {
                return Ok(searched + newline + 1);
            }
        }
    }

    /// Drops the text that was read, but for what an error would show, and appends more; false at the end of the stream.
    pub fn fill(&mut self) -> Result<bool, Error> {
        let shown = self.unread.saturating_sub(SHOWN_BYTES);
        let dropped = (0..=shown).rfind(|&at| self.window.is_char_boundary(at)).unwrap_or(0);
        self.counted = (self.unread - dropped, self.line_number_at(self.unread) - 1);
        self.window.drain(..dropped);
        self.unread -= dropped;
        self.line_start = self.unread;

        let fresh = loop {
            match self.bytes.read(&mut self.chunk[self.carried..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        let bytes = &self.chunk[..self.carried + fresh];
        let (text, mut is_text) = match str::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (valid, error.error_len().is_none() && fresh > 0)
            }
        };
        let rest = text.len()..bytes.len();
        let mut text = text;
        let bad =
            if self.is_utf16 { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { memchr(0, text.as_bytes()) };
        if let Some(bad) = bad {
            (text, is_text) = (&text[..bad], false);
        }
        self.window.try_reserve(text.len()).map_err(limits::out_of_memory)?;
        append_with_plain_line_ends(&mut self.window, text, &mut self.after_carriage_return);
        if !is_text {
            return Err(self.not_text());
        }
        self.carried = rest.len();
        self.chunk.copy_within(rest, 0);
        Ok(fresh > 0)
    }

    fn not_text(&mut self) -> Error {
        let line = self.line_number_at(self.window.len());
        let line_so_far = self.window.rsplit('\n').next().unwrap_or_default();
        Error::invalid("these bytes are not valid text in UTF-8, or in UTF-16 with a byte-order mark")
            .mend("save the file with the encoding UTF-8 (in a spreadsheet, as \"CSV UTF-8\")")
            .on_line(line, &format!("{line_so_far}\u{fffd}"))
    }
}

fn append_with_plain_line_ends(window: &mut String, mut text: &str, after_carriage_return: &mut bool) {
    while !text.is_empty() {
        if std::mem::take(after_carriage_return) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        let Some(end) = memchr(b'\r', text.as_bytes()) else {
            return window.push_str(text);
        };
        window.push_str(&text[..end]);
        window.push('\n');
        (text, *after_carriage_return) = (&text[end + 1..], true);
    }
}
