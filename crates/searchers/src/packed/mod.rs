//! A* on a smaller graph with the same cheapest routes.

mod bypass;
mod query;
mod remaining;
mod ways;

use petgraph::graph::NodeIndex;

pub use query::PackedQuery;

use crate::parts::Parts;
use crate::{Landmarks, Network};
use ways::Ways;

/// A network packed for many exact queries, in time and memory that grow as its size does.
///
/// Dead ends, bends and small junctions are bypassed by shortcuts, which on a road map leaves a *core* of about one
/// node in twenty. A query finds the few ways from its goal back to the core, and then runs the usual A* from its start,
/// which enters the core and stays there. [Landmarks](Self::with_landmarks) make it many times faster again.
///
/// ```
/// use petgraph::graph::UnGraph;
/// use searchers::{Network, Packed};
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0), (0, 2, 4.0)]);
/// let packed = Packed::new(&Network::from_graph(&graph, |edge| *edge.weight())?).with_landmarks();
///
/// let mut query = packed.query();
/// let route = query.route(0.into(), 2.into())?.expect("the map is connected");
/// assert_eq!(route.cost, 3.5);
/// assert_eq!(route.edges, [0.into(), 1.into()]);
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Packed {
    /// The packed number of each of the network's nodes. The core comes first.
    numbers: Vec<NodeIndex>,
    /// The network's node for each packed number.
    nodes: Vec<NodeIndex>,
    core_size: usize,
    /// The arcs within the core, and those from each bypassed node to the neighbours that outlasted it.
    /// Each one's edge is its number among the `ways`.
    onward: Network,
    /// The arcs into each bypassed node from the neighbours that outlasted it, turned round.
    backward: Network,
    ways: Ways,
    /// The cost of the network's cheapest arc.
    least_cost: f64,
    parts: Parts,
    landmarks: Option<Landmarks>,
}

impl Packed {
    /// Packs a network, which on roads takes as long as ten or twenty full searches.
    pub fn new(network: &Network) -> Self {
        bypass::pack(network)
    }

    /// Adds [`Landmarks`] to the core, which takes a few full searches on roads, and some dozens at most.
    /// Every query then uses them.
    #[must_use]
    pub fn with_landmarks(mut self) -> Self {
        let core_arcs = self.onward.all_arcs().take_while(|(from, _)| from.index() < self.core_size);
        let core = Network::from_arcs(self.core_size, core_arcs);
        // The smaller the core, the more landmarks fit in the same time.
        let width = (self.onward.arc_count() / core.arc_count().max(1) / 2).clamp(1, 3);
        self.landmarks = Some(Landmarks::with_width(&core, width));
        self
    }

    /// The scratch memory for queries. Keep it from one to the next, and use one a thread.
    pub fn query(&self) -> PackedQuery<'_> {
        PackedQuery::new(self)
    }

    /// The number of nodes that were not bypassed.
    pub fn core_size(&self) -> usize {
        self.core_size
    }

    /// The bytes of memory held. A packed graph does not need its network any more.
    pub fn bytes(&self) -> usize {
        // A packed number, a node and a part.
        let tables = 3 * size_of::<NodeIndex>() * self.nodes.len();
        let landmarks = self.landmarks.as_ref().map_or(0, Landmarks::bytes);
        tables + self.onward.bytes() + self.backward.bytes() + self.ways.bytes() + landmarks
    }
}
