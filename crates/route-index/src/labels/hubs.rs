//! Chooses each node's hubs, from the top of the hierarchy down.
//!
//! A node's candidates are the hubs of the nodes that its arcs lead to. One is dropped if a higher
//! hub offers a way to it that costs no more. That leaves every pair of nodes the highest node on
//! any cheapest route between them.

use rayon::prelude::*;

use crate::direction::{Direction, Sides};
use crate::hierarchy::{Hierarchy, cheaper};
use crate::memory::Pool;
use crate::upward::Rank;

/// The mean length that labels may reach. Those of road maps stay under 150.
const HUBS_PER_NODE: usize = 500;
/// Entries that any map may have, so that small ones get labels however dense they are.
const FREE_ENTRIES: usize = 1 << 22;
/// The most nodes that are labelled at once, and how many of them make one job.
const BATCH: usize = 8192;
const JOB: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    pub hub: Rank,
    pub cost: f64,
}

/// A node's hubs, the highest first. The last is the node itself.
pub(super) type Label = Box<[Entry]>;

/// The label of each rank, unless they are too long.
pub(super) fn choose(hierarchy: &Hierarchy, mut progress: impl FnMut(usize)) -> Option<Sides<Vec<Label>>> {
    if hierarchy.core > 0 {
        return None;
    }
    let count = hierarchy.node_count();
    let mut labels = Sides::new(hierarchy.upward.is_two_way(), |_| vec![Label::default(); count]);
    let (pool, mut entries, mut done) = (Pool::new(), [0; 2], 0_usize);
    for batch in layers(hierarchy).iter().flat_map(|layer| layer.chunks(BATCH)) {
        for &direction in labels.directions() {
            let label_all = |ranks: &[Rank]| {
                pool.lend(
                    || Candidates { costs: vec![f64::INFINITY; count], hubs: Vec::new(), kept: Vec::new() },
                    |candidates| {
                        ranks
                            .iter()
                            .map(|&rank| candidates.label(hierarchy, &labels, direction, rank))
                            .collect::<Vec<_>>()
                    },
                )
            };
            let new: Vec<Label> = batch.par_chunks(JOB).flat_map_iter(label_all).collect();
            entries[direction as usize] += new.iter().map(|label| label.len()).sum::<usize>();
            for (&rank, label) in batch.iter().zip(new) {
                labels[direction][rank as usize] = label;
            }
        }
        // Labels grow longer towards the bottom, so those done so far already tell.
        done += batch.len();
        let limit = done.saturating_mul(HUBS_PER_NODE).saturating_add(FREE_ENTRIES).min(u32::MAX as usize);
        if entries.iter().any(|&entries| entries > limit) {
            return None;
        }
        progress(done);
    }
    Some(labels)
}

/// Groups the ranks so that all arcs lead to earlier groups, and none waits for a label of its own group.
fn layers(hierarchy: &Hierarchy) -> Vec<Vec<Rank>> {
    let (mut layers, mut layer_of) = (Vec::new(), Vec::<usize>::with_capacity(hierarchy.node_count()));
    for rank in 0..hierarchy.node_count() as Rank {
        let layer = hierarchy.arcs_above(rank).map(|arc| layer_of[arc.head as usize] + 1).max().unwrap_or(0);
        layers.resize_with(layers.len().max(layer + 1), Vec::new);
        layers[layer].push(rank);
        layer_of.push(layer);
    }
    layers
}

/// One thread's scratch.
struct Candidates {
    /// The cost of each rank that is among `hubs`; infinite for the others.
    costs: Vec<f64>,
    hubs: Vec<Rank>,
    kept: Vec<Entry>,
}

impl Candidates {
    fn label(&mut self, hierarchy: &Hierarchy, labels: &Sides<Vec<Label>>, direction: Direction, rank: Rank) -> Label {
        let Self { costs, hubs, kept } = self;
        let arcs = hierarchy.upward[direction].arcs_of(rank);
        for arc in arcs {
            for &Entry { hub, cost } in &labels[direction][arc.head as usize] {
                let known = &mut costs[hub as usize];
                if known.is_infinite() {
                    hubs.push(hub);
                }
                *known = cheaper(*known, arc.cost + cost);
            }
        }
        let is_needed = |&hub: &Rank| {
            let label = &labels[direction.opposite()][hub as usize];
            let higher = &label[..label.len() - 1];
            arcs.len() == 1 || higher.iter().all(|entry| costs[entry.hub as usize] + entry.cost > costs[hub as usize])
        };
        kept.clear();
        kept.extend(hubs.iter().copied().filter(is_needed).map(|hub| Entry { hub, cost: costs[hub as usize] }));
        kept.sort_unstable_by_key(|entry| entry.hub);
        kept.push(Entry { hub: rank, cost: 0.0 });
        for hub in hubs.drain(..) {
            costs[hub as usize] = f64::INFINITY;
        }
        kept.as_slice().into()
    }
}
