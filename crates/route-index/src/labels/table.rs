//! Labels laid out for queries, whose time goes on waiting for memory.
//!
//! Most hubs of a label are among the top few hundred ranks. A bit set names those, so that an AND
//! finds the shared ones. The other, *local* hubs are listed, and two lists are merged only if they
//! touch the same region of the map, which for distant nodes they do not.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;
use petgraph::graph::NodeIndex;
use searchers::Error;

use super::hubs::Label;
use crate::hierarchy::{Hierarchy, cheaper};
use crate::memory::large_array;
use crate::upward::Rank;

const WORDS: usize = 6;
/// The ranks before this one have a bit in every summary.
const TOP: Rank = WORDS as Rank * u64::BITS;
const CACHE_LINE: usize = 64;
/// How many top hubs a label usually has.
const USUAL_TOP_HUBS: usize = 48;

/// A label's hubs, in one cache line.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Summary {
    top: [u64; WORDS],
    /// A bit for each region that holds one of the local hubs.
    regions: u64,
    /// Where the local hubs begin and end in [`Table::local_hubs`].
    local: [u32; 2],
}

/// The labels of one direction, by the map's node numbers.
#[derive(Debug)]
pub(crate) struct Table<C> {
    pub summaries: Vec<Summary>,
    /// Where each label's costs begin. Apart from the summaries, so that both are fetched at once.
    pub starts: Vec<u32>,
    /// For each label, the costs of its hubs, the highest first.
    pub costs: Vec<C>,
    pub local_hubs: Vec<Rank>,
}

/// Splits the map in 64: each rank belongs to the region of the nearest top rank that it can climb to.
pub(super) fn regions(hierarchy: &Hierarchy) -> Vec<u8> {
    let mut nearest: Vec<(f64, u8)> = Vec::with_capacity(hierarchy.node_count());
    for rank in 0..hierarchy.node_count() as Rank {
        let arcs = hierarchy.arcs_above(rank).filter(|_| rank >= u64::BITS);
        let ways = arcs.map(|arc| (arc.cost + nearest[arc.head as usize].0, nearest[arc.head as usize].1));
        nearest.push(ways.reduce(cheaper).unwrap_or((0.0, (rank % u64::BITS) as u8)));
    }
    nearest.into_iter().map(|(_, region)| region).collect()
}

impl<C: Pod> Table<C> {
    /// `labels` and `regions` are by rank, and `ranks` by node.
    pub(super) fn new(labels: &[Label], ranks: &[Rank], regions: &[u8], convert: impl Fn(f64) -> C) -> Self {
        let local_count = |label: &Label| label.len() - label.partition_point(|entry| entry.hub < TOP);
        let mut table = Self {
            summaries: large_array(ranks.len()),
            starts: large_array(ranks.len()),
            costs: large_array(labels.iter().map(|label| label.len()).sum()),
            local_hubs: large_array(labels.iter().map(local_count).sum()),
        };
        let (mut next_cost, mut next_hub) = (0, 0);
        for ((summary, start), &rank) in table.summaries.iter_mut().zip(&mut table.starts).zip(ranks) {
            (*start, summary.local[0]) = (next_cost, next_hub);
            for entry in &labels[rank as usize] {
                table.costs[next_cost as usize] = convert(entry.cost);
                next_cost += 1;
                if entry.hub < TOP {
                    summary.top[(entry.hub / u64::BITS) as usize] |= 1 << (entry.hub % u64::BITS);
                } else {
                    summary.regions |= 1 << regions[entry.hub as usize];
                    table.local_hubs[next_hub as usize] = entry.hub;
                    next_hub += 1;
                }
            }
            summary.local[1] = next_hub;
        }
        table
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.summaries)
            + size_of_val(&*self.starts)
            + size_of_val(&*self.costs)
            + size_of_val(&*self.local_hubs)
    }

    /// Whether there is a label for each of `node_count` nodes, and each lies within the arrays.
    pub fn is_sound(&self, node_count: usize) -> bool {
        let fits = |(summary, &start): (&Summary, &u32)| {
            let top: u32 = summary.top.iter().map(|word| word.count_ones()).sum();
            let local = self.local_hubs.get(summary.local[0] as usize..summary.local[1] as usize);
            let costs = self.costs.get(start as usize..);
            local.zip(costs).is_some_and(|(local, costs)| top as usize + local.len() <= costs.len())
        };
        [self.summaries.len(), self.starts.len()] == [node_count; 2]
            && self.summaries.iter().zip(&self.starts).all(fits)
    }

    /// A node's summary, and the costs from the start of its label on.
    #[inline]
    fn label(&self, node: NodeIndex) -> Result<(&Summary, &[C]), Error> {
        let summary = self.summaries.get(node.index()).ok_or(Error::UnknownNode(node))?;
        let costs = &self.costs[self.starts[node.index()] as usize..];
        // Reading these now overlaps their cache misses with that of the summary.
        for index in (0..=USUAL_TOP_HUBS).step_by(CACHE_LINE / size_of::<C>()) {
            black_box(costs.get(index).copied());
        }
        Ok((summary, costs))
    }

    #[inline]
    fn local_hubs(&self, summary: &Summary) -> &[Rank] {
        &self.local_hubs[summary.local[0] as usize..summary.local[1] as usize]
    }
}

/// The least cost by way of a hub that the two labels share.
#[multiversion(targets("x86_64+popcnt+bmi1+avx2"))]
pub(super) fn cost<C: Pod + Into<f64>>(
    forward: &Table<C>,
    from: NodeIndex,
    backward: &Table<C>,
    to: NodeIndex,
) -> Result<Option<f64>, Error> {
    let ((out, mut out_costs), (into, mut into_costs)) = (forward.label(from)?, backward.label(to)?);
    let mut best = f64::INFINITY;
    for (out, into) in out.top.into_iter().zip(into.top) {
        let mut shared = out & into;
        while shared != 0 {
            let higher = !shared & (shared - 1);
            let place = |hubs: u64| (hubs & higher).count_ones() as usize;
            best = cheaper(best, out_costs[place(out)].into() + into_costs[place(into)].into());
            shared &= shared - 1;
        }
        out_costs = &out_costs[out.count_ones() as usize..];
        into_costs = &into_costs[into.count_ones() as usize..];
    }
    if out.regions & into.regions != 0 {
        let (out, into) = (forward.local_hubs(out), backward.local_hubs(into));
        let (mut i, mut j) = (0, 0);
        while let (Some(a), Some(b)) = (out.get(i), into.get(j)) {
            if a == b {
                best = cheaper(best, out_costs[i].into() + into_costs[j].into());
            }
            i += usize::from(a <= b);
            j += usize::from(b <= a);
        }
    }
    Ok(best.is_finite().then_some(best))
}
