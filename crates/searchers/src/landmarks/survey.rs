//! Choosing the landmarks, and finding every node's costs to and from them.

use petgraph::graph::NodeIndex;

use super::bound::narrowed;
use super::{Block, LANES, Landmarks};
use crate::parts::Parts;
use crate::{Arc, Network, Problem, Searcher, Space, UniformCost};

/// An arc counts for at most this many times a dear one. That leaves an `f32` six bits for the ordinary arcs beyond it.
const MOST_TIMES_DEARER: f64 = 262_144.0;

/// Picks each landmark as far as it can be from those before it, `width` blocks of them in each part of the network.
///
/// Where costs differ by direction, a node that is dear to get to serves for the costs to it, and one that is dear to
/// come from serves for the costs from it. So a landmark at the end of a one-way street is not wasted.
pub(super) fn survey(network: &Network, width: usize) -> Landmarks {
    let sides = if is_symmetric(network) { 1 } else { 2 };
    let capped = without_outliers(network);
    let network = capped.as_ref().unwrap_or(network);
    let row_len = sides * width;
    let mut blocks = vec![Block([0.0; LANES]); network.node_count() * row_len];
    let mut surveyor = Surveyor { searcher: Searcher::new(), costs: vec![0.0; network.node_count()] };

    for part in Parts::new(network).members() {
        let mut gaps = Gaps(vec![f32::INFINITY; part.len()]);
        let mut landmark = gaps.clone().farthest(&part, surveyor.costs(network, part[0], &part));
        for column in 0..(width * LANES).min(part.len()) {
            for side in 0..sides {
                let costs = match side {
                    0 if sides == 2 => surveyor.costs(network.reversed(), landmark, &part),
                    _ => surveyor.costs(network, landmark, &part),
                };
                for node in &part {
                    let block = node.index() * row_len + side * width + column / LANES;
                    blocks[block].0[column % LANES] = costs[node.index()];
                }
                landmark = gaps.farthest(&part, costs);
            }
        }
    }
    Landmarks { blocks, width, row_len }
}

/// The network with its prohibitive costs cut down, if it has any. A bound on that holds on the real one too.
///
/// Beyond such an arc the rounding of an `f32` would dwarf the other costs, and A* would reopen nodes again and again.
fn without_outliers(network: &Network) -> Option<Network> {
    let mut costs: Vec<_> = network.all_arcs().map(|(_, arc)| arc.cost).filter(|&cost| cost > 0.0).collect();
    let rank = costs.len().checked_sub(1 + costs.len() / 16)?;
    let (_, dear, dearer) = costs.select_nth_unstable_by(rank, f64::total_cmp);
    let cap = *dear * MOST_TIMES_DEARER;
    let capped = network.all_arcs().map(|(from, arc)| (from, Arc { cost: arc.cost.min(cap), ..arc }));
    dearer.iter().any(|&cost| cost > cap).then(|| Network::from_arcs(network.node_count(), capped))
}

struct Surveyor {
    searcher: Searcher,
    costs: Vec<f32>,
}

impl Surveyor {
    /// The costs from `start` by node, of which those in its `part` are valid.
    fn costs(&mut self, space: impl Space<Cost = f64>, start: NodeIndex, part: &[NodeIndex]) -> &[f32] {
        let problem = Problem { space, start, is_goal: |_| false, estimate: |_| 0.0 };
        let mut search = self.searcher.search(problem, UniformCost).expect("the start is a node");
        // A network's costs are valid, so an error is an overflow: a node that was not reached may be merely too far.
        let unreached = if search.run(&mut ()).is_ok() { f32::INFINITY } else { narrowed(f64::MAX) };
        for node in part {
            self.costs[node.index()] = unreached;
        }
        for (node, cost) in search.reached() {
            self.costs[node.index()] = narrowed(cost);
        }
        &self.costs
    }
}

/// For each node of a part, the cost between it and the nearest landmark so far.
#[derive(Clone)]
struct Gaps(Vec<f32>);

impl Gaps {
    /// Counts in one more landmark's costs, and of the nodes that it connects with gives the one with the widest gap.
    fn farthest(&mut self, part: &[NodeIndex], costs: &[f32]) -> NodeIndex {
        let mut farthest = (part[0], 0.0);
        for (gap, &node) in self.0.iter_mut().zip(part) {
            *gap = gap.min(costs[node.index()]);
            if *gap > farthest.1 && costs[node.index()].is_finite() {
                farthest = (node, *gap);
            }
        }
        farthest.0
    }
}

/// Whether each arc has one back at the same cost, as in a two-way map that is written as one-way arcs.
fn is_symmetric(network: &Network) -> bool {
    let (mut out, mut back) = (Vec::new(), Vec::new());
    let sort = |arcs: &[Arc], sorted: &mut Vec<_>| {
        sorted.clear();
        sorted.extend(arcs.iter().map(|arc| (arc.to, arc.cost.to_bits())));
        sorted.sort_unstable();
    };
    network.is_two_way()
        || network.nodes().all(|node| {
            sort(network.arcs_from(node), &mut out);
            sort(network.arcs_into(node), &mut back);
            out == back
        })
}
