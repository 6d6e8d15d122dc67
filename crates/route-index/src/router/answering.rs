//! Putting queries to one step, on all cores.

use graph_io::Surface;
use rayon::prelude::*;
use searchers::{AStar, LowerBound, Packed, PackedQuery, Problem, Route, Searcher, StraightLine};

use super::forecast::work;
use super::{Answer, Pair, Router, Step};
use crate::Query;
use crate::memory::Pool;

/// The straight line, or zero.
type Guide<'a> = Option<StraightLine<'a>>;

impl<'a> Router<'a> {
    /// Appends the costs by a step that has been built, and gives the work that was counted.
    pub(super) fn costs_by(&self, step: Step, pairs: &[Pair], answers: &mut Vec<Answer<f64>>) -> u64 {
        let cost = |(route, work): (Answer<Route>, u64)| (route.map(|route| route.map(|route| route.cost)), work);
        match (step, &self.packed, self.atlas.labels()) {
            (Step::Labels, _, Some(labels)) => {
                share(pairs, answers, &Pool::new(), || (), |(), (from, to)| (labels.cost(from, to), 0))
            }
            // Only a route comes with counters. They matter where there is a core, whose search dwarfs the unpacking.
            (Step::Hierarchy, ..) if self.atlas.prepare(|_| {}).core_size() > 0 => {
                self.on_hierarchy(pairs, answers, |query, pair| cost(climb(query, pair)))
            }
            (Step::Hierarchy, ..) => self.on_hierarchy(pairs, answers, |query, (from, to)| (query.cost(from, to), 0)),
            (Step::Packed | Step::Landmarks, Some(packed), _) => {
                self.on_packed(packed, pairs, answers, |query, guide, (from, to)| {
                    query.cost_with(from, to, guide.towards(to))
                })
            }
            _ => self.on_network(pairs, answers, cost),
        }
    }

    /// As [`costs_by`](Self::costs_by), for whole routes.
    pub(super) fn routes_by(&self, step: Step, pairs: &[Pair], answers: &mut Vec<Answer<Route>>) -> u64 {
        match (step, &self.packed) {
            (Step::Hierarchy, _) => self.on_hierarchy(pairs, answers, climb),
            (Step::Packed | Step::Landmarks, Some(packed)) => {
                self.on_packed(packed, pairs, answers, |query, guide, (from, to)| {
                    query.route_with(from, to, guide.towards(to))
                })
            }
            _ => self.on_network(pairs, answers, |found| found),
        }
    }

    fn on_network<T: Send>(
        &self,
        pairs: &[Pair],
        answers: &mut Vec<Answer<T>>,
        keep: impl Fn((Answer<Route>, u64)) -> (Answer<T>, u64) + Sync,
    ) -> u64 {
        let (network, guide) = (self.atlas.network(), self.guide());
        let find = |searcher: &mut Searcher, (start, goal): Pair| {
            network.check_node(goal)?;
            let mut guide = guide.clone();
            let problem =
                Problem { space: network, start, is_goal: |node| node == goal, estimate: guide.towards(goal) };
            let mut search = searcher.search(problem, AStar)?;
            Ok((search.run(&mut ()), work(search.stats())))
        };
        share(pairs, answers, &self.searchers, Searcher::new, |searcher, pair| {
            keep(find(searcher, pair).unwrap_or_else(|error| (Err(error), 0)))
        })
    }

    fn on_packed<T: Send>(
        &self,
        packed: &Packed,
        pairs: &[Pair],
        answers: &mut Vec<Answer<T>>,
        ask: impl Fn(&mut PackedQuery, &mut Guide, Pair) -> Answer<T> + Sync,
    ) -> u64 {
        // Beside landmarks the straight line adds little, except on open ground, where it is exact.
        let is_of_use = !self.forecast.is_built(Step::Landmarks) || self.atlas.map().surface() == Some(Surface::Grid);
        let guide = if is_of_use { self.guide() } else { None };
        let scratch = || (packed.query(), guide.clone());
        share(pairs, answers, &Pool::new(), scratch, |(query, guide), pair| {
            (ask(query, guide, pair), work(query.stats()))
        })
    }

    fn on_hierarchy<T: Send>(
        &self,
        pairs: &[Pair],
        answers: &mut Vec<Answer<T>>,
        ask: impl Fn(&mut Query<'a>, Pair) -> (Answer<T>, u64) + Sync,
    ) -> u64 {
        let hierarchy = self.atlas.prepare(|_| {});
        share(pairs, answers, &self.climbers, || hierarchy.query(), ask)
    }

    fn guide(&self) -> Guide<'a> {
        self.atlas.coordinates().map(StraightLine::new)
    }
}

fn climb(query: &mut Query, (from, to): Pair) -> (Answer<Route>, u64) {
    let route = query.route(from, to);
    let counted = route.iter().flatten().map(|route| work(route.stats)).sum();
    (route, counted)
}

/// Shares the queries out among the threads, appends their answers in order, and adds up their work.
fn share<S: Send, T: Send>(
    pairs: &[Pair],
    answers: &mut Vec<Answer<T>>,
    pool: &Pool<S>,
    scratch: impl Fn() -> S + Sync,
    ask: impl Fn(&mut S, Pair) -> (Answer<T>, u64) + Sync,
) -> u64 {
    let first = answers.len();
    answers.resize_with(first + pairs.len(), || Ok(None));
    let share = pairs.len().div_ceil(16 * rayon::current_num_threads());
    let shares = pairs.par_chunks(share).zip(answers[first..].par_chunks_mut(share));
    let answer_share = |(pairs, answers): (&[Pair], &mut [Answer<T>])| {
        pool.lend(&scratch, |scratch| {
            let mut work = 0;
            for (&pair, answer) in pairs.iter().zip(answers) {
                let counted;
                (*answer, counted) = ask(scratch, pair);
                work += counted;
            }
            work
        })
    };
    shares.map(answer_share).sum()
}
