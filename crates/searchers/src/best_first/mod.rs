//! Best-first search: one loop, under which greedy, A* and uniform-cost differ only by a [`Rule`].

mod frontier;
mod reached;
mod results;
mod rule;
mod search;
mod searcher;

pub use rule::{AStar, Greedy, Memory, Rule, UniformCost};
pub use search::Search;
pub use searcher::{Searcher, astar, greedy};
