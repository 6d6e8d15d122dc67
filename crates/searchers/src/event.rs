//! What a search tells its observer.

use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::{Deserialize, Serialize};

/// A node with the three numbers by which a search judges it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit<K = f64> {
    /// The node.
    pub node: NodeIndex,
    /// The cost of the way by which it was reached.
    pub g: K,
    /// The estimated cost from it to a goal.
    pub h: K,
    /// Its priority: the lowest goes first.
    pub f: K,
}

/// Where a search holds a node. A tree search holds one node in several slots, so events name the slot as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slot(pub u32);

impl Slot {
    /// The slot of the start.
    pub const START: Self = Self(0);
}

/// What became of a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It joined the frontier.
    Added,
    /// It was on the frontier, and this way is cheaper.
    Improved,
    /// It had been expanded, but this way is cheaper, so it is back on the frontier.
    Reopened,
    /// It is on the frontier by a way that is no dearer.
    NoBetter,
    /// It has been expanded, and stays so.
    AlreadyExpanded,
    /// The cost of this way overflows.
    Overflow,
    /// Depth-first: it lies on the current route.
    OnRoute,
    /// Depth-first: it has been tried, and led nowhere.
    DeadEnd,
    /// Depth-first: it lies past the depth limit.
    TooDeep,
    /// IDA*: its f is above the bound of this pass.
    OverBound,
}

impl Fate {
    /// Whether the neighbour is now on the frontier by this way.
    pub fn joins_frontier(self) -> bool {
        matches!(self, Self::Added | Self::Improved | Self::Reopened)
    }
}

/// One thing that a search did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<E = EdgeIndex, K = f64> {
    /// A node was taken from the frontier. Unless it is a goal, its neighbours follow.
    Taken {
        /// The node and its numbers.
        visit: Visit<K>,
        /// Where it is held.
        slot: Slot,
    },
    /// A neighbour of the node last taken was listed.
    Generated {
        /// The neighbour, and its numbers by this way.
        visit: Visit<K>,
        /// The edge that leads to it.
        edge: E,
        /// What became of it.
        fate: Fate,
        /// Where it is held, if it [joins the frontier](Fate::joins_frontier).
        slot: Option<Slot>,
    },
    /// Depth-first: a node left the frontier untried, because it had proved a dead end in the meantime.
    Dropped {
        /// Where it was held.
        slot: Slot,
    },
    /// IDA*: a pass begins from the start.
    Pass {
        /// The highest f that this pass will take.
        bound: K,
    },
}

/// A receiver of [`Event`]s: `()` to ignore them at no cost, a closure, or a [`Trace`](crate::Trace).
pub trait Observer<E, K> {
    /// Whether it keeps every event, so that a search which need not end should be stopped early.
    const KEEPS_EVENTS: bool = false;

    /// Called for each event, in order.
    fn observe(&mut self, event: Event<E, K>);
}

impl<E, K> Observer<E, K> for () {
    #[inline]
    fn observe(&mut self, _: Event<E, K>) {}
}

impl<E, K, F: FnMut(Event<E, K>)> Observer<E, K> for F {
    #[inline]
    fn observe(&mut self, event: Event<E, K>) {
        self(event);
    }
}
