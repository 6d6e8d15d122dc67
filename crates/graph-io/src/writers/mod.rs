//! Maps written as text. A new format is one file here and one variant of [`OutputFormat`].

mod csv;
mod dot;
mod toml;

use std::fmt;
use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub use self::dot::dot_label;
use crate::error::quoted;
use crate::input::extension;
use crate::{Error, Map, write_atomically};

/// A format that a map can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// waypath's own, which holds everything.
    Toml,
    /// An edge list with commas.
    Csv,
    /// An edge list with tabs.
    Tsv,
    /// For Graphviz. waypath does not read it.
    Dot,
}

impl OutputFormat {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Toml, Self::Csv, Self::Tsv, Self::Dot];

    /// Its name, which is also its usual extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Dot => "dot",
        }
    }

    /// The format that a path's extension names, in any letter case, under `.gz` too.
    ///
    /// # Errors
    /// If it names none.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (_, extension) = extension(path.as_ref());
        let name = if extension == "gv" { "dot" } else { &extension };
        Self::ALL.into_iter().find(|format| format.name() == name).ok_or_else(|| {
            Error::usage(format!("the extension {} names no format that a map can be written in", quoted(name)))
                .mend("end the name in .toml, .csv, .tsv or .dot")
                .in_file(path.as_ref().display())
        })
    }
}

impl Map {
    /// Writes the map. Gives printable notes on what the format cannot hold; every edge and cost is kept exactly.
    ///
    /// ```
    /// let map = graph_io::Map::from_toml(r#"edges = [{ from = "A", to = "B", cost = 2.5 }]"#, "roads.toml")?;
    /// let mut text = Vec::new();
    /// map.write(graph_io::OutputFormat::Csv, &mut text)?;
    /// assert_eq!(text, b"from,to,cost,directed\nA,B,2.5,false\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: OutputFormat, out: impl Write) -> std::io::Result<Vec<String>> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let notes = match format {
            OutputFormat::Toml => toml::write(self, &mut out),
            OutputFormat::Csv => csv::write(self, ',', &mut out),
            OutputFormat::Tsv => csv::write(self, '\t', &mut out),
            OutputFormat::Dot => dot::write(self, &mut out),
        }?;
        out.flush().map(|()| notes)
    }

    /// [Writes](Map::write) the map to a file, [atomically](write_atomically), and gzipped if its name ends in `.gz`.
    /// Without a `format`, the extension gives it.
    ///
    /// # Errors
    /// If the format is unknown, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>, format: Option<OutputFormat>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let format = format.map_or_else(|| OutputFormat::of(path), Ok)?;
        write_atomically(path, |out| {
            if !extension(path).0 {
                return Ok(self.write(format, out)?);
            }
            let mut packed = GzEncoder::new(out, Compression::default());
            let notes = self.write(format, &mut packed)?;
            packed.finish()?;
            Ok(notes)
        })
    }
}

/// A note that `format` leaves out those parts that the map has.
fn left_out<const COUNT: usize>(format: &str, parts: [(&str, bool); COUNT]) -> Option<String> {
    let lost: Vec<_> = parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)).collect();
    (!lost.is_empty()).then(|| format!("{format} cannot hold, and so leaves out: {}", lost.join(", ")))
}

/// The fewest digits that read back as the same number.
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && self.0.abs() < 1e15 { whole.fmt(out) } else { write!(out, "{:?}", self.0) }
    }
}
