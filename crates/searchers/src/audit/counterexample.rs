//! A start from which an overestimate does real harm, found without a search from every node.
//!
//! A route's *peak* is the highest f on it, and A* has ended by the time that it passes the lowest peak. So it is
//! misled where some dearer route peaks below all the cheapest ones. Two searches from the goal give each
//! node's lowest peak, over all routes and over the cheapest only. Equal peaks leave it to the tie rules,
//! so A* itself has the last word.

use std::cell::Cell;

use petgraph::graph::NodeIndex;
use serde::Serialize;

use crate::cost::exceeds_by;
use crate::{Arc, Error, Method, Network, Problem, Route, Searcher, Space, UniformCost};

/// A route that A* returns, although a cheaper one exists.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counterexample {
    /// The route. Its first node is the start.
    pub route: Route,
    /// The cheapest cost from that start.
    pub cheapest: f64,
}

pub(super) fn find(
    network: &Network,
    goal: NodeIndex,
    estimates: &[f64],
    costs: &[f64],
    tolerance: f64,
) -> Result<Option<Counterexample>, Error> {
    let is_detour =
        |from: NodeIndex, arc: &Arc| exceeds_by(tolerance, arc.cost + costs[arc.to.index()], costs[from.index()]);
    let any_peaks = lowest_peaks(network.reversed(), goal, estimates)?;
    let cheapest_only = network.reversed().filter(|to, back| !is_detour(back.to, &Arc { to, ..*back }));
    let cheapest_peaks = lowest_peaks(cheapest_only, goal, estimates)?;

    let mut suspects = Vec::new();
    for start in network.nodes().filter(|&node| node != goal) {
        let peak_by = |detour: bool, peaks: &[f64]| {
            let arcs = network.arcs_from(start).iter().filter(|arc| arc.to != start && is_detour(start, arc) == detour);
            arcs.map(|arc| arc.cost + peaks[arc.to.index()]).fold(f64::INFINITY, f64::min)
        };
        let cheapest_peak = peak_by(false, &cheapest_peaks);
        if cheapest_peak > costs[start.index()] {
            suspects.push((peak_by(true, &any_peaks) - cheapest_peak, start));
        }
    }
    suspects.sort_by(|a, b| a.0.total_cmp(&b.0));

    // A suspect whose detour peaks lower is sure to convict. The rest get a few sweeps of work between them.
    let mut allowance = 100_000 + 2 * network.arc_count() as u64;
    let mut searcher = Searcher::new();
    for (_, start) in suspects {
        let estimate = |node: NodeIndex| estimates[node.index()];
        let problem = Problem { space: network, start, is_goal: |node| node == goal, estimate };
        let (outcome, cheapest) = (Method::default().run(&mut searcher, problem, &mut ())?, costs[start.index()]);
        if let Some(route) = outcome.route().filter(|route| exceeds_by(tolerance, route.cost, cheapest)) {
            return Ok(Some(Counterexample { route: route.clone(), cheapest }));
        }
        let Some(left) = allowance.checked_sub(outcome.stats().generated) else { break };
        allowance = left;
    }
    Ok(None)
}

/// For each node, the lowest peak of its routes to the goal in `reversed`, less the goal's own estimate.
fn lowest_peaks(reversed: impl Space<Cost = f64>, goal: NodeIndex, estimates: &[f64]) -> Result<Vec<f64>, Error> {
    let mut peaks = vec![f64::INFINITY; estimates.len()];
    let current = Cell::new(0.0);
    let space = Peaks { reversed, estimates, offset: estimates[goal.index()], current: &current };
    let mut searcher = Searcher::new();
    let mut search =
        searcher.search(Problem { space, start: goal, is_goal: |_| false, estimate: |_| 0.0 }, UniformCost)?;
    while let Some(next) = search.peek() {
        peaks[next.node.index()] = next.g;
        current.set(next.g);
        search.step(&mut ())?;
    }
    Ok(peaks)
}

/// A space in which an arc costs as much as it raises the peak: to the estimate at its end, or by its own cost.
struct Peaks<'a, S> {
    reversed: S,
    estimates: &'a [f64],
    offset: f64,
    /// The peak of the node that is being expanded.
    current: &'a Cell<f64>,
}

impl<S: Space<Cost = f64>> Space for Peaks<'_, S> {
    type Edge = S::Edge;
    type Cost = f64;

    fn node_bound(&self) -> usize {
        self.reversed.node_bound()
    }

    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<S::Edge>> {
        let (estimates, floor) = (self.estimates, self.offset + self.current.get());
        let rise = move |arc: &Arc<S::Edge>| arc.cost.max(estimates[arc.to.index()] - floor).min(f64::MAX);
        self.reversed.arcs(node).map(move |arc| Arc { cost: rise(&arc), ..arc })
    }
}
