//! Best-first search: one loop, under which greedy, A* and uniform-cost differ only by a [`Rule`].

#![allow(clippy::inline_always, reason = "a call within the loop sends its records through memory, and stalls it")]

mod frontier;
mod limited;
mod reached;
mod results;
mod rule;
mod search;
mod searcher;

pub use rule::{AStar, Greedy, Memory, Rule, UniformCost};
pub use search::Search;
pub use searcher::{Searcher, astar, greedy};
