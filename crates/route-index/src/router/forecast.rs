//! Which step should finish soonest.
//!
//! Work is counted, never timed, so the choice is the same on every run and machine. Its unit is about a nanosecond of
//! one core. The constants are rounded from the benchmark's maps; being wrong costs time, never exactness.

use searchers::Stats;

use super::Step;
use crate::Atlas;

/// What any building costs, however small the map.
const OVERHEAD: f64 = 200_000.0;

/// Labels can take a kilobyte a node, so on a larger map they are built only on request.
const MOST_NODES_FOR_LABELS: f64 = 1_000_000.0;

/// The work of a search that has these counters.
pub(super) fn work(stats: Stats) -> u64 {
    100 + 50 * stats.expanded + 8 * stats.generated
}

/// What is known of a map, and of the steps that have been tried on it.
#[derive(Clone, Debug)]
pub(super) struct Forecast {
    nodes: f64,
    arcs: f64,
    /// The share of the nodes that packing leaves. The lower it is, the better every step does.
    core_share: f64,
    /// No step below this one can be faster.
    floor: Step,
    /// Labels have been tried, and the map is not fit for them.
    has_no_labels: bool,
    steps: [Trial; Step::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    is_built: bool,
    queries: u64,
    /// Work and the queries that took it, with the latest counting most, since files are often sorted by length.
    /// The work is 0 for a step that keeps no count.
    recent: [f64; 2],
}

impl Forecast {
    pub fn new(atlas: &Atlas) -> Self {
        let map = atlas.map();
        let nodes = map.node_count() as f64;
        let arcs = (map.edge_count() * if map.is_directed() { 1 } else { 2 }) as f64;
        // Until it has been packed, a map is judged by whether it is as sparse as roads are.
        let core_share = if arcs < 3.2 * nodes { 0.04 } else { 0.3 };
        let mut forecast =
            Self { nodes, arcs, core_share, floor: Step::Plain, has_no_labels: false, steps: Default::default() };
        forecast.note_prepared(atlas);
        forecast
    }

    fn trial(&mut self, step: Step) -> &mut Trial {
        &mut self.steps[step as usize]
    }

    pub fn note_prepared(&mut self, atlas: &Atlas) {
        self.trial(Step::Hierarchy).is_built = atlas.hierarchy().is_some();
        self.trial(Step::Labels).is_built = atlas.labels().is_some();
        if atlas.hierarchy().is_some_and(|hierarchy| hierarchy.core_size() == 0) {
            self.floor = Step::Hierarchy;
        }
    }

    pub fn note_packed(&mut self, core_size: usize) {
        self.trial(Step::Packed).is_built = true;
        self.core_share = core_size as f64 / self.nodes;
    }

    pub fn note_landmarks(&mut self) {
        self.trial(Step::Landmarks).is_built = true;
    }

    pub fn note_no_labels(&mut self) {
        self.has_no_labels = true;
    }

    pub fn note_answered(&mut self, step: Step, queries: usize, work: u64) {
        let trial = self.trial(step);
        trial.queries += queries as u64;
        trial.recent = [trial.recent[0] / 2.0 + work as f64, trial.recent[1] / 2.0 + queries as f64];
    }

    pub fn is_built(&self, step: Step) -> bool {
        step == Step::Plain || self.steps[step as usize].is_built
    }

    /// Whether labels can be had at all.
    pub fn allows_labels(&self) -> bool {
        !self.has_no_labels
    }

    /// How many queries a step has answered.
    pub fn answered(&self, step: Step) -> u64 {
        self.steps[step as usize].queries
    }

    /// The step for the next of `queries` queries.
    pub fn best(&self, queries: u64, wants_routes: bool) -> Step {
        // A few plain searches cost less than any building, and show how hard the queries are.
        if !self.is_built(Step::Hierarchy) && self.answered(Step::Plain) == 0 {
            return Step::Plain;
        }
        // Off the roads, a hierarchy is slow to build and may gain little, so landmarks get their chance first.
        let is_a_gamble =
            !self.is_road_like() && !self.is_built(Step::Hierarchy) && self.answered(Step::Landmarks) == 0;
        let can_serve = |&step: &Step| match step {
            _ if step < self.floor => false,
            Step::Hierarchy | Step::Labels if is_a_gamble => false,
            Step::Labels if wants_routes || self.has_no_labels => false,
            Step::Labels => self.is_built(step) || self.nodes <= MOST_NODES_FOR_LABELS,
            // Landmarks, once added, are always used.
            Step::Packed => !self.is_built(Step::Landmarks),
            _ => true,
        };
        let total = |step| self.building(step) + queries as f64 * self.query(step);
        // From the top, which so wins a draw.
        let steps = Step::ALL.into_iter().rev().filter(can_serve);
        steps.min_by(|&one, &other| total(one).total_cmp(&total(other))).unwrap_or(Step::Plain)
    }

    /// The step for a matrix that would take this many full searches.
    pub fn best_for_matrix(&self, searches: usize) -> Step {
        let plain = searches as f64 * self.full_search();
        let hierarchy = self.building(Step::Hierarchy) + plain * self.core_share;
        if plain < hierarchy { Step::Plain } else { Step::Hierarchy }
    }

    fn is_road_like(&self) -> bool {
        self.core_share < 0.1
    }

    fn full_search(&self) -> f64 {
        50.0 * self.nodes + 8.0 * self.arcs
    }

    /// What is left to build for a step. It counts double, since queries would keep more cores busy.
    fn building(&self, step: Step) -> f64 {
        let (own, base) = match step {
            _ if self.is_built(step) => return 0.0,
            Step::Plain => return 0.0,
            Step::Packed => (220.0 * self.arcs, Step::Plain),
            Step::Landmarks => (60.0 * self.arcs, Step::Packed),
            Step::Hierarchy => ((400.0 + 12_000.0 * self.core_share.min(0.5)) * self.arcs, Step::Plain),
            Step::Labels => (3000.0 * self.nodes, Step::Hierarchy),
        };
        OVERHEAD + 2.0 * own + self.building(base)
    }

    /// The work of a query: as counted, or else as the step below suggests.
    fn query(&self, step: Step) -> f64 {
        let [work, queries] = self.steps[step as usize].recent;
        match step {
            _ if work > 0.0 => work / queries,
            Step::Plain => self.full_search() / 2.0,
            Step::Packed => self.query(Step::Plain) * (2.5 * self.core_share).clamp(0.01, 1.0),
            Step::Landmarks => self.query(Step::Packed) / 5.0,
            Step::Hierarchy if self.is_road_like() => (self.query(Step::Landmarks) / 3.0).min(15.0 * self.nodes.sqrt()),
            Step::Hierarchy => self.query(Step::Landmarks) / 3.0,
            Step::Labels => self.query(Step::Hierarchy) / 10.0,
        }
    }
}
