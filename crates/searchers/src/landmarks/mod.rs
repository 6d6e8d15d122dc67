//! Lower bounds from the exact costs to and from a few far-flung nodes.

mod bound;
mod survey;

pub use bound::LandmarkBound;

use crate::Network;

/// How many landmarks share a [`Block`].
const LANES: usize = 16;

/// One node's costs for [`LANES`] landmarks, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block([f32; LANES]);

/// A heuristic that needs no coordinates, and is far stronger than the straight line.
///
/// If a landmark costs 90 to reach from here and 20 from the goal, the goal cannot be nearer than 70. Each
/// separate part of the network gets 16 landmarks, as far apart as they can be. That takes 17 full searches and 64
/// bytes a node, or twice both where costs differ by direction. For the fastest queries, see
/// [`Packed::with_landmarks`](crate::Packed::with_landmarks).
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{Landmarks, LowerBound, Network};
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 4.0), (1, 2, 3.0), (0, 3, 1.0)]);
/// let landmarks = Landmarks::new(&Network::from_graph(&graph, |edge| *edge.weight())?);
///
/// let (start, goal) = (NodeIndex::new(0), NodeIndex::new(2));
/// let mut bound = landmarks.bound();
/// let route = searchers::astar(&graph, start, |n| n == goal, |e| *e.weight(), bound.towards(goal))?;
/// assert_eq!(route.map(|route| (route.cost, route.stats.expanded)), Some((7.0, 2)));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Landmarks {
    /// A row for each node: `width` blocks of costs to landmarks then, unless they are the same, as many from landmarks.
    blocks: Vec<Block>,
    width: usize,
    row_len: usize,
}

impl Landmarks {
    /// Chooses the landmarks, and finds every node's costs to and from them.
    pub fn new(network: &Network) -> Self {
        survey::survey(network, 1)
    }

    /// As [`new`](Self::new), with `width` times as many landmarks.
    pub(crate) fn with_width(network: &Network, width: usize) -> Self {
        survey::survey(network, width)
    }

    /// The heuristic, which estimates 0 until it is [aimed](crate::LowerBound::aim). Use one a thread.
    pub fn bound(&self) -> LandmarkBound<'_> {
        LandmarkBound::new(self)
    }

    /// The bytes of memory held.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.blocks)
    }

    /// A node's costs to the landmarks and from them.
    #[inline]
    fn costs(&self, node: usize) -> Option<(&[Block], &[Block])> {
        let row = self.blocks.get(node * self.row_len..(node + 1) * self.row_len)?;
        Some((&row[..self.width], &row[self.row_len - self.width..]))
    }
}
