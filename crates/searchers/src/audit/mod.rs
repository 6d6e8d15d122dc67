//! Whether a heuristic can be trusted.

mod counterexample;
mod survey;

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::{EdgeIndexable, GraphProp, IntoEdgeReferences, NodeIndexable};
use serde::Serialize;

pub use counterexample::Counterexample;
pub use survey::Survey;

use crate::cost::exceeds_by;
use crate::distances::costs_from;
use crate::problem::checked_estimate;
use crate::{Cost, Error, Network, TOLERANCE};

/// An estimate that is above the true cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Overestimate {
    /// The node whose estimate it is.
    pub node: NodeIndex,
    /// The goal that it is for.
    pub goal: NodeIndex,
    /// The estimate.
    pub estimate: f64,
    /// The cheapest cost from the node to the goal.
    pub cost: f64,
}

/// An edge along which the estimate drops by more than the edge costs. A* may then have to reopen nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Inconsistency {
    /// The edge.
    pub edge: EdgeIndex,
    /// The end with the higher estimate.
    pub from: NodeIndex,
    /// The other end.
    pub to: NodeIndex,
    /// The edge's cost.
    pub cost: f64,
    /// The estimate at `from`.
    pub from_estimate: f64,
    /// The estimate at `to`.
    pub to_estimate: f64,
}

/// Everything that is wrong with a heuristic for one goal. Float rounding is no fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Audit {
    /// The goal.
    pub goal: NodeIndex,
    /// The worst first. If there is none, the heuristic is admissible.
    pub overestimates: Vec<Overestimate>,
    /// The worst first. If there is none, the heuristic is consistent.
    pub inconsistencies: Vec<Inconsistency>,
    /// The nodes, other than the goal, that a table leaves out. They count as 0.
    pub missing: Vec<NodeIndex>,
    /// A start from which A* really returns a dearer route than the cheapest.
    pub counterexample: Option<Counterexample>,
}

/// Audits the `estimate` of [`astar`](crate::astar) for `goal`, in about the time of one full search.
///
/// ```
/// use petgraph::graph::{DiGraph, NodeIndex};
///
/// let graph = DiGraph::<(), u32>::from_edges([(0, 1, 2), (1, 2, 3), (0, 2, 6)]);
/// let estimates = [0, 5, 0];
/// let audit = searchers::audit(&graph, NodeIndex::new(2), |e| *e.weight(), |n| estimates[n.index()])?;
/// assert_eq!((audit.overestimates[0].estimate, audit.overestimates[0].cost), (5.0, 3.0));
/// assert_eq!(audit.counterexample.map(|found| (found.route.cost, found.cheapest)), Some((6.0, 5.0)));
/// # Ok::<(), searchers::Error>(())
/// ```
///
/// # Errors
/// For an invalid cost, a NaN estimate, or a goal that is not in the graph.
pub fn audit<G, K: Cost>(
    graph: G,
    goal: G::NodeId,
    edge_cost: impl FnMut(G::EdgeRef) -> K,
    mut estimate: impl FnMut(G::NodeId) -> K,
) -> Result<Audit, Error>
where
    G: IntoEdgeReferences + NodeIndexable + EdgeIndexable + GraphProp,
{
    let network = Network::from_graph(graph, edge_cost)?;
    let goal = NodeIndex::new(NodeIndexable::to_index(&graph, goal));
    // A node without edges may be one that a `StableGraph` has removed, so it is not asked about.
    let mut estimate_of = |node: NodeIndex| match network.arcs_around(node).next() {
        Some(_) => estimate(NodeIndexable::from_index(&graph, node.index())).to_f64(),
        None => 0.0,
    };
    Audit::new(&network, goal, &all_estimates(&network, &mut estimate_of)?, K::TOLERANCE)
}

impl Audit {
    /// Audits a table of estimates for `goal`.
    ///
    /// # Errors
    /// For a NaN estimate, or a node that is not in the network.
    pub fn of_table(network: &Network, goal: NodeIndex, table: &[(NodeIndex, f64)]) -> Result<Self, Error> {
        let mut listed = vec![None; network.node_count()];
        for &(node, estimate) in table {
            *listed.get_mut(node.index()).ok_or(Error::UnknownNode(node))? = Some(estimate);
        }
        let estimates = all_estimates(network, &mut |node| listed[node.index()].unwrap_or_default())?;
        let missing = network.nodes().filter(|&node| node != goal && listed[node.index()].is_none()).collect();
        Ok(Self { missing, ..Self::new(network, goal, &estimates, TOLERANCE)? })
    }

    /// Whether no estimate is too high, so that A* always finds a cheapest route.
    pub fn is_admissible(&self) -> bool {
        self.overestimates.is_empty()
    }

    fn new(network: &Network, goal: NodeIndex, estimates: &[f64], tolerance: f64) -> Result<Self, Error> {
        network.check_node(goal)?;
        let costs = costs_from(network.reversed(), &[goal])?;
        let overestimates = overestimates(goal, estimates, &costs, tolerance);
        let mut inconsistencies: Vec<_> = inconsistencies(network, estimates, tolerance).collect();
        let excess = |edge: &Inconsistency| edge.from_estimate - edge.to_estimate - edge.cost;
        inconsistencies.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        let counterexample = if overestimates.is_empty() {
            None
        } else {
            counterexample::find(network, goal, estimates, &costs, tolerance)?
        };
        Ok(Self { goal, overestimates, inconsistencies, missing: Vec::new(), counterexample })
    }
}

pub(crate) fn worst_overestimate(
    network: &Network,
    goal: NodeIndex,
    mut estimate: impl FnMut(NodeIndex) -> f64,
) -> Result<Option<Overestimate>, Error> {
    let estimates = all_estimates(network, &mut estimate)?;
    // Consistency proves it without a search.
    if estimates[goal.index()] == 0.0 && inconsistencies(network, &estimates, 0.0).next().is_none() {
        return Ok(None);
    }
    Ok(overestimates(goal, &estimates, &costs_from(network.reversed(), &[goal])?, TOLERANCE).first().copied())
}

/// Consistent enough to do without reopening. Each edge's slack can add up along a route, so it is kept to rounding.
pub(crate) fn is_consistent(network: &Network, estimates: &[f64]) -> bool {
    inconsistencies(network, estimates, 1e-13).next().is_none()
}

fn all_estimates(network: &Network, estimate: &mut impl FnMut(NodeIndex) -> f64) -> Result<Vec<f64>, Error> {
    network.nodes().map(|node| checked_estimate(estimate, node)).collect()
}

fn overestimates(goal: NodeIndex, estimates: &[f64], costs: &[f64], tolerance: f64) -> Vec<Overestimate> {
    let mut found: Vec<_> = (estimates.iter().zip(costs).enumerate())
        .map(|(node, (&estimate, &cost))| Overestimate { node: NodeIndex::new(node), goal, estimate, cost })
        .filter(|found| exceeds_by(tolerance, found.estimate, found.cost))
        .collect();
    found.sort_by(|a, b| (b.estimate - b.cost).total_cmp(&(a.estimate - a.cost)));
    found
}

fn inconsistencies(network: &Network, estimates: &[f64], tolerance: f64) -> impl Iterator<Item = Inconsistency> {
    network.all_arcs().filter_map(move |(from, arc)| {
        let (from_estimate, to_estimate) = (estimates[from.index()], estimates[arc.to.index()]);
        let edge = Inconsistency { edge: arc.edge, from, to: arc.to, cost: arc.cost, from_estimate, to_estimate };
        exceeds_by(tolerance, from_estimate, arc.cost + to_estimate).then_some(edge)
    })
}
