//! Keeps circles out of routes. Edges that cost nothing let a cheapest route go round one.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::unpack::Steps;
use crate::hierarchy::Hierarchy;
use crate::upward::Leg;

/// Where each node stands in some list of nodes. An entry counts only if the list agrees, so none is ever cleared.
#[derive(Debug)]
pub(super) struct Places(Vec<u32>);

impl Places {
    pub fn new(node_count: usize) -> Self {
        Self(vec![0; node_count])
    }

    #[inline]
    fn find(&self, node: NodeIndex, nodes: &[NodeIndex]) -> Option<usize> {
        let place = self.0[node.index()] as usize;
        (nodes.get(place) == Some(&node)).then_some(place)
    }

    pub fn any_repeats(&mut self, nodes: &[NodeIndex]) -> bool {
        nodes.iter().enumerate().any(|(place, &node)| {
            let repeats = self.find(node, &nodes[..place]).is_some();
            self.0[node.index()] = place as u32;
            repeats
        })
    }

    /// Unpacks a route, but skips every leg to a node that it has been to. No arc is unpacked twice,
    /// however often the legs wind round.
    #[cold]
    pub fn unpack_without_circles(&mut self, hierarchy: &Hierarchy, start: NodeIndex, legs: &[Leg]) -> Steps {
        // A tree: each node after the start has the edge and the place that it was first reached from.
        let (mut nodes, mut ways) = (vec![start], Vec::<(EdgeIndex, usize)>::new());
        self.0[start.index()] = 0;
        let mut at = 0;
        let mut stack: Vec<_> = legs.iter().rev().copied().collect();
        while let Some(leg) = stack.pop() {
            let end = hierarchy.end(leg);
            if let Some(place) = self.find(end, &nodes) {
                at = place;
            } else if hierarchy.arc(leg).is_shortcut() {
                stack.extend(hierarchy.halves(leg).into_iter().rev());
            } else {
                ways.push((hierarchy.edge(leg), at));
                at = nodes.len();
                self.0[end.index()] = at as u32;
                nodes.push(end);
            }
        }
        let mut route = Steps { nodes: vec![nodes[at]], edges: Vec::new() };
        while at > 0 {
            let (edge, before) = ways[at - 1];
            route.edges.push(edge);
            route.nodes.push(nodes[before]);
            at = before;
        }
        route.nodes.reverse();
        route.edges.reverse();
        route
    }
}
