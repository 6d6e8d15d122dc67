//! A graph as a layout sees it: without directions, costs or loops.

use foldhash::HashMap;

/// The number of hops to a node that has not been reached.
pub const UNREACHED: u32 = u32::MAX;

pub struct Neighbours {
    starts: Vec<usize>,
    heads: Vec<u32>,
}

impl Neighbours {
    pub fn new(node_count: usize, links: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        let arcs = links.filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut starts = vec![0; node_count + 1];
        arcs.clone().for_each(|(tail, _)| starts[tail] += 1);
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        let mut heads = vec![0; starts[node_count]];
        arcs.for_each(|(tail, head)| {
            starts[tail] -= 1;
            heads[starts[tail]] = head as u32;
        });
        Self { starts, heads }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.heads[self.starts[node]..self.starts[node + 1]].iter().map(|&head| head as usize)
    }

    /// Each pair of neighbours, once.
    pub fn links(&self) -> Vec<(usize, usize)> {
        let mut links: Vec<_> =
            (0..self.len()).flat_map(|a| self.of(a).filter(move |&b| a < b).map(move |b| (a, b))).collect();
        links.sort_unstable();
        links.dedup();
        links
    }

    /// The graph on these nodes alone, numbered in their order.
    pub fn among(&self, nodes: &[usize]) -> Self {
        let numbers: HashMap<_, u32> = nodes.iter().copied().zip(0..).collect();
        let mut part = Self { starts: vec![0], heads: Vec::new() };
        for &node in nodes {
            part.heads.extend(self.of(node).filter_map(|other| numbers.get(&other)));
            part.starts.push(part.heads.len());
        }
        part
    }

    pub fn unreached(&self) -> Vec<u32> {
        vec![UNREACHED; self.len()]
    }

    /// The unreached `seeds` and then the nodes around them, nearest first, up to `most`. Fills in their `hops`.
    pub fn flood(&self, seeds: &[usize], most: usize, hops: &mut [u32]) -> Vec<usize> {
        let mut order = Vec::new();
        for &seed in seeds {
            if hops[seed] == UNREACHED {
                hops[seed] = 0;
                order.push(seed);
            }
        }
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            for other in self.of(node) {
                if hops[other] == UNREACHED && order.len() < most {
                    hops[other] = hops[node] + 1;
                    order.push(other);
                }
            }
            next += 1;
        }
        order
    }

    pub fn hops_from(&self, node: usize) -> Vec<u32> {
        let mut hops = self.unreached();
        self.flood(&[node], usize::MAX, &mut hops);
        hops
    }
}
