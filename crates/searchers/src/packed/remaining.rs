//! The graph that remains as nodes are bypassed.

use std::ops::Range;

use crate::Network;

/// A node with more neighbours than this is a hub. It is never bypassed, and its list is only ever added to, so that no
/// step takes more than constant time. A hub may therefore list a neighbour twice, or one that is gone.
const MOST_NEIGHBOURS: u32 = 24;

/// Stands for "no way" in one direction of a [`Neighbour`].
pub(super) const NONE: f64 = f64::INFINITY;

/// The cheapest ways between a node and one of its neighbours: out, then back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub node: u32,
    pub costs: [f64; 2],
    pub ways: [u32; 2],
}

impl Neighbour {
    /// The same ways, as the neighbour sees them.
    fn turned(self, node: u32) -> Self {
        Self { node, costs: [self.costs[1], self.costs[0]], ways: [self.ways[1], self.ways[0]] }
    }
}

#[derive(Clone, Copy, Default)]
struct List {
    start: usize,
    len: u32,
    capacity: u32,
}

impl List {
    fn range(self) -> Range<usize> {
        self.start..self.start + self.len as usize
    }
}

/// Each node's neighbours, in lists that share one allocation.
pub(super) struct Remaining {
    lists: Vec<List>,
    neighbours: Vec<Neighbour>,
}

impl Remaining {
    /// Leaves out loops and the dearer of parallel arcs. An arc's way is its number in the network.
    pub fn new(network: &Network) -> Self {
        let mut end = 0;
        let list = |node| {
            let capacity = network.arcs_from(node).len().max(2);
            end += capacity;
            List { start: end - capacity, len: 0, capacity: capacity as u32 }
        };
        let lists = network.nodes().map(list).collect();
        let mut graph = Self { lists, neighbours: vec![Neighbour { node: 0, costs: [NONE; 2], ways: [0; 2] }; end] };
        for (way, (from, arc)) in (0..).zip(network.all_arcs()).filter(|(_, (from, arc))| *from != arc.to) {
            let to = Neighbour { node: arc.to.index() as u32, costs: [arc.cost, NONE], ways: [way, 0] };
            graph.connect(from.index() as u32, to);
        }
        graph
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[Neighbour] {
        &self.neighbours[self.lists[node as usize].range()]
    }

    #[inline]
    pub fn is_hub(&self, node: u32) -> bool {
        self.lists[node as usize].len > MOST_NEIGHBOURS
    }

    /// The ways between two nodes, unless there are none or both nodes are hubs.
    #[inline]
    pub fn between(&self, node: u32, other: u32) -> Option<Neighbour> {
        let find = |node, other| self.position(node, other).map(|at| self.neighbours[at]);
        if self.is_hub(node) { find(other, node).map(|back| back.turned(other)) } else { find(node, other) }
    }

    /// Adds the ways between `node` and a neighbour, where they are cheaper than those known.
    #[inline]
    pub fn connect(&mut self, node: u32, to: Neighbour) {
        self.merge(node, to);
        self.merge(to.node, to.turned(node));
    }

    /// Takes `other` off the list of `node`, but not `node` off that of `other`.
    #[inline]
    pub fn forget(&mut self, node: u32, other: u32) {
        if let Some(at) = self.position(node, other) {
            let list = &mut self.lists[node as usize];
            list.len -= 1;
            self.neighbours[at] = self.neighbours[list.range().end];
        }
    }

    /// Removes the way from `from` to `to`, neither of which is a hub.
    pub fn cut(&mut self, from: u32, to: u32) {
        for (node, other, direction) in [(from, to, 0), (to, from, 1)] {
            let Some(at) = self.position(node, other) else { continue };
            self.neighbours[at].costs[direction] = NONE;
            if self.neighbours[at].costs == [NONE; 2] {
                self.forget(node, other);
            }
        }
    }

    #[inline]
    fn position(&self, node: u32, other: u32) -> Option<usize> {
        if self.is_hub(node) {
            return None;
        }
        let at = self.of(node).iter().position(|neighbour| neighbour.node == other)?;
        Some(self.lists[node as usize].start + at)
    }

    #[inline]
    fn merge(&mut self, node: u32, new: Neighbour) {
        if let Some(at) = self.position(node, new.node) {
            let known = &mut self.neighbours[at];
            for direction in 0..2 {
                if new.costs[direction] < known.costs[direction] {
                    (known.costs[direction], known.ways[direction]) = (new.costs[direction], new.ways[direction]);
                }
            }
            return;
        }
        let list = &mut self.lists[node as usize];
        if list.len == list.capacity {
            let start = self.neighbours.len();
            self.neighbours.extend_from_within(list.range());
            (list.start, list.capacity) = (start, list.capacity.saturating_mul(2));
            self.neighbours.resize(start + list.capacity as usize, new);
        }
        self.neighbours[list.range().end] = new;
        list.len += 1;
    }
}
