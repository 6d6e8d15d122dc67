//! The formats, and the choice among them. A new format is one file here and one entry in [`READERS`].

mod binary;
mod columns;
mod csv;
mod dimacs;
mod graphml;
mod grid;
mod toml;

use std::path::{Path, PathBuf};

use crate::error::quoted;
use crate::input::{Input, extension};
use crate::{Error, Map};

struct Reader {
    name: &'static str,
    extensions: &'static [&'static str],
    /// The options that apply, as [`Options::given`] spells them.
    options: &'static [&'static str],
    read: fn(Input<'_>, &Options) -> Result<Loaded, Error>,
}

const READERS: &[Reader] = &[
    Reader { name: "TOML", extensions: &["toml"], options: &[], read: toml::read },
    Reader { name: "DIMACS", extensions: &["gr"], options: &["--coords"], read: dimacs::read },
    Reader {
        name: "CSV",
        extensions: &["csv", "tsv"],
        options: &[
            "--nodes",
            "--from-column",
            "--to-column",
            "--cost",
            "--directed",
            "--undirected",
            "--skip-incomplete",
        ],
        read: csv::read,
    },
    Reader {
        name: "GraphML",
        extensions: &["graphml"],
        options: &["--cost", "--directed", "--undirected", "--skip-incomplete"],
        read: graphml::read,
    },
    Reader { name: "grid", extensions: &["map"], options: &[], read: grid::read },
];

/// What a file does not say for itself. An option that does not apply to the format is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// DIMACS: the `.co` file of coordinates.
    pub coords: Option<PathBuf>,
    /// CSV: a file of nodes, with labels and coordinates.
    pub nodes: Option<PathBuf>,
    /// CSV: the column where an edge starts.
    pub from_column: Option<String>,
    /// CSV: the column where an edge ends.
    pub to_column: Option<String>,
    /// CSV and `GraphML`: the column or attribute that holds the cost.
    pub cost: Option<String>,
    /// CSV and `GraphML`: makes every edge one-way, or every edge two-way, whatever the file says.
    pub directed: Option<bool>,
    /// CSV and `GraphML`: drops and counts the edges that lack a cost or an end.
    pub skip_incomplete: bool,
}

impl Options {
    /// The command-line flags of the options that are set.
    pub fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        [
            ("--coords", self.coords.is_some()),
            ("--nodes", self.nodes.is_some()),
            ("--from-column", self.from_column.is_some()),
            ("--to-column", self.to_column.is_some()),
            ("--cost", self.cost.is_some()),
            ("--directed", self.directed == Some(true)),
            ("--undirected", self.directed == Some(false)),
            ("--skip-incomplete", self.skip_incomplete),
        ]
        .into_iter()
        .filter_map(|(flag, is_set)| is_set.then_some(flag))
    }
}

/// A map, and what its reader had to decide.
#[derive(Debug)]
pub struct Loaded {
    /// The map.
    pub map: Map,
    /// Printable sentences for the user: which cost was taken, what was assumed, what was skipped.
    pub notes: Vec<String>,
}

/// Loads a map. The extension gives the format, in any letter case, under `.gz` too.
///
/// # Errors
/// If the file cannot be read, is not a valid map, or needs [`Options`] to be read in one way.
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    load_with(path, &Options::default()).map(|loaded| loaded.map)
}

/// [`load`], with options and notes.
///
/// # Errors
/// As for [`load`], and if an option does not apply to the format.
pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Loaded, Error> {
    let path = path.as_ref();
    reader(&extension(path).1, options)
        .and_then(|reader| (reader.read)(Input::open(path)?, options))
        .map_err(|error| error.in_file(path.display()))
}

/// [`load_with`], from a stream that is not gzipped. The extension of `file_name` gives the format.
///
/// # Errors
/// As for [`load_with`].
pub fn read(bytes: impl std::io::Read + Send, file_name: &str, options: &Options) -> Result<Loaded, Error> {
    reader(&extension(file_name.as_ref()).1, options)
        .and_then(|reader| (reader.read)(Input::new(bytes)?, options))
        .map_err(|error| error.in_file(file_name))
}

fn reader(extension: &str, options: &Options) -> Result<&'static Reader, Error> {
    let Some(reader) = READERS.iter().find(|reader| reader.extensions.contains(&extension)) else {
        let known: Vec<_> =
            READERS.iter().flat_map(|reader| reader.extensions).map(|known| format!(".{known}")).collect();
        let mend = match extension {
            "xlsx" | "xls" | "ods" | "numbers" => "save the sheet as \"CSV UTF-8\"".to_owned(),
            "txt" => "if it is an edge list with a header, end its name in .csv".to_owned(),
            _ => format!("a map's name ends in one of {}, with or without .gz", known.join(", ")),
        };
        return Err(Error::usage(format!("the extension {} names no map format", quoted(extension))).mend(mend));
    };
    match options.given().find(|flag| !reader.options.contains(flag)) {
        Some(flag) => Err(Error::usage(format!("{flag} does not apply to a {} map", reader.name)).mend("leave it out")),
        None => Ok(reader),
    }
}
