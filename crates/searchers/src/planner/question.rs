//! What is asked of a planner.

use std::slice;

use foldhash::HashSet;
use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::{Arc, Error, Network, Space};

/// Where a route starts and ends, and what it must visit and avoid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    /// Where it starts.
    pub start: NodeIndex,
    /// It ends at the nearest of these.
    pub goals: Vec<NodeIndex>,
    /// Stops on the way, in order. Each leg is a search of its own, so the route may pass a node twice.
    pub via: Vec<NodeIndex>,
    /// Closed nodes.
    pub avoid: Vec<NodeIndex>,
    /// Closes every edge that leads from the first node to the second. A two-way edge closes both ways.
    pub avoid_edges: Vec<(NodeIndex, NodeIndex)>,
    /// How many of the cheapest routes without loops to list, the very cheapest included.
    pub alternatives: usize,
}

impl Question {
    /// The plain question: from `start` to `goal`.
    pub fn new(start: NodeIndex, goal: NodeIndex) -> Self {
        Self { start, goals: vec![goal], ..Self::default() }
    }

    /// Where each leg may end.
    pub(super) fn leg_goals(&self) -> impl Iterator<Item = &[NodeIndex]> + Clone {
        self.via.iter().map(slice::from_ref).chain([&self.goals[..]])
    }
}

/// The nodes and edges that a question closes.
#[derive(Debug, Default)]
pub(super) struct Closures {
    nodes: HashSet<NodeIndex>,
    edges: HashSet<EdgeIndex>,
}

impl Closures {
    /// Also checks that the question makes sense on `network`.
    pub fn new(network: &Network, question: &Question) -> Result<Self, Error> {
        let Question { start, goals, via, avoid, avoid_edges, alternatives } = question;
        let stops = || [start].into_iter().chain(via).chain(goals);
        stops().chain(avoid).try_for_each(|&node| network.check_node(node))?;
        if *alternatives > 0 && !via.is_empty() {
            return Err(Error::AlternativesVia);
        }
        let mut closures = Self { nodes: avoid.iter().copied().collect(), ..Self::default() };
        let no_goal_is_open = goals.iter().all(|goal| closures.nodes.contains(goal));
        let mut musts = stops().take(1 + via.len() + usize::from(no_goal_is_open));
        if let Some(&node) = musts.find(|node| closures.nodes.contains(node)) {
            return Err(Error::Avoided(node));
        }
        for &(from, to) in avoid_edges {
            network.check_node(from.max(to))?;
            let mut arcs = network.arcs_from(from).iter().filter(|arc| arc.to == to).peekable();
            arcs.peek().ok_or(Error::NoSuchEdge(from, to))?;
            closures.edges.extend(arcs.map(|arc| arc.edge));
        }
        Ok(closures)
    }

    #[inline]
    pub fn allows(&self, arc: &Arc) -> bool {
        !self.nodes.contains(&arc.to) && !self.edges.contains(&arc.edge)
    }

    pub fn apply(&self, space: impl Space<Edge = EdgeIndex, Cost = f64>) -> impl Space<Edge = EdgeIndex, Cost = f64> {
        space.filter(|_, arc| self.allows(arc))
    }
}
