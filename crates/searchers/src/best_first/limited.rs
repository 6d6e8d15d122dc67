//! Running a best-first search that may have to be stopped.

use petgraph::graph::NodeIndex;

use super::{Memory, Rule, Search};
use crate::method::Budget;
use crate::{Cost, Error, Limit, Observer, Outcome, Space};

impl<S, G, H, R, E, K> Search<'_, S, G, H, R>
where
    S: Space<Edge = E, Cost = K>,
    G: FnMut(NodeIndex) -> bool,
    H: FnMut(NodeIndex) -> K,
    R: Rule<K>,
    E: Copy,
    K: Cost,
{
    /// Runs until the budget is spent. A tree search that provably loops stops at once, unless the user set the budget.
    pub(crate) fn run_within(
        &mut self,
        budget: Budget,
        observer: &mut impl Observer<E, K>,
    ) -> Result<Outcome<E, K>, Error> {
        let mut endless = None;
        loop {
            if self.rule.memory() == Memory::Tree && endless.is_none() && is_time_to_look(self.stats.expanded) {
                endless = self.endless_loop();
            }
            let must_stop = budget.is_spent(&self.stats) || endless.is_some() && !matches!(budget, Budget::Expanded(_));
            // Taking a goal expands nothing, so no budget forbids it.
            if must_stop && self.peek().is_some_and(|next| !(self.problem.is_goal)(next.node)) {
                return Ok(Outcome::Stopped(endless.map_or(Limit::Expansions, Limit::Loop), self.closest_route()));
            }
            if self.step(observer)?.is_none() {
                return Ok(self.route()?.map_or(Outcome::Unreachable(self.stats()), Outcome::Found));
            }
        }
    }
}

/// Looking for a loop walks the whole route, so it is done in ever rarer bursts. The first few steps are
/// let through, so that a trace shows the search going round.
fn is_time_to_look(expanded: u64) -> bool {
    expanded >= 4 && expanded - (1 << expanded.ilog2()) < 64
}
