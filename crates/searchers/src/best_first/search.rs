//! The best-first loop.

use std::mem::replace;

use petgraph::graph::NodeIndex;

use super::frontier::{Entry, Seat};
use super::reached::{Record, Vacancy};
use super::{Memory, Rule, Searcher};
use crate::problem::checked_estimate;
use crate::{Cost, Error, Event, Fate, Observer, Problem, Route, Slot, Space, Stats, Visit};

/// A best-first search under way, made by [`Searcher::search`]. [`step`](Self::step) it, or [`run`](Self::run) it to its end.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{Problem, Searcher, UniformCost};
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (0, 2, 1), (2, 1, 1)]);
/// let problem = Problem::on_graph(&graph, NodeIndex::new(0), |n| n.index() == 1, |e| *e.weight(), |_| 0);
/// let mut searcher = Searcher::new();
/// let mut search = searcher.search(problem, UniformCost)?;
/// let mut order = Vec::new();
/// while let Some(taken) = search.step(&mut ())? {
///     order.push((taken.node.index(), taken.g));
/// }
/// assert_eq!(order, [(0, 0), (2, 1), (1, 2)]);
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Debug)]
pub struct Search<'s, S, G, H, R> {
    pub(super) scratch: &'s mut Searcher,
    pub(super) problem: Problem<S, G, H>,
    pub(super) rule: R,
    pub(super) stats: Stats,
    pub(super) goal: Option<Slot>,
    pub(super) overflowed: bool,
}

impl<'s, S, G, H, R, E, K> Search<'s, S, G, H, R>
where
    S: Space<Edge = E, Cost = K>,
    G: FnMut(NodeIndex) -> bool,
    H: FnMut(NodeIndex) -> K,
    R: Rule<K>,
    E: Copy,
    K: Cost,
{
    #[inline]
    pub(super) fn new(scratch: &'s mut Searcher, mut problem: Problem<S, G, H>, rule: R) -> Result<Self, Error> {
        let (node, h) = (problem.start, problem.begin()?);
        scratch.reached.clear(problem.space.node_bound());
        scratch.frontier.clear();
        let start = Record { g: 0, h: h.key(), node, parent: Slot::START, position: 0, seat: Seat::NONE };
        let vacancy = scratch.reached.find(node).err();
        scratch.add(&rule, start, vacancy);
        let stats = Stats { peak_frontier: 1, ..Stats::default() };
        Ok(Self { scratch, problem, rule, stats, goal: None, overflowed: false })
    }

    /// Steps until a goal is taken or the frontier is empty.
    ///
    /// # Errors
    /// As [`step`](Self::step) and [`route`](Self::route).
    #[inline]
    pub fn run(&mut self, observer: &mut impl Observer<E, K>) -> Result<Option<Route<NodeIndex, E, K>>, Error> {
        while self.step(observer)?.is_some() {}
        self.route()
    }

    /// Takes the best node from the frontier and, unless it is a goal, expands it. `None` once the search is over.
    ///
    /// # Errors
    /// For the first invalid cost or estimate that it meets.
    #[inline(always)]
    pub fn step(&mut self, observer: &mut impl Observer<E, K>) -> Result<Option<Visit<K>>, Error> {
        let Some(parent) = self.next_slot() else { return Ok(None) };
        let Self { scratch, problem, rule, stats, .. } = self;
        scratch.frontier.leave(replace(&mut scratch.reached[parent].seat, Seat::NONE));
        let taken = visit(rule, &scratch.reached[parent]);
        observer.observe(Event::Taken { visit: taken, slot: parent });
        if (problem.is_goal)(taken.node) {
            self.goal = Some(parent);
            return Ok(Some(taken));
        }

        stats.expanded += 1;
        let first_new = scratch.reached.records().len();
        for (position, arc) in (0..).zip(problem.space.arcs(taken.node)) {
            stats.generated += 1;
            let sum = taken.g.checked_add(arc.checked_cost(taken.node)?);
            let g = sum.map_or(K::MAX_KEY, K::key);
            let mut way = Record { g, h: 0, node: arc.to, parent, position, seat: Seat::NONE };
            let known = match rule.memory() {
                Memory::Tree => Err(None),
                _ => scratch.reached.find(arc.to).map_err(Some),
            };
            way.h = match known {
                Ok(slot) => scratch.reached[slot].h,
                Err(_) => checked_estimate(&mut problem.estimate, arc.to)?.key(),
            };
            let (fate, slot) = match known {
                _ if sum.is_none() => {
                    self.overflowed = true;
                    (Fate::Overflow, None)
                }
                Ok(slot) => scratch.revisit(rule, way, slot, stats),
                Err(vacancy) => (Fate::Added, Some(scratch.add(rule, way, vacancy))),
            };
            observer.observe(Event::Generated { visit: visit(rule, &way), edge: arc.edge, fate, slot });
        }
        for new in &scratch.reached.records()[first_new..] {
            problem.space.prefetch(new.node);
        }
        stats.peak_frontier = stats.peak_frontier.max(scratch.frontier.len() as u64);
        Ok(Some(taken))
    }

    /// The node that the next step will take.
    #[inline]
    pub fn peek(&mut self) -> Option<Visit<K>> {
        self.next_slot().map(|slot| visit(&self.rule, &self.scratch.reached[slot]))
    }

    #[inline(always)]
    pub(super) fn next_slot(&mut self) -> Option<Slot> {
        if self.goal.is_some() { None } else { self.scratch.frontier.first() }
    }
}

impl Searcher {
    #[inline(always)]
    fn add<K: Cost>(&mut self, rule: &impl Rule<K>, way: Record, vacancy: Option<Vacancy>) -> Slot {
        let way = Record { seat: self.frontier.free_seat(), ..way };
        let slot = self.reached.add(way, vacancy);
        self.enqueue(rule, &way, slot);
        slot
    }

    /// Weighs a new way to a node against the one that is known.
    #[inline(always)]
    fn revisit<K: Cost>(
        &mut self,
        rule: &impl Rule<K>,
        way: Record,
        slot: Slot,
        stats: &mut Stats,
    ) -> (Fate, Option<Slot>) {
        let known = &mut self.reached[slot];
        let (fate, seat) = match known.seat != Seat::NONE {
            waits if rule.rank(way.g) >= rule.rank(known.g) => {
                return (if waits { Fate::NoBetter } else { Fate::AlreadyExpanded }, None);
            }
            true => (Fate::Improved, known.seat),
            // A gain that is only rounding would set off a cascade of reopenings, most of all on grids.
            false if way.g + K::ROUNDING >= known.g || rule.memory() != Memory::Reopen => {
                return (Fate::AlreadyExpanded, None);
            }
            // So would an infinite estimate, which leaves the nodes that have it in no order.
            false if !K::from_key(known.h).is_valid() => return (Fate::AlreadyExpanded, None),
            false => {
                stats.reopened += 1;
                (Fate::Reopened, self.frontier.free_seat())
            }
        };
        let way = Record { seat, ..way };
        *known = way;
        self.enqueue(rule, &way, slot);
        (fate, Some(slot))
    }

    #[inline(always)]
    fn enqueue<K: Cost>(&mut self, rule: &impl Rule<K>, way: &Record, slot: Slot) {
        let Visit { node, h, f, .. } = visit(rule, way);
        self.frontier.put(way.seat, Entry::new(rule.rank(f.key()), rule.tie(node, h), node, slot));
    }
}

#[inline]
pub(super) fn visit<K: Cost>(rule: &impl Rule<K>, record: &Record) -> Visit<K> {
    let (g, h) = (K::from_key(record.g), K::from_key(record.h));
    Visit { node: record.node, g, h, f: rule.priority(g, h) }
}
