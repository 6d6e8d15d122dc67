//! A graph frozen into adjacency arrays.

use std::sync::OnceLock;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::{EdgeIndexable, EdgeRef, GraphProp, IntoEdgeReferences, NodeIndexable};

use crate::space::prefetch;
use crate::{Arc, Cost, Error, Space};

/// An edge, as [`Network::new`] takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// One end.
    pub from: NodeIndex,
    /// The other end.
    pub to: NodeIndex,
    /// What it costs to follow.
    pub cost: f64,
    /// Whether it leads only from `from` to `to`.
    pub one_way: bool,
}

/// An immutable copy of a graph with every cost checked: the input of all that looks at a graph as a whole.
///
/// It keeps the graph's node and edge indices, and lists each node's arcs in the order of their edges.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3)]);
/// let network = searchers::Network::from_graph(&graph, |edge| *edge.weight())?;
/// assert_eq!(network.arcs_from(NodeIndex::new(1)).len(), 2);
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Network {
    forward: Adjacency,
    /// `None` where every edge is two-way. Few searches need it, so it is built on first use.
    backward: Option<OnceLock<Adjacency>>,
}

impl Network {
    /// A network of `node_count` nodes whose edges are numbered from 0 in the order given.
    ///
    /// # Errors
    /// If a cost is invalid, an end is not a node, or there are too many nodes or edges.
    pub fn new(node_count: usize, links: impl Iterator<Item = Link> + Clone) -> Result<Self, Error> {
        Self::numbered(node_count, links.enumerate())
    }

    /// A copy of a `Graph`, a `StableGraph` or a view of one. Costs become `f64`s, which hold integers up to 2⁵³ exactly.
    ///
    /// # Errors
    /// If a cost is invalid, or there are too many nodes or edges.
    pub fn from_graph<G, K: Cost>(graph: G, mut edge_cost: impl FnMut(G::EdgeRef) -> K) -> Result<Self, Error>
    where
        G: IntoEdgeReferences + NodeIndexable + EdgeIndexable + GraphProp,
    {
        let index = |node| NodeIndex::new(NodeIndexable::to_index(&graph, node));
        let one_way = graph.is_directed();
        let links = graph.edge_references().map(|edge| {
            let link =
                Link { from: index(edge.source()), to: index(edge.target()), cost: edge_cost(edge).to_f64(), one_way };
            (EdgeIndexable::to_index(&graph, edge.id()), link)
        });
        Self::numbered(graph.node_bound(), links.collect::<Vec<_>>().iter().copied())
    }

    fn numbered(node_count: usize, links: impl Iterator<Item = (usize, Link)> + Clone) -> Result<Self, Error> {
        // Half of the range, since an edge can give two arcs.
        const MAX_COUNT: usize = u32::MAX as usize / 2;
        if node_count > MAX_COUNT {
            return Err(Error::TooLarge);
        }
        let mut has_one_way = false;
        for (edge, Link { from, to, cost, one_way }) in links.clone() {
            if edge >= MAX_COUNT {
                return Err(Error::TooLarge);
            }
            if from.max(to).index() >= node_count {
                return Err(Error::UnknownNode(from.max(to)));
            }
            Arc { to, edge, cost }.checked_cost(from)?;
            has_one_way |= one_way;
        }
        let arcs = links.flat_map(|(edge, Link { from, to, cost, one_way })| {
            // `abs` turns -0 into 0.
            let arc = |to| Arc { to, edge: EdgeIndex::new(edge), cost: cost.abs() };
            [(from, arc(to)), (to, arc(from))].into_iter().take(if one_way || from == to { 1 } else { 2 })
        });
        Ok(Self { forward: Adjacency::new(node_count, arcs), backward: has_one_way.then(OnceLock::new) })
    }

    /// A network of one-way arcs that are known to be valid, each with the node that it leaves.
    pub(crate) fn from_arcs(node_count: usize, arcs: impl Iterator<Item = (NodeIndex, Arc)> + Clone) -> Self {
        Self { forward: Adjacency::new(node_count, arcs), backward: Some(OnceLock::new()) }
    }

    /// The bytes of memory that the arcs take in their own direction.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.forward.starts) + size_of_val(&*self.forward.arcs)
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.forward.starts.len() - 1
    }

    /// The number of arcs: one for each one-way edge or loop, and two for each other edge.
    pub fn arc_count(&self) -> usize {
        self.forward.arcs.len()
    }

    /// Whether no edge is one-way.
    pub fn is_two_way(&self) -> bool {
        self.backward.is_none()
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeIndex> + Clone + use<> {
        (0..self.node_count()).map(NodeIndex::new)
    }

    /// Every arc, with the node that it leaves.
    pub fn all_arcs(&self) -> impl Iterator<Item = (NodeIndex, Arc)> + Clone {
        self.nodes().flat_map(|from| self.arcs_from(from).iter().map(move |&arc| (from, arc)))
    }

    /// The arcs that leave `node`; none if there is no such node.
    #[inline]
    pub fn arcs_from(&self, node: NodeIndex) -> &[Arc] {
        self.forward.of(node)
    }

    /// The arcs that enter `node`, turned round: each one's `to` is the node that it comes from.
    #[inline]
    pub fn arcs_into(&self, node: NodeIndex) -> &[Arc] {
        self.turned().of(node)
    }

    /// The arcs that leave `node` and, turned round, those that enter it: its neighbours whatever the direction.
    pub(crate) fn arcs_around(&self, node: NodeIndex) -> impl Iterator<Item = &Arc> {
        self.arcs_from(node).iter().chain(if self.is_two_way() { &[] } else { self.arcs_into(node) })
    }

    /// The network with every arc turned round, to search from a goal.
    pub fn reversed(&self) -> impl Space<Edge = EdgeIndex, Cost = f64> + Copy {
        self.turned()
    }

    /// A petgraph graph with an edge for each arc.
    pub(crate) fn to_graph(&self) -> DiGraph<(), f64> {
        let mut graph = DiGraph::with_capacity(self.node_count(), self.arc_count());
        for _ in self.nodes() {
            graph.add_node(());
        }
        graph.extend_with_edges(self.all_arcs().map(|(from, arc)| (from, arc.to, arc.cost)));
        graph
    }

    /// Passes `node` if the network has it.
    ///
    /// # Errors
    /// [`Error::UnknownNode`] if it does not.
    #[inline]
    pub fn check_node(&self, node: NodeIndex) -> Result<(), Error> {
        if node.index() < self.node_count() { Ok(()) } else { Err(Error::UnknownNode(node)) }
    }

    #[inline]
    fn turned(&self) -> &Adjacency {
        let Some(backward) = &self.backward else { return &self.forward };
        backward.get_or_init(|| {
            Adjacency::new(self.node_count(), self.all_arcs().map(|(from, arc)| (arc.to, Arc { to: from, ..arc })))
        })
    }
}

#[derive(Clone, Debug)]
struct Adjacency {
    /// The arcs of node `n` are `arcs[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Adjacency {
    /// A counting sort, which keeps the order of each node's arcs.
    fn new(node_count: usize, arcs: impl Iterator<Item = (NodeIndex, Arc)> + Clone) -> Self {
        // Counted two places on, so that filling leaves each start where it belongs.
        let mut starts = vec![0_u32; node_count + 2];
        arcs.clone().for_each(|(from, _)| starts[from.index() + 2] += 1);
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let blank = Arc { to: NodeIndex::new(0), edge: EdgeIndex::new(0), cost: 0.0 };
        let mut sorted = vec![blank; starts[node_count + 1] as usize];
        arcs.for_each(|(from, arc)| {
            let next = &mut starts[from.index() + 1];
            sorted[*next as usize] = arc;
            *next += 1;
        });
        starts.pop();
        Self { starts, arcs: sorted }
    }

    #[inline]
    fn of(&self, node: NodeIndex) -> &[Arc] {
        match self.starts.get(node.index()..) {
            Some(&[start, end, ..]) => &self.arcs[start as usize..end as usize],
            _ => &[],
        }
    }
}

macro_rules! adjacency_space {
    ($graph:ty, $arcs_of:ident, $this:ident => $node_bound:expr) => {
        impl Space for &$graph {
            type Edge = EdgeIndex;
            type Cost = f64;

            #[inline]
            fn node_bound(&$this) -> usize {
                $node_bound
            }

            #[inline]
            fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc> {
                self.$arcs_of(node).iter().copied()
            }

            #[inline]
            fn prefetch(&self, node: NodeIndex) {
                prefetch(self.$arcs_of(node).as_ptr());
            }
        }
    };
}

adjacency_space!(Network, arcs_from, self => self.node_count());
adjacency_space!(Adjacency, of, self => self.starts.len() - 1);
