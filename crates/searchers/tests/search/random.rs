//! Small random graphs, with zero costs, loops, parallel edges and one-way edges, and oracles for them.

use fastrand::Rng;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::{EdgeRef, Reversed};
use searchers::{Link, Network, Problem, Route, Space};

pub struct Case {
    pub seed: u64,
    pub links: Vec<Link>,
    pub network: Network,
    /// An edge for each way that a link can be followed, with the link's number and cost.
    pub graph: DiGraph<(), (EdgeIndex, f64)>,
    pub start: NodeIndex,
    pub goal: NodeIndex,
}

/// Costs are quarters, so that sums are exact and ties are common.
pub fn cases(count: u64, most_nodes: usize) -> impl Iterator<Item = (Case, Rng)> {
    (0..count).map(move |seed| {
        let mut random = Rng::with_seed(seed);
        let (nodes, one_way_share) = (random.usize(1..=most_nodes), [0.0, 0.5, 1.0][random.usize(..3)]);
        let links = (0..random.usize(..=nodes * 5 / 2)).map(|_| Link {
            from: NodeIndex::new(random.usize(..nodes)),
            to: NodeIndex::new(random.usize(..nodes)),
            cost: f64::from(random.u8(..24).saturating_sub(3)) / 4.0,
            one_way: random.f64() < one_way_share,
        });
        let case = Case::new(seed, nodes, links.collect());
        (Case { start: case.any_node(&mut random), goal: case.any_node(&mut random), ..case }, random)
    })
}

impl Case {
    /// From the first node to the last.
    pub fn new(seed: u64, nodes: usize, links: Vec<Link>) -> Self {
        let mut graph = DiGraph::new();
        let indices: Vec<_> = (0..nodes).map(|_| graph.add_node(())).collect();
        for (edge, link) in links.iter().enumerate() {
            graph.add_edge(link.from, link.to, (EdgeIndex::new(edge), link.cost));
            if !link.one_way {
                graph.add_edge(link.to, link.from, (EdgeIndex::new(edge), link.cost));
            }
        }
        let network = Network::new(nodes, links.iter().copied()).unwrap();
        Self { seed, links, network, graph, start: indices[0], goal: indices[nodes - 1] }
    }

    pub fn any_node(&self, random: &mut Rng) -> NodeIndex {
        NodeIndex::new(random.usize(..self.graph.node_count()))
    }

    /// Each node's cheapest cost to `goal`, or infinity, from petgraph.
    pub fn costs_to(&self, goal: NodeIndex) -> Vec<f64> {
        let costs = dijkstra(Reversed(&self.graph), goal, None, |edge| edge.weight().1);
        self.graph.node_indices().map(|node| costs.get(&node).copied().unwrap_or(f64::INFINITY)).collect()
    }

    pub fn cheapest(&self) -> Option<f64> {
        Some(self.costs_to(self.goal)[self.start.index()]).filter(|cost| cost.is_finite())
    }

    /// Estimates that never overestimate, and are seldom consistent.
    pub fn admissible(&self, random: &mut Rng) -> Vec<f64> {
        self.costs_to(self.goal).iter().map(|cost| cost.min(50.0) * f64::from(random.u8(..3)) / 2.0).collect()
    }

    pub fn arbitrary(&self, random: &mut Rng) -> Vec<f64> {
        self.graph.node_indices().map(|_| f64::from(random.u8(..40)) / 4.0).collect()
    }

    #[allow(clippy::type_complexity)]
    pub fn problem<'a>(
        &'a self,
        estimates: &'a [f64],
    ) -> Problem<impl Space<Edge = EdgeIndex, Cost = f64>, impl Fn(NodeIndex) -> bool, impl Fn(NodeIndex) -> f64> {
        let estimate = |node: NodeIndex| estimates[node.index()];
        Problem { space: &self.network, start: self.start, is_goal: |node| node == self.goal, estimate }
    }

    /// Checks that the route leaves the start and follows real edges, and that its cost is their sum.
    #[track_caller]
    pub fn walk(&self, route: &Route) {
        assert_eq!((route.nodes[0], route.nodes.len()), (self.start, route.edges.len() + 1), "seed {}", self.seed);
        let mut sum = 0.0;
        for (ends, edge) in route.nodes.windows(2).zip(&route.edges) {
            let link = self.links[edge.index()];
            assert!(
                ends == [link.from, link.to] || !link.one_way && ends == [link.to, link.from],
                "seed {}",
                self.seed
            );
            sum += link.cost;
        }
        assert_eq!(route.cost, sum, "seed {}", self.seed);
    }

    /// [Walks](Self::walk) a route that must end at the goal, and gives its cost.
    #[track_caller]
    pub fn cost_of(&self, route: Option<&Route>) -> Option<f64> {
        let route = route?;
        self.walk(route);
        assert_eq!(route.nodes.last(), Some(&self.goal), "seed {}", self.seed);
        Some(route.cost)
    }

    /// Every route without a loop from the start to the first of `goals` that it meets.
    pub fn all_routes(&self, goals: &[NodeIndex]) -> Vec<Route> {
        let (mut found, mut open) = (Vec::<Route>::new(), vec![Route { nodes: vec![self.start], ..Route::default() }]);
        while let Some(route) = open.pop() {
            let last = route.nodes[route.edges.len()];
            if goals.contains(&last) {
                found.push(route);
                continue;
            }
            for next in self.graph.edges(last).filter(|next| !route.nodes.contains(&next.target())) {
                let mut longer = route.clone();
                longer.nodes.push(next.target());
                longer.edges.push(next.weight().0);
                longer.cost += next.weight().1;
                open.push(longer);
            }
        }
        found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        found
    }
}

/// One-way links, from `(from, to, cost)`.
pub fn arrows(edges: impl IntoIterator<Item = (usize, usize, f64)>) -> Vec<Link> {
    let link = |(from, to, cost)| Link { from: NodeIndex::new(from), to: NodeIndex::new(to), cost, one_way: true };
    edges.into_iter().map(link).collect()
}
