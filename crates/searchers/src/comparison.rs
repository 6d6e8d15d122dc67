//! Several searches side by side, each held against petgraph.

use std::cell::Cell;
use std::time::{Duration, Instant};

use petgraph::graph::{DiGraph, NodeIndex};

use crate::cross_check::judge;
use crate::{Answer, Error, Heuristic, Method, Mismatch, Outcome, Planner, Problem, Question, Stats, exceeds};

/// Runs several methods on one pair of nodes after another, and keeps their totals.
///
/// The oracle is petgraph's `astar` with h = 0. It also runs with the heuristic of our A*, to compare work and time.
pub struct Comparison<'a> {
    planner: Planner<'a>,
    graph: DiGraph<(), f64>,
    summary: Summary,
}

/// All the searches on one pair.
#[derive(Clone, Debug)]
pub struct Round {
    /// The start and the goal.
    pub pair: (NodeIndex, NodeIndex),
    /// The oracle's cost, if there is a route.
    pub cheapest: Option<f64>,
    /// One for each method.
    pub entries: Vec<Entry>,
    /// petgraph's `astar`, with a heuristic.
    pub peer: Peer,
}

/// One method on one pair.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it answered.
    pub answer: Answer,
    /// How long the search took.
    pub time: Duration,
    /// How much dearer than the cheapest its route is, or 0 if that is only rounding.
    pub excess: Option<f64>,
    /// What the cross-check found wrong.
    pub mismatch: Option<Mismatch>,
}

/// petgraph's `astar` on one pair.
#[derive(Clone, Debug)]
pub struct Peer {
    /// The heuristic that it was given.
    pub heuristic: Heuristic,
    /// Its cost and nodes, if it found a route.
    pub route: Option<(f64, Vec<NodeIndex>)>,
    /// Its work, as far as its callbacks show: `expanded` and `generated`.
    pub stats: Stats,
    /// How long the search took.
    pub time: Duration,
    /// As [`Entry::excess`].
    pub excess: Option<f64>,
}

/// The totals of all rounds.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// How many pairs were asked.
    pub pairs: u64,
    /// How many of them have a route.
    pub routes: u64,
    /// The sum of their cheapest costs.
    pub cheapest: f64,
    /// Each method and its totals.
    pub methods: Vec<(Method, Totals)>,
    /// The totals of petgraph's `astar`.
    pub peer: Totals,
    /// Each pair that failed the cross-check, the position of the method, and the fault.
    pub mismatches: Vec<((NodeIndex, NodeIndex), usize, Mismatch)>,
}

/// One search over all rounds.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// The heuristics that it used.
    pub heuristics: Vec<Heuristic>,
    /// The sum of its routes' costs.
    pub cost: f64,
    /// How much of that is above the cheapest.
    pub excess: f64,
    /// How many of its routes are dearer than the cheapest.
    pub dearer: u64,
    /// How often a limit stopped it.
    pub stopped: u64,
    /// The pair on which its route is dearest in proportion, that route's cost, and the cheapest.
    pub worst: Option<((NodeIndex, NodeIndex), f64, f64)>,
    /// Its work.
    pub stats: Stats,
    /// Its time.
    pub time: Duration,
}

impl<'a> Comparison<'a> {
    /// A comparison of `methods` on the planner's network.
    pub fn new(planner: Planner<'a>, methods: Vec<Method>) -> Self {
        let methods = methods.into_iter().map(|method| (method, Totals::default())).collect();
        Self { graph: planner.network.to_graph(), planner, summary: Summary { methods, ..Summary::default() } }
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Runs every search from `start` to `goal`.
    ///
    /// # Errors
    /// As [`Planner::answer`].
    pub fn run(&mut self, start: NodeIndex, goal: NodeIndex) -> Result<Round, Error> {
        let network = self.planner.network;
        network.check_node(start.max(goal))?;
        let oracle = petgraph::algo::astar(&self.graph, start, |node| node == goal, |edge| *edge.weight(), |_| 0.0);
        let cheapest = oracle.map(|(cost, _)| cost);
        let mut entries = Vec::new();
        for (method, _) in &self.summary.methods {
            let (question, mut began) = (Question::new(start, goal), Instant::now());
            let answer = self.planner.measured_answer(&question, method, &mut (), || began = Instant::now())?;
            let time = began.elapsed();
            let problem = Problem { space: network, start, is_goal: |node| node == goal, estimate: () };
            let mismatch = match answer.outcome {
                Outcome::Stopped(..) => None,
                _ => judge(problem, answer.route(), answer.is_optimal(), cheapest),
            };
            let excess = excess(answer.route().map(|route| route.cost), cheapest);
            entries.push(Entry { answer, time, excess, mismatch });
        }
        let mut informed = entries.iter().map(|entry| &entry.answer.method).filter(|m| m.algorithm.adds_g_and_h());
        let peer = self.run_peer(start, goal, informed.next().map_or(Heuristic::Zero, |m| m.heuristic), cheapest);
        let round = Round { pair: (start, goal), cheapest, entries, peer };
        self.summary.add(&round);
        Ok(round)
    }

    fn run_peer(&mut self, start: NodeIndex, goal: NodeIndex, heuristic: Heuristic, cheapest: Option<f64>) -> Peer {
        let goals = [goal];
        let mut guide = self.planner.guides.aimed(heuristic, &goals);
        let mut stats = Stats::default();
        // petgraph also tests the outdated entries of its queue, so a test counts only if edges follow it, or none can.
        let (network, was_just_tested, mut dead_ends) = (self.planner.network, Cell::new(false), 0);
        let is_goal = |node| {
            was_just_tested.set(true);
            dead_ends += u64::from(node != goal && network.arcs_from(node).is_empty());
            node == goal
        };
        let edge_cost = |edge: petgraph::graph::EdgeReference<'_, f64>| {
            stats.expanded += u64::from(was_just_tested.replace(false));
            stats.generated += 1;
            *edge.weight()
        };
        // petgraph returns the goal's f as the cost, so its estimate must be 0.
        let estimate = |node| if node == goal { 0.0 } else { guide.estimate(node) };
        let began = Instant::now();
        let route = petgraph::algo::astar(&self.graph, start, is_goal, edge_cost, estimate);
        let time = began.elapsed();
        stats.expanded += dead_ends;
        Peer { heuristic, excess: excess(route.as_ref().map(|&(cost, _)| cost), cheapest), route, stats, time }
    }
}

fn excess(cost: Option<f64>, cheapest: Option<f64>) -> Option<f64> {
    cost.zip(cheapest).map(|(cost, cheapest)| if exceeds(cost, cheapest) { cost - cheapest } else { 0.0 })
}

impl Summary {
    fn add(&mut self, round: &Round) {
        self.pairs += 1;
        self.routes += u64::from(round.cheapest.is_some());
        self.cheapest += round.cheapest.unwrap_or_default();
        for (position, ((_, totals), entry)) in self.methods.iter_mut().zip(&round.entries).enumerate() {
            let Answer { method, outcome, .. } = &entry.answer;
            totals.add(round, method.heuristic, outcome.route().map(|route| route.cost), outcome.stats(), entry.time);
            totals.stopped += u64::from(matches!(outcome, Outcome::Stopped(..)));
            self.mismatches.extend(entry.mismatch.map(|mismatch| (round.pair, position, mismatch)));
        }
        let Peer { heuristic, route, stats, time, .. } = &round.peer;
        self.peer.add(round, *heuristic, route.as_ref().map(|&(cost, _)| cost), *stats, *time);
    }
}

impl Totals {
    fn add(&mut self, round: &Round, heuristic: Heuristic, cost: Option<f64>, stats: Stats, time: Duration) {
        if !self.heuristics.contains(&heuristic) {
            self.heuristics.push(heuristic);
        }
        self.stats += stats;
        self.time += time;
        self.cost += cost.unwrap_or_default();
        if let Some((cost, cheapest)) = cost.zip(round.cheapest).filter(|&(cost, cheapest)| exceeds(cost, cheapest)) {
            self.dearer += 1;
            self.excess += cost - cheapest;
            if self.worst.is_none_or(|(_, worst, its_cheapest)| cost / cheapest > worst / its_cheapest) {
                self.worst = Some((round.pair, cost, cheapest));
            }
        }
    }
}
