//! Searches as pictures. Each function returns a whole file, and the same input always gives the same file.
//!
//! - The map with a route and the nodes that were [`Expanded`], one [`Panel`] a search: [`map_svg`], [`map_dot`]
//!   and [`geojson()`].
//! - The search tree of a [`Trace`](searchers::Trace): [`tree_svg`] stage by stage, and [`tree_dot`].
//! - A page that steps through one search or several: [`player()`].
//!
//! ```
//! use render::pictures::{Expanded, Panel, map_svg};
//! use searchers::{Method, Network, Planner, Question};
//!
//! let map = graph_io::Map::from_toml(r#"edges = [{ from = "A", to = "B", cost = 2 }]"#, "roads.toml")?;
//! let network = Network::from_graph(&map.un_graph()?, |edge| *edge.weight())?;
//! let question = Question::new(map.find("A")?, map.find("B")?);
//!
//! let mut expanded = Expanded::default();
//! let answer = Planner::new(&network).answer(&question, &Method::default(), &mut expanded)?;
//! assert!(map_svg(&map, &[Panel { answer, expanded }]).contains("A*: A to B"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*));
    }};
}

mod captions;
mod dot;
mod geojson;
mod geometry;
mod layout;
mod map;
mod panel;
mod player;
mod svg;
mod tree;

pub use dot::{map_dot, tree_dot};
pub use geojson::geojson;
pub use map::map_svg;
pub use panel::{Expanded, Panel};
pub use player::player;
pub use tree::tree_svg;

use crate::number::grouped;

/// Why a picture cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search is past a limit of the format.
    #[error(
        "the search has {} {what}, and {picture} holds at most {}; {instead}",
        grouped(*.count as u64),
        grouped(*.most as u64)
    )]
    TooLarge {
        /// The kind of picture.
        picture: &'static str,
        /// What there is too much of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// The limit.
        most: usize,
        /// What would work.
        instead: &'static str,
    },
    /// GeoJSON was asked of a map that does not lie on the Earth.
    #[error("GeoJSON needs latitudes and longitudes, and this map has none; SVG and DOT can draw any map")]
    NoLatLon,
}
