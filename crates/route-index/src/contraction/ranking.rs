//! Collects the nodes as they are contracted, and numbers them from the top at the end.

use rayon::prelude::*;

use super::remainder::{Link, Node};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;
use crate::upward::{Halves, Origin, Rank, Upward};

/// A hierarchy back to front, still in the numbers of the contraction.
pub(super) struct Ranking {
    order: Vec<Node>,
    upward: Sides<Upward>,
}

impl Ranking {
    pub fn new(two_way: bool) -> Self {
        Self { order: Vec::new(), upward: Sides::new(two_way, |_| Upward { first: vec![0], ..Upward::default() }) }
    }

    pub fn node_count(&self) -> usize {
        self.order.len()
    }

    pub fn arc_count(&self) -> usize {
        self.upward.iter().map(|upward| upward.arcs.len()).sum()
    }

    /// Places a node above all earlier ones.
    pub fn push(&mut self, node: Node, links: &Sides<Vec<Link>>) {
        self.order.push(node);
        for (upward, links) in self.upward.iter_mut().zip(links.iter()) {
            upward.arcs.extend(links.iter().rev().map(|link| link.arc));
            upward.origins.extend(links.iter().rev().map(|link| link.origin));
            upward.first.push(upward.arcs.len() as u32);
        }
    }

    /// `map_nodes` has the map's node for each number, and the last `core` nodes were not contracted.
    pub fn finish(mut self, map_nodes: &[u32], core: usize) -> Hierarchy {
        let mut rank_of = vec![0; map_nodes.len()];
        self.order.reverse();
        for (node, rank) in self.order.iter_mut().zip(0..) {
            rank_of[*node as usize] = rank;
            *node = map_nodes[*node as usize];
        }
        for upward in self.upward.iter_mut() {
            turn_over(upward, &rank_of);
        }
        Hierarchy::from_parts(self.order, core as Rank, self.upward)
    }
}

fn turn_over(Upward { first, arcs, origins }: &mut Upward, rank_of: &[Rank]) {
    first.reverse();
    for start in &mut *first {
        *start = arcs.len() as u32 - *start;
    }
    rayon::join(|| arcs.reverse(), || origins.reverse());
    arcs.par_iter_mut().zip(&mut *origins).for_each(|(arc, origin)| {
        arc.head = rank_of[arc.head as usize];
        if arc.is_shortcut() {
            let halves = origin.halves();
            *origin = Origin::of_halves(Halves { middle: rank_of[halves.middle as usize], ..halves });
        }
    });
    first.shrink_to_fit();
    arcs.shrink_to_fit();
    origins.shrink_to_fit();
}
