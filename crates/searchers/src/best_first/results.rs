//! Reading routes and costs out of a search.

use std::cmp::Reverse;
use std::iter::successors;

use petgraph::graph::NodeIndex;

use super::frontier::Seat;
use super::reached::Record;
use super::search::visit;
use super::{Rule, Search};
use crate::{Cost, Error, Route, Slot, Space, Stats};

impl<S, G, H, R, E, K> Search<'_, S, G, H, R>
where
    S: Space<Edge = E, Cost = K>,
    G: FnMut(NodeIndex) -> bool,
    H: FnMut(NodeIndex) -> K,
    R: Rule<K>,
    E: Copy,
    K: Cost,
{
    /// The work done so far.
    #[inline]
    pub fn stats(&self) -> Stats {
        Stats { peak_nodes: self.scratch.reached.records().len() as u64, ..self.stats }
    }

    /// The route to the goal, if one has been taken.
    ///
    /// # Errors
    /// [`Error::Overflow`] if none has, and a way was dropped because its cost overflowed.
    #[inline]
    pub fn route(&mut self) -> Result<Option<Route<NodeIndex, E, K>>, Error> {
        match self.goal {
            Some(goal) => Ok(Some(self.route_to_slot(goal))),
            None if self.overflowed => Err(Error::Overflow),
            None => Ok(None),
        }
    }

    /// The cost of the cheapest way found so far to `node`. A tree search keeps none.
    #[inline]
    pub fn cost_to(&self, node: NodeIndex) -> Option<K> {
        let reached = &self.scratch.reached;
        reached.find(node).ok().map(|slot| K::from_key(reached[slot].g))
    }

    /// Every node that has been reached, with its [`cost_to`](Self::cost_to).
    #[inline]
    pub(crate) fn reached(&self) -> impl Iterator<Item = (NodeIndex, K)> + Clone {
        self.scratch.reached.records().iter().map(|record| (record.node, K::from_key(record.g)))
    }

    /// The way that [`cost_to`](Self::cost_to) prices.
    pub fn route_to(&mut self, node: NodeIndex) -> Option<Route<NodeIndex, E, K>> {
        self.scratch.reached.find(node).ok().map(|slot| self.route_to_slot(slot))
    }

    /// The way to the expanded node with the lowest h, and of those the one farthest from the start.
    pub(crate) fn closest_route(&mut self) -> Route<NodeIndex, E, K> {
        let expanded = (0..).zip(self.scratch.reached.records()).filter(|(_, record)| record.seat == Seat::NONE);
        let closest = expanded.min_by_key(|(_, record)| (record.h, Reverse(record.g)));
        self.route_to_slot(closest.map_or(Slot::START, |(slot, _)| Slot(slot)))
    }

    /// The loop that a tree search is about to go round for ever, from the next node back to itself.
    ///
    /// That is certain when the node descends from itself at the same priority, by way of nodes that
    /// all come before it: each round then leaves the front of the frontier as it was.
    pub(crate) fn endless_loop(&mut self) -> Option<Vec<NodeIndex>> {
        let next = self.next_slot()?;
        let rank = |record: &Record| {
            let visit = visit(&self.rule, record);
            (self.rule.rank(visit.f.key()), self.rule.tie(visit.node, visit.h), visit.node)
        };
        let own = rank(&self.scratch.reached[next]);
        let (length, ancestor) = self.ancestry(next).enumerate().skip(1).find(|(_, record)| rank(record) >= own)?;
        (rank(ancestor) == own).then(|| {
            let mut nodes: Vec<_> = self.ancestry(next).take(length + 1).map(|record| record.node).collect();
            nodes.reverse();
            nodes
        })
    }

    /// The records from `slot` back to the start.
    #[inline]
    fn ancestry(&self, slot: Slot) -> impl Iterator<Item = &Record> {
        let reached = &self.scratch.reached;
        successors(Some(slot), |&slot| (slot != Slot::START).then(|| reached[slot].parent)).map(|slot| &reached[slot])
    }

    #[inline]
    fn route_to_slot(&mut self, mut slot: Slot) -> Route<NodeIndex, E, K> {
        let length = self.ancestry(slot).count();
        let (mut nodes, mut edges) = (Vec::with_capacity(length), Vec::with_capacity(length - 1));
        let reached = &self.scratch.reached;
        let (g, mut sum) = (K::from_key(reached[slot].g), K::zero());
        while slot != Slot::START {
            let Record { node, parent, position, .. } = reached[slot];
            nodes.push(node);
            if let Some(arc) = self.problem.space.arc(reached[parent].node, position as usize) {
                edges.push(arc.edge);
                sum = sum.saturating_add(arc.cost);
            }
            slot = parent;
        }
        nodes.push(self.problem.start);
        nodes.reverse();
        edges.reverse();
        // Reopening an ancestor makes the route cheaper than its last node's g says.
        let outdated = self.stats.reopened > 0 && sum.key() + K::ROUNDING < g.key();
        Route { cost: if outdated { sum } else { g }, nodes, edges, stats: self.stats() }
    }
}
