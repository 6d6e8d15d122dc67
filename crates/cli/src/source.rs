//! The arguments that say which map to read, and how to find nodes on it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use graph_io::{Map, Options, printable};
use petgraph::graph::NodeIndex;
use render::Snap;
use route_index::Atlas;

use crate::terminal::note;

#[derive(clap::Args)]
#[command(next_help_heading = "Map", next_display_order = 100)]
pub struct Source {
    /// The map: .toml, .csv, .tsv, .gr, .graphml or .map, gzipped or not, or a .waypath index [default: Romania]
    #[arg(short, long, global = true, value_name = "FILE")]
    map: Option<PathBuf>,
    /// DIMACS: the .co file of coordinates
    #[arg(long, global = true, value_name = "FILE")]
    coords: Option<PathBuf>,
    /// CSV: a file of nodes, with labels and coordinates
    #[arg(long, global = true, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// CSV: the column where an edge starts
    #[arg(long, global = true, value_name = "NAME")]
    from_column: Option<String>,
    /// CSV: the column where an edge ends
    #[arg(long, global = true, value_name = "NAME")]
    to_column: Option<String>,
    #[arg(
        long,
        global = true,
        value_name = "NAME",
        help = "CSV, GraphML: the column or attribute that holds the cost"
    )]
    cost: Option<String>,
    #[arg(long, global = true, conflicts_with = "undirected", help = "CSV, GraphML: every edge is one-way")]
    directed: bool,
    #[arg(long, global = true, help = "CSV, GraphML: every edge is two-way")]
    undirected: bool,
    #[arg(long, global = true, help = "CSV, GraphML: drop and count the edges that lack a cost or an end")]
    skip_incomplete: bool,
    /// How far an @point may lie from its node: in metres on lat/lon maps, else in the coordinates' unit
    #[arg(long, global = true, value_name = "DISTANCE", value_parser = crate::method::not_negative)]
    pub snap_radius: Option<f64>,
}

impl Source {
    /// Reads the map, and passes on what its reader had to decide.
    pub fn open(&self) -> Result<Atlas> {
        self.read().inspect(|_| crate::memory::guard())
    }

    fn read(&self) -> Result<Atlas> {
        let options = self.options()?;
        match (&self.map, options.given().next()) {
            (Some(path), _) if !is_index(path) => {
                let loaded = graph_io::load_with(path, &options)?;
                loaded.notes.iter().for_each(note);
                Ok(Atlas::new(loaded.map))
            }
            (Some(_), Some(flag)) => bail!("{flag} does not apply to an index, which holds the map as it was prepared"),
            (None, Some(flag)) => bail!("{flag} says how to read a file, so it needs --map FILE"),
            (Some(path), None) => {
                let atlas = Atlas::open(path)?;
                if atlas.is_outdated() {
                    note("the index is from an earlier release, so only its map is used; prepare it again for speed");
                }
                Ok(atlas)
            }
            (None, None) => Ok(Atlas::new(Map::from_toml(waypath_maps::ROMANIA, "romania.toml")?)),
        }
    }

    /// The files that [`open`](Self::open) reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.map, &self.coords, &self.nodes].into_iter().filter_map(Option::as_deref)
    }

    pub fn finder<'a>(&self, map: &'a Map) -> Finder<'a> {
        Finder { map, is_built_in: self.map.is_none(), snap_radius: self.snap_radius, snaps: Vec::new() }
    }

    fn options(&self) -> Result<Options> {
        // clap misses a conflict between flags on either side of the command's name.
        if self.directed && self.undirected {
            bail!("--directed cannot be used with --undirected");
        }
        Ok(Options {
            coords: self.coords.clone(),
            nodes: self.nodes.clone(),
            from_column: self.from_column.clone(),
            to_column: self.to_column.clone(),
            cost: self.cost.clone(),
            directed: (self.directed || self.undirected).then_some(self.directed),
            skip_incomplete: self.skip_incomplete,
        })
    }
}

/// Whether a file's name says that it is an index.
pub fn is_index(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("waypath"))
}

/// Finds the nodes that arguments name, and remembers how far each point was moved.
pub struct Finder<'a> {
    map: &'a Map,
    is_built_in: bool,
    snap_radius: Option<f64>,
    pub snaps: Vec<Snap>,
}

impl Finder<'_> {
    pub fn node(&mut self, text: &str) -> Result<NodeIndex> {
        let help =
            if self.is_built_in { "\n  help: the map is the built-in Romania; --map FILE names another" } else { "" };
        let graph_io::Place { node, snapped } =
            self.map.locate(text, self.snap_radius).map_err(|error| anyhow!("{error}{help}"))?;
        self.snaps.extend(snapped.map(|distance| Snap { point: text.into(), node, distance }));
        Ok(node)
    }

    pub fn nodes(&mut self, texts: &[String]) -> Result<Vec<NodeIndex>> {
        texts.iter().map(|text| self.node(text)).collect()
    }
}

/// Words a search's error with the map's names for its nodes.
pub fn in_names(map: &Map) -> impl Fn(searchers::Error) -> anyhow::Error {
    |error| anyhow!(error.describe(|node| printable(&map.id(node)).into_owned()))
}
