//! Prepares a map once, to answer many exact queries on it.
//!
//! Everything here stands on a [`Hierarchy`], which is built from any petgraph graph by way of a
//! [`Network`](searchers::Network). It needs no coordinates, and is exact with one-way edges, zero
//! and fractional costs, loops and parallel edges.
//!
//! | for | use |
//! |---|---|
//! | routes or costs, one pair at a time | [`Hierarchy::query`] |
//! | costs alone, as fast as memory allows | [`Labels`] |
//! | the costs from many nodes to many nodes | [`Hierarchy::matrix`] |
//! | routes while some edges are closed or dearer | [`Hierarchy::detours`], or [`Hierarchy::potentials`] under any A* |
//! | many queries on all cores, with the choice of method left open | [`Router`] |
//! | a map file with all of this, and the `.waypath` file that keeps it | [`Atlas`] |
//!
//! ```
//! use petgraph::graph::UnGraph;
//! use route_index::{Hierarchy, Labels};
//! use searchers::Network;
//!
//! let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0), (0, 2, 4.0)]);
//! let hierarchy = Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight())?);
//!
//! let route = hierarchy.query().route(0.into(), 2.into())?.expect("the map is connected");
//! assert_eq!(route.nodes, [0.into(), 1.into(), 2.into()]);
//! assert_eq!(Labels::new(&hierarchy)?.cost(2.into(), 0.into())?, Some(3.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod climb;
mod contraction;
mod detours;
mod direction;
mod file;
mod hierarchy;
mod labels;
mod matrix;
mod memory;
mod potentials;
mod query;
mod router;
mod upward;

pub use atlas::Atlas;
pub use detours::Detours;
pub use file::{Fault, OpenError};
pub use hierarchy::Hierarchy;
pub use labels::{Labels, LabelsError};
pub use matrix::Matrix;
pub use potentials::Potentials;
pub use query::Query;
pub use router::{Router, Step};
