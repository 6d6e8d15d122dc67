//! The two directions of a search, and data that is kept once for each.

use std::ops::{Index, IndexMut};

use petgraph::graph::NodeIndex;
use searchers::{Arc, Network};

/// Whether a search follows arcs or runs against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// The arcs along which a search in this direction leaves `node`.
    #[inline]
    pub fn arcs(self, network: &Network, node: NodeIndex) -> &[Arc] {
        match self {
            Self::Forward => network.arcs_from(node),
            Self::Backward => network.arcs_into(node),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// One value for each direction. On a two-way map the forward value serves both.
#[derive(Clone, Debug)]
pub(crate) struct Sides<T> {
    pub forward: T,
    pub backward: Option<T>,
}

impl<T> Sides<T> {
    pub fn new(two_way: bool, mut make: impl FnMut(Direction) -> T) -> Self {
        Self { forward: make(Direction::Forward), backward: (!two_way).then(|| make(Direction::Backward)) }
    }

    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Sides<U> {
        Sides { forward: convert(self.forward), backward: self.backward.map(convert) }
    }

    pub fn is_two_way(&self) -> bool {
        self.backward.is_none()
    }

    /// The directions that have a value of their own.
    pub fn directions(&self) -> &'static [Direction] {
        &Direction::BOTH[..if self.is_two_way() { 1 } else { 2 }]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.forward).chain(&self.backward)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.forward).chain(&mut self.backward)
    }
}

impl<T> Index<Direction> for Sides<T> {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        match (direction, &self.backward) {
            (Direction::Backward, Some(backward)) => backward,
            _ => &self.forward,
        }
    }
}

impl<T> IndexMut<Direction> for Sides<T> {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        match (direction, &mut self.backward) {
            (Direction::Backward, Some(backward)) => backward,
            _ => &mut self.forward,
        }
    }
}
