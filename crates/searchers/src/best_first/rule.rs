//! The priority rules that make one loop into several searches.

use petgraph::graph::NodeIndex;

use crate::Cost;

/// What a search does with a node that it has reached before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// A cheaper way improves a frontier node, and puts an expanded one back on the frontier.
    Reopen,
    /// A cheaper way improves a frontier node only.
    ExpandOnce,
    /// Nothing is remembered: a tree search, which need not end.
    Tree,
}

/// Decides which frontier node is taken next: the lowest priority, then the lowest tie, then the lowest index.
pub trait Rule<K: Cost> {
    /// The priority f. It must not rise as `g` falls.
    fn priority(&self, g: K, h: K) -> K;

    /// What a priority or a cost is compared by, given its [key](Cost::key). It must not fall as the key rises.
    #[inline]
    fn rank(&self, key: u64) -> u64 {
        key
    }

    /// What decides between equal priorities.
    #[inline]
    fn tie(&self, _node: NodeIndex, h: K) -> u64 {
        h.key()
    }

    /// How repeated nodes are treated.
    #[inline]
    fn memory(&self) -> Memory {
        Memory::Reopen
    }
}

/// f = g + h. Finds a cheapest route if h never overestimates.
#[derive(Clone, Copy, Debug)]
pub struct AStar;

impl<K: Cost> Rule<K> for AStar {
    #[inline]
    fn priority(&self, g: K, h: K) -> K {
        g.saturating_add(h)
    }
}

/// f = h. Heads for the goal, and promises nothing about the cost.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl<K: Cost> Rule<K> for Greedy {
    #[inline]
    fn priority(&self, _g: K, h: K) -> K {
        h
    }

    #[inline]
    fn memory(&self) -> Memory {
        Memory::ExpandOnce
    }
}

/// f = g: Dijkstra's algorithm, which always finds a cheapest route.
#[derive(Clone, Copy, Debug)]
pub struct UniformCost;

impl<K: Cost> Rule<K> for UniformCost {
    #[inline]
    fn priority(&self, g: K, _h: K) -> K {
        g
    }
}
