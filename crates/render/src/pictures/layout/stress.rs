//! Moves nodes until their distances on the page are about their distances in hops.

use fastrand::Rng;

use super::neighbours::{Neighbours, UNREACHED};
use crate::pictures::geometry::{Xy, xy};

/// Up to this many nodes, the hops between all pairs are counted.
pub const ALL_PAIRS: usize = 700;

/// Improves a rough layout. The first `pinned` nodes stay where they are.
pub fn settle(graph: &Neighbours, points: &mut [Xy], pinned: usize) {
    if graph.len() <= ALL_PAIRS {
        let mut pairs = pairs(graph);
        // Among real positions, many hops say little about distance.
        pairs.retain(|pair| pair.hops <= 2.0);
        anneal(&mut pairs, points, pinned, &mut Rng::with_seed(0));
        return;
    }
    for _ in 0..12 {
        for node in (pinned..graph.len()).filter(|&node| graph.of(node).len() > 0) {
            let wish = |other: usize| points[other] + (points[node] - points[other]).unit().unwrap_or_default();
            points[node] = graph.of(node).map(wish).fold(Xy::default(), |a, b| a + b) / graph.of(node).len() as f64;
        }
    }
}

/// Lays out a small connected graph from several random beginnings, and keeps the clearest result.
pub fn best_of_several(graph: &Neighbours) -> Vec<Xy> {
    let mut pairs = pairs(graph);
    let links = graph.links();
    let attempts = (200_000 / (pairs.len() + links.len().pow(2) / 20 + 1)).clamp(1, 40);
    let attempt = |seed| {
        let mut random = Rng::with_seed(seed as u64);
        let mut points: Vec<_> = (0..graph.len()).map(|_| xy(random.f64(), random.f64())).collect();
        anneal(&mut pairs, &mut points, 0, &mut random);
        let faults = if attempts > 1 { strain(&pairs, &points) + clutter(&links, &points) } else { 0.0 };
        (faults, points)
    };
    (0..attempts).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points).unwrap_or_default()
}

struct Pair {
    nodes: [usize; 2],
    hops: f64,
}

fn pairs(graph: &Neighbours) -> Vec<Pair> {
    let from = |a| {
        let later = graph.hops_from(a).into_iter().enumerate().skip(a + 1).filter(|&(_, hops)| hops != UNREACHED);
        later.map(move |(b, hops)| Pair { nodes: [a, b], hops: hops.into() })
    };
    (0..graph.len()).flat_map(from).collect()
}

/// Stochastic gradient descent on stress: each pair in turn moves towards its distance, by less in each round.
fn anneal(pairs: &mut [Pair], points: &mut [Xy], pinned: usize, random: &mut Rng) {
    let mut step = pairs.iter().map(|pair| pair.hops * pair.hops).fold(1.0, f64::max);
    let cooling = if points.len() <= super::SMALL_MAP { 0.9 } else { 0.7 };
    while step > 0.01 {
        random.shuffle(pairs);
        for &Pair { nodes: [a, b], hops } in pairs.iter().filter(|pair| pair.nodes[1] >= pinned) {
            let apart = points[b] - points[a];
            let share = (step / (hops * hops)).min(1.0) / 2.0;
            let pull = apart.unit().unwrap_or(xy(0.6, 0.8)) * ((apart.length() - hops) * share);
            if a >= pinned {
                points[a] += pull;
            }
            points[b] += pull * -1.0;
        }
        step *= cooling;
    }
}

fn strain(pairs: &[Pair], points: &[Xy]) -> f64 {
    pairs.iter().map(|&Pair { nodes: [a, b], hops }| ((points[a] - points[b]).length() / hops - 1.0).powi(2)).sum()
}

/// A penalty for edges that cross each other or graze a node.
fn clutter(links: &[(usize, usize)], points: &[Xy]) -> f64 {
    let parts = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let side = |node: usize| (points[b] - points[a]).across().dot(points[node] - points[a]);
        side(c) * side(d) < -1e-9
    };
    let faults = links.iter().enumerate().map(|(position, &(a, b))| {
        let crossings = links[..position].iter().filter(|&&other| parts((a, b), other) && parts(other, (a, b)));
        let others = (0..points.len()).filter(|&node| node != a && node != b);
        crossings.count()
            + 2 * others.filter(|&node| points[node].distance_to_segment(points[a], points[b]) < 0.2).count()
    });
    faults.sum::<usize>() as f64 * 0.5
}
