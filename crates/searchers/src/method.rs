//! The searches and their variants, chosen at run time.

use std::sync::Arc;

use petgraph::graph::NodeIndex;

use crate::{AStar, Cost, Error, Heuristic, Memory, Observer, Outcome, Problem, Rule, Searcher, Space, Stats};

/// How a search chooses its next node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Best-first by f = g + h.
    #[default]
    AStar,
    /// Best-first by f = h.
    Greedy,
    /// Best-first by f = g: uniform-cost search.
    Dijkstra,
    /// Depth-first, trying neighbours by lowest h. It backtracks, and remembers dead ends.
    GreedyDfs,
    /// IDA*: depth-first passes under a rising bound on f = g + h. It holds only its route and that route's neighbours.
    Ida,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Self; 5] = [Self::AStar, Self::Greedy, Self::Dijkstra, Self::GreedyDfs, Self::Ida];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::AStar => "astar",
            Self::Greedy => "greedy",
            Self::Dijkstra => "dijkstra",
            Self::GreedyDfs => "greedy-dfs",
            Self::Ida => "ida",
        }
    }

    /// Whether f is h alone, so that nothing is promised about the cost.
    pub fn is_greedy(self) -> bool {
        matches!(self, Self::Greedy | Self::GreedyDfs)
    }

    /// Whether f = g + h, so that a weight applies.
    pub fn adds_g_and_h(self) -> bool {
        matches!(self, Self::AStar | Self::Ida)
    }

    /// Whether it follows one route at a time, where the others keep a priority queue.
    pub fn is_depth_first(self) -> bool {
        matches!(self, Self::GreedyDfs | Self::Ida)
    }
}

/// What decides between nodes of equal f.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The lower h, and then the lower node index.
    #[default]
    Estimate,
    /// The earlier name, whatever h: the list holds each node's place in their order. See [`Ties::by_name`].
    Name(Arc<[u32]>),
}

impl Ties {
    /// Orders nodes by these names, one a node: whole numbers first and by value, then the alphabet in any letter case.
    pub fn by_name<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        let key = |name: &str| (name.parse::<i128>().unwrap_or(i128::MAX), name.to_lowercase(), name.to_owned());
        let mut order: Vec<_> = names.into_iter().map(|name| key(name.as_ref())).zip(0..).collect();
        order.sort_unstable();
        let mut places = vec![0; order.len()];
        for (place, &(_, node)) in (0..).zip(&order) {
            places[node] = place;
        }
        Self::Name(places.into())
    }
}

/// An algorithm with its variants and limits. The default is plain A*.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{Algorithm, Method, Problem, Searcher};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (0, 2, 1), (2, 1, 1)]);
/// let problem = Problem::on_graph(&graph, NodeIndex::new(0), |n| n.index() == 1, |e| *e.weight(), |_| 0);
/// let outcome = Method::new(Algorithm::Ida).run(&mut Searcher::new(), problem, &mut ())?;
/// assert_eq!(outcome.route().map(|route| route.cost), Some(2));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    /// The search.
    pub algorithm: Algorithm,
    /// Where a [`Planner`](crate::Planner) takes h from. A [`Problem`] brings its own.
    pub heuristic: Heuristic,
    /// A* and IDA*: f = g + weight × h. Above 1, a route may cost up to this many times the cheapest.
    pub weight: f64,
    /// What decides between equal f.
    pub ties: Ties,
    /// Best-first searches: what is done with a node that was reached before.
    pub memory: Memory,
    /// Greedy depth-first search: the most edges that a route may have or, if it has stops, each leg of it.
    pub depth_limit: Option<usize>,
    /// The most nodes to expand. Without it, a search that can take exponential time still has a limit.
    pub max_expansions: Option<u64>,
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Algorithm::default())
    }
}

impl Method {
    /// `algorithm` as textbooks give it.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: Heuristic::Auto,
            weight: 1.0,
            ties: Ties::Estimate,
            memory: if algorithm.is_greedy() { Memory::ExpandOnce } else { Memory::Reopen },
            depth_limit: None,
            max_expansions: None,
        }
    }

    /// Searches to the end or to a limit, and tells `observer` what happens.
    ///
    /// # Errors
    /// For a bad weight, and as [`astar`](crate::astar).
    pub fn run<S: Space, O: Observer<S::Edge, S::Cost>>(
        &self,
        searcher: &mut Searcher,
        problem: Problem<S, impl FnMut(NodeIndex) -> bool, impl FnMut(NodeIndex) -> S::Cost>,
        observer: &mut O,
    ) -> Result<Outcome<S::Edge, S::Cost>, Error> {
        if !self.weight.is_valid() {
            return Err(Error::BadWeight(self.weight));
        }
        let budget = self.budget(problem.space.node_bound(), O::KEEPS_EVENTS);
        if self.algorithm.is_depth_first() {
            crate::depth_first::run(problem, self, budget, observer)
        } else {
            searcher.search(problem, self)?.run_within(budget, observer)
        }
    }

    fn budget(&self, node_count: usize, is_traced: bool) -> Budget {
        // Enough to list every node's neighbours on a road map, so that a long route alone never meets the limit.
        let one_sweep = 4 * node_count as u64;
        let unless_traced = |most| if is_traced { 20_000 } else { most };
        match (self.max_expansions, self.algorithm, self.memory) {
            (Some(most), ..) => Budget::Expanded(most),
            (None, Algorithm::GreedyDfs, _) => Budget::Unlimited,
            (None, Algorithm::Ida, _) => Budget::Generated(unless_traced(40_000_000) + one_sweep),
            // IDA* spends only time, but a tree search keeps all that it generates.
            (None, _, Memory::Tree) => Budget::Generated(unless_traced(4_000_000) + one_sweep),
            // An inconsistent heuristic can make A* reopen nodes exponentially often.
            (None, ..) => Budget::Reopened(unless_traced(4_000_000) + 16 * one_sweep),
        }
    }
}

impl<K: Cost> Rule<K> for &Method {
    #[inline]
    fn priority(&self, g: K, h: K) -> K {
        match self.algorithm {
            Algorithm::Greedy | Algorithm::GreedyDfs => h,
            Algorithm::AStar | Algorithm::Ida if self.weight == 1.0 => AStar.priority(g, h),
            Algorithm::AStar | Algorithm::Ida if self.weight > 0.0 => AStar.priority(g, h.scaled(self.weight)),
            Algorithm::AStar | Algorithm::Ida | Algorithm::Dijkstra => g,
        }
    }

    /// Rounds off the last bits of a float, so that 1.1 + 2.2 ties with 3.3 as it does by hand.
    #[inline]
    fn rank(&self, key: u64) -> u64 {
        (key + K::ROUNDING / 2) / K::ROUNDING.max(1)
    }

    #[inline]
    fn tie(&self, node: NodeIndex, h: K) -> u64 {
        match &self.ties {
            Ties::Estimate => h.key(),
            Ties::Name(places) => places.get(node.index()).map_or(u64::MAX, |&place| place.into()),
        }
    }

    #[inline]
    fn memory(&self) -> Memory {
        self.memory
    }
}

/// How much work a search may do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Budget {
    Unlimited,
    /// The user's limit.
    Expanded(u64),
    /// A default limit. It counts neighbours, as those are what time and memory go on.
    Generated(u64),
    /// A default limit for a search that is quick unless it reopens nodes.
    Reopened(u64),
}

impl Budget {
    #[inline]
    pub fn is_spent(self, stats: &Stats) -> bool {
        match self {
            Self::Unlimited => false,
            Self::Expanded(most) => stats.expanded >= most,
            Self::Generated(most) => stats.generated >= most,
            Self::Reopened(most) => stats.reopened >= most,
        }
    }
}
