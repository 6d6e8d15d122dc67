//! Routes around closed or dearer edges.
//!
//! A* under [`Potentials`] is slow in one case: a long detour near the goal lets it spread all along
//! the route before it learns the price. From the goal that detour is found at once. So two searches
//! take turns, one from each end, and each uses the other's progress to drop nodes, as in Pijls and
//! Post's bidirectional A*.

mod roads;
mod stretches;

use std::cell::RefCell;

use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{AStar, Error, LowerBound, Network, Problem, Route, Search, Searcher, Space, UniformCost};

use self::roads::Roads;
use self::stretches::Stretches;
use crate::direction::Direction::{self, Backward, Forward};
use crate::upward::Rank;
use crate::{Hierarchy, Potentials};

impl Hierarchy {
    /// Scratch for routes on `network`, which must be the one that was contracted; keep one for each thread.
    ///
    /// Making it takes about as long as one search of the whole network.
    ///
    /// # Errors
    /// If the network has another number of nodes.
    pub fn detours<'h>(&'h self, network: &'h Network) -> Result<Detours<'h>, Error> {
        if network.node_count() != self.node_count() {
            return Err(Error::UnknownNode(NodeIndex::new(network.node_count().min(self.node_count()))));
        }
        let costs = network.all_arcs().map(|(_, arc)| arc.cost);
        Ok(Detours {
            may_overflow: self.may_overflow() || self.is_huge(costs.fold(0.0, f64::max)),
            hierarchy: self,
            network,
            stretches: Stretches::both(network, self),
            potentials: Direction::BOTH
                .map(|direction| RefCell::new(Potentials::new(self, direction, Some(&self.express().summit)))),
            searchers: Default::default(),
        })
    }
}

/// Finds cheapest routes while some edges are closed or dearer, with nothing rebuilt.
///
/// ```
/// use petgraph::graph::UnGraph;
/// use route_index::Hierarchy;
/// use searchers::Network;
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0), (0, 2, 4.0)]);
/// let network = Network::from_graph(&graph, |edge| *edge.weight())?;
/// let hierarchy = Hierarchy::new(&network);
///
/// let delays = [0.0, f64::INFINITY, 0.5];
/// let route = hierarchy.detours(&network)?.route(0.into(), 2.into(), |edge| delays[edge.index()])?;
/// assert_eq!(route.map(|route| route.cost), Some(4.5));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Detours<'h> {
    hierarchy: &'h Hierarchy,
    network: &'h Network,
    /// Even without delays. A closure can bring out a dear parallel edge, of which the hierarchy knows nothing.
    may_overflow: bool,
    stretches: [Stretches; 2],
    potentials: [RefCell<Potentials<'h>>; 2],
    searchers: [Searcher; 2],
}

impl Detours<'_> {
    /// A cheapest route when each edge costs its `delay` more. An infinite delay closes the edge.
    ///
    /// # Errors
    /// If a node is not in the map, the search meets a negative or NaN delay, or the cost of every route overflows.
    pub fn route(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        delay: impl Fn(EdgeIndex) -> f64,
    ) -> Result<Option<Route>, Error> {
        let Self { hierarchy, network, may_overflow, stretches, potentials, searchers } = self;
        let roads = Roads::new(stretches, [hierarchy.rank(from)?.into(), hierarchy.rank(to)?.into()], &delay);
        potentials[Forward as usize].get_mut().aim(&[to]);
        potentials[Backward as usize].get_mut().aim(&[from]);
        let mut route = search(&roads, potentials, searchers)?;

        let node = |rank: NodeIndex| NodeIndex::from(hierarchy.nodes[rank.index()]);
        if let Some(([from, to], cost)) = roads.bad_delay.get() {
            return Err(Error::BadCost { from: node(from), to: node(to), cost });
        }
        route.iter_mut().flat_map(|route| &mut route.nodes).for_each(|rank| *rank = node(*rank));
        if route.is_none() && (*may_overflow || hierarchy.is_huge(roads.greatest_delay.get())) {
            let space = network.filter(|_, arc| delay(arc.edge).is_finite());
            let problem = Problem { space, start: from, is_goal: |node| node == to, estimate: |_| 0.0 };
            return searchers[0].search(problem, UniformCost)?.run(&mut ())?.map_or(Ok(None), |_| Err(Error::Overflow));
        }
        Ok(route)
    }
}

fn search(
    roads: &Roads<impl Fn(EdgeIndex) -> f64>,
    potentials: &[RefCell<Potentials>; 2],
    [forward, backward]: &mut [Searcher; 2],
) -> Result<Option<Route>, Error> {
    let begin = |searcher, direction: Direction| {
        let (start, potentials) = (roads.ends[direction as usize], &potentials[direction as usize]);
        let estimate = move |rank: NodeIndex| potentials.borrow_mut().of_rank(rank.index() as Rank);
        Searcher::search(
            searcher,
            Problem { space: roads.space(direction), start, is_goal: |_| false, estimate },
            AStar,
        )
    };
    let mut searches = [begin(forward, Forward)?, begin(backward, Backward)?];
    let (mut best, mut meeting) = (f64::INFINITY, None);
    while let [Some(forward), Some(backward)] = searches.each_mut().map(Search::peek)
        && forward.f.max(backward.f) < best
    {
        let [own, other] = if searches[0].stats().generated <= searches[1].stats().generated { [0, 1] } else { [1, 0] };
        let (next, beyond) = ([forward, backward][own], [forward, backward][other].f);
        if let Some(rest) = searches[other].cost_to(next.node).filter(|rest| next.g + rest < best) {
            (best, meeting) = (next.g + rest, Some(next.node));
        }
        // Whatever the other search has yet to take has an f of `beyond` at least, which bounds the rest of the way.
        let least_rest = || beyond - potentials[other].borrow_mut().of_rank(next.node.index() as Rank);
        roads.is_muted.set(meeting.is_some() && next.g + least_rest() >= best);
        searches[own].step(&mut ())?;
    }
    roads.is_muted.set(false);

    let [forward, backward] = &mut searches;
    Ok(meeting.and_then(|meeting| {
        let there = forward.route_to(meeting)?;
        // Joining at the first node that is as good leaves out any circle of no cost.
        let total = |node| Some(forward.cost_to(node)? + backward.cost_to(node)?);
        let cost = total(meeting)?;
        let joint = there.nodes.iter().position(|&node| total(node).is_some_and(|total| total <= cost))?;
        let back = backward.route_to(there.nodes[joint])?;
        let mut route = Route { cost, stats: there.stats, ..roads.join(&there.edges[..joint], &back.edges) };
        route.stats += back.stats;
        Some(route)
    }))
}
