//! SVG text: escaping, measuring, and a sheet that is filled from the top down.

use std::fmt;

use unicode_width::UnicodeWidthChar;

use super::captions::shortened;
use super::geometry::{Px, Xy, xy};

/// The colours and type of every picture, and of the player's map.
pub const STYLE: &str = include_str!("picture.css");

/// Text that stays text in XML and HTML. It must already be [printable](graph_io::printable).
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => write!(out, "{}", c.escape_default()),
            _ => fmt::Write::write_char(out, c),
        })
    }
}

/// About how wide `text` is in Helvetica or Arial of this size, erring on the wide side.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | '\'' | '|' => 0.24,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' | '\\' | '[' | ']' => 0.28,
        'r' | '-' | '(' | ')' | '"' | '{' | '}' => 0.36,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 0.5,
        'm' | 'M' | '%' => 0.89,
        'W' | '@' | '…' | '→' => 1.02,
        'w' | '&' | 'C' | 'D' | 'G' | 'H' | 'N' | 'O' | 'Q' | 'R' | 'U' => 0.77,
        'A'..='Z' => 0.67,
        _ if c.is_ascii() => 0.57,
        _ if c.is_uppercase() => 0.85,
        _ => 0.64 * c.width().unwrap_or(1) as f64,
    };
    text.chars().map(ems).sum::<f64>() * size
}

/// Writes one line of text whose baseline passes through `at`.
pub fn text(out: &mut String, class: &str, at: Xy, text: &str) {
    put!(out, "<text class=\"{class}\" x=\"{}\" y=\"{}\">{}</text>\n", Px(at.x), Px(at.y), Escaped(text));
}

pub fn circle(out: &mut String, class: &str, at: Xy, radius: f64) {
    put!(out, "<circle class=\"{class}\" cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", Px(at.x), Px(at.y), Px(radius));
}

/// Writes a path, unless it is empty.
pub fn path(out: &mut String, class: &str, data: &str) {
    if !data.is_empty() {
        put!(out, "<path class=\"{class}\" d=\"{data}\"/>\n");
    }
}

/// A column of headings, paragraphs and drawings.
pub struct Sheet {
    body: String,
    size: Xy,
}

impl Sheet {
    pub fn new(width: f64) -> Self {
        Self { body: String::new(), size: xy(width, 0.0) }
    }

    pub fn height(&self) -> f64 {
        self.size.y
    }

    pub fn skip(&mut self, height: f64) {
        self.size.y += height;
    }

    pub fn heading(&mut self, words: &str) {
        self.lines("heading", 19.0, words);
    }

    pub fn subheading(&mut self, words: &str) {
        self.lines("subheading", 15.0, words);
    }

    pub fn paragraph(&mut self, words: &str) {
        self.lines("note", 13.0, words);
    }

    /// `size` is the font's, or a little more for bold type.
    fn lines(&mut self, class: &str, size: f64, words: &str) {
        let mut lines = vec![String::new()];
        for word in shortened(words, 500).split(' ').map(|word| shortened(word, 32)) {
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line = word,
                Some(line) if text_width(&format!("{line} {word}"), size) <= self.size.x => put!(line, " {word}"),
                _ => lines.push(word),
            }
        }
        for line in lines {
            text(&mut self.body, class, xy(0.0, self.size.y + size), &line);
            self.skip(size * 1.45);
        }
    }

    /// Adds markup whose origin is at `x` on the current line, without moving down.
    pub fn place(&mut self, x: f64, markup: &str) {
        put!(&mut self.body, "<g transform=\"translate({})\">\n{markup}</g>\n", xy(x, self.size.y));
    }

    /// Adds a legend. Each entry is a sample drawn around the origin, 24 wide, and its meaning.
    pub fn legend(&mut self, entries: &[(String, String)]) {
        const ROW: f64 = 22.0;
        let mut x = 0.0;
        self.skip(ROW / 2.0);
        for (sample, meaning) in entries {
            let width = 46.0 + text_width(meaning, 13.0);
            if x > 0.0 && x + width > self.size.x {
                x = 0.0;
                self.skip(ROW);
            }
            let mut entry = sample.clone();
            text(&mut entry, "note", xy(17.0, 4.5), meaning);
            self.place(x + 12.0, &entry);
            x += width;
        }
        self.skip(ROW / 2.0 + 2.0);
    }

    pub fn into_markup(self) -> String {
        self.body
    }

    /// The whole file. `definitions` can be drawn with `<use>`.
    pub fn into_file(self, title: &str, definitions: &str) -> String {
        const MARGIN: f64 = 20.0;
        let [width, height] = [self.size.x, self.size.y].map(|side| (side + 2.0 * MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" class=\"picture\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>{}</title>\n<defs>\n<style>\n{STYLE}</style>\n{definitions}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
            Escaped(&shortened(title, 500)),
            self.body
        )
    }
}
