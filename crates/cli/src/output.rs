//! The arguments that say where a result goes, and in which format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use graph_io::{Map, printable};
use render::pictures::{self, Panel};
use render::text::Document;

use crate::method::by_name;
use crate::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Json,
    Markdown,
    Svg,
    Html,
    Dot,
    GeoJson,
}

impl Format {
    /// Its name, and its file extension.
    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Text => ("text", "txt"),
            Self::Csv => ("csv", "csv"),
            Self::Json => ("json", "json"),
            Self::Markdown => ("markdown", "md"),
            Self::Svg => ("svg", "svg"),
            Self::Html => ("html", "html"),
            Self::Dot => ("dot", "dot"),
            Self::GeoJson => ("geojson", "geojson"),
        }
    }

    /// Limits a command's `--format` to those that it offers.
    pub fn among(offered: &'static [Self]) -> impl FnOnce(clap::Arg) -> clap::Arg {
        |argument| argument.value_parser(by_name(offered, |format| format.spellings().0))
    }

    /// Shapes the `--format` of a command that writes CSV alone.
    pub fn only_csv(argument: clap::Arg) -> clap::Arg {
        Self::among(&[Self::Csv])(argument).help("The format, whatever the extension of --output")
    }

    /// Whether it is a picture, which needs a search that was watched.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Html | Self::Dot | Self::GeoJson)
    }

    /// Draws searches on their map as DOT or GeoJSON, if that is the format, or else as SVG.
    pub fn draw_map(self, map: &Map, panels: &[Panel]) -> Result<String> {
        Ok(match self {
            Self::Dot => pictures::map_dot(map, panels),
            Self::GeoJson => pictures::geojson(map, panels)?,
            _ => pictures::map_svg(map, panels),
        })
    }

    /// Writes a document as Markdown, if that is the format, or else as text.
    pub fn write_document(self, out: &mut dyn Write, document: &Document) -> io::Result<()> {
        if self == Self::Markdown { write!(out, "{}", document.markdown()) } else { write!(out, "{document}") }
    }
}

/// Standard output, or a file.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file, whole or not at all, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Refuses to write over one of `inputs`.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        Ok(self.path().map_or(Ok(()), |path| graph_io::check_not_input(path, inputs))?)
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| Ok(out.write_all(text.as_bytes())?))
    }

    pub fn write<T>(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
        if let Some(path) = self.path() {
            return graph_io::write_atomically(path, write);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
        let value = write(&mut out)?;
        out.flush()?;
        Ok(value)
    }
}

/// A destination and a format.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The format [default: by the extension of --output, else text]
    #[arg(long, value_parser = by_name(&[Format::Text], |format| format.spellings().0))]
    format: Option<Format>,
    #[command(flatten)]
    pub destination: Destination,
}

impl Output {
    /// The format that was asked for. Called first, so that no work is done for a result that cannot be written.
    pub fn choose(&self, offered: &[Format], source: &Source) -> Result<Format> {
        self.destination.check(source.files())?;
        let (None, Some(extension)) = (self.format, self.destination.path().and_then(Path::extension)) else {
            return Ok(self.format.unwrap_or(Format::Text));
        };
        let is_named = |format: &&Format| {
            <[_; 2]>::from(format.spellings()).iter().any(|name| extension.eq_ignore_ascii_case(name))
        };
        let Some(&format) = offered.iter().find(is_named) else {
            let known: Vec<_> = offered.iter().map(|format| format!(".{}", format.spellings().1)).collect();
            let extension = extension.to_string_lossy();
            bail!(
                "this command writes {}, but not .{}; use one of those, or --format",
                known.join(", "),
                printable(&extension)
            );
        };
        Ok(format)
    }
}
