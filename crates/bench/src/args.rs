//! The command line that every benchmark takes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use graph_io::{Map, Options};
use lexopt::prelude::*;
use tempfile::TempDir;

use crate::generate::write_road_map;

const USAGE: &str = "\
Arguments: [MAP [MAP FLAGS]]... [--generate NODES]... [--pairs N] [--only WORD]

  MAP               any file that waypath reads; without one, a map of 100,000 nodes is generated
  MAP FLAGS         for the map before them: --coords FILE, --nodes FILE, --from-column NAME, --to-column NAME,
                    --cost NAME, --directed, --undirected, --skip-incomplete
  --generate NODES  adds a road-like map of about this many nodes
  --pairs N         how many queries to time on each map
  --only WORD       runs only the part of the benchmark that has this name";

/// A map file, and how to read it.
#[derive(Debug)]
pub struct Source {
    /// What the tables call it.
    pub name: String,
    /// The file. A generated map is a DIMACS file with coordinates.
    pub path: PathBuf,
    /// The loader's flags.
    pub options: Options,
    /// Holds a generated map's files.
    _folder: Option<TempDir>,
}

impl Source {
    fn file(path: PathBuf) -> Self {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let file_name = file_name.trim_end_matches(".gz");
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned();
        Self { name, path, options: Options::default(), _folder: None }
    }

    fn generated(nodes: usize) -> Result<Self> {
        let folder = TempDir::new()?;
        let (path, coords) = (folder.path().join("generated.gr"), folder.path().join("generated.co"));
        write_road_map(nodes, &path, &coords)?;
        let options = Options { coords: Some(coords), ..Options::default() };
        Ok(Self { name: format!("generated-{nodes}"), path, options, _folder: Some(folder) })
    }

    /// Reads the map.
    ///
    /// # Errors
    /// If the file is not a valid map.
    pub fn load(&self) -> Result<Map> {
        Ok(graph_io::load_with(&self.path, &self.options)?.map)
    }
}

/// The parsed command line.
#[derive(Debug, Default)]
pub struct Args {
    sources: Vec<Source>,
    pairs: Option<usize>,
    only: Option<String>,
}

impl Args {
    /// Reads the process's arguments, and generates the maps that they ask for.
    ///
    /// # Errors
    /// For an unknown or malformed argument, or if a generated map cannot be written.
    pub fn parse() -> Result<Self> {
        let mut args = Self::default();
        let mut parser = lexopt::Parser::from_env();
        while let Some(arg) = parser.next()? {
            match arg {
                Value(path) => args.sources.push(Source::file(path.into())),
                Long("generate") => args.sources.push(Source::generated(parser.value()?.parse()?)?),
                Long("pairs") => args.pairs = Some(parser.value()?.parse()?),
                Long("only") => args.only = Some(parser.value()?.string()?),
                Long("coords") => args.options()?.coords = Some(parser.value()?.into()),
                Long("nodes") => args.options()?.nodes = Some(parser.value()?.into()),
                Long("from-column") => args.options()?.from_column = Some(parser.value()?.string()?),
                Long("to-column") => args.options()?.to_column = Some(parser.value()?.string()?),
                Long("cost") => args.options()?.cost = Some(parser.value()?.string()?),
                Long("directed") => args.options()?.directed = Some(true),
                Long("undirected") => args.options()?.directed = Some(false),
                Long("skip-incomplete") => args.options()?.skip_incomplete = true,
                Short('h') | Long("help") => {
                    println!("{USAGE}");
                    std::process::exit(0);
                }
                _ => anyhow::bail!("{}\n\n{USAGE}", arg.unexpected()),
            }
        }
        if args.sources.is_empty() {
            args.sources.push(Source::generated(100_000)?);
        }
        Ok(args)
    }

    fn options(&mut self) -> Result<&mut Options> {
        Ok(&mut self.sources.last_mut().context("a map's flags must follow its file")?.options)
    }

    /// The maps to time, of which there is at least one.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// How many queries to time on each map.
    pub fn pairs_or(&self, default: usize) -> usize {
        self.pairs.unwrap_or(default).max(1)
    }

    /// Whether to run the part of the benchmark that has this name.
    pub fn wants(&self, part: &str) -> bool {
        self.only.as_deref().is_none_or(|only| only == part)
    }
}
