//! What a search returns.

use std::ops::AddAssign;

use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::{Deserialize, Serialize};

/// A way through a graph, and the work that it took to find.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route<N = NodeIndex, E = EdgeIndex, K = f64> {
    /// The sum of the edges' costs.
    pub cost: K,
    /// The nodes from start to goal.
    pub nodes: Vec<N>,
    /// `edges[i]` leads from `nodes[i]` to `nodes[i + 1]`.
    pub edges: Vec<E>,
    /// The search's counters.
    pub stats: Stats,
}

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Nodes whose neighbours were listed, which leaves out the goal.
    pub expanded: u64,
    /// Neighbours listed.
    pub generated: u64,
    /// Times that an expanded node went back on the frontier.
    pub reopened: u64,
    /// The most nodes that waited on the frontier at once.
    pub peak_frontier: u64,
    /// The most nodes that the search held in memory at once.
    pub peak_nodes: u64,
}

/// Counts one search after another: work adds up, peaks do not.
impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
        self.peak_nodes = self.peak_nodes.max(other.peak_nodes);
    }
}
