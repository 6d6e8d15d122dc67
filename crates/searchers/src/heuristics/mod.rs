//! Estimates of the cost that remains, and the choice among them.

mod coordinates;
mod guides;
mod placing;
mod scale;
mod straight_line;

use petgraph::graph::NodeIndex;

pub use coordinates::{Coordinates, Surface};
pub(crate) use guides::{Choice, Guides};
pub use scale::Ratio;
pub use straight_line::StraightLine;

/// A heuristic that never overestimates, whichever goals it is aimed at.
pub trait LowerBound {
    /// Makes the estimates count towards the nearest of `goals`.
    fn aim(&mut self, goals: &[NodeIndex]);

    /// At most the cheapest cost from `node` to a goal. It may be infinite where there is no route.
    fn estimate(&mut self, node: NodeIndex) -> f64;

    /// Aims at one goal, and gives the estimates as the closure that a search takes.
    #[inline]
    fn towards(&mut self, goal: NodeIndex) -> impl FnMut(NodeIndex) -> f64
    where
        Self: Sized,
    {
        self.aim(&[goal]);
        |node| self.estimate(node)
    }
}

/// `None` estimates 0.
impl<B: LowerBound> LowerBound for Option<B> {
    fn aim(&mut self, goals: &[NodeIndex]) {
        if let Some(bound) = self {
            bound.aim(goals);
        }
    }

    #[inline]
    fn estimate(&mut self, node: NodeIndex) -> f64 {
        self.as_mut().map_or(0.0, |bound| bound.estimate(node))
    }
}

/// Where a [`Planner`](crate::Planner) takes its estimates from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// The goal's table, else the straight line, else zero. A search that promises anything about
    /// the cost passes over a table that overestimates.
    #[default]
    Auto,
    /// The goal's table as written, flaws included.
    Table,
    /// The distance to the goal, scaled so that it never overestimates: [`StraightLine`].
    StraightLine,
    /// The distance to the goal, unscaled.
    Distance,
    /// Bounds from the exact costs to and from a few far-flung nodes.
    Landmarks,
    /// No estimate.
    Zero,
    /// The exact costs that an index gives: [`Planner::with_hierarchy`](crate::Planner::with_hierarchy).
    Hierarchy,
}

impl Heuristic {
    /// Those that need no index.
    pub const PLAIN: [Self; 6] =
        [Self::Auto, Self::Table, Self::StraightLine, Self::Distance, Self::Landmarks, Self::Zero];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Table => "table",
            Self::StraightLine => "straight-line",
            Self::Distance => "distance",
            Self::Landmarks => "landmarks",
            Self::Zero => "zero",
            Self::Hierarchy => "hierarchy",
        }
    }
}
