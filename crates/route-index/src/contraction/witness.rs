//! Finds the shortcuts that a node's contraction needs.
//!
//! The way from one neighbour through the node to another needs a shortcut, unless a *witness* is
//! found: a way around the node that costs no more. A search that gives up early only adds a
//! shortcut too many, so every search is bounded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::remainder::{Link, Node, Remainder};
use crate::direction::Direction::{Backward, Forward};
use crate::hierarchy::cheaper;

/// The arcs that one search may look at: so many for each pair of the node's links, up to a limit.
const ARCS_PER_PAIR: usize = 16;
const SEARCH_LIMIT: usize = 20_000;
/// Neighbours with more links than this are not scanned for their cheapest one.
const SCAN_LIMIT: usize = 256;

/// A shortcut between two neighbours, by their places in the node's backward and forward lists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub from: u16,
    pub to: u16,
}

/// A cost's bits, and below them a bit that says that the way is *unsure*.
///
/// Nodes are contracted many at a time, and two of them must not be each other's witness. A way
/// through a node that may go earlier in the same round is therefore unsure, and counts only if it
/// is strictly cheaper. Comparing keys applies that rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    const UNREACHED: Self = Self(u64::MAX);

    fn new(cost: f64, unsure: bool) -> Self {
        Self(cost.to_bits() << 1 | u64::from(unsure))
    }

    fn cost(self) -> f64 {
        f64::from_bits(self.0 >> 1)
    }

    /// A place in the frontier. It holds only the key's upper half: a witness need not be the cheapest way.
    fn entry(self, node: Node) -> u64 {
        self.0 >> Node::BITS << Node::BITS | u64::from(node)
    }

    fn is_unsure(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A neighbour that the search wants to reach.
#[derive(Clone, Copy)]
struct Target {
    node: Node,
    place: u16,
    /// The cost from the contracted node to here.
    onward: f64,
    /// A lower bound on the last arc of any witness.
    last_arc: f64,
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Witness {
    keys: Vec<Key>,
    reached: Vec<Node>,
    frontier: BinaryHeap<Reverse<u64>>,
    targets: Vec<Target>,
    /// The arcs looked at so far.
    pub work: u64,
}

impl Witness {
    /// Appends the shortcuts that `node` needs. On a two-way map each stands for both directions.
    pub fn shortcuts(&mut self, graph: &Remainder, in_round: &[bool], node: Node, shortcuts: &mut Vec<Shortcut>) {
        let (sources, onward) = (&graph[Backward][node as usize], &graph[Forward][node as usize]);
        if sources.is_empty() || onward.len() <= usize::from(graph.is_two_way()) {
            return;
        }
        self.keys.resize(in_round.len(), Key::UNREACHED);
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        targets.extend(onward.iter().zip(0..).map(|(link, place)| Target {
            node: link.arc.head,
            place,
            onward: link.arc.cost,
            last_arc: cheapest_link(&graph[Backward][link.arc.head as usize], node),
        }));
        // The last target then always decides how far a search must go.
        targets.sort_unstable_by(|a, b| {
            (a.onward - a.last_arc).total_cmp(&(b.onward - b.last_arc)).then(a.place.cmp(&b.place))
        });

        for index in 0..sources.len() {
            let (from, wanted) = if graph.is_two_way() {
                (targets[index].place, &targets[..index])
            } else {
                (index as u16, &targets[..])
            };
            let source = sources[usize::from(from)].arc;
            self.search(graph, in_round, node, (source.head, source.cost), wanted);
            let lacking = wanted.iter().filter(|target| !self.has_witness(source.cost, target));
            shortcuts.extend(lacking.map(|target| Shortcut { from, to: target.place }));
            for reached in self.reached.drain(..) {
                self.keys[reached as usize] = Key::UNREACHED;
            }
        }
        self.targets = targets;
    }

    fn has_witness(&self, inward: f64, target: &Target) -> bool {
        self.keys[target.node as usize] <= Key::new(inward + target.onward, false)
    }

    /// Runs Dijkstra's search around `avoided` until every target has a witness or can have none.
    fn search(
        &mut self,
        graph: &Remainder,
        in_round: &[bool],
        avoided: Node,
        (source, inward): (Node, f64),
        mut targets: &[Target],
    ) {
        // No way is cheaper than these keys, so the search never enters either node.
        for node in [source, avoided] {
            self.keys[node as usize] = Key(0);
            self.reached.push(node);
        }
        self.frontier.clear();
        let pairs = graph[Backward][avoided as usize].len() * graph[Forward][avoided as usize].len();
        let limit = SEARCH_LIMIT.min(ARCS_PER_PAIR * pairs);
        let mut allowance = limit;
        let mut next = Some((Key(0), source));
        while let Some((key, node)) = next {
            while targets.last().is_some_and(|target| self.has_witness(inward, target)) {
                targets = &targets[..targets.len() - 1];
            }
            let Some(farthest) = targets.last() else { break };
            let radius = inward + farthest.onward - farthest.last_arc;
            if key.cost() > radius {
                break;
            }
            let links = &graph.forward[node as usize];
            if links.len() <= allowance {
                allowance -= links.len();
                let unsure = key.is_unsure() || (node < avoided && in_round[node as usize]);
                for Link { arc, .. } in links {
                    let cost = key.cost() + arc.cost;
                    let (new, old) = (Key::new(cost, unsure), &mut self.keys[arc.head as usize]);
                    if new < *old {
                        *old = new;
                        self.reached.push(arc.head);
                        if cost <= radius {
                            self.frontier.push(Reverse(new.entry(arc.head)));
                        }
                    }
                }
            } else if links.len() <= SCAN_LIMIT {
                break;
            }
            next = self.pop();
        }
        self.work += (limit - allowance + targets.len()) as u64;
    }

    fn pop(&mut self) -> Option<(Key, Node)> {
        std::iter::from_fn(|| self.frontier.pop())
            .map(|Reverse(entry)| (entry, self.keys[entry as Node as usize]))
            .find_map(|(entry, key)| (entry == key.entry(entry as Node)).then_some((key, entry as Node)))
    }
}

/// A finite lower bound on the cost of the links, apart from the one to `avoided`.
fn cheapest_link(links: &[Link], avoided: Node) -> f64 {
    if links.len() > SCAN_LIMIT {
        return 0.0;
    }
    let others = links.iter().filter(|link| link.arc.head != avoided);
    others.map(|link| link.arc.cost).fold(f64::MAX, cheaper)
}
