//! The heuristic that every method in a race gets, and petgraph's search under it.

use std::hint::black_box;

use graph_io::Graph;
use petgraph::algo::astar;
use petgraph::graph::NodeIndex;
use route_index::Atlas;
use searchers::{LowerBound, StraightLine};

/// The straight line, or zero on a map without coordinates.
#[derive(Clone, Debug)]
pub struct Guide<'a>(Option<StraightLine<'a>>);

impl<'a> Guide<'a> {
    /// The heuristic for this atlas.
    pub fn new(atlas: &'a Atlas) -> Self {
        Self(atlas.coordinates().map(StraightLine::new))
    }

    /// The estimates for one goal.
    #[inline]
    pub fn towards(&mut self, goal: NodeIndex) -> impl FnMut(NodeIndex) -> f64 {
        self.0.towards(goal)
    }

    /// petgraph's `astar`, as a method for a [`Race`](crate::Race).
    pub fn petgraph(mut self, graph: &'a Graph) -> impl FnMut(NodeIndex, NodeIndex) -> Option<f64> {
        move |from, to| {
            let (is_goal, estimate) = (|node| node == to, self.towards(to));
            let route = match graph {
                Graph::Undirected(graph) => astar(graph, from, is_goal, |edge| *edge.weight(), estimate),
                Graph::Directed(graph) => astar(graph, from, is_goal, |edge| *edge.weight(), estimate),
            };
            black_box(route).map(|(cost, _)| cost)
        }
    }
}

/// The cost of a route that one of our searches built.
///
/// # Panics
/// If the search failed.
#[inline]
pub fn cost_of(found: Result<Option<searchers::Route>, searchers::Error>) -> Option<f64> {
    black_box(found).expect("the search fails only on sums that overflow").map(|route| route.cost)
}
