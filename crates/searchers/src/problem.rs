//! A question for a search.

use std::cmp::Ordering;

use petgraph::graph::NodeIndex;
use petgraph::visit::{EdgeRef, IntoEdges, NodeIndexable};

use crate::space::prefetch;
use crate::{Arc, Cost, Error, Space};

/// Where to search, from where, for what, and by which estimate.
#[derive(Clone, Copy, Debug)]
pub struct Problem<S, G, H> {
    /// The graph.
    pub space: S,
    /// Where routes begin.
    pub start: NodeIndex,
    /// Whether a route may end at a node.
    pub is_goal: G,
    /// The heuristic h: a guess at the cost from a node to the nearest goal. A negative guess counts as 0.
    pub estimate: H,
}

impl Problem<(), (), ()> {
    /// The problem that the arguments of [`petgraph::algo::astar()`] describe.
    ///
    /// Its nodes are numbered by [`NodeIndexable::to_index`], so on a `Graph` or `StableGraph` they are the graph's own.
    #[allow(clippy::type_complexity)]
    #[inline]
    pub fn on_graph<G: IntoEdges + NodeIndexable, K: Cost>(
        graph: G,
        start: G::NodeId,
        mut is_goal: impl FnMut(G::NodeId) -> bool,
        edge_cost: impl FnMut(G::EdgeRef) -> K,
        mut estimate: impl FnMut(G::NodeId) -> K,
    ) -> Problem<impl Space<Edge = G::EdgeId, Cost = K>, impl FnMut(NodeIndex) -> bool, impl FnMut(NodeIndex) -> K>
    {
        Problem {
            space: Costed { graph, edge_cost },
            start: NodeIndex::new(graph.to_index(start)),
            is_goal: move |node: NodeIndex| is_goal(graph.from_index(node.index())),
            estimate: move |node: NodeIndex| estimate(graph.from_index(node.index())),
        }
    }
}

impl<S: Space, G, H: FnMut(NodeIndex) -> S::Cost> Problem<S, G, H> {
    /// Checks that the problem can be searched, and gives the start's estimate.
    #[inline]
    pub(crate) fn begin(&mut self) -> Result<S::Cost, Error> {
        let bound = self.space.node_bound();
        if bound >= u32::MAX as usize {
            return Err(Error::TooLarge);
        }
        if self.start.index() >= bound {
            return Err(Error::UnknownNode(self.start));
        }
        checked_estimate(&mut self.estimate, self.start)
    }
}

#[inline]
pub(crate) fn checked_estimate<K: Cost>(
    estimate: &mut impl FnMut(NodeIndex) -> K,
    node: NodeIndex,
) -> Result<K, Error> {
    let h = estimate(node);
    if h.is_valid() { Ok(h) } else { odd_estimate(h, node) }
}

#[cold]
fn odd_estimate<K: Cost>(h: K, node: NodeIndex) -> Result<K, Error> {
    match h.partial_cmp(&K::zero()) {
        Some(Ordering::Less) => Ok(K::zero()),
        // An `OrderedFloat` sorts NaN above infinity.
        Some(_) if h.key() <= K::MAX_KEY => Ok(h),
        _ => Err(Error::BadEstimate(node)),
    }
}

/// A petgraph graph with the closure that prices its edges.
struct Costed<G, F> {
    graph: G,
    edge_cost: F,
}

impl<G: IntoEdges + NodeIndexable, F: FnMut(G::EdgeRef) -> K, K: Cost> Costed<G, F> {
    #[inline]
    fn edges(&self, node: NodeIndex) -> G::Edges {
        self.graph.edges(self.graph.from_index(node.index()))
    }

    #[inline]
    fn price(&mut self, edge: G::EdgeRef) -> Arc<G::EdgeId, K> {
        Arc { to: NodeIndex::new(self.graph.to_index(edge.target())), edge: edge.id(), cost: (self.edge_cost)(edge) }
    }
}

impl<G: IntoEdges + NodeIndexable, F: FnMut(G::EdgeRef) -> K, K: Cost> Space for Costed<G, F> {
    type Edge = G::EdgeId;
    type Cost = K;

    #[inline]
    fn node_bound(&self) -> usize {
        self.graph.node_bound()
    }

    #[inline]
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<G::EdgeId, K>> {
        self.edges(node).map(|edge| self.price(edge))
    }

    #[inline]
    fn arc(&mut self, node: NodeIndex, position: usize) -> Option<Arc<G::EdgeId, K>> {
        self.edges(node).nth(position).map(|edge| self.price(edge))
    }

    #[inline]
    fn prefetch(&self, node: NodeIndex) {
        if let Some(edge) = self.edges(node).next() {
            prefetch(edge.weight());
        }
    }
}
