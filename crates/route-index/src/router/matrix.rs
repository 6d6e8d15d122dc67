//! A cost matrix, by plain searches where those are few, and otherwise by the hierarchy.

use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use searchers::{Error, Problem, Searcher, Space, UniformCost};

use super::{Router, Step};

/// About this many costs are worked out at a time.
const COSTS_AHEAD: usize = 1 << 20;

impl Router<'_> {
    /// Hands `receive` the rows in order, some at a time, and returns the step that found them. A row has the costs
    /// from one source to all targets. A cost is infinite where there is no route.
    ///
    /// # Errors
    /// The first that `receive` gives. Also if a source or target is not a node, or overflowing sums leave no route.
    pub fn matrix<E: From<Error>>(
        &mut self,
        sources: &[NodeIndex],
        targets: &[NodeIndex],
        mut receive: impl FnMut(&[Vec<f64>]) -> Result<(), E>,
    ) -> Result<Step, E> {
        let node_count = self.atlas.map().node_count();
        if let Some(&node) = sources.iter().chain(targets).find(|node| node.index() >= node_count) {
            return Err(Error::UnknownNode(node).into());
        }
        // Searching from the targets gives columns, which must all be held before the first row is known.
        let by_columns = targets.len() < sources.len() && sources.len() * targets.len() <= 32 * COSTS_AHEAD;
        let searches = if by_columns { targets.len() } else { sources.len() };
        let rows_at_once = (COSTS_AHEAD / targets.len().max(64)).max(64).next_multiple_of(64);

        if self.pinned.unwrap_or_else(|| self.forecast.best_for_matrix(searches)) >= Step::Hierarchy {
            self.build(Step::Hierarchy);
            let matrix = self.atlas.prepare(|_| {}).matrix(targets)?;
            for sources in sources.chunks(rows_at_once) {
                receive(&matrix.rows(sources).collect::<Result<Vec<_>, _>>()?)?;
            }
            return Ok(Step::Hierarchy);
        }
        let network = self.atlas.network();
        if by_columns {
            let columns = self.fan_out(network.reversed(), targets, sources)?;
            let row = |source| columns.iter().map(|column| column[source]).collect();
            for first in (0..sources.len()).step_by(rows_at_once) {
                receive(&(first..sources.len()).take(rows_at_once).map(row).collect::<Vec<_>>())?;
            }
        } else {
            for sources in sources.chunks(rows_at_once) {
                receive(&self.fan_out(network, sources, targets)?)?;
            }
        }
        Ok(Step::Plain)
    }

    /// For each start, the costs to `ends`, by a search that stops once it has taken them all.
    fn fan_out(
        &self,
        space: impl Space<Cost = f64> + Copy + Sync,
        starts: &[NodeIndex],
        ends: &[NodeIndex],
    ) -> Result<Vec<Vec<f64>>, Error> {
        let mut is_end = vec![false; space.node_bound()];
        let distinct = ends.iter().filter(|end| !std::mem::replace(&mut is_end[end.index()], true)).count();
        let costs = |searcher: &mut Searcher, start| {
            let mut left = distinct;
            let is_goal = |node: NodeIndex| {
                left -= usize::from(is_end[node.index()]);
                left == 0
            };
            let mut search = searcher.search(Problem { space, start, is_goal, estimate: |_| 0.0 }, UniformCost)?;
            search.run(&mut ())?;
            Ok(ends.iter().map(|&end| search.cost_to(end).unwrap_or(f64::INFINITY)).collect())
        };
        starts.par_iter().map(|&start| self.searchers.lend(Searcher::new, |searcher| costs(searcher, start))).collect()
    }
}
