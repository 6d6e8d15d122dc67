//! The cost between every two nodes at the top of the hierarchy.
//!
//! Most of the nodes and nearly all the arcs that a climb would meet are among the top few
//! thousand, so looking these costs up spares most of a query.

use crate::climb::Climb;
use crate::direction::Direction::{self, Backward, Forward};
use crate::direction::Sides;
use crate::hierarchy::{Hierarchy, cheaper};
use crate::memory::large_array;
use crate::upward::{Leg, Rank};

/// The size of the table, for each arc of the hierarchy, and the most ranks that it ever covers.
const COSTS_PER_ARC: usize = 6;
const LARGEST: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Summit {
    size: usize,
    /// A row for each start and a column for each goal.
    costs: Vec<f64>,
    /// The column of each rank. Close nodes have close columns, so that a query reads few cache lines of a row.
    columns: Vec<u32>,
    is_symmetric: bool,
}

/// A node at which a climb has reached the summit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub cost: f64,
    pub rank: Rank,
    pub column: u32,
}

impl Summit {
    /// The table takes memory in proportion to the map. A hierarchy with a core or with huge costs gets none.
    pub fn new(hierarchy: &Hierarchy) -> Self {
        if hierarchy.core > 0 || hierarchy.may_overflow() {
            return Self::default();
        }
        let size =
            (COSTS_PER_ARC * hierarchy.upward.forward.arcs.len()).isqrt().min(LARGEST).min(hierarchy.node_count() / 2);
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
        let mut costs = tables.forward;
        let (tour, mut columns, mut old_row) = (tour(&costs, size), vec![0; size], vec![0.0; size]);
        for row in costs.chunks_mut(size.max(1)) {
            old_row.copy_from_slice(row);
            row.iter_mut().zip(&tour).for_each(|(cost, &rank)| *cost = old_row[rank]);
        }
        tour.into_iter().zip(0..).for_each(|(rank, column)| columns[rank] = column);
        Self { size, costs, columns, is_symmetric: hierarchy.upward.is_two_way() }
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

    #[inline]
    fn gate(&self, rank: Rank, cost: f64) -> Gate {
        Gate { cost, rank, column: self.columns[rank as usize] }
    }

    /// The cost from `near` to `far` for a search in this direction. It reads along the row of `near` where it can.
    #[inline]
    fn cost(&self, direction: Direction, near: Gate, far: Gate) -> f64 {
        let (from, to) = if direction == Forward || self.is_symmetric { (near, far) } else { (far, near) };
        self.costs[from.rank as usize * self.size + to.column as usize]
    }

    /// The cost between the start of a climb and `rank`, by way of the climb's `gates`.
    #[inline]
    pub fn cost_through(&self, gates: &[Gate], direction: Direction, rank: Rank) -> f64 {
        let far = self.gate(rank, 0.0);
        gates.iter().map(|&near| near.cost + self.cost(direction, near, far)).fold(f64::INFINITY, cheaper)
    }

    /// Lists where `climb` has reached the summit for less than `bound`. It leaves out each gate that
    /// a cheaper one leads to at no greater cost, which is most of them.
    pub fn find_gates(&self, climb: &Climb, bound: f64, gates: &mut Vec<Gate>) {
        gates.clear();
        gates.extend(
            climb.above().iter().map(|&rank| self.gate(rank, climb.cost(rank))).filter(|gate| gate.cost < bound),
        );
        let mut kept = 0;
        while let Some(cheapest) = (kept..gates.len()).min_by_key(|&index| gates[index].cost.to_bits()) {
            gates.swap(kept, cheapest);
            let near = gates[kept];
            kept += 1;
            // Unlike `retain`, this does not branch on a load that is likely to miss the cache.
            let mut end = kept;
            for index in kept..gates.len() {
                let far = gates[index];
                gates[end] = far;
                end += usize::from(near.cost + self.cost(climb.direction, near, far) > far.cost);
            }
            gates.truncate(end);
        }
    }

    /// Finds a cheapest route leg by leg, always from its lower end. Hands over the legs that
    /// climb in the order of travel, and those that descend in the reverse.
    pub fn walk(&self, hierarchy: &Hierarchy, mut ends: [Rank; 2], mut take: impl FnMut(Leg)) {
        while ends[0] != ends[1] {
            let direction = if ends[0] > ends[1] { Forward } else { Backward };
            let (tail, other) = (ends[direction as usize], ends[direction.opposite() as usize]);
            let upward = &hierarchy.upward[direction];
            let onward = |head| self.cost(direction.opposite(), self.gate(other, 0.0), self.gate(head, 0.0));
            let ways = upward.arcs_of(tail).iter().map(|arc| arc.cost + onward(arc.head)).zip(upward.range(tail));
            let best = ways.fold((f64::INFINITY, 0), |best, way| if way.0 < best.0 { way } else { best });
            take(Leg { direction, tail, arc: best.1 as u32 });
            ends[direction as usize] = upward.arcs[best.1].head;
        }
    }
}

/// Every row of a square table, each followed by the nearest of those that are left.
fn tour(costs: &[f64], size: usize) -> Vec<usize> {
    let mut tour: Vec<_> = (0..size).collect();
    for next in 1..size {
        let row = &costs[tour[next - 1] * size..][..size];
        let nearest = (next..size).min_by_key(|&place| row[tour[place]].to_bits());
        tour.swap(next, nearest.unwrap_or(next));
    }
    tour
}
