//! The order of contraction: by level, plus added over removed arcs, plus added over removed hops.

use super::remainder::{Node, Remainder};
use super::witness::Shortcut;
use crate::direction::Direction::{Backward, Forward};

/// A node with more links than this in one direction waits until it has fewer, or stays in the core.
const DEGREE_LIMIT: usize = 400;
/// What a level counts for, against [`growth`].
const LEVEL_WEIGHT: f32 = 0.5;
/// The most growth that is expected of a node that has not been tried.
const FIRST_GUESS: f32 = 2.0;
/// When a neighbour goes, a node's growth is expected to fall by the share of this many of its links.
const SWAY: f32 = 1.5;

/// The lower, the sooner a node is contracted. No two nodes have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(u64);

impl Priority {
    pub const NEVER: Self = Self(u64::MAX);
}

/// What is known of a node that is not yet contracted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The longest chain of contracted nodes below this one.
    pub level: u32,
    /// The last known [`growth`]; infinite if the node cannot be contracted now.
    growth: f32,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Guessed,
    /// The growth was measured, and no neighbour has gone since.
    Measured,
    /// A neighbour has gone in this round.
    Touched,
}

impl Standing {
    pub fn guess(graph: &Remainder, node: Node) -> Self {
        let mut standing = Self { level: 0, growth: f32::INFINITY, state: State::Guessed };
        standing.revise(graph, node);
        standing
    }

    pub fn priority(&self, node: Node) -> Priority {
        if self.growth.is_infinite() {
            return Priority::NEVER;
        }
        // Scattering the ties lets many nodes of a chain or a grid go in one round. An odd factor keeps them distinct.
        let tie = node.wrapping_mul(0x9E37_79B1);
        Priority(u64::from((self.level as f32 * LEVEL_WEIGHT + self.growth).to_bits()) << 32 | u64::from(tie))
    }

    /// Takes in a measured growth. Only the first after a change counts, so that every round makes headway.
    pub fn correct(&mut self, growth: f32, node: Node) -> Priority {
        if self.state != State::Measured {
            (self.growth, self.state) = (growth, State::Measured);
        }
        self.priority(node)
    }

    /// Notes that a neighbour at `level` has gone, and says whether it is the first in this round.
    pub fn raise_above(&mut self, level: u32) -> bool {
        self.level = self.level.max(level + 1);
        std::mem::replace(&mut self.state, State::Touched) != State::Touched
    }

    /// Guesses anew from the node's degree. A low guess is put right when the node is tried, a high one is not.
    pub fn revise(&mut self, graph: &Remainder, node: Node) -> Priority {
        let (into, out) = (graph[Backward][node as usize].len(), graph[Forward][node as usize].len());
        self.state = State::Guessed;
        self.growth = if into.max(out) > DEGREE_LIMIT {
            f32::INFINITY
        } else {
            let pairs = into * out - into.min(out);
            let worst = 3.0 * pairs as f32 / (into + out).max(1) as f32;
            let eased = self.growth * (1.0 - SWAY / (into + out).max(3) as f32);
            worst.min(if eased.is_finite() { eased } else { FIRST_GUESS })
        };
        self.priority(node)
    }
}

/// How much contracting a node adds, over what it removes: in arcs, plus in the edges that they stand for.
pub(super) fn growth(graph: &Remainder, node: Node, shortcuts: &[Shortcut]) -> f32 {
    let (into, out) = (&graph[Backward][node as usize], &graph[Forward][node as usize]);
    let hops = |shortcut: &Shortcut| {
        u64::from(into[usize::from(shortcut.from)].arc.hops) + u64::from(out[usize::from(shortcut.to)].arc.hops)
    };
    let added_hops: u64 = shortcuts.iter().map(hops).sum();
    let removed = || graph.iter().flat_map(|lists| &lists[node as usize]);
    let removed_hops: u64 = removed().map(|link| u64::from(link.arc.hops)).sum();
    shortcuts.len() as f32 / removed().count().max(1) as f32 + added_hops as f32 / removed_hops.max(1) as f32
}
