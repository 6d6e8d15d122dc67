//! What a planner says.

use petgraph::graph::NodeIndex;

use super::Question;
use super::question::Closures;
use crate::{Arc, Method, Network, Outcome, Overestimate, Route};

/// A route or the lack of one, with how it was found and what is known about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// What was asked.
    pub question: Question,
    /// The method that ran, with the heuristic that it used: never [`Auto`](crate::Heuristic::Auto).
    pub method: Method,
    /// How the search ended.
    pub outcome: Outcome,
    /// Why there is no route, if the outcome is [`Unreachable`](Outcome::Unreachable).
    pub gap: Option<Gap>,
    /// The route is sure to cost at most this many times the cheapest. `None` if nothing is promised.
    pub bound: Option<f64>,
    /// The worst overestimate of the heuristic that was used or, if that one is safe, of the table that was passed over.
    pub overestimate: Option<Overestimate>,
    /// The cheapest routes without loops, in order of cost, if any were asked for.
    pub alternatives: Vec<Route>,
    /// Whether the route was read from a prepared index, so that `method` did not run.
    pub by_index: bool,
}

impl Answer {
    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        self.outcome.route()
    }

    /// Whether the method and heuristic guarantee that the route is a cheapest one.
    pub fn is_optimal(&self) -> bool {
        self.bound == Some(1.0)
    }
}

/// The leg of a route that cannot be travelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// Where the leg starts.
    pub from: NodeIndex,
    /// Where it could have ended.
    pub to: Vec<NodeIndex>,
    /// What stands in the way.
    pub barrier: Barrier,
}

/// Why no route exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Every route uses a closed node or edge.
    Closures,
    /// Edges join the two ends, but one-way edges point the wrong way.
    OneWay,
    /// The two ends lie in separate parts of the network.
    SeparateParts,
}

impl Gap {
    /// `None` if there is a route after all.
    pub(super) fn find(network: &Network, closures: &Closures, from: NodeIndex, goals: &[NodeIndex]) -> Option<Self> {
        let mut flood = Flood { reached: vec![false; network.node_count()], order: vec![from] };
        flood.reached[from.index()] = true;
        let barrier = if flood.reaches(goals, |node| network.arcs_from(node).iter().filter(|arc| closures.allows(arc)))
        {
            return None;
        } else if flood.reaches(goals, |node| network.arcs_from(node).iter()) {
            Barrier::Closures
        } else if flood.reaches(goals, |node| network.arcs_around(node)) {
            Barrier::OneWay
        } else {
            Barrier::SeparateParts
        };
        Some(Self { from, to: goals.to_vec(), barrier })
    }
}

/// The nodes reached so far, as more and more kinds of arc are let in.
struct Flood {
    reached: Vec<bool>,
    order: Vec<NodeIndex>,
}

impl Flood {
    fn reaches<'a, I: Iterator<Item = &'a Arc>>(&mut self, goals: &[NodeIndex], arcs: impl Fn(NodeIndex) -> I) -> bool {
        let mut next = 0;
        while let Some(&node) = self.order.get(next) {
            let new = arcs(node).map(|arc| arc.to).filter(|to| !std::mem::replace(&mut self.reached[to.index()], true));
            self.order.extend(new);
            next += 1;
        }
        goals.iter().any(|goal| self.reached[goal.index()])
    }
}
