//! Depth-first search on an explicit stack: greedy with backtracking, and IDA*.

use std::cmp::Reverse;

use foldhash::HashMap;
use petgraph::graph::NodeIndex;

use crate::method::Budget;
use crate::problem::checked_estimate;
use crate::{
    Algorithm, Cost, Error, Event, Fate, Limit, Method, Observer, Outcome, Problem, Route, Rule, Slot, Space, Stats,
    Visit,
};

/// One way to a node.
#[derive(Clone, Copy)]
struct Way<E, K> {
    visit: Visit<K>,
    /// The start has none.
    edge: Option<E>,
    /// The number of edges from the start.
    depth: usize,
    slot: Slot,
}

struct DepthFirst<'m, E, K> {
    method: &'m Method,
    /// Untried ways, the next one last.
    waiting: Vec<Way<E, K>>,
    route: Vec<Way<E, K>>,
    /// The least depth at which each node was tried. IDA* keeps only the nodes of its route.
    depths: HashMap<NodeIndex, usize>,
    /// IDA*: the highest f of this pass, and the lowest f that lay above it.
    bound: K,
    next_bound: Option<K>,
    was_too_deep: bool,
    overflowed: bool,
    /// The route that came closest. Its first `shared` ways are those of `route`, and need not be copied again.
    closest: Vec<Way<E, K>>,
    shared: usize,
    stats: Stats,
}

pub(crate) fn run<S: Space<Edge = E, Cost = K>, E: Copy, K: Cost>(
    mut problem: Problem<S, impl FnMut(NodeIndex) -> bool, impl FnMut(NodeIndex) -> K>,
    method: &Method,
    budget: Budget,
    observer: &mut impl Observer<E, K>,
) -> Result<Outcome<E, K>, Error> {
    let h = problem.begin()?;
    let visit = Visit { node: problem.start, g: K::zero(), h, f: method.priority(K::zero(), h) };
    let start = Way { visit, edge: None, depth: 0, slot: Slot::START };
    let mut search = DepthFirst::new(method, start);
    while let Some(bound) = search.next_bound.take() {
        search.bound = bound;
        search.waiting.push(start);
        if method.algorithm == Algorithm::Ida {
            observer.observe(Event::Pass { bound });
        }
        while let Some(way) = search.waiting.pop() {
            search.backtrack_to(way.depth);
            if search.is_dead_end(way.visit.node, way.depth) {
                observer.observe(Event::Dropped { slot: way.slot });
                continue;
            }
            let is_goal = (problem.is_goal)(way.visit.node);
            if !is_goal && budget.is_spent(&search.stats) {
                return Ok(Outcome::Stopped(Limit::Expansions, search.route_along(&search.closest)));
            }
            observer.observe(Event::Taken { visit: way.visit, slot: way.slot });
            search.enter(way);
            if is_goal {
                return Ok(Outcome::Found(search.route_along(&search.route)));
            }
            search.expand(way, &mut problem.space, &mut problem.estimate, observer)?;
        }
    }
    match method.depth_limit {
        _ if search.overflowed => Err(Error::Overflow),
        Some(depth) if search.was_too_deep => {
            Ok(Outcome::Stopped(Limit::Depth(depth), search.route_along(&search.closest)))
        }
        _ => Ok(Outcome::Unreachable(search.stats)),
    }
}

impl<'m, E: Copy, K: Cost> DepthFirst<'m, E, K> {
    fn new(method: &'m Method, start: Way<E, K>) -> Self {
        Self {
            method,
            waiting: Vec::new(),
            route: Vec::new(),
            depths: HashMap::default(),
            bound: start.visit.f,
            next_bound: Some(start.visit.f),
            was_too_deep: false,
            overflowed: false,
            closest: vec![start],
            shared: 0,
            stats: Stats { peak_frontier: 1, peak_nodes: 1, ..Stats::default() },
        }
    }

    fn backtrack_to(&mut self, depth: usize) {
        self.shared = self.shared.min(depth);
        for left in self.route.drain(depth..) {
            if self.method.algorithm == Algorithm::Ida {
                self.depths.remove(&left.visit.node);
            }
        }
    }

    fn enter(&mut self, way: Way<E, K>) {
        self.route.push(way);
        self.stats.reopened += u64::from(self.depths.insert(way.visit.node, way.depth).is_some());
        let remoteness = |way: &Way<E, K>| (way.visit.h.key(), Reverse(way.visit.g.key()));
        if self.closest.last().is_none_or(|closest| remoteness(&way) < remoteness(closest)) {
            self.closest.truncate(self.shared);
            self.closest.extend_from_slice(&self.route[self.shared..]);
            self.shared = self.route.len();
        }
    }

    fn expand(
        &mut self,
        parent: Way<E, K>,
        space: &mut impl Space<Edge = E, Cost = K>,
        estimate: &mut impl FnMut(NodeIndex) -> K,
        observer: &mut impl Observer<E, K>,
    ) -> Result<(), Error> {
        let (method, depth, first_child) = (self.method, parent.depth + 1, self.waiting.len());
        self.stats.expanded += 1;
        for arc in space.arcs(parent.visit.node) {
            self.stats.generated += 1;
            let sum = parent.visit.g.checked_add(arc.checked_cost(parent.visit.node)?);
            let (g, h) = (sum.unwrap_or(K::from_key(K::MAX_KEY)), checked_estimate(estimate, arc.to)?);
            let visit = Visit { node: arc.to, g, h, f: method.priority(g, h) };
            let fate = if sum.is_some() { self.judge(visit, depth) } else { Fate::Overflow };
            self.overflowed |= fate == Fate::Overflow;
            let slot = fate.joins_frontier().then_some(Slot(self.stats.generated as u32));
            self.waiting.extend(slot.map(|slot| Way { visit, edge: Some(arc.edge), depth, slot }));
            observer.observe(Event::Generated { visit, edge: arc.edge, fate, slot });
        }
        self.waiting[first_child..].sort_unstable_by_key(|way| Reverse((order(method, &way.visit), way.slot.0)));
        let waiting = self.waiting.len() as u64;
        self.stats.peak_frontier = self.stats.peak_frontier.max(waiting);
        self.stats.peak_nodes = self.stats.peak_nodes.max(waiting + self.depths.len() as u64);
        Ok(())
    }

    fn judge(&mut self, Visit { node, f, .. }: Visit<K>, depth: usize) -> Fate {
        // Long sums of floats drift, and a pass for every step of the drift would never end.
        const DRIFT: u64 = 4096;
        let tried_at = self.depths.get(&node).and_then(|&depth| self.route.get(depth));
        if tried_at.is_some_and(|way| way.visit.node == node) {
            Fate::OnRoute
        } else if self.method.algorithm == Algorithm::Ida {
            if f.key() <= self.bound.key() + K::ROUNDING * DRIFT {
                return Fate::Added;
            }
            self.next_bound = Some(self.next_bound.filter(|&lowest| lowest < f).unwrap_or(f));
            Fate::OverBound
        } else if self.is_dead_end(node, depth) {
            Fate::DeadEnd
        } else if self.method.depth_limit.is_some_and(|limit| depth > limit) {
            self.was_too_deep = true;
            Fate::TooDeep
        } else {
            Fate::Added
        }
    }

    /// Once the depth limit has cut off a way, a node that failed may yet succeed if it is reached in fewer edges.
    fn is_dead_end(&self, node: NodeIndex, depth: usize) -> bool {
        self.depths.get(&node).is_some_and(|&tried_at| !self.was_too_deep || tried_at <= depth)
    }

    fn route_along(&self, ways: &[Way<E, K>]) -> Route<NodeIndex, E, K> {
        Route {
            cost: ways.last().map_or(K::zero(), |way| way.visit.g),
            nodes: ways.iter().map(|way| way.visit.node).collect(),
            edges: ways.iter().filter_map(|way| way.edge).collect(),
            stats: self.stats,
        }
    }
}

/// The order in which neighbours are tried. Of parallel edges, the cheapest goes first.
pub(crate) fn order<K: Cost>(method: &Method, visit: &Visit<K>) -> (u64, u64, NodeIndex, u64) {
    (Rule::<K>::rank(&method, visit.f.key()), method.tie(visit.node, visit.h), visit.node, visit.g.key())
}
