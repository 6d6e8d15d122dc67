//! A record of a search, as the tree that it grew.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::successors;
use std::ops::Range;

use foldhash::HashMap;
use petgraph::graph::EdgeIndex;
use serde::Serialize;

use crate::depth_first::order;
use crate::{Cost, Event, Fate, Method, Observer, Slot, Visit};

/// A node of the search tree: one way to one node of the graph. Branches refer to each other by their
/// position in [`Trace::branches`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Branch<E = EdgeIndex, K = f64> {
    /// The graph's node, and its numbers by this way.
    pub visit: Visit<K>,
    /// The branch that it grew from, and the edge between them. A start has none.
    pub parent: Option<(usize, E)>,
    /// What became of it when it was listed.
    pub fate: Fate,
    /// The earlier way to the same node that this one beat, or did not.
    pub rival: Option<usize>,
    /// The step that listed it or, for a start, took it.
    pub listed: usize,
    /// The step that took, replaced or dropped it. It is on the frontier after each step from `listed` until
    /// that one. `None` if it was still there at the end.
    pub left: Option<usize>,
}

/// One node taken from the frontier, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step<K = f64> {
    /// The branch that was taken.
    pub taken: usize,
    /// The branches that grew from it, in the order of their edges. A goal has none.
    pub neighbours: Range<usize>,
    /// IDA*: the bound of the pass that begins with this step.
    pub new_bound: Option<K>,
}

/// The front of the frontier after a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Front {
    /// The first branches, in the order in which they would be taken.
    pub first: Vec<usize>,
    /// How many are waiting in all.
    pub len: usize,
}

/// An [`Observer`] that keeps everything. It serialises, and prints a line a step, so it makes a good snapshot.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{AStar, Problem, Searcher, Trace};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4)]);
/// let problem = Problem::on_graph(&graph, NodeIndex::new(0), |n| n.index() == 1, |e| *e.weight(), |_| 0);
/// let mut trace = Trace::new();
/// Searcher::new().search(problem, AStar)?.run(&mut trace)?;
/// assert_eq!(trace.to_string(), "take 0 g=0 h=0 f=0\n  1 g=4 h=0 f=4 Added\ntake 1 g=4 h=0 f=4\n");
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trace<E = EdgeIndex, K = f64> {
    branches: Vec<Branch<E, K>>,
    steps: Vec<Step<K>>,
    #[serde(skip)]
    by_slot: HashMap<Slot, usize>,
    #[serde(skip)]
    by_node: HashMap<usize, usize>,
    #[serde(skip)]
    new_bound: Option<K>,
}

impl<E, K> Default for Trace<E, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E, K> Trace<E, K> {
    /// An empty trace.
    pub fn new() -> Self {
        let (by_slot, by_node) = Default::default();
        Self { branches: Vec::new(), steps: Vec::new(), by_slot, by_node, new_bound: None }
    }

    /// Every start, and every neighbour that was listed, in order.
    pub fn branches(&self) -> &[Branch<E, K>] {
        &self.branches
    }

    /// Every node that was taken, the goal included, in order.
    pub fn steps(&self) -> &[Step<K>] {
        &self.steps
    }

    /// A branch, its parent, and so on back to the start.
    pub fn ancestry(&self, branch: usize) -> impl Iterator<Item = usize> {
        let first = (branch < self.branches.len()).then_some(branch);
        successors(first, |&branch| self.branches[branch].parent.as_ref().map(|&(up, _)| up))
    }
}

impl<E, K: Cost> Trace<E, K> {
    /// Every branch, in the order of the method that made the trace: of those on the frontier, the first goes next.
    pub fn ranked(&self, method: &Method) -> Vec<usize> {
        let mut ranked: Vec<_> = (0..self.branches.len()).collect();
        ranked.sort_by_cached_key(|&branch| {
            let Branch { visit, listed, .. } = &self.branches[branch];
            let (f, tie, node, g) = order(method, visit);
            if method.algorithm.is_depth_first() {
                (usize::MAX - listed, f, tie, node, g)
            } else {
                (0, f, tie, node, 0)
            }
        });
        ranked
    }

    /// The frontier after each step, cut to its first `most` branches.
    pub fn fronts(&self, method: &Method, most: usize) -> impl Iterator<Item = Front> + use<'_, E, K> {
        let mut ranks = vec![0; self.branches.len()];
        for (rank, branch) in self.ranked(method).into_iter().enumerate() {
            ranks[branch] = rank;
        }
        let mut leaving = vec![Vec::new(); self.steps.len() + 1];
        for (branch, Branch { left, .. }) in self.branches.iter().enumerate() {
            leaving[left.unwrap_or(self.steps.len())].push(branch);
        }
        let mut waiting = BTreeSet::new();
        self.steps.iter().zip(leaving).map(move |(step, leaving)| {
            waiting.extend(step.neighbours.clone().map(|branch| (ranks[branch], branch)));
            for branch in leaving {
                waiting.remove(&(ranks[branch], branch));
            }
            Front { first: waiting.iter().take(most).map(|&(_, branch)| branch).collect(), len: waiting.len() }
        })
    }
}

impl<E, K> Observer<E, K> for Trace<E, K> {
    const KEEPS_EVENTS: bool = true;

    fn observe(&mut self, event: Event<E, K>) {
        let (next_step, next_branch) = (self.steps.len(), self.branches.len());
        match event {
            Event::Pass { bound } => self.new_bound = Some(bound),
            Event::Dropped { slot } => {
                if let Some(dropped) = self.by_slot.remove(&slot) {
                    self.branches[dropped].left = Some(next_step - 1);
                }
            }
            Event::Taken { visit, slot } => {
                if slot == Slot::START {
                    // Another search begins, and what the last one left waiting is abandoned.
                    self.by_node.clear();
                    for (_, abandoned) in self.by_slot.drain() {
                        self.branches[abandoned].left = Some(next_step);
                    }
                }
                let taken = self.by_slot.remove(&slot).unwrap_or(next_branch);
                if taken == next_branch {
                    self.by_node.insert(visit.node.index(), taken);
                    let (fate, listed) = (Fate::Added, next_step);
                    self.branches.push(Branch { visit, parent: None, fate, rival: None, listed, left: None });
                }
                self.branches[taken].left = Some(next_step);
                let first = self.branches.len();
                self.steps.push(Step { taken, neighbours: first..first, new_bound: self.new_bound.take() });
            }
            Event::Generated { visit, edge, fate, slot } => {
                let Some(step) = self.steps.last_mut() else { return };
                let listed = next_step - 1;
                let is_contest =
                    matches!(fate, Fate::Improved | Fate::Reopened | Fate::NoBetter | Fate::AlreadyExpanded);
                let rival = self.by_node.get(&visit.node.index()).copied().filter(|_| is_contest);
                if let Some(slot) = slot {
                    self.by_node.insert(visit.node.index(), next_branch);
                    if let Some(replaced) = self.by_slot.insert(slot, next_branch) {
                        self.branches[replaced].left = Some(listed);
                    }
                }
                let left = slot.is_none().then_some(listed);
                self.branches.push(Branch { visit, parent: Some((step.taken, edge)), fate, rival, listed, left });
                step.neighbours.end += 1;
            }
        }
    }
}

impl<E, K: Cost> fmt::Display for Trace<E, K> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |Visit { node, g, h, f }: Visit<K>| {
            format!("{} g={} h={} f={}", node.index(), g.to_f64(), h.to_f64(), f.to_f64())
        };
        for step in &self.steps {
            if let Some(bound) = step.new_bound {
                writeln!(out, "pass with bound {}", bound.to_f64())?;
            }
            writeln!(out, "take {}", line(self.branches[step.taken].visit))?;
            for neighbour in &self.branches[step.neighbours.clone()] {
                writeln!(out, "  {} {:?}", line(neighbour.visit), neighbour.fate)?;
            }
        }
        Ok(())
    }
}
