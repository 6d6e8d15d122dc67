//! The costs from many nodes to many nodes.
//!
//! Only the nodes above some target matter on the way down. They are copied out once, and then swept
//! from the top for a whole block of sources at a time, with one vector lane for each source.

use std::ops::Range;

use multiversion::multiversion;
use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use searchers::Error;

use crate::climb::Climb;
use crate::direction::Direction::{Backward, Forward};
use crate::hierarchy::{Hierarchy, cheaper};
use crate::memory::{Pool, large_array};
use crate::upward::{Arc, Rank, Upward};

/// The sources that one sweep serves.
const LANES: usize = 16;
/// Nearly every climb ends among this many ranks, so the lanes finish theirs together.
const SHARED_TOP: usize = 512;
/// [`Matrix::rows`] works ahead by about this many costs.
const COSTS_AHEAD: usize = 1 << 20;

/// The cost from each source of a block to one node.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Lanes([f64; LANES]);

impl Lanes {
    const UNREACHED: Self = Self([f64::INFINITY; LANES]);

    #[inline]
    fn relax(&mut self, from: &Self, cost: f64) {
        for (own, from) in self.0.iter_mut().zip(from.0) {
            *own = cheaper(*own, from + cost);
        }
    }
}

impl Hierarchy {
    /// A matrix with a column for each of `targets`, ready to work out the row of any source.
    ///
    /// # Errors
    /// If a target is not in the map.
    pub fn matrix(&self, targets: &[NodeIndex]) -> Result<Matrix<'_>, Error> {
        let targets = targets.iter().map(|&target| self.rank(target)).collect::<Result<_, _>>()?;
        Ok(Matrix::new(self, targets))
    }
}

/// A cost matrix whose columns are fixed. A cost is infinite where there is no route.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use route_index::Hierarchy;
/// use searchers::Network;
///
/// let graph = DiGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0)]);
/// let hierarchy = Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight())?);
///
/// let matrix = hierarchy.matrix(&[1.into(), 2.into()])?;
/// let rows = matrix.rows(&[0.into(), 2.into()]).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(rows, [[1.5, 3.5], [f64::INFINITY, 0.0]]);
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Matrix<'h> {
    hierarchy: &'h Hierarchy,
    targets: Vec<Rank>,
    /// The ranks before this one are their own slots in a sweep.
    top: Rank,
    /// The slot of each rank that lies above a target; 0 for the others.
    slots: Vec<u32>,
    /// The arcs by which routes descend to the targets, with slots for ranks.
    descent: Upward,
    scratch: Pool<(Climb<'h>, Vec<Lanes>)>,
}

impl<'h> Matrix<'h> {
    fn new(hierarchy: &'h Hierarchy, targets: Vec<Rank>) -> Self {
        let (core, downward) = (hierarchy.core, &hierarchy.upward[Backward]);
        let top = if core > 0 { core } else { SHARED_TOP.min(hierarchy.node_count()) as Rank };
        let mut slots = vec![0; hierarchy.node_count()];
        let (mut ranks, mut stack) = ((0..top).collect::<Vec<_>>(), targets.clone());
        while let Some(rank) = stack.pop() {
            if rank >= top && std::mem::replace(&mut slots[rank as usize], 1) == 0 {
                ranks.push(rank);
                stack.extend(downward.arcs_of(rank).iter().map(|arc| arc.head));
            }
        }
        ranks.sort_unstable();
        let mut descent = Upward { first: vec![0], ..Upward::default() };
        for (rank, slot) in ranks.into_iter().zip(0..) {
            slots[rank as usize] = slot;
            if rank >= core {
                let arcs = downward.arcs_of(rank).iter();
                descent.arcs.extend(arcs.map(|&arc| Arc { head: slots[arc.head as usize], ..arc }));
            }
            descent.first.push(descent.arcs.len() as u32);
        }
        Self { hierarchy, targets, top, slots, descent, scratch: Pool::new() }
    }

    /// The row of each source, in order. Rows are worked out a few megabytes at a time, on rayon's current pool.
    ///
    /// A row is an error if its source is not in the map, or if every route to some target overflows.
    pub fn rows(&self, sources: &[NodeIndex]) -> impl Iterator<Item = Result<Vec<f64>, Error>> {
        let blocks = (COSTS_AHEAD / LANES / self.targets.len().max(LANES)).max(rayon::current_num_threads());
        sources.chunks(blocks * LANES).flat_map(|sources| {
            sources.par_chunks(LANES).map(|block| self.block(block)).collect::<Vec<_>>().into_iter().flatten()
        })
    }

    fn block(&self, sources: &[NodeIndex]) -> Vec<Result<Vec<f64>, Error>> {
        let hierarchy = self.hierarchy;
        let make = || (Climb::new(hierarchy, Forward), large_array(self.descent.first.len() - 1));
        self.scratch.lend(make, |(climb, costs)| {
            costs.fill(Lanes::UNREACHED);
            for (lane, &source) in sources.iter().enumerate() {
                climb.run(hierarchy.rank(source), self.top);
                if hierarchy.core > 0 {
                    climb.cover_core();
                }
                let on_the_way = climb.below().iter().filter(|&&rank| self.slots[rank as usize] > 0);
                for &rank in on_the_way.chain(climb.above()) {
                    costs[self.slots[rank as usize] as usize].0[lane] = climb.cost(rank);
                }
            }
            sweep(costs, &hierarchy.upward[Forward], hierarchy.core..self.top, &self.descent);
            sources.iter().enumerate().map(|(lane, &source)| self.row(source, costs, lane)).collect()
        })
    }

    fn row(&self, source: NodeIndex, costs: &[Lanes], lane: usize) -> Result<Vec<f64>, Error> {
        let source = self.hierarchy.rank(source)?;
        let row: Vec<_> = self.targets.iter().map(|&rank| costs[self.slots[rank as usize] as usize].0[lane]).collect();
        if self.hierarchy.may_overflow() {
            for (&cost, &target) in row.iter().zip(&self.targets) {
                self.hierarchy.answer(cost, source, target)?;
            }
        }
        Ok(row)
    }
}

/// Carries the costs up through the ranks of `top`, and then down to every slot.
#[multiversion(targets("x86_64+avx2"))]
fn sweep(costs: &mut [Lanes], ascent: &Upward, top: Range<Rank>, descent: &Upward) {
    for rank in top.rev() {
        let own = costs[rank as usize];
        for arc in ascent.arcs_of(rank) {
            costs[arc.head as usize].relax(&own, arc.cost);
        }
    }
    for slot in 0..costs.len() {
        let mut own = costs[slot];
        for arc in descent.arcs_of(slot as Rank) {
            own.relax(&costs[arc.head as usize], arc.cost);
        }
        costs[slot] = own;
    }
}
