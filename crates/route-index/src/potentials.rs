//! The hierarchy as a heuristic for A*.

use petgraph::graph::NodeIndex;
use searchers::LowerBound;

use crate::climb::Climb;
use crate::direction::Direction;
use crate::hierarchy::{Hierarchy, cheaper};
use crate::query::{Gate, Summit};
use crate::upward::{Rank, Upward};

impl Hierarchy {
    /// A heuristic for searches on this map after edges have been closed or made dearer; keep one for each thread.
    pub fn potentials(&self) -> Potentials<'_> {
        Potentials::new(self, Direction::Forward, None)
    }
}

/// The exact cost from any node to the nearest goal on the unchanged map, worked out only where it is asked for.
///
/// Closing an edge or raising its cost makes no route cheaper, so these costs stay a consistent lower
/// bound. A* under them leaves the cheapest route only where it has changed, and nothing is rebuilt.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use petgraph::visit::EdgeRef;
/// use route_index::Hierarchy;
/// use searchers::{LowerBound, Network};
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 2.0), (0, 2, 4.0)]);
/// let hierarchy = Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight())?);
///
/// let (start, goal) = (NodeIndex::new(0), NodeIndex::new(2));
/// let mut potentials = hierarchy.potentials();
/// potentials.aim(&[goal]);
/// assert_eq!(potentials.estimate(start), 3.5);
///
/// let jammed = |edge: petgraph::graph::EdgeReference<f64>| edge.weight() + if edge.id().index() == 1 { 9.0 } else { 0.0 };
/// let route = searchers::astar(&graph, start, |n| n == goal, jammed, |n| potentials.estimate(n))?;
/// assert_eq!(route.map(|route| route.cost), Some(4.0));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Potentials<'h> {
    hierarchy: &'h Hierarchy,
    upward: &'h Upward,
    from_goals: Climb<'h>,
    /// The table for the top ranks, if it is worth deriving, and where the goals' climb enters it.
    summit: Option<&'h Summit>,
    gates: Vec<Gate>,
    /// For each rank, the complement of its cost's bits, so that 0 stands for "not worked out".
    known: Vec<u64>,
    known_ranks: Vec<Rank>,
    stack: Vec<Rank>,
    /// The estimate where the cost comes out infinite, which on a map of huge costs may be an overflow.
    unreached: f64,
}

impl LowerBound for Potentials<'_> {
    /// Sets the goals. One that is not in the map cannot be reached.
    fn aim(&mut self, goals: &[NodeIndex]) {
        for rank in self.known_ranks.drain(..) {
            self.known[rank as usize] = 0;
        }
        let goals = goals.iter().filter_map(|&goal| self.hierarchy.rank(goal).ok());
        self.from_goals.run(goals, self.summit.map_or(self.hierarchy.core, Summit::size));
        match self.summit {
            Some(summit) => summit.find_gates(&self.from_goals, f64::INFINITY, &mut self.gates),
            None => self.from_goals.enter_core(),
        }
    }

    /// The cost from `node` to the nearest goal; infinity if it reaches none.
    #[inline]
    fn estimate(&mut self, node: NodeIndex) -> f64 {
        self.hierarchy.rank(node).map_or(f64::INFINITY, |rank| self.of_rank(rank))
    }
}

impl<'h> Potentials<'h> {
    /// Estimates for a search in this direction.
    pub(crate) fn new(hierarchy: &'h Hierarchy, direction: Direction, summit: Option<&'h Summit>) -> Self {
        Self {
            hierarchy,
            upward: &hierarchy.upward[direction],
            from_goals: Climb::new(hierarchy, direction.opposite()),
            summit: summit.filter(|summit| summit.size() > 0),
            gates: Vec::new(),
            known: bytemuck::zeroed_vec(hierarchy.node_count()),
            known_ranks: Vec::new(),
            stack: Vec::new(),
            unreached: if hierarchy.may_overflow() { f64::MAX } else { f64::INFINITY },
        }
    }

    #[inline]
    pub(crate) fn of_rank(&mut self, rank: Rank) -> f64 {
        if self.known[rank as usize] == 0 {
            self.work_out(rank);
        }
        cheaper(f64::from_bits(!self.known[rank as usize]), self.unreached)
    }

    /// A route either descends to a goal at once, or takes an arc up and goes on from there.
    fn work_out(&mut self, rank: Rank) {
        self.stack.push(rank);
        while let Some(&rank) = self.stack.last() {
            let depth = self.stack.len();
            if self.known[rank as usize] != 0 {
                self.stack.pop();
                continue;
            }
            let mut cost = self.from_goals.cost(rank);
            if rank < self.hierarchy.core {
                cost = self.from_goals.settled_cost(rank);
            } else if let Some(summit) = self.summit.filter(|summit| rank < summit.size()) {
                cost = summit.cost_through(&self.gates, self.from_goals.direction, rank);
            } else {
                for arc in self.upward.arcs_of(rank) {
                    match self.known[arc.head as usize] {
                        0 => self.stack.push(arc.head),
                        onward => cost = cheaper(cost, arc.cost + f64::from_bits(!onward)),
                    }
                }
            }
            if self.stack.len() == depth {
                self.known[rank as usize] = !cost.to_bits();
                self.known_ranks.push(rank);
                self.stack.pop();
            }
        }
    }
}
