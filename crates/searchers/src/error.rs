//! What can go wrong in a search. "No route" is an answer, not an error.

use std::fmt;

use petgraph::graph::NodeIndex;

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
    /// The weight of weighted A* is below 1 or not finite.
    BadWeight(f64),
    /// No route was found, but some were dropped because their cost overflowed.
    Overflow,
    /// The graph has no such node.
    UnknownNode(NodeIndex),
    /// The graph has more nodes or edges than 32 bits can number.
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCost { from, to, cost } => write!(
                out,
                "the edge from node {} to node {} costs {cost}, but a cost must be finite and not negative",
                from.index(),
                to.index()
            ),
            Self::BadEstimate(node) => write!(out, "the estimate for node {} is NaN", node.index()),
            Self::BadWeight(weight) => write!(out, "the weight is {weight}, but it must be finite and at least 1"),
            Self::Overflow => {
                out.write_str("the costs add up to more than their number type can hold; scale them down")
            }
            Self::UnknownNode(node) => write!(out, "the graph has no node {}", node.index()),
            Self::TooLarge => out.write_str("the graph has more nodes or edges than 32 bits can number"),
        }
    }
}

impl std::error::Error for Error {}
