//! Seeded queries.

use fastrand::Rng;
use petgraph::graph::NodeIndex;
use searchers::{Network, Problem, Searcher, UniformCost};

/// A start and a goal.
pub type Pair = (NodeIndex, NodeIndex);

/// Pairs drawn evenly from all nodes.
pub fn random_pairs(node_count: usize, count: usize) -> Vec<Pair> {
    let mut rng = Rng::with_seed(2);
    let mut node = || NodeIndex::new(rng.usize(..node_count));
    (0..count).map(|_| (node(), node())).collect()
}

/// Pairs whose goal is the 4th, 8th, and so on up to the 1,024th nearest node to a random start.
pub fn short_pairs(network: &Network, count: usize) -> Vec<Pair> {
    let mut searcher = Searcher::new();
    let starts = random_pairs(network.node_count(), count).into_iter().map(|(start, _)| start);
    let ranks = (2..=10).cycle().map(|power| 1 << power);
    let pairs = starts.zip(ranks).filter_map(|(start, rank)| {
        let problem = Problem { space: network, start, is_goal: |_| false, estimate: |_| 0.0 };
        let mut search = searcher.search(problem, UniformCost).ok()?;
        let taken = std::iter::from_fn(|| search.step(&mut ()).ok().flatten());
        taken.take(rank + 1).last().map(|goal| (start, goal.node))
    });
    pairs.collect()
}

/// As many random pairs as a plain search answers in about a second, on a map of this size.
pub fn pairs_for(node_count: usize) -> usize {
    (20_000_000 / node_count.max(1)).clamp(8, 4000)
}
