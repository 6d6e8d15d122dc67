//! The cheapest cost of every node at once.

use petgraph::graph::NodeIndex;

use crate::{Arc, Error, Problem, Searcher, Space, UniformCost};

/// Each node's cheapest cost from the nearest of `sources`, or infinity. On a reversed space, that is the cost to it.
pub(crate) fn costs_from(space: impl Space<Cost = f64>, sources: &[NodeIndex]) -> Result<Vec<f64>, Error> {
    let root = NodeIndex::new(space.node_bound());
    let mut costs = vec![f64::INFINITY; root.index() + 1];
    let problem =
        Problem { space: Rooted { space, root, sources }, start: root, is_goal: |_| false, estimate: |_| 0.0 };
    let mut searcher = Searcher::new();
    let mut search = searcher.search(problem, UniformCost)?;
    while let Some(taken) = search.step(&mut ())? {
        costs[taken.node.index()] = taken.g;
    }
    costs.pop();
    Ok(costs)
}

/// A space with one more node, from which each source is reached for nothing.
struct Rooted<'a, S> {
    space: S,
    root: NodeIndex,
    sources: &'a [NodeIndex],
}

impl<S: Space<Cost = f64>> Space for Rooted<'_, S> {
    type Edge = ();
    type Cost = f64;

    fn node_bound(&self) -> usize {
        self.root.index() + 1
    }

    #[inline]
    fn arcs(&mut self, node: NodeIndex) -> impl Iterator<Item = Arc<()>> {
        let sources = if node == self.root { self.sources } else { &[] };
        let inner = (node != self.root).then(|| self.space.arcs(node)).into_iter().flatten();
        let arcs = inner.map(|arc| (arc.to, arc.cost)).chain(sources.iter().map(|&source| (source, 0.0)));
        arcs.map(|(to, cost)| Arc { to, edge: (), cost })
    }
}
