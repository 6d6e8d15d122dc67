//! Seeded graphs of the shapes that trouble a hierarchy.

use fastrand::Rng;
use petgraph::graph::NodeIndex;
use searchers::{Link, Network};

/// Draws the cost of an edge.
pub type Costs = fn(&mut Rng) -> f64;

pub const WHOLE: Costs = |rng| f64::from(rng.u32(1..100));
pub const COSTS: [Costs; 7] = [
    WHOLE,
    |rng| rng.f64() * 10.0,
    |rng| f64::from(rng.u32(0..3)),
    |_| 1.0,
    |_| 0.0,
    // Sums that round, and costs that vanish in them.
    |rng| [0.1, 0.2, 0.3, 1e-20, 1e17][rng.usize(..5)],
    // Whole, but past 32 bits when added.
    |rng| f64::from(rng.u32(..)),
];

/// A list of edges between numbered nodes.
pub struct Sketch {
    pub node_count: usize,
    pub links: Vec<Link>,
}

impl Sketch {
    /// Gives each pair of `ends` a cost, and makes a share of them one-way in either direction.
    pub fn new(node_count: usize, ends: Vec<(usize, usize)>, one_way: f64, costs: Costs, rng: &mut Rng) -> Self {
        let link = |(a, b)| {
            let (from, to) = if rng.bool() { (a, b) } else { (b, a) };
            Link { from: NodeIndex::new(from), to: NodeIndex::new(to), cost: costs(rng), one_way: rng.f64() < one_way }
        };
        Self { node_count, links: ends.into_iter().map(link).collect() }
    }

    /// The same roads as DIMACS files give them: each two-way edge as two one-way edges.
    pub fn split(mut self) -> Self {
        let two_way = self.links.iter().filter(|link| !link.one_way);
        let back: Vec<_> = two_way.map(|&link| Link { from: link.to, to: link.from, ..link }).collect();
        self.links = self.links.into_iter().chain(back).map(|link| Link { one_way: true, ..link }).collect();
        self
    }

    pub fn network(&self) -> Network {
        Network::new(self.node_count, self.links.iter().copied()).unwrap()
    }

    pub fn some_nodes(&self, count: usize, rng: &mut Rng) -> Vec<NodeIndex> {
        (0..count).map(|_| NodeIndex::new(rng.usize(..self.node_count))).collect()
    }
}

/// Any pairs at all, so with loops, parallel edges and several components.
pub fn random(nodes: usize, edges: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    (0..edges).map(|_| (rng.usize(..nodes), rng.usize(..nodes))).collect()
}

/// A square grid that keeps a share of its streets.
pub fn streets(side: usize, kept: f64, rng: &mut Rng) -> Vec<(usize, usize)> {
    let across = (0..side * side).filter(|node| node % side > 0).map(|node| (node - 1, node));
    let down = (side..side * side).map(|node| (node - side, node));
    across.chain(down).filter(|_| rng.f64() < kept).collect()
}
