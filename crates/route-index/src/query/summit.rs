//! The cost between every two nodes at the top of the hierarchy.
//!
//! Most of the nodes and nearly all the arcs that a climb would meet are among the top few
//! thousand, so looking these costs up spares most of a query.

use crate::direction::Direction::{Backward, Forward};
use crate::direction::Sides;
use crate::hierarchy::{Hierarchy, cheaper};
use crate::memory::large_array;
use crate::upward::{Leg, Rank};

/// The size of the table, for each node of the map, and the most ranks that it ever covers.
const COSTS_PER_NODE: usize = 9;
const LARGEST: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Summit {
    size: usize,
    /// A row for each start and a column for each goal.
    costs: Vec<f64>,
}

impl Summit {
    /// The table takes memory in proportion to the map. A hierarchy with a core or with huge costs gets none.
    pub fn new(hierarchy: &Hierarchy) -> Self {
        if hierarchy.core > 0 || hierarchy.may_overflow() {
            return Self::default();
        }
        let size = ((COSTS_PER_NODE * hierarchy.node_count()).isqrt()).min(LARGEST).min(hierarchy.node_count() / 2);
        // The backward table is the transpose; with both, every inner loop runs along a row.
        let mut tables = Sides::new(hierarchy.upward.is_two_way(), |_| large_array(size * size));
        for rank in 0..size {
            for &direction in tables.directions() {
                let (higher, rest) = tables[direction].split_at_mut(rank * size);
                let row = &mut rest[..rank];
                row.fill(f64::INFINITY);
                for arc in hierarchy.upward[direction].arcs_of(rank as Rank) {
                    for (cost, onward) in row.iter_mut().zip(&higher[arc.head as usize * size..]) {
                        *cost = cheaper(*cost, arc.cost + onward);
                    }
                }
                for other in 0..rank {
                    tables[direction.opposite()][other * size + rank] = tables[direction][rank * size + other];
                }
            }
        }
        Self { size, costs: tables.forward }
    }

    /// The ranks before this one are in the table.
    pub fn size(&self) -> Rank {
        self.size as Rank
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.costs)
    }

    #[inline]
    pub fn row(&self, from: Rank) -> &[f64] {
        &self.costs[from as usize * self.size..][..self.size]
    }

    /// Finds a cheapest route leg by leg, always from its lower end. Hands over the legs that
    /// climb in the order of travel, and those that descend in the reverse.
    pub fn walk(&self, hierarchy: &Hierarchy, mut ends: [Rank; 2], mut take: impl FnMut(Leg)) {
        while ends[0] != ends[1] {
            let direction = if ends[0] > ends[1] { Forward } else { Backward };
            let (tail, other) = (ends[direction as usize], ends[direction.opposite() as usize]);
            let upward = &hierarchy.upward[direction];
            let along_row = direction == Backward || hierarchy.upward.is_two_way();
            let mut best = (f64::INFINITY, 0);
            for index in upward.range(tail) {
                let arc = upward.arcs[index];
                let (from, to) = if along_row { (other, arc.head) } else { (arc.head, other) };
                let cost = arc.cost + self.row(from)[to as usize];
                best = if cost < best.0 { (cost, index) } else { best };
            }
            take(Leg { direction, tail, arc: best.1 as u32 });
            ends[direction as usize] = upward.arcs[best.1].head;
        }
    }
}
