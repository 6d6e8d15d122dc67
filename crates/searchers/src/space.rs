//! What a search needs to know of a graph.

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::{Cost, Error};

/// One way out of a node. A two-way edge gives an arc at each of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc<E = EdgeIndex, K = f64> {
    /// The node at the other end.
    pub to: NodeIndex,
    /// The edge that leads there.
    pub edge: E,
    /// What it costs to follow.
    pub cost: K,
}

impl<E, K: Cost> Arc<E, K> {
    /// The cost, once it is known to be valid.
    #[inline]
    pub(crate) fn checked_cost(&self, from: NodeIndex) -> Result<K, Error> {
        if self.cost.is_valid() {
            Ok(self.cost)
        } else {
            Err(Error::BadCost { from, to: self.to, cost: self.cost.to_f64() })
        }
    }
}

/// A graph as a search sees it: numbered nodes, each with a list of arcs.
///
/// [`Problem::on_graph`](crate::Problem::on_graph) makes one of any petgraph graph, and a
/// [`&Network`](crate::Network) is one.
pub trait Space {
    /// What names an edge in a route.
    type Edge: Copy;
    /// What an edge costs.
    type Cost: Cost;

    /// One more than the highest node index.
    fn node_bound(&self) -> usize;

    /// The arcs that leave `node`, in the same order on every call.
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<Self::Edge, Self::Cost>>;

    /// The arc at `position` among the [`arcs`](Space::arcs) of `node`.
    #[inline]
    fn arc(&mut self, node: NodeIndex, position: usize) -> Option<Arc<Self::Edge, Self::Cost>> {
        self.arcs(node).nth(position)
    }

    /// A hint that `node` has joined the frontier, so that its arcs can be fetched from memory early.
    #[inline]
    fn prefetch(&self, _node: NodeIndex) {}

    /// This space with only the arcs that `keep` accepts. It is given each arc and the node that it leaves.
    fn filter<F>(self, keep: F) -> impl Space<Edge = Self::Edge, Cost = Self::Cost>
    where
        Self: Sized,
        F: FnMut(NodeIndex, &Arc<Self::Edge, Self::Cost>) -> bool,
    {
        Filtered { space: self, keep }
    }
}

struct Filtered<S, F> {
    space: S,
    keep: F,
}

impl<S: Space, F: FnMut(NodeIndex, &Arc<S::Edge, S::Cost>) -> bool> Space for Filtered<S, F> {
    type Edge = S::Edge;
    type Cost = S::Cost;

    fn node_bound(&self) -> usize {
        self.space.node_bound()
    }

    #[inline]
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<S::Edge, S::Cost>> {
        let keep = &mut self.keep;
        self.space.arcs(node).filter(move |arc| keep(node, arc))
    }

    #[inline]
    fn prefetch(&self, node: NodeIndex) {
        self.space.prefetch(node);
    }
}

/// Asks the processor to start loading `address` into its cache.
#[inline]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
