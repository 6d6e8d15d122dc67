//! Map files to petgraph graphs, and back.
//!
//! [`load`] reads any format into a [`Map`]: plain arrays of nodes and edges, with their names and coordinates.
//! The map builds a petgraph graph on request, and [finds](Map::find) the node that a user's text stands for.
//! An [`Error`] prints as a whole message, with the file, the line and the mend.
//!
//! | to | use |
//! |---|---|
//! | read TOML, CSV, TSV, DIMACS, `GraphML` or a Moving AI grid | [`load`], or [`load_with`] and [`Options`] |
//! | find a node by its name or a point | [`Map::find`], [`Map::locate`] |
//! | write TOML, CSV, TSV or DOT | [`Map::save`], [`Map::write`] |
//! | read queries, or a list of places | [`Queries`], [`Map::read_places`] |
//! | write results safely | [`write_atomically`], [`csv_field`], [`printable`] |
//!
//! ```
//! let text = r#"edges = [{ from = "A", to = "B", cost = 2 }, { from = "B", to = "C", cost = 3 }]"#;
//! let map = graph_io::Map::from_toml(text, "roads.toml")?;
//! let costs = petgraph::algo::dijkstra(&map.un_graph()?, map.find("A")?, None, |edge| *edge.weight());
//! assert_eq!(costs[&map.find("C")?], 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod error;
mod formats;
mod gzip;
mod input;
mod limits;
mod lookup;
mod map;
mod names;
mod output;
mod queries;
mod roster;
mod sheet;
mod string_index;
mod strings;
mod writers;

pub use error::{Error, ErrorKind, printable};
pub use formats::{Loaded, Options, load, load_with, read};
#[doc(hidden)]
pub use limits::ask_for_huge_pages;
pub use lookup::{LookupError, Place};
pub use map::{Edge, Graph, Map, Point, Surface, Table};
pub use output::{check_not_input, check_writable, write_atomically};
pub use queries::{Queries, Query, QueryChunk};
pub use sheet::csv_field;
pub use writers::{OutputFormat, dot_label};
