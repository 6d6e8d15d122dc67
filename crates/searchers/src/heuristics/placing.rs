//! Positions for the nodes that have none.
//!
//! Any position is safe, since the scale is then measured from it. One that stretches no edge keeps the scale high.

use std::collections::VecDeque;

use petgraph::graph::NodeIndex;

use super::coordinates::{Point, Surface, squared_chord};
use crate::{Arc, Network};

const SMOOTHING_ROUNDS: usize = 32;

pub(super) fn place_the_rest(network: &Network, surface: Surface, points: &mut [Point], placed: &[bool]) {
    if !placed.contains(&false) {
        return;
    }
    // Spread out from the placed nodes, each newcomer starting where its neighbour is.
    let mut reached = placed.to_vec();
    let mut queue: VecDeque<_> = network.nodes().filter(|node| placed[node.index()]).collect();
    let mut guessed = Vec::new();
    while let Some(node) = queue.pop_front() {
        for arc in network.arcs_around(node) {
            if !std::mem::replace(&mut reached[arc.to.index()], true) {
                points[arc.to.index()] = points[node.index()];
                queue.push_back(arc.to);
                guessed.push(arc.to);
            }
        }
    }
    for _ in 0..SMOOTHING_ROUNDS {
        for &node in &guessed {
            if let Some(point) = between_neighbours(network, surface, points, node) {
                points[node.index()] = point;
            }
        }
    }
}

/// The mean of the neighbours' positions, in which the cheaper an edge, the harder it pulls.
fn between_neighbours(network: &Network, surface: Surface, points: &[Point], node: NodeIndex) -> Option<Point> {
    let arcs = || network.arcs_around(node).filter(|arc| arc.to != node);
    let cheapest = arcs().map(|arc| arc.cost).reduce(f64::min)?;
    let pull = |arc: &Arc| if arc.cost == cheapest { 1.0 } else { cheapest / arc.cost };
    let sum: Point = std::array::from_fn(|axis| arcs().map(|arc| pull(arc) * points[arc.to.index()][axis]).sum());
    let divisor = match surface {
        Surface::Sphere { .. } => squared_chord(&sum, &[0.0; 3]).sqrt(),
        Surface::Plane | Surface::Grid => arcs().map(pull).sum(),
    };
    (divisor > 1e-6).then(|| sum.map(|part| part / divisor))
}
