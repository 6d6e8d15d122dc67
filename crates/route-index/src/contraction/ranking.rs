//! Collects the nodes as they are contracted, and gives them their ranks at the end.
//!
//! Any numbering will do in which every arc leads to a smaller rank. This one puts first the nodes
//! that most climbs reach, since queries keep tables for those, and keeps the others beside the
//! nodes just above them, so that a climb touches few cache lines.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::remainder::{Link, Node};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;
use crate::memory::large_array;
use crate::upward::{Halves, Origin, Rank, Upward};

/// A climb from one node in this many is sampled, but no more than `MOST_SAMPLES`.
const SAMPLE_SHARE: usize = 64;
const MOST_SAMPLES: usize = 4096;
/// A node that so many of the samples reach is ranked by their number.
const POPULAR: u32 = 2;
/// Next come the nodes that were contracted last: one in this many.
const UPPER_SHARE: usize = 4;

/// The nodes in the order of contraction, and their arcs, still in the numbers of the contraction.
pub(super) struct Ranking {
    order: Vec<Node>,
    /// Each node's place in `order`, and so in `upward`.
    places: Vec<u32>,
    upward: Sides<Upward>,
}

impl Ranking {
    pub fn new(node_count: usize, two_way: bool) -> Self {
        Self {
            order: Vec::with_capacity(node_count),
            places: vec![0; node_count],
            upward: Sides::new(two_way, |_| Upward { first: vec![0], ..Upward::default() }),
        }
    }

    pub fn node_count(&self) -> usize {
        self.order.len()
    }

    pub fn arc_count(&self) -> usize {
        self.upward.iter().map(|upward| upward.arcs.len()).sum()
    }

    /// Places a node above all earlier ones.
    pub fn push(&mut self, node: Node, links: &Sides<Vec<Link>>) {
        self.places[node as usize] = self.order.len() as u32;
        self.order.push(node);
        for (upward, links) in self.upward.iter_mut().zip(links.iter()) {
            upward.arcs.extend(links.iter().map(|link| link.arc));
            upward.origins.extend(links.iter().map(|link| link.origin));
            upward.first.push(upward.arcs.len() as u32);
        }
    }

    /// `map_nodes` has the map's node for each number, and the last `core` nodes were not contracted.
    pub fn finish(self, map_nodes: &[u32], core: usize) -> Hierarchy {
        let (ranked, ranks) = self.rank(core);
        let places: Vec<_> = ranked.iter().map(|&node| self.places[node as usize]).collect();
        let nodes = ranked.iter().map(|&node| map_nodes[node as usize]).collect();
        Hierarchy::from_parts(nodes, core as Rank, self.upward.map(|upward| renumber(&upward, &places, &ranks)))
    }

    /// The node at each rank, and the inverse.
    fn rank(&self, core: usize) -> (Vec<Node>, Vec<Rank>) {
        let count = self.order.len();
        let (mut ranked, mut ranks) = (Vec::with_capacity(count), vec![Rank::MAX; count]);
        for &node in &self.order[count - core..] {
            ranks[node as usize] = ranked.len() as Rank;
            ranked.push(node);
        }
        // A core takes the place of the queries' tables.
        let popular = if core == 0 { self.popular() } else { Vec::new() };
        let upper =
            (0..count as Node).filter(|&node| self.places[node as usize] as usize >= count - count / UPPER_SHARE);
        let mut stack = Vec::new();
        for node in popular.into_iter().chain(upper).chain(0..count as Node) {
            stack.push(node);
            while let Some(&node) = stack.last() {
                if ranks[node as usize] != Rank::MAX {
                    stack.pop();
                    continue;
                }
                let depth = stack.len();
                stack.extend(self.above(node).filter(|&head| ranks[head as usize] == Rank::MAX));
                if stack.len() == depth {
                    ranks[node as usize] = ranked.len() as Rank;
                    ranked.push(node);
                }
            }
        }
        (ranked, ranks)
    }

    /// The nodes that several sampled climbs reach, the most reached first.
    fn popular(&self) -> Vec<Node> {
        let count = self.order.len();
        // For each node, how many samples have reached it, and the last one that did.
        let mut reached = vec![(0, Node::MAX); count];
        let mut stack = Vec::new();
        for sample in (0..count as Node).step_by(SAMPLE_SHARE.max(count / MOST_SAMPLES)) {
            stack.push(sample);
            while let Some(node) = stack.pop() {
                for head in self.above(node) {
                    let (samples, last) = &mut reached[head as usize];
                    if std::mem::replace(last, sample) != sample {
                        *samples += 1;
                        stack.push(head);
                    }
                }
            }
        }
        let mut popular: Vec<_> =
            self.order.iter().rev().copied().filter(|&node| reached[node as usize].0 >= POPULAR).collect();
        popular.sort_by_key(|&node| Reverse(reached[node as usize].0));
        popular
    }

    fn above(&self, node: Node) -> impl Iterator<Item = Node> {
        let place = self.places[node as usize];
        self.upward.iter().flat_map(move |upward| upward.arcs_of(place)).map(|arc| arc.head)
    }
}

/// Copies the lists at `places`, in that order, with `ranks` for node numbers.
fn renumber(old: &Upward, places: &[u32], ranks: &[Rank]) -> Upward {
    let count = old.arcs.len();
    let mut new = Upward { first: large_array(old.first.len()), arcs: large_array(count), origins: large_array(count) };
    for (rank, &place) in places.iter().enumerate() {
        let (start, range) = (new.first[rank] as usize, old.range(place));
        let end = start + range.len();
        new.arcs[start..end].copy_from_slice(&old.arcs[range.clone()]);
        new.origins[start..end].copy_from_slice(&old.origins[range]);
        new.first[rank + 1] = end as u32;
    }
    new.arcs.par_iter_mut().zip(&mut new.origins).for_each(|(arc, origin)| {
        arc.head = ranks[arc.head as usize];
        if arc.is_shortcut() {
            let halves = origin.halves();
            *origin = Origin::of_halves(Halves { middle: ranks[halves.middle as usize], ..halves });
        }
    });
    new
}
