//! The heuristics that a network has, which one a search gets, and what follows for its route.

use foldhash::HashMap;
use petgraph::graph::NodeIndex;

use super::{Coordinates, Heuristic, LowerBound, StraightLine};
use crate::audit::{is_consistent, worst_overestimate};
use crate::{Algorithm, Error, LandmarkBound, Landmarks, Memory, Method, Network, Overestimate};

pub(crate) struct Guides<'a> {
    network: &'a Network,
    pub coordinates: Option<&'a Coordinates>,
    pub hierarchy: Option<Box<dyn LowerBound + 'a>>,
    /// Built when first asked for.
    landmarks: Option<Landmarks>,
    tables: HashMap<NodeIndex, &'a [(NodeIndex, f64)]>,
    /// Each table's worst overestimate, once it has been looked for.
    flaws: HashMap<NodeIndex, Option<Overestimate>>,
}

/// A heuristic for a search, and its worth.
pub(crate) struct Choice {
    pub heuristic: Heuristic,
    pub overestimate: Option<Overestimate>,
    /// A route that is found costs at most this many times the cheapest.
    pub bound: Option<f64>,
}

/// A heuristic that is aimed at its goals.
pub(crate) enum Guide<'g> {
    Zero,
    Tables(Vec<HashMap<NodeIndex, f64>>),
    Distance(&'g Coordinates, &'g [NodeIndex]),
    StraightLine(StraightLine<'g>),
    Landmarks(LandmarkBound<'g>),
    Other(&'g mut dyn LowerBound),
}

impl Guide<'_> {
    #[inline]
    pub fn estimate(&mut self, node: NodeIndex) -> f64 {
        fn least(estimates: impl Iterator<Item = Option<f64>>) -> f64 {
            estimates.map(Option::unwrap_or_default).reduce(f64::min).unwrap_or_default()
        }
        match self {
            Self::Zero => 0.0,
            Self::Tables(tables) => least(tables.iter().map(|table| table.get(&node).copied())),
            Self::Distance(coordinates, goals) => least(goals.iter().map(|&goal| coordinates.distance(node, goal))),
            Self::StraightLine(line) => line.estimate(node),
            Self::Landmarks(bound) => bound.estimate(node),
            Self::Other(bound) => bound.estimate(node),
        }
    }
}

impl<'a> Guides<'a> {
    pub fn new(network: &'a Network) -> Self {
        let (tables, flaws) = Default::default();
        Self { network, coordinates: None, hierarchy: None, landmarks: None, tables, flaws }
    }

    pub fn add_table(&mut self, goal: NodeIndex, estimates: &'a [(NodeIndex, f64)]) {
        self.tables.insert(goal, estimates);
        self.flaws.remove(&goal);
    }

    /// Chooses one heuristic for all the legs of a route, each given by its goals.
    pub fn choose<'q>(
        &mut self,
        method: &Method,
        mut legs: impl Iterator<Item = &'q [NodeIndex]> + Clone,
    ) -> Result<Choice, Error> {
        let goals: Vec<_> = legs.clone().flatten().copied().collect();
        if let Some(&goal) = goals.iter().find(|&&goal| !self.has(method.heuristic, goal)) {
            return Err(Error::NoHeuristic(method.heuristic, goal));
        }
        let (heuristic, overestimate) = match method.heuristic {
            _ if method.algorithm == Algorithm::Dijkstra => (Heuristic::Zero, None),
            Heuristic::Auto => self.choose_for_auto(method.algorithm, &goals)?,
            asked if method.algorithm.is_greedy() => (asked, None),
            asked => (asked, self.overestimate(asked, &goals)?),
        };
        if heuristic == Heuristic::Landmarks {
            self.landmarks.get_or_insert_with(|| Landmarks::new(self.network));
        }
        let is_admissible = overestimate.is_none() || method.heuristic == Heuristic::Auto;
        let needs_consistency = method.algorithm == Algorithm::AStar && method.memory == Memory::ExpandOnce;
        let network = self.network;
        let is_consistent_for = |goals| {
            let mut guide = self.aimed(heuristic, goals);
            is_consistent(network, &network.nodes().map(|node| guide.estimate(node)).collect::<Vec<_>>())
        };
        let is_safe = is_admissible && (!needs_consistency || legs.all(is_consistent_for));
        let weight = if method.algorithm.adds_g_and_h() { method.weight.max(1.0) } else { 1.0 };
        Ok(Choice { heuristic, overestimate, bound: (is_safe && !method.algorithm.is_greedy()).then_some(weight) })
    }

    /// A heuristic that [`choose`](Self::choose) gave, aimed at `goals`.
    pub fn aimed<'g>(&'g mut self, heuristic: Heuristic, goals: &'g [NodeIndex]) -> Guide<'g> {
        let mut guide = match (heuristic, self.coordinates, &mut self.hierarchy) {
            (Heuristic::Table, ..) => {
                let tables = goals.iter().filter_map(|goal| self.tables.get(goal));
                Guide::Tables(tables.map(|table| table.iter().copied().collect()).collect())
            }
            (Heuristic::Distance, Some(coordinates), _) => Guide::Distance(coordinates, goals),
            (Heuristic::StraightLine, Some(coordinates), _) => Guide::StraightLine(StraightLine::new(coordinates)),
            (Heuristic::Hierarchy, _, Some(hierarchy)) => Guide::Other(hierarchy.as_mut()),
            (Heuristic::Landmarks, ..) => {
                self.landmarks.as_ref().map_or(Guide::Zero, |built| Guide::Landmarks(built.bound()))
            }
            _ => Guide::Zero,
        };
        match &mut guide {
            Guide::StraightLine(line) => line.aim(goals),
            Guide::Landmarks(bound) => bound.aim(goals),
            Guide::Other(bound) => bound.aim(goals),
            _ => {}
        }
        guide
    }

    fn has(&self, heuristic: Heuristic, goal: NodeIndex) -> bool {
        match heuristic {
            Heuristic::Auto | Heuristic::Landmarks | Heuristic::Zero => true,
            Heuristic::Table => self.tables.contains_key(&goal),
            Heuristic::StraightLine => self.coordinates.is_some(),
            Heuristic::Distance => self.coordinates.is_some_and(|coordinates| coordinates.is_placed(goal)),
            Heuristic::Hierarchy => self.hierarchy.is_some(),
        }
    }

    /// The best heuristic that is safe, and what was wrong with a table that it passed over.
    fn choose_for_auto(
        &mut self,
        algorithm: Algorithm,
        goals: &[NodeIndex],
    ) -> Result<(Heuristic, Option<Overestimate>), Error> {
        if algorithm == Algorithm::AStar && self.hierarchy.is_some() {
            return Ok((Heuristic::Hierarchy, None));
        }
        let next_best = if self.coordinates.is_some() { Heuristic::StraightLine } else { Heuristic::Zero };
        if !goals.iter().all(|&goal| self.has(Heuristic::Table, goal)) {
            return Ok((next_best, None));
        }
        let flaw = if algorithm.is_greedy() { None } else { self.overestimate(Heuristic::Table, goals)? };
        Ok((if flaw.is_some() { next_best } else { Heuristic::Table }, flaw))
    }

    /// The worst overestimate for the first of `goals` that has any. Only tables and plain distances can have one.
    fn overestimate(&mut self, heuristic: Heuristic, goals: &[NodeIndex]) -> Result<Option<Overestimate>, Error> {
        let network = self.network;
        for &goal in goals {
            let flaw = match (heuristic, self.flaws.get(&goal)) {
                (Heuristic::Table, Some(&flaw)) => flaw,
                (Heuristic::Table | Heuristic::Distance, _) => {
                    let aim = [goal];
                    let mut guide = self.aimed(heuristic, &aim);
                    worst_overestimate(network, goal, |node| guide.estimate(node))?
                }
                _ => None,
            };
            if heuristic == Heuristic::Table {
                self.flaws.insert(goal, flaw);
            }
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }
}
