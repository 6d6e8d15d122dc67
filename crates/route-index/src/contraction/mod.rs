//! Builds a hierarchy, in rounds.
//!
//! A round takes the nodes that come before all their neighbours in priority. It finds their
//! shortcuts in parallel, which also corrects their priorities, and contracts those that still
//! come first. Nothing depends on which thread did what.

mod budget;
mod priority;
mod ranking;
mod remainder;
mod witness;

use rayon::prelude::*;
use searchers::Network;

use self::budget::Budget;
use self::priority::{Priority, Standing};
use self::ranking::Ranking;
use self::remainder::{Link, Node, Remainder};
use self::witness::{Shortcut, Witness};
use crate::direction::Direction::{self, Backward, Forward};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;
use crate::memory::Pool;
use crate::upward::{Arc, Halves, Origin};

pub(crate) fn contract(network: &Network, mut progress: impl FnMut(usize)) -> Hierarchy {
    let (graph, map_nodes) = remainder::from_network(network);
    let mut contraction = Contraction::new(graph);
    let mut budget = Budget::new(contraction.links);
    let witnesses = Pool::new();

    loop {
        let candidates = contraction.candidates();
        if candidates.is_empty() {
            break;
        }
        let trials = contraction.try_out(&candidates, &witnesses);
        let work: u64 = trials.iter().map(|trials| trials.work).sum();
        contraction.apply(&candidates, &trials);
        progress(contraction.ranking.node_count());

        let work_ahead = (work / candidates.len() as u64).saturating_mul(contraction.remaining.len() as u64);
        if !budget.allows(
            work + contraction.remaining.len() as u64,
            work_ahead,
            contraction.links,
            contraction.ranking.arc_count(),
        ) {
            break;
        }
    }
    progress(map_nodes.len());
    let core = contraction.remaining.len();
    contraction.close().finish(&map_nodes, core)
}

struct Contraction {
    graph: Remainder,
    /// The number of links in `graph`.
    links: usize,
    remaining: Vec<Waiting>,
    priorities: Vec<Priority>,
    standings: Vec<Standing>,
    /// Whether each node is a candidate in this round, or contracted already.
    in_round: Vec<bool>,
    ranking: Ranking,
}

/// A node that is not yet contracted.
#[derive(Clone, Copy)]
struct Waiting {
    node: Node,
    /// A neighbour that came before it when last looked at, or else itself. Mostly that still holds.
    behind: Node,
}

/// The shortcuts that a run of candidates would need.
#[derive(Default)]
struct Trials {
    /// For each candidate, what contracting it would cost, and where its shortcuts end.
    outcomes: Vec<(f32, usize)>,
    shortcuts: Vec<Shortcut>,
    work: u64,
}

impl Contraction {
    fn new(graph: Remainder) -> Self {
        let nodes = 0..graph.forward.len() as Node;
        let standings: Vec<_> = nodes.clone().into_par_iter().map(|node| Standing::guess(&graph, node)).collect();
        Self {
            links: graph.iter().flatten().map(Vec::len).sum(),
            priorities: standings.iter().zip(0..).map(|(standing, node)| standing.priority(node)).collect(),
            standings,
            in_round: vec![false; nodes.len()],
            ranking: Ranking::new(nodes.len(), graph.is_two_way()),
            remaining: nodes.map(|node| Waiting { node, behind: node }).collect(),
            graph,
        }
    }

    fn candidates(&mut self) -> Vec<Node> {
        let Self { graph, priorities, remaining, .. } = self;
        let if_first = |Waiting { node, behind }: &mut Waiting| {
            let priority = priorities[*node as usize];
            if priority == Priority::NEVER || priorities[*behind as usize] < priority {
                return None;
            }
            *behind = earlier_neighbour(graph, priorities, *node).unwrap_or(*node);
            (behind == node).then_some(*node)
        };
        let candidates: Vec<_> = remaining.par_iter_mut().with_min_len(2048).filter_map(if_first).collect();
        for &node in &candidates {
            self.in_round[node as usize] = true;
        }
        candidates
    }

    fn try_out(&self, candidates: &[Node], witnesses: &Pool<Witness>) -> Vec<Trials> {
        let run = candidates.len().div_ceil(16 * rayon::current_num_threads());
        let try_run = |nodes: &[Node], witness: &mut Witness| {
            let mut trials = Trials::default();
            for &node in nodes {
                let start = trials.shortcuts.len();
                witness.shortcuts(&self.graph, &self.in_round, node, &mut trials.shortcuts);
                let growth = priority::growth(&self.graph, node, &trials.shortcuts[start..]);
                trials.outcomes.push((growth, trials.shortcuts.len()));
            }
            trials.work = std::mem::take(&mut witness.work);
            trials
        };
        candidates
            .par_chunks(run)
            .map(|nodes| witnesses.lend(Witness::default, |witness| try_run(nodes, witness)))
            .collect()
    }

    fn apply(&mut self, candidates: &[Node], trials: &[Trials]) {
        let outcomes = trials.iter().flat_map(|trials| {
            let mut start = 0;
            trials
                .outcomes
                .iter()
                .map(move |&(growth, end)| (growth, &trials.shortcuts[std::mem::replace(&mut start, end)..end]))
        });
        let mut touched = Vec::new();
        for (&node, (growth, shortcuts)) in candidates.iter().zip(outcomes) {
            self.priorities[node as usize] = self.standings[node as usize].correct(growth, node);
            if earlier_neighbour(&self.graph, &self.priorities, node).is_none() {
                self.remove(node, shortcuts, &mut touched);
            } else {
                self.in_round[node as usize] = false;
            }
        }
        self.remaining.retain(|waiting| !self.in_round[waiting.node as usize]);
        self.tidy(&touched);
    }

    /// Moves a node into the ranking and adds its shortcuts. Its neighbours' lists are left untidy.
    fn remove(&mut self, node: Node, shortcuts: &[Shortcut], touched: &mut Vec<Node>) {
        let links = self.take_links(node);
        self.priorities[node as usize] = Priority::NEVER;
        let level = self.standings[node as usize].level;
        for link in links.iter().flatten() {
            if self.standings[link.arc.head as usize].raise_above(level) {
                touched.push(link.arc.head);
            }
        }
        for &Shortcut { from, to } in shortcuts {
            let (inward, onward) = (links[Backward][usize::from(from)].arc, links[Forward][usize::from(to)].arc);
            let mut add = |direction: Direction, tail: Node, head, near, far| {
                self.graph[direction][tail as usize].push(Link {
                    arc: Arc { cost: inward.cost + onward.cost, head, hops: inward.hops.saturating_add(onward.hops) },
                    origin: Origin::of_halves(Halves { middle: node, near, far }),
                });
            };
            add(Forward, inward.head, onward.head, from, to);
            add(Backward, onward.head, inward.head, to, from);
        }
        self.links += 2 * shortcuts.len();
        self.ranking.push(node, &links);
    }

    /// Clears the lists of `touched` of contracted nodes and parallel links, once for the whole round.
    fn tidy(&mut self, touched: &[Node]) {
        let mut lists: Vec<_> = touched.iter().map(|&node| self.take_links(node)).collect();
        lists.par_iter_mut().with_min_len(64).for_each(|lists| {
            for links in lists.iter_mut() {
                links.retain(|link| !self.in_round[link.arc.head as usize]);
                remainder::keep_cheapest(links);
            }
        });
        for (&node, mut lists) in touched.iter().zip(lists) {
            for &direction in self.graph.directions() {
                self.links += lists[direction].len();
                self.graph[direction][node as usize] = std::mem::take(&mut lists[direction]);
            }
            self.priorities[node as usize] = self.standings[node as usize].revise(&self.graph, node);
        }
    }

    fn take_links(&mut self, node: Node) -> Sides<Vec<Link>> {
        let links =
            Sides::new(self.graph.is_two_way(), |direction| std::mem::take(&mut self.graph[direction][node as usize]));
        self.links -= links.iter().map(Vec::len).sum::<usize>();
        links
    }

    /// Puts the core on top of the contracted nodes.
    fn close(mut self) -> Ranking {
        for Waiting { node, .. } in std::mem::take(&mut self.remaining) {
            let links = self.take_links(node);
            self.ranking.push(node, &links);
        }
        self.ranking
    }
}

#[inline]
fn earlier_neighbour(graph: &Remainder, priorities: &[Priority], node: Node) -> Option<Node> {
    let is_earlier = |&head: &Node| priorities[head as usize] < priorities[node as usize];
    graph.iter().find_map(|lists| lists[node as usize].iter().map(|link| link.arc.head).find(is_earlier))
}
