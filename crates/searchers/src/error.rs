//! What can go wrong in a search. "No route" is an answer, not an error.

use std::fmt;

use petgraph::graph::NodeIndex;

use crate::Heuristic;

/// Why a search could not be run or finished.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// An edge's cost is negative, infinite or NaN.
    BadCost {
        /// Where the edge starts.
        from: NodeIndex,
        /// Where it ends.
        to: NodeIndex,
        /// The cost that was given.
        cost: f64,
    },
    /// The estimate for this node is NaN.
    BadEstimate(NodeIndex),
    /// The weight of weighted A* is negative or not finite.
    BadWeight(f64),
    /// No route was found, but some were dropped because their cost overflowed.
    Overflow,
    /// The graph has no such node.
    UnknownNode(NodeIndex),
    /// The graph has more nodes or edges than 32 bits can number.
    TooLarge,
    /// The map cannot supply this heuristic for this goal.
    NoHeuristic(Heuristic, NodeIndex),
    /// A route must both visit and avoid this node.
    Avoided(NodeIndex),
    /// No edge leads from the one node to the other, so none can be avoided.
    NoSuchEdge(NodeIndex, NodeIndex),
    /// Alternatives were asked for a route with stops on the way.
    AlternativesVia,
}

impl Error {
    /// The message, with nodes called what `name` says.
    pub fn describe(&self, name: impl Fn(NodeIndex) -> String) -> String {
        match *self {
            Self::BadCost { from, to, cost } => {
                let (from, to) = (name(from), name(to));
                format!("the edge from {from} to {to} costs {cost}, but a cost must be finite and not negative")
            }
            Self::BadEstimate(node) => format!("the estimate for {} is NaN", name(node)),
            Self::BadWeight(weight) => format!("the weight is {weight}, but it must be finite and not negative"),
            Self::Overflow => "the costs add up to more than their number type can hold; scale them down".into(),
            Self::UnknownNode(node) => format!("the graph has no node {}", node.index()),
            Self::TooLarge => "the graph has more nodes or edges than 32 bits can number".into(),
            Self::NoHeuristic(heuristic, goal) => {
                let need = match heuristic {
                    Heuristic::Table => format!("a table of estimates for {}", name(goal)),
                    Heuristic::Distance => format!("coordinates for {}", name(goal)),
                    Heuristic::Hierarchy => "an index".into(),
                    _ => "coordinates".into(),
                };
                format!("the {} heuristic needs {need}, and the map has none", heuristic.name())
            }
            Self::Avoided(node) => format!("the route cannot both visit and avoid {}", name(node)),
            Self::NoSuchEdge(from, to) => format!("no edge leads from {} to {}", name(from), name(to)),
            Self::AlternativesVia => "alternatives cannot be found for a route with stops on the way".into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.describe(|node| format!("node {}", node.index())))
    }
}

impl std::error::Error for Error {}
