//! Route search on petgraph graphs.

mod best_first;
mod cost;
mod error;
mod event;
mod heuristics;
mod landmarks;
mod network;
mod packed;
mod parts;
mod problem;
mod route;
mod space;

pub use best_first::{AStar, Greedy, Memory, Rule, Search, Searcher, UniformCost, astar, greedy};
pub use cost::{Cost, TOLERANCE, exceeds};
pub use error::Error;
pub use event::{Event, Fate, Observer, Slot, Visit};
pub use heuristics::{Coordinates, Heuristic, LowerBound, Ratio, StraightLine, Surface};
pub use landmarks::{LandmarkBound, Landmarks};
pub use network::{Link, Network};
pub use packed::{Packed, PackedQuery};
pub use problem::Problem;
pub use route::{Route, Stats};
pub use space::{Arc, Space};
