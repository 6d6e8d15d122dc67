use fastrand::Rng;
use petgraph::graph::NodeIndex;
use searchers::{Coordinates, Link, LowerBound, StraightLine, Surface, exceeds};

use crate::random::{Case, cases};

const SURFACES: [Surface; 3] = [Surface::Plane, Surface::Grid, Surface::Sphere { radius: 6371.0 }];

fn estimates(case: &Case, coordinates: &Coordinates) -> Vec<f64> {
    let mut line = StraightLine::new(coordinates);
    line.aim(&[case.goal]);
    case.network.nodes().map(|node| line.estimate(node)).collect()
}

#[track_caller]
fn assert_admissible(case: &Case, estimates: &[f64]) {
    for (&estimate, cost) in estimates.iter().zip(case.costs_to(case.goal)) {
        assert!(!exceeds(estimate, cost), "seed {}: {estimate} against {cost}", case.seed);
    }
}

#[test]
fn the_straight_line_never_overestimates_wherever_nodes_lie() {
    for (case, mut random) in cases(2000, 20) {
        let (surface, unplaced_share) = (SURFACES[random.usize(..3)], [0.0, 0.3, 0.9][random.usize(..3)]);
        // Clusters give short edges, which a steeper line may undercut.
        let mut part = |range: f64| (f64::from(random.i8(-1..=1)) * 0.9 + random.f64() * 0.01) * range;
        let points: Vec<_> = case.network.nodes().map(|_| [part(180.0), part(90.0)]).collect();
        let position = |node: NodeIndex| (random.f64() >= unplaced_share).then_some(points[node.index()]);
        assert_admissible(&case, &estimates(&case, &Coordinates::new(&case.network, surface, position)));
    }
}

/// A square grid whose edges cost 3 a unit, but for those that `is_free` picks.
fn grid(side: usize, mut is_free: impl FnMut() -> bool) -> Case {
    let pairs = (0..side * side).flat_map(|at| [(at, at + 1), (at, at + side)]);
    let links =
        pairs.filter(|&(from, to)| to < side * side && (to % side > 0 || to == from + side)).map(|(from, to)| Link {
            from: NodeIndex::new(from),
            to: NodeIndex::new(to),
            cost: if is_free() { 0.0 } else { 3.0 },
            one_way: false,
        });
    Case::new(0, side * side, links.collect())
}

#[test]
fn the_straight_line_stays_strong_beside_free_edges_and_unplaced_nodes() {
    const SIDE: usize = 60;
    let mut random = Rng::with_seed(1);
    let diagonal = 3.0 * (SIDE - 1) as f64 * 2_f64.sqrt();
    for (free_edges, unplaced_share) in [(0.0007, 0.0), (0.0, 0.2)] {
        let case = grid(SIDE, || random.f64() < free_edges);
        assert_eq!(case.links.iter().any(|link| link.cost == 0.0), free_edges > 0.0);
        let is_inside = |at: [usize; 2]| at.iter().all(|part| (1..SIDE - 1).contains(part));
        let position = |node: NodeIndex| {
            let at = [node.index() % SIDE, node.index() / SIDE];
            (!is_inside(at) || random.f64() >= unplaced_share).then(|| at.map(|part| part as f64))
        };
        let estimates = estimates(&case, &Coordinates::new(&case.network, Surface::Plane, position));
        assert_admissible(&case, &estimates);
        assert!(estimates[0] > 0.9 * diagonal, "{} of {diagonal}", estimates[0]);
    }
}
