//! What a search returns.

use std::ops::AddAssign;

use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::{Deserialize, Serialize};

use crate::{Cost, Error};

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

impl Route {
    /// Continues the route by one that starts where it ends.
    pub(crate) fn append(&mut self, rest: &Self) -> Result<(), Error> {
        self.cost = self.cost.checked_add(rest.cost).ok_or(Error::Overflow)?;
        self.nodes.extend(&rest.nodes[1..]);
        self.edges.extend(&rest.edges);
        self.stats += rest.stats;
        Ok(())
    }
}

/// How a search that has limits ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<E = EdgeIndex, K = f64> {
    /// With a route to a goal.
    Found(Route<NodeIndex, E, K>),
    /// With nothing left to try: there is no route.
    Unreachable(Stats),
    /// At a limit, with the partial route that came closest: its last node has the lowest h of those expanded.
    Stopped(Limit, Route<NodeIndex, E, K>),
}

/// What stopped a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit {
    /// It had expanded as many nodes as it may.
    Expansions,
    /// No route to a goal has this many edges or fewer.
    Depth(usize),
    /// A tree search would go round these nodes for ever. The last is the first again.
    Loop(Vec<NodeIndex>),
}

impl<E, K> Outcome<E, K> {
    /// The route, if it reaches a goal.
    pub fn route(&self) -> Option<&Route<NodeIndex, E, K>> {
        match self {
            Self::Found(route) => Some(route),
            _ => None,
        }
    }

    /// The work that was done.
    pub fn stats(&self) -> Stats {
        match self {
            Self::Found(route) | Self::Stopped(_, route) => route.stats,
            Self::Unreachable(stats) => *stats,
        }
    }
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
