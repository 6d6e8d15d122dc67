//! The separate parts of a network: those that no edge joins, in either direction.

use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;

use crate::Network;

/// For each node, a node that stands for its part.
#[derive(Clone, Debug)]
pub(crate) struct Parts(Vec<u32>);

impl Parts {
    pub fn new(network: &Network) -> Self {
        let mut sets = UnionFind::new(network.node_count());
        for (from, arc) in network.all_arcs() {
            sets.union(from.index() as u32, arc.to.index() as u32);
        }
        Self(sets.into_labeling())
    }

    /// Whether two of the network's nodes lie in one part.
    #[inline]
    pub fn joins(&self, one: NodeIndex, other: NodeIndex) -> bool {
        self.0[one.index()] == self.0[other.index()]
    }

    /// For each node, the size of the part that it stands for, or 0.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.0.len()];
        for &part in &self.0 {
            sizes[part as usize] += 1;
        }
        sizes
    }

    /// The nodes of each part.
    pub fn members(&self) -> Vec<Vec<NodeIndex>> {
        let mut nodes: Vec<_> = (0..self.0.len()).map(NodeIndex::new).collect();
        nodes.sort_by_key(|node| self.0[node.index()]);
        nodes.chunk_by(|&one, &other| self.joins(one, other)).map(<[_]>::to_vec).collect()
    }
}
