//! What each arc of a packed graph stands for.

use std::hint::select_unpredictable;

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::Network;

/// An arc of the network, or a shortcut for two ways in a row.
#[derive(Clone, Copy, Debug)]
struct Way {
    /// An arc's edge and the node that it leads to, or the numbers of a shortcut's halves.
    parts: [u32; 2],
    arc_count: u32,
}

/// Numbered ways through a network: first its own arcs in order, then the shortcuts.
#[derive(Clone, Debug)]
pub(super) struct Ways(Vec<Way>);

/// A way that is part of a route, and how many arcs of the route come before it.
pub(super) type Placed = (u32, u32);

impl Ways {
    pub fn new(network: &Network) -> Self {
        let mut ways = Vec::with_capacity(2 * network.arc_count());
        let parts = network.all_arcs().map(|(_, arc)| [arc.edge.index() as u32, arc.to.index() as u32]);
        parts.for_each(|parts| ways.push(Way { parts, arc_count: 1 }));
        Self(ways)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// Whether `count` more shortcuts can be numbered.
    pub fn has_room_for(&self, count: usize) -> bool {
        self.0.len() + count < u32::MAX as usize
    }

    /// Adds a shortcut, and gives its number.
    pub fn join(&mut self, first: u32, second: u32) -> u32 {
        let arc_count = self.0[first as usize].arc_count + self.0[second as usize].arc_count;
        self.0.push(Way { parts: [first, second], arc_count });
        self.0.len() as u32 - 1
    }

    /// The nodes and edges of the route that takes `ways` from `start`. `queue` is scratch.
    ///
    /// It goes breadth-first and treats arcs and shortcuts alike, which leaves the processor no branch to guess, and lets
    /// it fetch many ways at once. What a shortcut writes into the route, its first arc later overwrites.
    pub fn unpack(
        &self,
        start: NodeIndex,
        ways: &[EdgeIndex],
        queue: &mut Vec<Placed>,
    ) -> (Vec<NodeIndex>, Vec<EdgeIndex>) {
        let mut len = 0;
        queue.clear();
        for way in ways {
            queue.push((way.index() as u32, len));
            len += self.0[way.index()].arc_count;
        }
        let len = len as usize;
        let (mut nodes, mut edges) = (vec![start; len + 1], vec![EdgeIndex::end(); len]);
        let (mut next, mut end) = (0, queue.len());
        queue.resize(2 * len + 1, (0, 0));
        while next < end {
            let (way, at) = queue[next];
            let Way { parts: [first, second], arc_count } = self.0[way as usize];
            (edges[at as usize], nodes[at as usize + 1]) = (first.into(), second.into());
            let is_shortcut = arc_count > 1;
            let middle = at + self.0[select_unpredictable(is_shortcut, first, way) as usize].arc_count;
            queue[end..end + 2].copy_from_slice(&[(first, at), (second, middle)]);
            (next, end) = (next + 1, end + 2 * usize::from(is_shortcut));
        }
        (nodes, edges)
    }
}
