//! The cheapest routes without loops: Yen's algorithm, guided by exact costs to the goal.
//!
//! Every further route follows a known one for a while, and then turns off it. Each place to turn off waits in a
//! queue under a lower bound, and is searched only when that bound comes first, which few ever do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use ordered_float::OrderedFloat;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::Question;
use super::question::Closures;
use crate::distances::costs_from;
use crate::{AStar, Arc, Cost, Error, Network, Problem, Route, Searcher, Space, Stats};

/// A route that has been listed.
struct Known {
    route: Route,
    /// Each node's position on the route.
    positions: HashMap<NodeIndex, usize>,
    /// The cost up to each position.
    costs: Vec<f64>,
    /// Where it turned off its parent, and the edges by which earlier routes go on from there.
    fork: usize,
    taken_at_fork: Vec<EdgeIndex>,
}

impl Known {
    fn taken_at(&self, position: usize) -> impl Iterator<Item = EdgeIndex> {
        let earlier = if position == self.fork { &self.taken_at_fork[..] } else { &[] };
        earlier.iter().copied().chain([self.route.edges[position]])
    }

    /// Whether a route that turns off at `position` may use `arc`, and still be new and without a loop.
    fn lets_turn(&self, position: usize, from: NodeIndex, arc: &Arc) -> bool {
        self.positions.get(&arc.to).is_none_or(|&met| met > position)
            && (from != self.route.nodes[position] || self.taken_at(position).all(|edge| edge != arc.edge))
    }
}

/// A place to turn off a known route. Once it has been searched, `rest` indexes the cheapest way on from there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    least_cost: OrderedFloat<f64>,
    /// Reversed, so that among equals a route in hand goes before another search.
    rest: Reverse<Option<usize>>,
    parent: usize,
    position: usize,
}

struct Yen<'a> {
    network: &'a Network,
    closures: &'a Closures,
    goals: &'a [NodeIndex],
    to_goal: Vec<f64>,
    searcher: Searcher,
    known: Vec<Known>,
    turns: BinaryHeap<Reverse<Turn>>,
    rests: Vec<Route>,
}

/// If a `cheapest` route is given, it heads the list.
pub(super) fn cheapest_routes(
    network: &Network,
    closures: &Closures,
    question: &Question,
    cheapest: Option<&Route>,
) -> Result<Vec<Route>, Error> {
    let goals = &question.goals;
    let to_goal = costs_from(closures.apply(network.reversed()), goals)?;
    let (searcher, known, turns, rests) = Default::default();
    let mut yen = Yen { network, closures, goals, to_goal, searcher, known, turns, rests };
    let first = match cheapest {
        Some(route) => Some(route.clone()),
        None => search(&mut yen.searcher, closures.apply(network), question.start, goals, &yen.to_goal)?,
    };
    if let Some(first) = first {
        yen.list(first, 0, Vec::new());
    }
    while yen.known.len() < question.alternatives
        && let Some(Reverse(turn)) = yen.turns.pop()
    {
        match turn.rest {
            Reverse(None) => yen.search_turn(turn)?,
            Reverse(Some(rest)) => yen.take_turn(&turn, rest)?,
        }
    }
    let mut routes: Vec<_> = yen.known.into_iter().map(|known| known.route).collect();
    // Rounding can swap routes whose costs are all but equal.
    routes.sort_by_key(|route| route.cost.key());
    Ok(routes)
}

impl Yen<'_> {
    /// Lists a route, and queues the places to turn off it. Those before its fork belong to its parent.
    fn list(&mut self, route: Route, fork: usize, taken_at_fork: Vec<EdgeIndex>) {
        let mut costs = vec![0.0];
        for (&from, &edge) in route.nodes.iter().zip(&route.edges) {
            let arc = self.network.arcs_from(from).iter().find(|arc| arc.edge == edge);
            costs.push(costs[costs.len() - 1] + arc.map_or(0.0, |arc| arc.cost));
        }
        let positions = route.nodes.iter().copied().zip(0..).collect();
        let known = Known { route, positions, costs, fork, taken_at_fork };
        for position in fork..known.route.edges.len() {
            let from = known.route.nodes[position];
            let arcs = self.network.arcs_from(from).iter();
            let open = arcs.filter(|arc| self.closures.allows(arc) && known.lets_turn(position, from, arc));
            let least_rest = open.map(|arc| arc.cost + self.to_goal[arc.to.index()]).fold(f64::INFINITY, f64::min);
            self.queue(known.costs[position] + least_rest, None, self.known.len(), position);
        }
        self.known.push(known);
    }

    fn queue(&mut self, least_cost: f64, rest: Option<usize>, parent: usize, position: usize) {
        if least_cost.is_finite() {
            self.turns.push(Reverse(Turn { least_cost: least_cost.into(), rest: Reverse(rest), parent, position }));
        }
    }

    fn search_turn(&mut self, Turn { parent, position, .. }: Turn) -> Result<(), Error> {
        let known = &self.known[parent];
        let space = self.closures.apply(self.network).filter(|from, arc| known.lets_turn(position, from, arc));
        if let Some(rest) = search(&mut self.searcher, space, known.route.nodes[position], self.goals, &self.to_goal)? {
            self.queue(known.costs[position] + rest.cost, Some(self.rests.len()), parent, position);
            self.rests.push(rest);
        }
        Ok(())
    }

    fn take_turn(&mut self, &Turn { parent, position, .. }: &Turn, rest: usize) -> Result<(), Error> {
        let known = &self.known[parent];
        let (nodes, edges) = (known.route.nodes[..=position].to_vec(), known.route.edges[..position].to_vec());
        let mut route = Route { cost: known.costs[position], nodes, edges, stats: Stats::default() };
        route.append(&std::mem::take(&mut self.rests[rest]))?;
        self.list(route, position, known.taken_at(position).collect());
        Ok(())
    }
}

fn search(
    searcher: &mut Searcher,
    space: impl Space<Edge = EdgeIndex, Cost = f64>,
    start: NodeIndex,
    goals: &[NodeIndex],
    to_goal: &[f64],
) -> Result<Option<Route>, Error> {
    let space = space.filter(|_, arc| to_goal[arc.to.index()].is_finite());
    let problem = Problem {
        space,
        start,
        is_goal: |node| goals.contains(&node),
        estimate: |node: NodeIndex| to_goal[node.index()],
    };
    match searcher.search(problem, AStar)?.run(&mut ()) {
        // A route whose cost overflows is no alternative.
        Err(Error::Overflow) => Ok(None),
        found => found,
    }
}
