//! Routes around closed or dearer edges.
//!
//! A* under [`Potentials`] is slow in one case: a long detour near the goal lets it spread all along
//! the route before it learns the price. From the goal that detour is found at once. So two searches
//! take turns, one from each end, and each uses the other's progress to drop nodes, as in Pijls and
//! Post's bidirectional A*.

mod roads;

use std::cell::{Cell, RefCell};

use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{AStar, Error, LowerBound, Network, Problem, Route, Searcher, Space, UniformCost};

use self::roads::{Roads, Stretches};
use crate::direction::Direction::{self, Backward, Forward};
use crate::{Hierarchy, Potentials};

impl Hierarchy {
    /// Scratch for routes on `network`, which must be the one that was contracted; keep one for each thread.
    pub fn detours<'h>(&'h self, network: &'h Network) -> Detours<'h> {
        Detours {
            hierarchy: self,
            network,
            is_junction: roads::junctions(network),
            potentials: Direction::BOTH.map(|direction| RefCell::new(Potentials::new(self, direction))),
            searchers: Default::default(),
        }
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
/// let route = hierarchy.detours(&network).route(0.into(), 2.into(), |edge| delays[edge.index()])?;
/// assert_eq!(route.map(|route| route.cost), Some(4.5));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Detours<'h> {
    hierarchy: &'h Hierarchy,
    network: &'h Network,
    is_junction: Vec<bool>,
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
        let Self { hierarchy, network, is_junction, potentials, searchers } = self;
        let ends = [from, to];
        ends.into_iter().try_for_each(|end| network.check_node(end))?;
        let roads = Roads { network, is_junction, ends, delay, greatest_delay: Cell::new(0.0), fault: Cell::new(None) };
        let route = search(&roads, potentials, searchers)?;
        if let Some(fault) = roads.fault.get() {
            return Err(fault);
        }
        if route.is_none() && (hierarchy.may_overflow() || hierarchy.is_huge(roads.greatest_delay.get())) {
            let space = network.filter(|_, arc| (roads.delay)(arc.edge).is_finite());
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
    let ends = roads.ends;
    let is_dropped = Cell::new(false);
    let begin = |searcher, direction: Direction| {
        let potentials = &potentials[direction as usize];
        potentials.borrow_mut().aim(&[ends[direction.opposite() as usize]]);
        let space = Stretches { roads, direction, is_dropped: &is_dropped };
        let estimate = move |node| potentials.borrow_mut().estimate(node);
        Searcher::search(
            searcher,
            Problem { space, start: ends[direction as usize], is_goal: |_| false, estimate },
            AStar,
        )
    };
    let mut searches = [begin(forward, Forward)?, begin(backward, Backward)?];

    let (mut best, mut meeting) = (f64::INFINITY, None);
    while let [Some(forward), Some(backward)] = searches.each_mut().map(|search| search.peek()) {
        if forward.f.max(backward.f) >= best {
            break;
        }
        let [own, other] = if searches[0].stats().generated <= searches[1].stats().generated { [0, 1] } else { [1, 0] };
        let (next, beyond) = ([forward, backward][own], [forward, backward][other].f);
        if let Some(rest) = searches[other].cost_to(next.node).filter(|rest| next.g + rest < best) {
            (best, meeting) = (next.g + rest, Some(next.node));
        }
        // What the other search has yet to take costs it `beyond` at least, its own estimate included.
        is_dropped
            .set(meeting.is_some() && beyond - potentials[other].borrow_mut().estimate(next.node) >= best - next.g);
        searches[own].step(&mut ())?;
    }
    is_dropped.set(false);

    let [forward, backward] = &mut searches;
    let Some(way) = meeting.and_then(|node| forward.route_to(node)) else { return Ok(None) };
    // Joining at the first node that is as good leaves out any circle of no cost.
    let total = |node| Some(forward.cost_to(node)? + backward.cost_to(node)?);
    let cost = meeting.and_then(total);
    let joint = way.nodes.iter().position(|&node| total(node).is_some_and(|total| Some(total) <= cost));
    let Some((joint, rest)) = joint.and_then(|joint| Some((joint, backward.route_to(way.nodes[joint])?))) else {
        return Ok(None);
    };

    let ((nodes, edges), mut stats) = (roads.join(&way, joint, &rest), way.stats);
    stats += rest.stats;
    Ok(Some(Route { cost: best, nodes, edges, stats }))
}
