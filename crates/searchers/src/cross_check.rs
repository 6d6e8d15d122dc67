//! A second opinion, from petgraph's `astar` without a heuristic.

use std::cell::Cell;

use petgraph::graph::NodeIndex;
use petgraph::visit::{EdgeRef, IntoEdges, NodeIndexable, Visitable};

use crate::cost::exceeds_by;
use crate::{Arc, Cost, Error, Problem, Route, Space};

/// How a route fares against petgraph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrossCheck {
    /// The cheapest cost that petgraph finds, if it finds a route.
    pub cheapest: Option<f64>,
    /// `None` if the two agree. Different routes of equal cost do.
    pub mismatch: Option<Mismatch>,
}

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    /// The route does not begin at the start, does not end at a goal, or has not one edge fewer than nodes.
    WrongEnds,
    /// The edge at this position does not lead from its node to the next.
    BrokenLeg(usize),
    /// The route's edges add up to this, which is not its cost.
    WrongSum(f64),
    /// One finds a route, and the other none.
    Existence,
    /// The route was to be a cheapest one, but costs this.
    NotCheapest(f64),
}

/// Checks an answer to the question that the first four arguments put to [`astar`](crate::astar).
///
/// It walks the route edge by edge, and compares it with [`petgraph::algo::astar()`] under h = 0. If `is_optimal`,
/// the two costs must agree to within rounding.
///
/// ```
/// use petgraph::graph::{DiGraph, NodeIndex};
/// use searchers::Mismatch;
///
/// let graph = DiGraph::<(), u32>::from_edges([(0, 1, 2), (1, 2, 3), (0, 2, 6)]);
/// let (start, is_goal) = (NodeIndex::new(0), |n: NodeIndex| n.index() == 2);
/// let too_high = |n: NodeIndex| [0, 5, 0][n.index()];
///
/// let route = searchers::astar(&graph, start, is_goal, |e| *e.weight(), too_high)?;
/// let check = searchers::cross_check(&graph, start, is_goal, |e| *e.weight(), route.as_ref(), true)?;
/// assert_eq!((check.cheapest, check.mismatch), (Some(5.0), Some(Mismatch::NotCheapest(6.0))));
/// # Ok::<(), searchers::Error>(())
/// ```
///
/// # Errors
/// For a start that is not in the graph, and for an invalid cost, on which petgraph might never end.
pub fn cross_check<G, K: Cost>(
    graph: G,
    start: G::NodeId,
    mut is_goal: impl FnMut(G::NodeId) -> bool,
    mut edge_cost: impl FnMut(G::EdgeRef) -> K,
    route: Option<&Route<G::NodeId, G::EdgeId, K>>,
    is_optimal: bool,
) -> Result<CrossCheck, Error>
where
    G: IntoEdges + NodeIndexable + Visitable<NodeId: Eq + std::hash::Hash>,
{
    let index = |node| NodeIndex::new(graph.to_index(node));
    Problem::on_graph(graph, start, &mut is_goal, &mut edge_cost, |_| K::zero()).begin()?;
    // petgraph adds as f64s here, because its sums of small integers wrap round.
    let bad_cost = Cell::new(None);
    let checked_cost = |edge: G::EdgeRef| {
        let cost = Arc { to: index(edge.target()), edge: (), cost: edge_cost(edge) }.checked_cost(index(edge.source()));
        cost.map_err(|error| bad_cost.set(bad_cost.get().or(Some(error)))).map_or(0.0, K::to_f64)
    };
    let found = petgraph::algo::astar(graph, start, &mut is_goal, checked_cost, |_| 0.0);
    if let Some(error) = bad_cost.get() {
        return Err(error);
    }
    let cheapest = found.map(|(cost, _)| cost);
    let route = route.map(|Route { cost, nodes, edges, stats }| Route {
        cost: *cost,
        nodes: nodes.iter().copied().map(index).collect(),
        edges: edges.clone(),
        stats: *stats,
    });
    let problem = Problem::on_graph(graph, start, is_goal, edge_cost, |_| K::zero());
    Ok(CrossCheck { cheapest, mismatch: judge(problem, route.as_ref(), is_optimal, cheapest) })
}

/// Holds an answer against the problem and the oracle's cheapest cost.
pub(crate) fn judge<S: Space<Edge: PartialEq>, H>(
    mut problem: Problem<S, impl FnMut(NodeIndex) -> bool, H>,
    route: Option<&Route<NodeIndex, S::Edge, S::Cost>>,
    is_optimal: bool,
    cheapest: Option<f64>,
) -> Option<Mismatch> {
    let Some(Route { cost, nodes, edges, .. }) = route else { return cheapest.map(|_| Mismatch::Existence) };
    if nodes.len() != edges.len() + 1 || nodes[0] != problem.start {
        return Some(Mismatch::WrongEnds);
    }
    let mut sum = 0.0;
    for (leg, (ends, edge)) in nodes.windows(2).zip(edges).enumerate() {
        match problem.space.arcs(ends[0]).find(|arc| arc.edge == *edge && arc.to == ends[1]) {
            Some(arc) => sum += arc.cost.to_f64(),
            None => return Some(Mismatch::BrokenLeg(leg)),
        }
    }
    let cost = cost.to_f64();
    let is_near = |other: f64| cost.is_finite() && !exceeds_by(S::Cost::TOLERANCE, cost.max(other), cost.min(other));
    match cheapest {
        _ if !(problem.is_goal)(nodes[edges.len()]) => Some(Mismatch::WrongEnds),
        _ if !is_near(sum) => Some(Mismatch::WrongSum(sum)),
        None => Some(Mismatch::Existence),
        Some(cheapest) => (is_optimal && !is_near(cheapest)).then_some(Mismatch::NotCheapest(cost)),
    }
}
