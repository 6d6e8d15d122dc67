//! The contraction hierarchy, on which every other step of this crate stands.

use std::collections::HashSet;
use std::sync::OnceLock;

use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Error, Network};

use crate::contraction;
use crate::direction::{Direction, Sides};
use crate::memory::large_array;
use crate::query::Express;
use crate::upward::{Arc, Leg, Rank, Upward};

/// A map prepared for many exact queries.
///
/// Nodes are taken out of the map one by one, the least important first, and a shortcut is added
/// wherever that would lengthen a cheapest route. Every cheapest route then has a form that only
/// climbs in importance and then only descends, so a query climbs from both ends and looks at a
/// few hundred nodes, however large the map. Where shortcuts would multiply (dense or random
/// graphs, open grids), contraction stops, and queries search the remaining *core* in the usual way.
///
/// ```
/// use petgraph::graph::UnGraph;
/// use route_index::Hierarchy;
/// use searchers::Network;
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0), (0, 2, 4.0)]);
/// let hierarchy = Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight())?);
///
/// let mut query = hierarchy.query();
/// let route = query.route(0.into(), 2.into())?.expect("the map is connected");
/// assert_eq!(route.cost, 3.5);
/// assert_eq!(route.edges, [0.into(), 1.into()]);
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Hierarchy {
    /// The rank of each of the map's nodes.
    pub(crate) ranks: Vec<Rank>,
    /// The map's node at each rank.
    pub(crate) nodes: Vec<u32>,
    /// The ranks before this one were left uncontracted.
    pub(crate) core: Rank,
    pub(crate) upward: Sides<Upward>,
    pub(crate) costs: CostRange,
    pub(crate) express: OnceLock<Express>,
}

/// The extremes of the arcs' costs, which say whether a query must allow for two rare cases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostRange {
    pub least: f64,
    pub greatest: f64,
}

impl CostRange {
    const EMPTY: Self = Self { least: f64::INFINITY, greatest: 0.0 };

    fn including(self, cost: f64) -> Self {
        Self { least: cheaper(self.least, cost), greatest: if cost > self.greatest { cost } else { self.greatest } }
    }
}

/// The lesser of two costs. Unlike `f64::min` it need not mind NaN, and so is one instruction.
#[inline]
pub(crate) fn cheaper<C: PartialOrd>(a: C, b: C) -> C {
    if a < b { a } else { b }
}

impl Hierarchy {
    /// Contracts the network on rayon's current pool. The result is the same for any number of threads.
    pub fn new(network: &Network) -> Self {
        Self::with_progress(network, |_| {})
    }

    /// As [`new`](Self::new), and reports now and then how many nodes are done.
    pub fn with_progress(network: &Network, progress: impl FnMut(usize)) -> Self {
        contraction::contract(network, progress)
    }

    /// `nodes` has the map's node at each rank.
    pub(crate) fn from_parts(nodes: Vec<u32>, core: Rank, upward: Sides<Upward>) -> Self {
        let rank_nodes = || {
            let mut ranks = large_array(nodes.len());
            nodes.iter().zip(0..).for_each(|(&node, rank)| ranks[node as usize] = rank);
            ranks
        };
        let costs = upward.iter().flat_map(|upward| &upward.arcs).map(|arc| arc.cost);
        let (ranks, costs) = rayon::join(rank_nodes, || costs.fold(CostRange::EMPTY, CostRange::including));
        Self { ranks, nodes, core, upward, costs, express: OnceLock::new() }
    }

    /// The number of nodes in the map.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The number of nodes that were left uncontracted; 0 on a road map.
    pub fn core_size(&self) -> usize {
        self.core as usize
    }

    /// The bytes of memory held, with the tables that the first [`query`](Self::query) adds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.ranks)
            + size_of_val(&*self.nodes)
            + self.upward.iter().map(Upward::bytes).sum::<usize>()
            + self.express.get().map_or(0, Express::bytes)
    }

    #[inline]
    pub(crate) fn rank(&self, node: NodeIndex) -> Result<Rank, Error> {
        self.ranks.get(node.index()).copied().ok_or(Error::UnknownNode(node))
    }

    /// A rank's arcs of both directions.
    pub(crate) fn arcs_above(&self, rank: Rank) -> impl Iterator<Item = &Arc> {
        self.upward.iter().flat_map(move |upward| upward.arcs_of(rank))
    }

    #[inline]
    pub(crate) fn arc(&self, leg: Leg) -> &Arc {
        &self.upward[leg.direction].arcs[leg.arc as usize]
    }

    /// The map's node at which a leg arrives.
    #[inline]
    pub(crate) fn end(&self, leg: Leg) -> NodeIndex {
        let rank = if leg.direction == Direction::Forward { self.arc(leg).head } else { leg.tail };
        self.nodes[rank as usize].into()
    }

    /// The map's edge behind a leg that is no shortcut.
    #[inline]
    pub(crate) fn edge(&self, leg: Leg) -> EdgeIndex {
        self.upward[leg.direction].origins[leg.arc as usize].edge(leg.direction).into()
    }

    /// The two legs that a shortcut stands for, in the order of travel.
    #[inline]
    pub(crate) fn halves(&self, shortcut: Leg) -> [Leg; 2] {
        let halves = self.upward[shortcut.direction].origins[shortcut.arc as usize].halves();
        let (down, up) = match shortcut.direction {
            Direction::Forward => (halves.near, halves.far),
            Direction::Backward => (halves.far, halves.near),
        };
        [(Direction::Backward, down), (Direction::Forward, up)].map(|(direction, place)| Leg {
            direction,
            tail: halves.middle,
            arc: self.upward[direction].first[halves.middle as usize] + u32::from(place),
        })
    }

    /// Turns the cost that a search found into the answer. An infinite one is either no route or an overflow.
    #[inline]
    pub(crate) fn answer(&self, cost: f64, from: Rank, to: Rank) -> Result<Option<f64>, Error> {
        if cost.is_finite() {
            Ok(Some(cost))
        } else if self.may_overflow() && self.connects(from, to) {
            Err(Error::Overflow)
        } else {
            Ok(None)
        }
    }

    pub(crate) fn may_overflow(&self) -> bool {
        self.is_huge(self.costs.greatest)
    }

    /// Whether a route's sum may overflow if its arcs cost this much.
    pub(crate) fn is_huge(&self, cost: f64) -> bool {
        // A route climbs and descends through each node once at most; the rest is room for rounding.
        (cost * 4.0 * self.node_count() as f64).is_infinite()
    }

    #[cold]
    fn connects(&self, from: Rank, to: Rank) -> bool {
        let above = |start, direction| {
            let (mut seen, mut stack) = (HashSet::from([start]), vec![start]);
            while let Some(rank) = stack.pop() {
                let heads = self.upward[direction].arcs_of(rank).iter().map(|arc| arc.head);
                stack.extend(heads.filter(|&head| seen.insert(head)));
            }
            seen
        };
        !above(from, Direction::Forward).is_disjoint(&above(to, Direction::Backward))
    }
}
