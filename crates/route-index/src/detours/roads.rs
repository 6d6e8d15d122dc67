//! The map as one query sees it: stretches, with their delays. Nodes go by their ranks.

use std::cell::Cell;

use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Arc, Route, Space};

use super::stretches::{Stretch, Stretches};
use crate::direction::Direction::{self, Backward, Forward};

/// What the two searches of a query share.
pub(super) struct Roads<'a, D> {
    stretches: &'a [Stretches; 2],
    /// The start and the goal, at which stretches are cut.
    pub ends: [NodeIndex; 2],
    delay: D,
    /// While this is set no node has arcs, so that a search takes its next node without expanding it.
    pub is_muted: Cell<bool>,
    /// The greatest finite delay met so far.
    pub greatest_delay: Cell<f64>,
    /// A negative or NaN delay that has been met, with the ends of its edge.
    pub bad_delay: Cell<Option<([NodeIndex; 2], f64)>>,
}

impl<'a, D: Fn(EdgeIndex) -> f64> Roads<'a, D> {
    pub fn new(stretches: &'a [Stretches; 2], ends: [NodeIndex; 2], delay: D) -> Self {
        Self { stretches, ends, delay, is_muted: false.into(), greatest_delay: 0.0.into(), bad_delay: None.into() }
    }

    pub fn space(&self, direction: Direction) -> impl Space<Edge = Stretch, Cost = f64> {
        View { roads: self, direction }
    }

    /// A stretch as one arc, unless it is closed or leads nowhere.
    #[inline]
    fn travel(&self, from: NodeIndex, stretch: Stretch, direction: Direction) -> Option<Arc<Stretch>> {
        let mut whole = Arc { to: from, edge: stretch, cost: 0.0 };
        for (count, step) in (1..).zip(self.stretches[direction as usize].steps(stretch)) {
            let delay = (self.delay)(step.edge.into());
            if delay != 0.0 {
                whole.cost += self.note(delay, [whole.to, step.to.into()], direction);
            }
            (whole.to, whole.cost) = (step.to.into(), whole.cost + step.cost);
            if self.ends.contains(&whole.to) {
                whole.edge = stretch.cut(count);
                break;
            }
        }
        (whole.cost.is_finite() && !whole.edge.is_dead_end).then_some(whole)
    }

    /// Keeps track of a delay, and returns it. One that is not valid closes its edge.
    fn note(&self, delay: f64, ends: [NodeIndex; 2], direction: Direction) -> f64 {
        if delay.is_nan() || delay < 0.0 {
            self.bad_delay.set(Some(([ends[direction as usize], ends[direction.opposite() as usize]], delay)));
            return f64::INFINITY;
        }
        if delay.is_finite() {
            self.greatest_delay.set(delay.max(self.greatest_delay.get()));
        }
        delay
    }

    /// The route along the stretches from the start, and then back along those from the goal.
    pub fn join(&self, from_start: &[Stretch], from_goal: &[Stretch]) -> Route {
        let [there, back] = [(Forward, from_start), (Backward, from_goal)].map(|(direction, stretches)| {
            stretches.iter().flat_map(move |&stretch| self.stretches[direction as usize].steps(stretch))
        });
        let mut nodes = vec![self.ends[0]];
        nodes.extend(there.clone().map(|step| NodeIndex::from(step.to)));
        // The second half names the joint again.
        nodes.pop();
        nodes.extend(back.clone().rev().map(|step| NodeIndex::from(step.to)).chain([self.ends[1]]));
        Route { nodes, edges: there.chain(back.rev()).map(|step| step.edge.into()).collect(), ..Route::default() }
    }
}

struct View<'a, D> {
    roads: &'a Roads<'a, D>,
    direction: Direction,
}

impl<D: Fn(EdgeIndex) -> f64> Space for View<'_, D> {
    type Edge = Stretch;
    type Cost = f64;

    fn node_bound(&self) -> usize {
        self.roads.stretches[0].node_count()
    }

    #[inline]
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<Stretch>> {
        let Self { roads, direction } = *self;
        let stretches = if roads.is_muted.get() { &[] } else { roads.stretches[direction as usize].from(node) };
        stretches.iter().filter_map(move |&stretch| roads.travel(node, stretch, direction))
    }
}
