//! The shape of a network.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::Serialize;

use crate::Network;
use crate::parts::Parts;

/// The parts of a network, and the nodes and edges that are often slips.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Survey {
    /// The number of nodes in each part that edges join, whatever their direction. The largest comes first.
    pub components: Vec<usize>,
    /// The same for the parts in which every node has a route to every other.
    pub strong_components: Vec<usize>,
    /// The nodes that no edge joins to another.
    pub isolated: Vec<NodeIndex>,
    /// The edges from a node to itself.
    pub loops: Vec<EdgeIndex>,
    /// The edges that lead from one node to another, as an earlier edge already does.
    pub parallel: Vec<EdgeIndex>,
}

impl Survey {
    /// Surveys `network` in about linear time.
    pub fn new(network: &Network) -> Self {
        let (mut loops, mut parallel) = (Vec::new(), Vec::new());
        let mut last_reached_from = vec![None; network.node_count()];
        for (from, arc) in network.all_arcs() {
            if arc.to == from {
                loops.push(arc.edge);
            } else if last_reached_from[arc.to.index()].replace(from) == Some(from) {
                parallel.push(arc.edge);
            }
        }
        loops.sort_unstable();
        parallel.sort_unstable();
        parallel.dedup();

        let sizes = Parts::new(network).sizes();
        let isolated = network.nodes().filter(|node| sizes[node.index()] == 1).collect();
        let components = largest_first(sizes.into_iter().filter(|&size| size > 0));
        let strong_components = if network.is_two_way() {
            components.clone()
        } else {
            largest_first(kosaraju_scc(&network.to_graph()).iter().map(Vec::len))
        };
        Self { components, strong_components, isolated, loops, parallel }
    }
}

fn largest_first(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sizes: Vec<_> = sizes.collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes
}
