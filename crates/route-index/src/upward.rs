//! The arcs of a hierarchy, as adjacency arrays.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::direction::Direction;

/// A node's place in the hierarchy. Rank 0 is the top: the node that was contracted last.
pub(crate) type Rank = u32;

/// An edge or a shortcut, listed at its lower end. In the backward lists it is travelled from `head`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Arc {
    /// Infinite where the sum overflowed. Such an arc is kept because it still shows that a route exists.
    pub cost: f64,
    pub head: Rank,
    /// How many of the map's edges the arc stands for, up to the largest `u32`.
    pub hops: u32,
}

impl Arc {
    pub fn is_shortcut(&self) -> bool {
        self.hops > 1
    }
}

/// What an arc stands for: an edge for each direction of travel, or the [`Halves`] of a shortcut.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Origin([u32; 2]);

/// The two arcs that a shortcut joins, both listed at the node that it skips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halves {
    pub middle: Rank,
    /// The place of the arc to the shortcut's own node, in the list of the opposite direction.
    pub near: u16,
    /// The place of the arc to the shortcut's head, in the list of the same direction.
    pub far: u16,
}

impl Origin {
    pub fn of_edges(forward: u32, backward: u32) -> Self {
        Self([forward, backward])
    }

    pub fn of_halves(Halves { middle, near, far }: Halves) -> Self {
        Self([middle, u32::from(near) | u32::from(far) << 16])
    }

    pub fn edge(self, direction: Direction) -> u32 {
        self.0[direction as usize]
    }

    pub fn halves(self) -> Halves {
        let [middle, places] = self.0;
        Halves { middle, near: places as u16, far: (places >> 16) as u16 }
    }
}

/// For each rank, its arcs to higher nodes; for a node of the core, its arcs within the core.
#[derive(Clone, Debug, Default)]
pub(crate) struct Upward {
    /// Where each rank's arcs begin, and at last the number of arcs.
    pub first: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub origins: Vec<Origin>,
}

impl Upward {
    #[inline]
    pub fn range(&self, rank: Rank) -> Range<usize> {
        self.first[rank as usize] as usize..self.first[rank as usize + 1] as usize
    }

    #[inline]
    pub fn arcs_of(&self, rank: Rank) -> &[Arc] {
        &self.arcs[self.range(rank)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.first) + size_of_val(&*self.arcs) + size_of_val(&*self.origins)
    }
}

/// One arc of the hierarchy, and the way it is travelled: forward is up, backward is down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub direction: Direction,
    /// The node that lists the arc.
    pub tail: Rank,
    pub arc: u32,
}
