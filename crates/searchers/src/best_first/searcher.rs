//! The ways in: one call, or a searcher that is kept for many.

use petgraph::graph::NodeIndex;
use petgraph::visit::{GraphBase, IntoEdges, NodeIndexable};

use super::frontier::Frontier;
use super::reached::Reached;
use super::{AStar, Greedy, Rule, Search};
use crate::{Cost, Error, Problem, Route, Space, Stats};

/// A route in a graph's own node and edge ids, "no route", or an error.
type Found<G, K> = Result<Option<Route<<G as GraphBase>::NodeId, <G as GraphBase>::EdgeId, K>>, Error>;

/// A* with the arguments of [`petgraph::algo::astar()`]. `Ok(None)` means that there is no route.
///
/// - `is_goal` says where a route may end; the search stops at the first such node that it takes.
/// - `edge_cost` must be finite and not negative.
/// - `estimate` guesses the cost from a node to a goal. If it never guesses too high, the route is a cheapest one.
///   It need not be consistent, and it is asked once a node.
///
/// For many queries, keep a [`Searcher`].
///
/// ```
/// use petgraph::graph::UnGraph;
///
/// let mut graph = UnGraph::new_undirected();
/// let [home, park, work] = ["home", "park", "work"].map(|name| graph.add_node(name));
/// graph.extend_with_edges([(home, park, 2.5), (park, work, 1.0), (home, work, 4.0)]);
///
/// let route = searchers::astar(&graph, home, |n| n == work, |e| *e.weight(), |_| 0.0)?.expect("a route");
/// assert_eq!((route.cost, route.nodes), (3.5, vec![home, park, work]));
/// # Ok::<(), searchers::Error>(())
/// ```
///
/// # Errors
/// For the first invalid cost or NaN estimate that the search meets, for a start that is not in
/// the graph, and when overflowing sums leave no route.
///
/// # Panics
/// A `GraphMap` itself panics when it is asked about a start that it does not hold.
pub fn astar<G: IntoEdges + NodeIndexable, K: Cost>(
    graph: G,
    start: G::NodeId,
    is_goal: impl FnMut(G::NodeId) -> bool,
    edge_cost: impl FnMut(G::EdgeRef) -> K,
    estimate: impl FnMut(G::NodeId) -> K,
) -> Found<G, K> {
    Searcher::new().astar(graph, start, is_goal, edge_cost, estimate)
}

/// Greedy best-first search, with the arguments of [`astar`]. It finds a route if there is one, but not always the cheapest.
///
/// ```
/// use petgraph::graph::{DiGraph, NodeIndex};
///
/// let graph = DiGraph::<(), u32>::from_edges([(0, 1, 1), (1, 3, 9), (0, 2, 2), (2, 3, 2)]);
/// let estimates = [3, 1, 2, 0];
/// let route = searchers::greedy(&graph, NodeIndex::new(0), |n| n.index() == 3, |e| *e.weight(), |n| estimates[n.index()])?;
/// assert_eq!(route.map(|route| route.cost), Some(10));
/// # Ok::<(), searchers::Error>(())
/// ```
///
/// # Errors
/// As [`astar`].
pub fn greedy<G: IntoEdges + NodeIndexable, K: Cost>(
    graph: G,
    start: G::NodeId,
    is_goal: impl FnMut(G::NodeId) -> bool,
    edge_cost: impl FnMut(G::EdgeRef) -> K,
    estimate: impl FnMut(G::NodeId) -> K,
) -> Found<G, K> {
    Searcher::new().greedy(graph, start, is_goal, edge_cost, estimate)
}

/// The scratch memory of a search, kept so that the next one need not allocate it again.
///
/// One searcher serves any graph and cost type. Use one a thread.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3)]);
/// let mut searcher = searchers::Searcher::new();
/// for (goal, cost) in [(1, 4), (2, 7)] {
///     let route = searcher.astar(&graph, NodeIndex::new(0), |n| n.index() == goal, |e| *e.weight(), |_| 0)?;
///     assert_eq!(route.map(|route| route.cost), Some(cost));
/// }
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    pub(super) reached: Reached,
    pub(super) frontier: Frontier,
}

impl Searcher {
    /// A searcher that holds no memory yet.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// [`astar`] in this searcher's memory.
    ///
    /// # Errors
    /// As [`astar`].
    pub fn astar<G: IntoEdges + NodeIndexable, K: Cost>(
        &mut self,
        graph: G,
        start: G::NodeId,
        is_goal: impl FnMut(G::NodeId) -> bool,
        edge_cost: impl FnMut(G::EdgeRef) -> K,
        estimate: impl FnMut(G::NodeId) -> K,
    ) -> Found<G, K> {
        let problem = Problem::on_graph(graph, start, is_goal, edge_cost, estimate);
        Ok(self.find(problem, AStar)?.map(|route| in_graph_ids(graph, route)))
    }

    /// [`greedy`] in this searcher's memory.
    ///
    /// # Errors
    /// As [`astar`].
    pub fn greedy<G: IntoEdges + NodeIndexable, K: Cost>(
        &mut self,
        graph: G,
        start: G::NodeId,
        is_goal: impl FnMut(G::NodeId) -> bool,
        edge_cost: impl FnMut(G::EdgeRef) -> K,
        estimate: impl FnMut(G::NodeId) -> K,
    ) -> Found<G, K> {
        let problem = Problem::on_graph(graph, start, is_goal, edge_cost, estimate);
        Ok(self.find(problem, Greedy)?.map(|route| in_graph_ids(graph, route)))
    }

    /// Begins a search under any rule, with the start on the frontier.
    ///
    /// # Errors
    /// If the start is not a node, or its estimate is NaN.
    #[inline]
    pub fn search<S: Space, G, H, R>(
        &mut self,
        problem: Problem<S, G, H>,
        rule: R,
    ) -> Result<Search<'_, S, G, H, R>, Error>
    where
        G: FnMut(NodeIndex) -> bool,
        H: FnMut(NodeIndex) -> S::Cost,
        R: Rule<S::Cost>,
    {
        Search::new(self, problem, rule)
    }

    /// Runs a search to its end. A start that is a goal needs no scratch, and so allocates none.
    #[inline]
    fn find<E: Copy, K: Cost>(
        &mut self,
        mut problem: Problem<impl Space<Edge = E, Cost = K>, impl FnMut(NodeIndex) -> bool, impl FnMut(NodeIndex) -> K>,
        rule: impl Rule<K>,
    ) -> Result<Option<Route<NodeIndex, E, K>>, Error> {
        let start = problem.start;
        if start.index() < problem.space.node_bound() && (problem.is_goal)(start) {
            problem.begin()?;
            let stats = Stats { peak_frontier: 1, peak_nodes: 1, ..Stats::default() };
            return Ok(Some(Route { cost: K::zero(), nodes: vec![start], edges: Vec::new(), stats }));
        }
        let Problem { space, mut is_goal, estimate, .. } = problem;
        let is_goal = move |node| node != start && is_goal(node);
        self.search(Problem { space, start, is_goal, estimate }, rule)?.run(&mut ())
    }
}

#[inline]
fn in_graph_ids<G: NodeIndexable, E, K>(graph: G, route: Route<NodeIndex, E, K>) -> Route<G::NodeId, E, K> {
    let Route { cost, nodes, edges, stats } = route;
    Route { cost, nodes: nodes.into_iter().map(|node| graph.from_index(node.index())).collect(), edges, stats }
}
