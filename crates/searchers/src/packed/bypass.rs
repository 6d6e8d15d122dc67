//! Packing: bypassing the nodes that have few neighbours.

use petgraph::graph::NodeIndex;

use super::Packed;
use super::remaining::{NONE, Neighbour, Remaining};
use super::ways::Ways;
use crate::parts::Parts;
use crate::{Arc, Cost, Network};

/// The most neighbours that a node may have to be bypassed, stage by stage. Taking the easiest first adds the fewest
/// shortcuts.
const STAGES: [usize; 9] = [2, 3, 3, 4, 4, 5, 6, 7, 8];

/// A round bypasses no two neighbours. So a chain halves in each, and no node ends up far from the core.
const ROUNDS_A_STAGE: usize = 4;

/// A stage is run only if it can have no more pairs of neighbours to join than this, for each node of the network.
const PAIRS_A_NODE: usize = 36;

pub(super) fn pack(network: &Network) -> Packed {
    let node_count = network.node_count();
    let mut packer = Packer {
        graph: Remaining::new(network),
        ways: Ways::new(network),
        core: (0..node_count as u32).collect(),
        bypassed: Vec::new(),
        held_in_round: vec![0; node_count],
        round: 0,
    };
    let mut size = packer.size();
    for most_neighbours in STAGES {
        // On an open grid the later stages would take long and gain little.
        let core_size = packer.core.len();
        if core_size * most_neighbours.pow(2) > PAIRS_A_NODE * node_count {
            break;
        }
        for _ in 0..ROUNDS_A_STAGE {
            if !packer.bypass_round(most_neighbours) {
                break;
            }
        }
        if most_neighbours > 2 && is_progress(core_size, packer.core.len()) {
            packer.cut_needless_ways();
        }
        // On a tangle, shortcuts soon add more to a search than the nodes that they save.
        let before = std::mem::replace(&mut size, packer.size());
        if size > before {
            break;
        }
    }
    packer.finish(network)
}

fn is_progress(core_before: usize, core_after: usize) -> bool {
    core_before - core_after > core_before / 64
}

struct Packer {
    graph: Remaining,
    ways: Ways,
    core: Vec<u32>,
    bypassed: Vec<u32>,
    /// The last round in which a neighbour of each node was bypassed.
    held_in_round: Vec<u8>,
    round: u8,
}

impl Packer {
    /// The work of a search through all of the core, in arcs. Taking a node from the frontier counts as several.
    fn size(&self) -> usize {
        self.core.iter().map(|&node| 4 + self.graph.of(node).len()).sum()
    }

    /// Says whether another round is worth its time.
    fn bypass_round(&mut self, most_neighbours: usize) -> bool {
        self.round += 1;
        let mut core = std::mem::take(&mut self.core);
        let before = core.len();
        core.retain(|&node| {
            let goes = self.held_in_round[node as usize] != self.round && self.can_bypass(node, most_neighbours);
            if goes {
                self.bypass(node);
            }
            !goes
        });
        self.core = core;
        is_progress(before, self.core.len())
    }

    fn can_bypass(&self, node: u32, most_neighbours: usize) -> bool {
        // A sum that overflows is left for a search to meet and report.
        let adds_up = |cost: &f64| *cost == NONE || *cost <= f64::MAX / 2.0;
        let neighbours = self.graph.of(node);
        neighbours.len() <= most_neighbours
            && neighbours.iter().flat_map(|neighbour| &neighbour.costs).all(adds_up)
            && self.ways.has_room_for(most_neighbours * most_neighbours)
    }

    /// Joins the neighbours of `node` to each other. Its own list stays as it is now, and leads towards the core.
    fn bypass(&mut self, node: u32) {
        let count = self.graph.of(node).len();
        for at in 0..count {
            let one = self.graph.of(node)[at];
            self.graph.forget(one.node, node);
            self.held_in_round[one.node as usize] = self.round;
            for before in 0..at {
                self.join(one, self.graph.of(node)[before]);
            }
        }
        self.bypassed.push(node);
    }

    /// Adds the shortcuts between two neighbours of a node, where they are cheaper than the known ways.
    fn join(&mut self, one: Neighbour, other: Neighbour) {
        let known = self.graph.between(one.node, other.node).map_or([NONE; 2], |known| known.costs);
        let mut shortcuts = Neighbour { node: other.node, costs: [NONE; 2], ways: [0; 2] };
        for (direction, (from, to)) in [(one, other), (other, one)].into_iter().enumerate() {
            let cost = from.costs[1] + to.costs[0];
            if cost < known[direction] {
                shortcuts.costs[direction] = cost;
                shortcuts.ways[direction] = self.ways.join(from.ways[1], to.ways[0]);
            }
        }
        if shortcuts.costs != [NONE; 2] {
            self.graph.connect(one.node, shortcuts);
        }
    }

    /// Cuts each way that is no cheaper than two others in a row.
    ///
    /// Each of the two must be cheaper than the one that goes, or else ways of cost 0 could stand in for each other.
    fn cut_needless_ways(&mut self) {
        let graph = &self.graph;
        let mut direct = vec![f64::NEG_INFINITY; self.held_in_round.len()];
        let mut needless = Vec::new();
        for &from in self.core.iter().filter(|&&from| !graph.is_hub(from)) {
            let onward = graph.of(from).iter().filter(|to| to.costs[0] != NONE && !graph.is_hub(to.node));
            onward.clone().for_each(|to| direct[to.node as usize] = to.costs[0]);
            for via in onward.clone() {
                for to in graph.of(via.node) {
                    let (first, second, direct) = (via.costs[0], to.costs[0], &mut direct[to.node as usize]);
                    if first + second <= *direct && first < *direct && second < *direct {
                        needless.push((from, to.node));
                        *direct = f64::NEG_INFINITY;
                    }
                }
            }
            onward.for_each(|to| direct[to.node as usize] = f64::NEG_INFINITY);
        }
        for (from, to) in needless {
            self.graph.cut(from, to);
        }
    }

    fn finish(self, network: &Network) -> Packed {
        let Self { graph, ways, core, bypassed, .. } = self;
        let core_size = core.len();
        let nodes: Vec<NodeIndex> = core.into_iter().chain(bypassed.into_iter().rev()).map(NodeIndex::from).collect();
        let mut numbers = vec![NodeIndex::new(0); nodes.len()];
        for (number, node) in nodes.iter().enumerate() {
            numbers[node.index()] = NodeIndex::new(number);
        }
        let side = |first: usize, direction: usize| {
            let mut arcs = Vec::new();
            for (from, node) in nodes.iter().enumerate().skip(first) {
                let (node, start) = (node.index() as u32, arcs.len());
                for neighbour in graph.of(node) {
                    let (to, cost) = (numbers[neighbour.node as usize], neighbour.costs[direction]);
                    // Only a hub lists nodes that went before it.
                    if cost != NONE && to.index() < from.max(core_size) {
                        arcs.push((NodeIndex::new(from), Arc { to, edge: neighbour.ways[direction].into(), cost }));
                    }
                }
                if graph.is_hub(node) {
                    let mut own = arcs.split_off(start);
                    own.sort_by_key(|(_, arc)| (arc.to, arc.cost.key()));
                    own.dedup_by_key(|(_, arc)| arc.to);
                    arcs.append(&mut own);
                }
            }
            Network::from_arcs(nodes.len(), arcs.iter().copied())
        };
        let (onward, backward) = (side(0, 0), side(core_size, 1));
        let least_cost = network.all_arcs().map(|(_, arc)| arc.cost).fold(f64::INFINITY, f64::min);
        let parts = Parts::new(network);
        Packed { numbers, nodes, core_size, onward, backward, ways, least_cost, parts, landmarks: None }
    }
}
