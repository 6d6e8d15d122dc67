//! The search up the hierarchy from one end of a route, in either direction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::direction::Direction;
use crate::hierarchy::{Hierarchy, cheaper};
use crate::upward::{Leg, Rank, Upward};

/// How a node was reached. All zeros is "not at all", so that fresh scratch needs no filling.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
struct Visit {
    /// The cost's bits, subtracted from those of infinity: the cheaper, the greater.
    merit: u64,
    /// A start is its own parent.
    parent: Rank,
    arc: u32,
}

const fn merit(cost: f64) -> u64 {
    f64::INFINITY.to_bits() - cost.to_bits()
}

/// A search's scratch and result.
///
/// Below the core every arc leads to a lower rank, so taking nodes by falling rank settles each at
/// its first turn, with no regard to costs. Only the core needs Dijkstra's order.
#[derive(Debug)]
pub(crate) struct Climb<'h> {
    pub direction: Direction,
    upward: &'h Upward,
    downward: &'h Upward,
    visits: Vec<Visit>,
    ceiling: Rank,
    /// The nodes reached below the ceiling, and those reached at or above it.
    below: Vec<Rank>,
    above: Vec<Rank>,
    pending: BinaryHeap<Rank>,
    core_frontier: BinaryHeap<Reverse<(u64, Rank)>>,
    pub expanded: usize,
    pub generated: usize,
    pub peak_frontier: usize,
}

impl<'h> Climb<'h> {
    pub fn new(hierarchy: &'h Hierarchy, direction: Direction) -> Self {
        Self {
            direction,
            upward: &hierarchy.upward[direction],
            downward: &hierarchy.upward[direction.opposite()],
            visits: bytemuck::zeroed_vec(hierarchy.node_count()),
            ceiling: 0,
            below: Vec::new(),
            above: Vec::new(),
            pending: BinaryHeap::new(),
            core_frontier: BinaryHeap::new(),
            expanded: 0,
            generated: 0,
            peak_frontier: 0,
        }
    }

    /// The cost of the cheapest way found between the start and `rank`, or infinity.
    #[inline]
    pub fn cost(&self, rank: Rank) -> f64 {
        f64::from_bits(f64::INFINITY.to_bits() - self.visits[rank as usize].merit)
    }

    /// The nodes that were taken on the way to the ceiling.
    pub fn below(&self) -> &[Rank] {
        &self.below
    }

    /// The nodes reached among the first `ceiling` ranks.
    pub fn above(&self) -> &[Rank] {
        &self.above
    }

    /// The least cost of those [`above`](Self::above).
    pub fn least_above(&self) -> f64 {
        self.above.iter().map(|&rank| self.cost(rank)).fold(f64::INFINITY, cheaper)
    }

    /// Climbs from `starts`, reaching but not expanding the first `ceiling` ranks, which include the core.
    pub fn run(&mut self, starts: impl IntoIterator<Item = Rank>, ceiling: Rank) {
        self.begin(starts, ceiling);
        while self.step(f64::INFINITY).is_some() {}
    }

    /// As [`run`](Self::run), but leaves each [`step`](Self::step) to the caller.
    pub fn begin(&mut self, starts: impl IntoIterator<Item = Rank>, ceiling: Rank) {
        self.ceiling = ceiling;
        for rank in self.below.drain(..).chain(self.above.drain(..)) {
            self.visits[rank as usize].merit = 0;
        }
        (self.expanded, self.generated, self.peak_frontier) = (0, 0, 1);
        for start in starts {
            let visit = Visit { merit: merit(0.0), parent: start, arc: 0 };
            if std::mem::replace(&mut self.visits[start as usize], visit).merit == 0 {
                if start < ceiling { self.above.push(start) } else { self.pending.push(start) }
            }
        }
    }

    /// Takes the lowest pending node, and expands it unless it costs `bound` or more.
    #[inline]
    pub fn step(&mut self, bound: f64) -> Option<Rank> {
        let rank = self.pending.pop()?;
        self.below.push(rank);
        if self.cost(rank) < bound && !self.is_stalled(rank) {
            self.expand(rank, |climb, head, is_new| match (is_new, head < climb.ceiling) {
                (true, true) => climb.above.push(head),
                (true, false) => climb.pending.push(head),
                (false, _) => {}
            });
            self.peak_frontier = self.peak_frontier.max(self.pending.len() + self.above.len());
        }
        Some(rank)
    }

    /// Whether a higher node leads down to `rank` at no greater cost, so that no route need climb through it.
    #[inline]
    fn is_stalled(&self, rank: Rank) -> bool {
        let from_above = self.downward.arcs_of(rank).iter().map(|arc| self.cost(arc.head) + arc.cost);
        from_above.fold(f64::INFINITY, cheaper) <= self.cost(rank)
    }

    /// Goes on from [`run`](Self::run) through the whole core.
    pub fn cover_core(&mut self) {
        self.enter_core();
        while self.settle_in_core().is_some() {}
    }

    /// Searches the core until the cost of `rank` is final.
    pub fn settled_cost(&mut self, rank: Rank) -> f64 {
        while self.core_radius() < self.cost(rank) {
            self.settle_in_core();
        }
        self.cost(rank)
    }

    /// Starts Dijkstra's search from the nodes of the core that [`run`](Self::run) has reached.
    pub fn enter_core(&mut self) {
        self.core_frontier.clear();
        for index in 0..self.above.len() {
            self.queue_in_core(self.above[index]);
        }
    }

    /// No node of the core that is still to be settled is cheaper than this.
    pub fn core_radius(&self) -> f64 {
        self.core_frontier.peek().map_or(f64::INFINITY, |&Reverse((bits, _))| f64::from_bits(bits))
    }

    /// Expands the nearest node of the core's frontier, and returns it.
    pub fn settle_in_core(&mut self) -> Option<Rank> {
        let Reverse((bits, rank)) = self.core_frontier.pop()?;
        if bits == self.cost(rank).to_bits() {
            self.expand(rank, |climb, head, is_new| {
                if is_new {
                    climb.above.push(head);
                }
                climb.queue_in_core(head);
            });
            self.peak_frontier = self.peak_frontier.max(self.core_frontier.len());
        }
        Some(rank)
    }

    fn queue_in_core(&mut self, rank: Rank) {
        self.core_frontier.push(Reverse((self.cost(rank).to_bits(), rank)));
    }

    /// Relaxes a node's arcs, and reports each head that got cheaper and whether it is new.
    #[inline]
    fn expand(&mut self, rank: Rank, mut improved: impl FnMut(&mut Self, Rank, bool)) {
        let (cost, range) = (self.cost(rank), self.upward.range(rank));
        self.expanded += 1;
        self.generated += range.len();
        for (arc, index) in self.upward.arcs[range.clone()].iter().zip(range.start as u32..) {
            let new = Visit { merit: merit(cost + arc.cost), parent: rank, arc: index };
            let visit = &mut self.visits[arc.head as usize];
            if new.merit > visit.merit {
                let is_new = std::mem::replace(visit, new).merit == 0;
                improved(self, arc.head, is_new);
            }
        }
    }

    /// The legs between `rank` and the start, in that order.
    pub fn legs_back_from(&self, mut rank: Rank) -> impl Iterator<Item = Leg> {
        std::iter::from_fn(move || {
            let Visit { parent, arc, .. } = self.visits[rank as usize];
            (std::mem::replace(&mut rank, parent) != parent).then_some(Leg {
                direction: self.direction,
                tail: parent,
                arc,
            })
        })
    }
}
