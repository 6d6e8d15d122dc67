//! Many queries on all cores, by whichever step should finish soonest.

mod answering;
mod forecast;
mod matrix;
mod step;

use petgraph::graph::NodeIndex;
use searchers::{Error, Packed, Route, Searcher};

pub use step::Step;

use crate::memory::Pool;
use crate::{Atlas, Query};
use forecast::Forecast;

/// A start and a goal.
type Pair = (NodeIndex, NodeIndex);

/// What was asked for, "no route", or why the query failed.
type Answer<T> = Result<Option<T>, Error>;

/// Answers many queries on an [`Atlas`], on rayon's current pool, and builds what is worth building for them.
///
/// It starts with plain searches, counts their work, and moves up a [`Step`] once the queries ahead should repay it.
/// No choice depends on the clock or the threads, so the same calls always give the same answers.
///
/// ```
/// use route_index::{Atlas, Router};
///
/// let text = r#"edges = [{ from = "A", to = "B", cost = 2 }, { from = "B", to = "C", cost = 3, one_way = true }]"#;
/// let atlas = Atlas::new(graph_io::Map::from_toml(text, "roads.toml")?);
/// let (a, c) = (atlas.map().find("A")?, atlas.map().find("C")?);
/// assert_eq!(Router::new(&atlas).costs(&[(a, c), (c, a)]), [Ok(Some(5.0)), Ok(None)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Router<'a> {
    atlas: &'a Atlas,
    forecast: Forecast,
    /// How many of the queries that were announced are still to come.
    expected: Option<u64>,
    pinned: Option<Step>,
    progress: Box<dyn Fn(Step, usize) + Send + Sync + 'a>,
    packed: Option<Packed>,
    searchers: Pool<Searcher>,
    climbers: Pool<Query<'a>>,
}

impl<'a> Router<'a> {
    /// A router that uses what the atlas holds, and leaves there the hierarchy and labels that it builds.
    pub fn new(atlas: &'a Atlas) -> Self {
        Self {
            atlas,
            forecast: Forecast::new(atlas),
            expected: None,
            pinned: None,
            progress: Box::new(|_, _| {}),
            packed: None,
            searchers: Pool::new(),
            climbers: Pool::new(),
        }
    }

    /// Uses one step throughout, or the nearest that can serve: the hierarchy stands in for labels, and a matrix has
    /// only plain search and the hierarchy.
    #[must_use]
    pub fn pinned_to(self, step: Step) -> Self {
        Self { pinned: Some(step), ..self }
    }

    /// While a step is built, tells `progress` how many nodes are done: first none, and in the end all.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(Step, usize) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Says how many queries the calls from here on will bring. Without this, each call expects its own queries, and
    /// after them as many as came before it.
    pub fn expect(&mut self, queries: u64) {
        self.expected = Some(queries);
    }

    /// The cost of a cheapest route for each pair, in order. A query fails if an end is not a node, or if overflowing
    /// sums leave no route.
    pub fn costs(&mut self, pairs: &[Pair]) -> Vec<Answer<f64>> {
        self.answer(pairs, false, Self::costs_by)
    }

    /// A cheapest route for each pair, in order. Queries fail as for [`costs`](Self::costs).
    pub fn routes(&mut self, pairs: &[Pair]) -> Vec<Answer<Route>> {
        self.answer(pairs, true, Self::routes_by)
    }

    /// Each step that has answered pairs, and how many.
    pub fn tally(&self) -> impl Iterator<Item = (Step, u64)> {
        Step::ALL.into_iter().map(|step| (step, self.forecast.answered(step))).filter(|&(_, count)| count > 0)
    }

    /// Chooses afresh each time that a step has doubled the queries by which it is judged.
    fn answer<T>(
        &mut self,
        mut pairs: &[Pair],
        wants_routes: bool,
        by: impl Fn(&Self, Step, &[Pair], &mut Vec<Answer<T>>) -> u64,
    ) -> Vec<Answer<T>> {
        let later = match &mut self.expected {
            Some(expected) => {
                *expected = expected.saturating_sub(pairs.len() as u64);
                *expected
            }
            None => self.tally().map(|(_, count)| count).sum(),
        };
        let mut answers = Vec::with_capacity(pairs.len());
        while !pairs.is_empty() {
            let step = self.choose((pairs.len() as u64).saturating_add(later), wants_routes);
            let (now, rest) = pairs.split_at(self.forecast.answered(step).max(4).min(pairs.len() as u64) as usize);
            let work = by(self, step, now, &mut answers);
            self.forecast.note_answered(step, now.len(), work);
            pairs = rest;
        }
        answers
    }

    /// Builds the best step for so many queries, until what the building shows no longer changes the choice.
    fn choose(&mut self, queries: u64, wants_routes: bool) -> Step {
        loop {
            let step = match self.pinned {
                Some(Step::Labels) if wants_routes || !self.forecast.allows_labels() => Step::Hierarchy,
                Some(pinned) => pinned,
                None => self.forecast.best(queries, wants_routes),
            };
            if self.forecast.is_built(step) {
                return step;
            }
            self.build(step);
        }
    }

    fn build(&mut self, step: Step) {
        match step {
            _ if self.forecast.is_built(step) => return,
            Step::Landmarks => self.build(Step::Packed),
            Step::Labels => self.build(Step::Hierarchy),
            _ => {}
        }
        let progress = |done| (self.progress)(step, done);
        progress(0);
        match step {
            Step::Plain => {}
            Step::Packed => {
                let packed = self.packed.insert(Packed::new(self.atlas.network()));
                self.forecast.note_packed(packed.core_size());
            }
            Step::Landmarks => {
                self.packed = self.packed.take().map(Packed::with_landmarks);
                self.forecast.note_landmarks();
            }
            Step::Hierarchy => _ = self.atlas.prepare(progress),
            Step::Labels => {
                if self.atlas.prepare_labels(progress).is_err() {
                    self.forecast.note_no_labels();
                }
            }
        }
        self.forecast.note_prepared(self.atlas);
        progress(self.atlas.map().node_count());
    }
}
