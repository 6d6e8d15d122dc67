//! The part of the map that is not yet contracted.

use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use searchers::Network;

use crate::direction::{Direction, Sides};
use crate::upward::{Arc, Origin};

/// A node's number during contraction. Neighbours have close numbers, whatever the map's own order.
pub(super) type Node = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub arc: Arc,
    pub origin: Origin,
}

/// Lists of links: no loops, and one link at most for each neighbour.
pub(super) type Remainder = Sides<Vec<Vec<Link>>>;

/// Copies the network, and returns it with the map's node for each new number.
pub(super) fn from_network(network: &Network) -> (Remainder, Vec<u32>) {
    let (numbers, nodes) = number_depth_first(network);
    let links_of = |node: u32, direction| {
        let arcs = match direction {
            Direction::Forward => network.arcs_from(NodeIndex::new(node as usize)),
            Direction::Backward => network.arcs_into(NodeIndex::new(node as usize)),
        };
        let mut links = Vec::with_capacity(arcs.len());
        links.extend(arcs.iter().filter(|arc| arc.to.index() != node as usize).map(|arc| Link {
            arc: Arc { cost: arc.cost, head: numbers[arc.to.index()], hops: 1 },
            origin: Origin::of_edges(arc.edge.index() as u32, arc.edge.index() as u32),
        }));
        keep_cheapest(&mut links);
        links
    };
    let lists = |direction| nodes.par_iter().map(|&node| links_of(node, direction)).collect::<Vec<_>>();

    // Formats such as DIMACS give a two-way road as two edges, so compare the costs and keep both numbers.
    let mut forward = lists(Direction::Forward);
    let two_way = forward.par_iter_mut().zip(&nodes).all(|(out, &node)| {
        let into = links_of(node, Direction::Backward);
        out.len() == into.len()
            && out.iter_mut().zip(into).all(|(out, into)| {
                out.origin =
                    Origin::of_edges(out.origin.edge(Direction::Forward), into.origin.edge(Direction::Backward));
                (out.arc.head, out.arc.cost) == (into.arc.head, into.arc.cost)
            })
    });
    let remainder = if two_way {
        Sides { forward, backward: None }
    } else {
        // The comparison broke off at some point that depends on the threads, and left its marks up to there.
        drop(forward);
        Sides::new(false, lists)
    };
    (remainder, nodes)
}

/// Sorts the links by neighbour and keeps the cheapest to each; among equals, the earliest.
pub(super) fn keep_cheapest(links: &mut Vec<Link>) {
    links.sort_by_key(|link| link.arc.head);
    links.dedup_by(|later, kept| {
        let parallel = later.arc.head == kept.arc.head;
        if parallel && later.arc.cost < kept.arc.cost {
            *kept = *later;
        }
        parallel
    });
}

/// Returns the new number of each of the map's nodes, and the inverse.
fn number_depth_first(network: &Network) -> (Vec<Node>, Vec<u32>) {
    let count = network.node_count();
    let (mut numbers, mut nodes) = (vec![Node::MAX; count], Vec::with_capacity(count));
    let mut stack = Vec::new();
    for root in 0..count {
        stack.push(NodeIndex::new(root));
        while let Some(node) = stack.pop() {
            if numbers[node.index()] == Node::MAX {
                numbers[node.index()] = nodes.len() as Node;
                nodes.push(node.index() as u32);
                let neighbours = network.arcs_from(node).iter().map(|arc| arc.to);
                stack.extend(neighbours.filter(|to| numbers[to.index()] == Node::MAX));
            }
        }
    }
    (numbers, nodes)
}
