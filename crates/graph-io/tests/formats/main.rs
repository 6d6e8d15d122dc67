//! graph-io through its public API, one module for each topic.

mod cases;
mod csv;
mod graphml;
mod limits;
mod lookup;
mod messages;
mod output;
mod published;
mod queries;
mod round_trips;
mod simple_formats;

use std::path::Path;

use graph_io::{Error, Loaded, Map, Options};
use petgraph::graph::EdgeIndex;

/// Options as the command line spells them. The value of `--nodes` and `--coords` is a file in `folder`.
fn options(flags: &str, folder: &Path) -> Options {
    let (mut options, mut words) = (Options::default(), flags.split_whitespace());
    while let Some(flag) = words.next() {
        match flag {
            "--directed" | "--undirected" => options.directed = Some(flag == "--directed"),
            "--skip-incomplete" => options.skip_incomplete = true,
            "--cost" => options.cost = words.next().map(Into::into),
            "--from-column" => options.from_column = words.next().map(Into::into),
            "--to-column" => options.to_column = words.next().map(Into::into),
            "--nodes" => options.nodes = words.next().map(|name| folder.join(name)),
            "--coords" => options.coords = words.next().map(|name| folder.join(name)),
            _ => panic!("unknown flag {flag}"),
        }
    }
    options
}

fn read(extension: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Result<Loaded, Error> {
    graph_io::read(bytes.as_ref(), &format!("map.{extension}"), &options(flags, Path::new("")))
}

/// Reads a map with a second file, which `flag` names. Errors are given without that file's folder.
fn read_beside(extension: &str, text: &str, flag: &str, beside: &str) -> Result<Loaded, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("beside"), beside).unwrap();
    graph_io::read(text.as_bytes(), &format!("map.{extension}"), &options(&format!("{flag} beside"), folder.path()))
        .map_err(|error| error.to_string().replace(&folder.path().join("").display().to_string(), ""))
}

/// The edges in short: `A-B 2` is two-way, and `A>B 2` one-way.
fn edges(map: &Map) -> String {
    let edges = map.edges().iter().enumerate().map(|(number, edge)| {
        let link = if map.is_one_way(EdgeIndex::new(number)) { '>' } else { '-' };
        format!("{}{link}{} {}", map.id(edge.from), map.id(edge.to), edge.cost)
    });
    edges.collect::<Vec<_>>().join(", ")
}

/// The cheapest cost, by petgraph.
fn cost(map: &Map, from: &str, to: &str) -> Option<f64> {
    let (from, to) = (map.find(from).unwrap(), map.find(to).unwrap());
    petgraph::algo::dijkstra(&map.di_graph(), from, Some(to), |edge| *edge.weight()).get(&to).copied()
}
