//! Routes, search traces and audits as tables, JSON and pictures. It runs no search.
//!
//! - [`text`] gives a [`Document`](text::Document), which prints as aligned plain text or as Markdown.
//! - [`json`] writes the same results for programs.
//! - [`csv`] writes the answers to many queries.
//! - [`pictures`] draws them as SVG, DOT and GeoJSON, and as a page that steps through a search.
//!
//! Each takes a [`Map`](graph_io::Map) for the names, and what `searchers` found. A name stays plain text in every
//! format, whatever it holds.
//!
//! ```
//! use searchers::{Link, Method, Network, Planner, Question};
//!
//! let map = graph_io::Map::from_toml(r#"edges = [{ from = "A", to = "B", cost = 2 }]"#, "roads.toml")?;
//! let (from, to) = (map.find("A")?, map.find("B")?);
//! let network = Network::new(2, [Link { from, to, cost: 2.0, one_way: false }].into_iter())?;
//! let answer = Planner::new(&network).answer(&Question::new(from, to), &Method::default(), &mut ())?;
//! assert!(render::text::route(&map, &answer, &[]).to_string().starts_with("A to B: 2, the cheapest"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod csv;
pub mod json;
mod number;
pub mod pictures;
pub mod text;
mod words;

use petgraph::graph::NodeIndex;
use searchers::{Audit, Coordinates, Survey};

/// How much of the frontier a trace shows after each step. All of it would grow with the square of the search.
const FRONTIER_SHOWN: usize = 20;

/// A point that was asked for, and the node that stands in for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Snap {
    /// The point, as it was typed.
    pub point: String,
    /// The nearest node.
    pub node: NodeIndex,
    /// How far apart they are: in metres on the Earth, else in the coordinates' unit.
    pub distance: f64,
}

/// What is known of a whole map.
#[derive(Clone, Debug)]
pub struct Findings<'a> {
    /// Its shape.
    pub survey: Survey,
    /// One for each of its tables.
    pub audits: Vec<Audit>,
    /// Its coordinates, if it has any.
    pub coordinates: Option<&'a Coordinates>,
}
