//! The map as detours are searched on it: from junction to junction, with delays added.
//!
//! Most nodes of a road map only mark a bend. Passing them spares their estimates and queue entries.

use std::cell::Cell;
use std::iter::successors;

use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Arc, Error, Network, Route, Space};

use crate::direction::Direction;

/// For each node, whether a route that arrives there in either direction may have a choice.
pub(super) fn junctions(network: &Network) -> Vec<bool> {
    let is_junction = |node| {
        let (out, into) = (network.arcs_from(node), network.arcs_into(node));
        let has_choice = |arcs: &[Arc], others: &[Arc]| match arcs {
            [] => false,
            [only] => only.to == node,
            [a, b] => {
                a.to == b.to || a.to == node || b.to == node || others.iter().any(|c| c.to != a.to && c.to != b.to)
            }
            _ => true,
        };
        has_choice(out, into) || has_choice(into, out)
    };
    network.nodes().map(is_junction).collect()
}

/// What both searches of one query see.
pub(super) struct Roads<'a, D> {
    pub network: &'a Network,
    pub is_junction: &'a [bool],
    /// The start and the goal, which count as junctions.
    pub ends: [NodeIndex; 2],
    pub delay: D,
    /// The greatest finite delay met so far.
    pub greatest_delay: Cell<f64>,
    /// The error for a negative or NaN delay, once one has been met.
    pub fault: Cell<Option<Error>>,
}

impl<D: Fn(EdgeIndex) -> f64> Roads<'_, D> {
    #[inline]
    fn arcs(&self, node: NodeIndex, direction: Direction) -> &[Arc] {
        match direction {
            Direction::Forward => self.network.arcs_from(node),
            Direction::Backward => self.network.arcs_into(node),
        }
    }

    #[inline]
    fn stops_at(&self, node: NodeIndex) -> bool {
        self.is_junction[node.index()] || self.ends.contains(&node)
    }

    /// The arcs from `from` by way of `first` to the next junction or dead end, each with the node that it leaves.
    #[inline]
    fn follow(&self, from: NodeIndex, first: Arc, direction: Direction) -> impl Iterator<Item = (NodeIndex, Arc)> {
        successors(Some((from, first)), move |&(before, Arc { to: node, .. })| {
            let onward = if self.stops_at(node) { &[] } else { self.arcs(node, direction) };
            onward.iter().find(|arc| arc.to != before).map(|&arc| (node, arc))
        })
    }

    /// What [`follow`](Self::follow) gives, as one arc, unless it is closed or leads nowhere.
    #[inline]
    fn stretch(&self, from: NodeIndex, first: Arc, direction: Direction) -> Option<Arc<Arc>> {
        let (mut to, mut cost) = (from, 0.0);
        for (node, arc) in self.follow(from, first, direction) {
            let delay = (self.delay)(arc.edge);
            if delay != 0.0 {
                cost += self.note(delay, [node, arc.to], direction);
            }
            (to, cost) = (arc.to, cost + arc.cost);
        }
        (cost.is_finite() && self.stops_at(to)).then_some(Arc { to, edge: first, cost })
    }

    /// The nodes and edges along the first `count` stretches from the start, and then back along `rest` to the goal.
    pub fn join(
        &self,
        way: &Route<NodeIndex, Arc>,
        count: usize,
        rest: &Route<NodeIndex, Arc>,
    ) -> (Vec<NodeIndex>, Vec<EdgeIndex>) {
        let steps = |route: &Route<NodeIndex, Arc>, count, direction| {
            let stretches = route.nodes.iter().zip(&route.edges).take(count);
            stretches.flat_map(|(&node, &first)| self.follow(node, first, direction)).collect::<Vec<_>>()
        };
        let there = steps(way, count, Direction::Forward).into_iter().map(|(_, arc)| (arc.to, arc.edge));
        let back = steps(rest, usize::MAX, Direction::Backward).into_iter().rev().map(|(node, arc)| (node, arc.edge));
        let mut route = (vec![self.ends[0]], Vec::new());
        route.extend(there.chain(back));
        route
    }

    /// Keeps track of a delay, and returns it. One that is not valid closes its edge.
    fn note(&self, delay: f64, ends: [NodeIndex; 2], direction: Direction) -> f64 {
        if delay.is_nan() || delay < 0.0 {
            let (from, to) = (ends[direction as usize], ends[direction.opposite() as usize]);
            self.fault.set(Some(Error::BadCost { from, to, cost: delay }));
            return f64::INFINITY;
        }
        if delay.is_finite() {
            self.greatest_delay.set(delay.max(self.greatest_delay.get()));
        }
        delay
    }
}

/// The roads in one direction. A stretch is named by its first arc.
pub(super) struct Stretches<'a, D> {
    pub roads: &'a Roads<'a, D>,
    pub direction: Direction,
    /// While this is set no node has arcs, so that the search takes its next node without expanding it.
    pub is_dropped: &'a Cell<bool>,
}

impl<D: Fn(EdgeIndex) -> f64> Space for Stretches<'_, D> {
    type Edge = Arc;
    type Cost = f64;

    fn node_bound(&self) -> usize {
        self.roads.network.node_count()
    }

    #[inline]
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<Arc>> {
        let arcs = if self.is_dropped.get() { &[] } else { self.roads.arcs(node, self.direction) };
        arcs.iter().filter_map(move |&first| self.roads.stretch(node, first, self.direction))
    }
}
