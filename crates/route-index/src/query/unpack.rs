//! Turns the legs of a route back into the map's nodes and edges.

use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::direction::Direction;
use crate::hierarchy::Hierarchy;
use crate::upward::{Leg, Rank};

/// Longer shortcuts are split rather than stored. They share most of their pieces, so the store
/// stays small, and copying a piece this long costs about as much as finding it.
const LONGEST_PIECE: u32 = 128;
/// The shortcuts of one rank in this many are stored, with the shorter ones within them.
const TOP_SHARE: usize = 16;
/// The arcs of one rank in this many can be looked up in the store.
const COVERED_SHARE: usize = 4;
/// The most steps that are stored for each node of the map.
const STEPS_PER_NODE: usize = 8;

/// A run of edges, each with the node that it leads to.
#[derive(Debug, Default)]
pub(super) struct Steps {
    pub nodes: Vec<NodeIndex>,
    pub edges: Vec<EdgeIndex>,
}

/// The shortcuts near the top of the hierarchy, already unpacked.
#[derive(Debug, Default)]
pub(super) struct Pieces {
    /// For each direction and each of the first arcs, where its steps end; 0 if they are not stored.
    ends: [Vec<u32>; 2],
    steps: Steps,
}

impl Pieces {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let count = hierarchy.node_count();
        let (top, covered) = (count / TOP_SHARE, count / COVERED_SHARE);
        let room = (count * STEPS_PER_NODE).min(u32::MAX as usize / 2);
        let ends = Direction::BOTH.map(|direction| vec![0; hierarchy.upward[direction].first[covered] as usize]);
        let mut pieces = Self { ends, steps: Steps::default() };
        let mut split = Direction::BOTH.map(|direction| vec![false; pieces.ends[direction as usize].len()]);
        let mut stack = Vec::new();
        for tail in 0..top as Rank {
            for direction in Direction::BOTH {
                stack.extend(hierarchy.upward[direction].range(tail).map(|arc| Leg {
                    direction,
                    tail,
                    arc: arc as u32,
                }));
            }
            while let Some(leg) = stack.pop().filter(|_| pieces.steps.edges.len() < room) {
                let Some(split) = split[leg.direction as usize].get_mut(leg.arc as usize) else { continue };
                if hierarchy.arc(leg).hops <= LONGEST_PIECE {
                    if pieces.end(leg).is_none() {
                        pieces.store(hierarchy, leg);
                    }
                } else if !std::mem::replace(split, true) {
                    stack.extend(hierarchy.halves(leg));
                }
            }
        }
        pieces.steps.nodes.shrink_to_fit();
        pieces.steps.edges.shrink_to_fit();
        pieces
    }

    /// Appends a leg's steps. Every shortcut within it is then stored as well, at no cost.
    fn store(&mut self, hierarchy: &Hierarchy, leg: Leg) {
        let hops = hierarchy.arc(leg).hops as usize;
        if let Some(end) = self.end(leg) {
            self.steps.nodes.extend_from_within(end - hops..end);
            self.steps.edges.extend_from_within(end - hops..end);
            return;
        }
        if hops == 1 {
            self.steps.push_edge(hierarchy, leg);
        } else {
            for half in hierarchy.halves(leg) {
                self.store(hierarchy, half);
            }
        }
        if let Some(end) = self.ends[leg.direction as usize].get_mut(leg.arc as usize) {
            *end = self.steps.edges.len() as u32;
        }
    }

    #[inline]
    fn end(&self, leg: Leg) -> Option<usize> {
        self.ends[leg.direction as usize].get(leg.arc as usize).map(|&end| end as usize).filter(|&end| end > 0)
    }

    pub fn bytes(&self) -> usize {
        self.ends.iter().map(|ends| size_of_val(&**ends)).sum::<usize>()
            + size_of_val(&*self.steps.nodes)
            + size_of_val(&*self.steps.edges)
    }

    /// Unpacks a route of `length` edges from `start`. `stack` is scratch.
    pub fn unpack(
        &self,
        hierarchy: &Hierarchy,
        start: NodeIndex,
        legs: &[Leg],
        length: usize,
        stack: &mut Vec<Leg>,
    ) -> Steps {
        stack.extend(legs.iter().rev());
        let mut route = Steps { nodes: Vec::with_capacity(length + 1), edges: Vec::with_capacity(length) };
        route.nodes.push(start);
        while let Some(leg) = stack.pop() {
            let hops = hierarchy.arc(leg).hops as usize;
            if let Some(end) = self.end(leg) {
                route.nodes.extend_from_slice(&self.steps.nodes[end - hops..end]);
                route.edges.extend_from_slice(&self.steps.edges[end - hops..end]);
            } else if hops == 1 {
                route.push_edge(hierarchy, leg);
            } else {
                let [first, second] = hierarchy.halves(leg);
                stack.extend([second, first]);
            }
        }
        route
    }
}

impl Steps {
    #[inline]
    fn push_edge(&mut self, hierarchy: &Hierarchy, leg: Leg) {
        self.nodes.push(hierarchy.end(leg));
        self.edges.push(hierarchy.edge(leg));
    }
}
