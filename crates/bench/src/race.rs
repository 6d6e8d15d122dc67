//! Timing several methods on the same queries.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use petgraph::graph::NodeIndex;
use searchers::exceeds;

use crate::Pair;

/// The methods take turns on this many slices of the queries, so that a drift in the machine's speed hits all alike.
const SLICES: usize = 8;
/// Rounds are repeated until this much time has passed.
const LEAST_TIME: Duration = Duration::from_millis(400);

type Answer<'a> = Box<dyn FnMut(&[Pair], &mut Vec<Option<f64>>) + 'a>;

/// Methods that answer the same queries in turns, and must agree on every cost.
pub struct Race<'a> {
    pairs: &'a [Pair],
    methods: Vec<(&'a str, Answer<'a>)>,
}

impl<'a> Race<'a> {
    /// A race over `pairs`, with no method yet.
    pub fn new(pairs: &'a [Pair]) -> Self {
        Self { pairs, methods: Vec::new() }
    }

    /// Adds a method, which gives a route's cost or `None` for no route.
    /// One that builds a route should pass it through [`black_box`].
    #[must_use]
    pub fn enter(mut self, name: &'a str, mut cost: impl FnMut(NodeIndex, NodeIndex) -> Option<f64> + 'a) -> Self {
        let answer = move |pairs: &[Pair], costs: &mut Vec<_>| {
            costs.extend(pairs.iter().map(|&(from, to)| cost(black_box(from), black_box(to))));
        };
        self.methods.push((name, Box::new(answer)));
        self
    }

    /// The seconds that each method takes for a query, in the order of entry, from its best round on each slice.
    ///
    /// The result is a `Vec`, or an array of as many times as there are methods.
    ///
    /// # Errors
    /// If a method's cost differs from the first method's.
    pub fn run<Times: TryFrom<Vec<f64>>>(mut self) -> Result<Times> {
        let slice_len = self.pairs.len().div_ceil(SLICES).max(1);
        let mut best = vec![[None::<f64>; SLICES]; self.methods.len()];
        let mut costs = vec![Vec::with_capacity(slice_len); self.methods.len()];
        let began = Instant::now();
        while began.elapsed() < LEAST_TIME {
            for (slice, pairs) in self.pairs.chunks(slice_len).enumerate() {
                for (((_, answer), costs), best) in self.methods.iter_mut().zip(&mut costs).zip(&mut best) {
                    costs.clear();
                    let ((), seconds) = timed(|| answer(pairs, costs));
                    best[slice] = Some(best[slice].map_or(seconds, |best| best.min(seconds)));
                }
                self.check(pairs, &costs)?;
            }
        }
        let times = best.iter().map(|best| best.iter().flatten().sum::<f64>() / self.pairs.len() as f64);
        times.collect::<Vec<_>>().try_into().map_err(|_| anyhow!("the race has {} methods", best.len()))
    }

    fn check(&self, pairs: &[Pair], costs: &[Vec<Option<f64>>]) -> Result<()> {
        for ((name, _), own) in self.methods.iter().zip(costs).skip(1) {
            for ((&cost, &expected), (from, to)) in own.iter().zip(&costs[0]).zip(pairs) {
                let (from, to, first) = (from.index(), to.index(), self.methods[0].0);
                ensure!(agree(cost, expected), "node {from} to {to}: {name} gives {cost:?}, {first} {expected:?}");
            }
        }
        Ok(())
    }
}

fn agree(cost: Option<f64>, other: Option<f64>) -> bool {
    match (cost, other) {
        (Some(cost), Some(other)) => (cost - other).is_finite() && !exceeds(cost, other) && !exceeds(other, cost),
        _ => cost == other,
    }
}

/// What `work` returns, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (black_box(work()), began.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_cost_fails_the_race() {
        let pairs = crate::random_pairs(5, 20);
        for wrong in [Some(1.001), Some(f64::NAN), None] {
            let race = Race::new(&pairs).enter("right", |_, _| Some(1.0)).enter("wrong", |_, _| wrong);
            assert!(race.run::<[f64; 2]>().is_err(), "{wrong:?} passed");
        }
    }
}
