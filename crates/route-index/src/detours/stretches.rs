//! A network cut into *stretches*: the runs of arcs between junctions.
//!
//! Most nodes of a road map only mark a bend. A search that passes them spares their estimates and
//! queue entries, and with each stretch in one piece of memory it spares their cache misses too.
//! For the same reason nodes go by their ranks here, which keep neighbours together.

use bytemuck::Zeroable;
use petgraph::graph::NodeIndex;
use searchers::{Arc, Network};

use crate::Hierarchy;
use crate::direction::Direction::{self, Backward, Forward};
use crate::memory::large_array;
use crate::upward::Rank;

/// One edge of a stretch.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Step {
    pub cost: f64,
    pub to: Rank,
    pub edge: u32,
}

/// The way from a node to the next junction.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Stretch {
    start: u32,
    end: u32,
    /// The only way on is back.
    pub is_dead_end: bool,
}

/// The stretches of one direction.
#[derive(Debug)]
pub(super) struct Stretches {
    /// Where each node's part of `by_node` begins. It has one for each of its arcs.
    first: Vec<u32>,
    by_node: Vec<Stretch>,
    steps: Vec<Step>,
}

impl Stretches {
    /// Those of both directions, which have the same junctions.
    pub fn both(network: &Network, hierarchy: &Hierarchy) -> [Self; 2] {
        let mut is_junction: Vec<_> = network.nodes().map(|node| !is_bend(network, node)).collect();
        Direction::BOTH.map(|direction| Self::new(network, hierarchy, direction, &mut is_junction))
    }

    fn new(network: &Network, hierarchy: &Hierarchy, direction: Direction, is_junction: &mut [bool]) -> Self {
        let arcs_of = |node| direction.arcs(network, node);
        let rank = |node: NodeIndex| hierarchy.ranks[node.index()] as usize;
        let by_rank = hierarchy.nodes.iter().map(|&node| NodeIndex::from(node));
        let mut first = vec![0];
        first.extend(by_rank.clone().scan(0, |sum, node| {
            *sum += arcs_of(node).len() as u32;
            Some(*sum)
        }));
        let (mut stretches, mut steps) =
            (large_array::<Stretch>(network.arc_count()), large_array(network.arc_count()));
        let (mut end, mut passed) = (0, Vec::new());
        let junctions: Vec<_> = by_rank.clone().filter(|node| is_junction[node.index()]).collect();
        // The nodes that are left after the junctions lie on rings, each of which is given a junction.
        for origin in junctions.into_iter().chain(by_rank) {
            if arcs_of(origin).is_empty() || stretches[first[rank(origin)] as usize].end > 0 {
                continue;
            }
            is_junction[origin.index()] = true;
            for place in 0..arcs_of(origin).len() {
                let (mut node, mut onward) = (origin, Some(place));
                while let Some(place) = onward.filter(|_| passed.is_empty() || !is_junction[node.index()]) {
                    let Arc { to, edge, cost } = arcs_of(node)[place];
                    passed.push((first[rank(node)] as usize + place, end));
                    steps[end as usize] = Step { cost, to: rank(to) as Rank, edge: edge.index() as u32 };
                    end += 1;
                    (node, onward) = (to, arcs_of(to).iter().position(|next| next.to != node));
                }
                for (index, start) in passed.drain(..) {
                    stretches[index] = Stretch { start, end, is_dead_end: onward.is_none() };
                }
            }
        }
        Self { first, by_node: stretches, steps }
    }

    pub fn node_count(&self) -> usize {
        self.first.len() - 1
    }

    #[inline]
    pub fn from(&self, node: NodeIndex) -> &[Stretch] {
        &self.by_node[self.first[node.index()] as usize..self.first[node.index() + 1] as usize]
    }

    #[inline]
    pub fn steps(&self, stretch: Stretch) -> &[Step] {
        &self.steps[stretch.start as usize..stretch.end as usize]
    }
}

impl Stretch {
    /// Its first `count` steps.
    #[inline]
    pub fn cut(self, count: usize) -> Self {
        Self { end: self.start + count as u32, is_dead_end: false, ..self }
    }
}

/// Whether a node lies within a plain one-way or two-way road.
fn is_bend(network: &Network, node: NodeIndex) -> bool {
    match [Forward, Backward].map(|direction| direction.arcs(network, node)) {
        [[out], [into]] => out.to != into.to,
        [[a, b], [c, d]] => {
            a.to != b.to && ![a.to, b.to].contains(&node) && [(c.to, d.to), (d.to, c.to)].contains(&(a.to, b.to))
        }
        _ => false,
    }
}
