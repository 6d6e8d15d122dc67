//! Queries on a packed graph.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::Packed;
use super::ways::Placed;
use crate::{
    AStar, Error, LandmarkBound, Landmarks, LowerBound, Problem, Route, Searcher, Stats, UniformCost, exceeds,
};

/// The scratch memory of queries on a [`Packed`] graph. Nodes and edges are those of the network that was packed.
#[derive(Clone, Debug)]
pub struct PackedQuery<'a> {
    packed: &'a Packed,
    bound: Option<LandmarkBound<'a>>,
    onward: Searcher,
    backward: Searcher,
    stats: Stats,
    /// The ways of the last route that was asked for.
    ways: Vec<EdgeIndex>,
    queue: Vec<Placed>,
    /// By node; all false between queries.
    on_route: Vec<bool>,
}

impl<'a> PackedQuery<'a> {
    pub(super) fn new(packed: &'a Packed) -> Self {
        Self {
            packed,
            bound: packed.landmarks.as_ref().map(Landmarks::bound),
            onward: Searcher::new(),
            backward: Searcher::new(),
            stats: Stats::default(),
            ways: Vec::new(),
            queue: Vec::new(),
            on_route: vec![false; packed.nodes.len()],
        }
    }

    /// The cost of a cheapest route, if there is a route.
    ///
    /// # Errors
    /// If an end is not a node, or overflowing sums leave no route.
    pub fn cost(&mut self, from: NodeIndex, to: NodeIndex) -> Result<Option<f64>, Error> {
        self.cost_with(from, to, |_| 0.0)
    }

    /// A cheapest route, if there is a route.
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn route(&mut self, from: NodeIndex, to: NodeIndex) -> Result<Option<Route>, Error> {
        self.route_with(from, to, |_| 0.0)
    }

    /// [`cost`](Self::cost), guided by an `estimate` of the cost from a node to `to`, which must never be too high.
    ///
    /// # Errors
    /// As [`cost`](Self::cost), and for an estimate that is NaN.
    pub fn cost_with(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        estimate: impl FnMut(NodeIndex) -> f64,
    ) -> Result<Option<f64>, Error> {
        self.search(from, to, estimate, false)
    }

    /// [`route`](Self::route), guided as [`cost_with`](Self::cost_with) is.
    ///
    /// # Errors
    /// As [`cost_with`](Self::cost_with).
    pub fn route_with(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        estimate: impl FnMut(NodeIndex) -> f64,
    ) -> Result<Option<Route>, Error> {
        Ok(self.search(from, to, estimate, true)?.map(|cost| self.unpacked(from, cost)))
    }

    /// The work of the last query, in nodes and arcs of the packed graph.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn search(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        mut estimate: impl FnMut(NodeIndex) -> f64,
        wants_ways: bool,
    ) -> Result<Option<f64>, Error> {
        let Self { packed, bound, .. } = self;
        let number = |node: NodeIndex| packed.numbers.get(node.index()).copied().ok_or(Error::UnknownNode(node));
        let (start, goal) = (number(from)?, number(to)?);
        self.stats = Stats::default();
        if !packed.parts.joins(from, to) {
            return Ok(None);
        }

        let problem = Problem { space: &packed.backward, start: goal, is_goal: |_| false, estimate: |_| 0.0 };
        let mut exits = self.backward.search(problem, UniformCost)?;
        let mut overflowed = exits.run(&mut ()).is_err();
        if let Some(bound) = bound {
            bound.aim_beyond(exits.reached());
        }

        let estimate = |node: NodeIndex| {
            let given = estimate(packed.nodes[node.index()]);
            let own = bound.as_mut().map_or(0.0, |bound| bound.estimate(node));
            if own > given { own } else { given }
        };
        let in_network = |error| match error {
            Error::BadEstimate(node) => Error::BadEstimate(packed.nodes[node.index()]),
            other => other,
        };
        let problem = Problem { space: &packed.onward, start, is_goal: |_| false, estimate };
        let mut search = self.onward.search(problem, AStar).map_err(in_network)?;
        let (mut best, mut exit) = (f64::INFINITY, None);
        while let Some(taken) = search.step(&mut ()).map_err(in_network)? {
            if taken.f >= best {
                overflowed |= taken.h.is_finite();
                break;
            }
            let Some(rest) = exits.cost_to(taken.node) else { continue };
            overflowed |= (taken.g + rest).is_infinite();
            if taken.g + rest < best {
                (best, exit) = (taken.g + rest, Some(taken.node));
            }
        }
        self.stats = search.stats();
        self.stats += exits.stats();

        let Some(exit) = exit else {
            return if overflowed { Err(Error::Overflow) } else { search.route().map(|_| None) };
        };
        if wants_ways {
            let ways = |route: Option<Route>| route.into_iter().flat_map(|route| route.edges);
            self.ways.clear();
            self.ways.extend(ways(search.route_to(exit)).chain(ways(exits.route_to(exit)).rev()));
        }
        Ok(Some(best))
    }

    fn unpacked(&mut self, from: NodeIndex, cost: f64) -> Route {
        let (mut nodes, mut edges) = self.packed.ways.unpack(from, &self.ways, &mut self.queue);
        if !exceeds(cost + self.packed.least_cost, cost) {
            self.cut_loops(&mut nodes, &mut edges);
        }
        Route { cost, nodes, edges, stats: self.stats }
    }

    /// Two shortcuts can pass the same node, if the way round from it and back adds nothing to the cost.
    fn cut_loops(&mut self, nodes: &mut Vec<NodeIndex>, edges: &mut Vec<EdgeIndex>) {
        let mut last = 0;
        self.on_route[nodes[0].index()] = true;
        for at in 1..nodes.len() {
            let node = nodes[at];
            if std::mem::replace(&mut self.on_route[node.index()], true) {
                while nodes[last] != node {
                    self.on_route[nodes[last].index()] = false;
                    last -= 1;
                }
            } else {
                (nodes[last + 1], edges[last]) = (node, edges[at - 1]);
                last += 1;
            }
        }
        nodes.truncate(last + 1);
        edges.truncate(last);
        for node in nodes {
            self.on_route[node.index()] = false;
        }
    }
}
