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
    let list = |node: u32, direction: Direction, links: &mut Vec<Link>| {
        links.clear();
        links.extend(direction.arcs(network, node.into()).iter().map(|arc| Link {
            arc: Arc { cost: arc.cost, head: numbers[arc.to.index()], hops: 1 },
            origin: Origin::of_edges(arc.edge.index() as u32, arc.edge.index() as u32),
        }));
        links.retain(|link| link.arc.head != numbers[node as usize]);
        keep_cheapest(links);
    };
    let lists = |direction| {
        let mut lists = vec![Vec::new(); nodes.len()];
        lists.par_iter_mut().zip(&nodes).for_each(|(links, &node)| list(node, direction, links));
        lists
    };

    // Formats such as DIMACS give a two-way road as two edges, so compare the costs and keep both numbers.
    let mut forward = lists(Direction::Forward);
    let pair_up = |into: &mut Vec<Link>, (out, &node): (&mut Vec<Link>, _)| {
        list(node, Direction::Backward, into);
        let ends = |link: &Link| (link.arc.head, link.arc.cost);
        let is_mirrored = out.iter().map(ends).eq(into.iter().map(ends));
        for (out, into) in out.iter_mut().zip(into).filter(|_| is_mirrored) {
            out.origin = Origin::of_edges(out.origin.edge(Direction::Forward), into.origin.edge(Direction::Backward));
        }
        is_mirrored
    };
    let two_way = network.is_two_way()
        || forward.par_iter_mut().zip(&nodes).map_init(Vec::new, pair_up).filter(|mirrored| !mirrored).count() == 0;
    (Sides { forward, backward: (!two_way).then(|| lists(Direction::Backward)) }, nodes)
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
