//! From a question about a network to an answer that says what it promises.

mod alternatives;
mod answer;
mod question;

use petgraph::graph::{EdgeIndex, NodeIndex};

pub use answer::{Answer, Barrier, Gap};
pub use question::Question;

use self::question::Closures;
use crate::heuristics::{Choice, Guides};
use crate::{Coordinates, Error, Limit, LowerBound, Method, Network, Observer, Outcome, Problem, Route, Searcher};

/// Answers [`Question`]s about one network. It chooses the heuristic, knows when a route is sure to be the
/// cheapest, and says why there is none.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{Method, Network, Planner, Question};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 1), (1, 3, 1), (0, 2, 2), (2, 3, 2), (0, 3, 9)]);
/// let network = Network::from_graph(&graph, |edge| *edge.weight())?;
/// let [start, closed, goal] = [0, 1, 3].map(NodeIndex::new);
///
/// let question = Question { avoid: vec![closed], alternatives: 5, ..Question::new(start, goal) };
/// let answer = Planner::new(&network).answer(&question, &Method::default(), &mut ())?;
/// assert!(answer.is_optimal());
/// assert_eq!(answer.alternatives.iter().map(|route| route.cost).collect::<Vec<_>>(), [4.0, 9.0]);
/// # Ok::<(), searchers::Error>(())
/// ```
pub struct Planner<'a> {
    pub(crate) network: &'a Network,
    pub(crate) guides: Guides<'a>,
    searcher: Searcher,
}

impl<'a> Planner<'a> {
    /// A planner that has only the `zero` and `landmarks` heuristics so far.
    pub fn new(network: &'a Network) -> Self {
        Self { network, guides: Guides::new(network), searcher: Searcher::new() }
    }

    /// Adds the `straight-line` and `distance` heuristics, if there are coordinates.
    #[must_use]
    pub fn with_coordinates(mut self, coordinates: impl Into<Option<&'a Coordinates>>) -> Self {
        self.guides.coordinates = coordinates.into();
        self
    }

    /// Adds the `table` heuristic for `goal`. An unlisted node counts as 0.
    #[must_use]
    pub fn with_table(mut self, goal: NodeIndex, estimates: &'a [(NodeIndex, f64)]) -> Self {
        self.guides.add_table(goal, estimates);
        self
    }

    /// Adds the `hierarchy` heuristic, which `auto` then prefers for A*: an index's exact costs on the whole network.
    /// Closures only make routes dearer, so those costs stay a lower bound.
    #[must_use]
    pub fn with_hierarchy(mut self, exact: impl LowerBound + 'a) -> Self {
        self.guides.hierarchy = Some(Box::new(exact));
        self
    }

    /// Runs one search for each leg of the route, and tells `observer` what happens.
    ///
    /// # Errors
    /// If the question contradicts itself or the network, the heuristic cannot be supplied, or costs overflow.
    pub fn answer(
        &mut self,
        question: &Question,
        method: &Method,
        observer: &mut impl Observer<EdgeIndex, f64>,
    ) -> Result<Answer, Error> {
        self.measured_answer(question, method, observer, || {})
    }

    /// [`answer`](Self::answer), with a call between choosing the heuristic and searching, to start a clock.
    pub(crate) fn measured_answer(
        &mut self,
        question: &Question,
        method: &Method,
        observer: &mut impl Observer<EdgeIndex, f64>,
        on_start: impl FnOnce(),
    ) -> Result<Answer, Error> {
        let closures = Closures::new(self.network, question)?;
        let Choice { heuristic, overestimate, bound } = self.guides.choose(method, question.leg_goals())?;
        let method = Method { heuristic, ..method.clone() };
        on_start();
        let (outcome, gap) = self.follow_legs(question, &closures, &method, observer)?;
        let bound = bound.filter(|_| outcome.route().is_some());
        let mut answer = Answer {
            question: question.clone(),
            method,
            outcome,
            gap,
            bound,
            overestimate,
            alternatives: Vec::new(),
            by_index: false,
        };
        if question.alternatives > 0 && answer.route().is_some() {
            let cheapest = answer.route().filter(|_| answer.is_optimal());
            answer.alternatives = alternatives::cheapest_routes(self.network, &closures, question, cheapest)?;
        }
        Ok(answer)
    }

    fn follow_legs(
        &mut self,
        question: &Question,
        closures: &Closures,
        method: &Method,
        observer: &mut impl Observer<EdgeIndex, f64>,
    ) -> Result<(Outcome, Option<Gap>), Error> {
        let mut so_far = Route { nodes: vec![question.start], ..Route::default() };
        for goals in question.leg_goals() {
            let start = so_far.nodes[so_far.nodes.len() - 1];
            let mut guide = self.guides.aimed(method.heuristic, goals);
            let problem = Problem {
                space: closures.apply(self.network),
                start,
                is_goal: |node| goals.contains(&node),
                estimate: |node| guide.estimate(node),
            };
            // The limit on expansions is for the whole route.
            let max_expansions = method.max_expansions.map(|most| most - so_far.stats.expanded);
            let outcome = Method { max_expansions, ..method.clone() }.run(&mut self.searcher, problem, observer)?;
            if may_lack_any_route(method, &outcome)
                && let Some(gap) = Gap::find(self.network, closures, start, goals)
            {
                so_far.stats += outcome.stats();
                return Ok((Outcome::Unreachable(so_far.stats), Some(gap)));
            }
            match outcome {
                Outcome::Found(leg) => so_far.append(&leg)?,
                Outcome::Stopped(limit, part) => {
                    so_far.append(&part)?;
                    return Ok((Outcome::Stopped(limit, so_far), None));
                }
                Outcome::Unreachable(_) => return Ok((outcome, None)),
            }
        }
        Ok((Outcome::Found(so_far), None))
    }
}

/// Where there is no route at all, neither a depth limit nor the default limit on reopening is what stands in the way.
fn may_lack_any_route(method: &Method, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Unreachable(_) | Outcome::Stopped(Limit::Depth(_), _) => true,
        Outcome::Stopped(Limit::Expansions, part) => method.max_expansions.is_none() && part.stats.reopened > 0,
        Outcome::Found(_) | Outcome::Stopped(Limit::Loop(_), _) => false,
    }
}
