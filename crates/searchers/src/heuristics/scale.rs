//! From a distance to a cost that no route can beat.
//!
//! The least cost for its length of any edge is a safe scale, but a single edge that is too cheap ruins it.
//! Any higher scale is safe too, less a rebate: all that the cheaper edges fall short of it, since a route
//! follows each of them once at most.

use foldhash::HashSet;
use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::Serialize;

use super::coordinates::{Point, Surface};
use crate::{Network, TOLERANCE};

/// The total length of the edges that each line may undercut, as a share of the map's extent.
/// The first line is the safe scale. The second serves short queries, and the third long ones.
const ALLOWANCES: [f64; 3] = [0.0, 1.0 / 256.0, 1.0 / 8.0];
/// A steeper line is not consistent, so it must gain this much to be worth its reopened nodes.
const LEAST_GAIN: f64 = 1.02;
const EDGES_KEPT: usize = 5;

/// What an edge costs for its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    /// The edge.
    pub edge: EdgeIndex,
    /// One end.
    pub from: NodeIndex,
    /// The other end.
    pub to: NodeIndex,
    /// Its cost.
    pub cost: f64,
    /// The distance between its ends, which is above 0.
    pub length: f64,
}

impl Ratio {
    /// The cost of a unit of length.
    pub fn value(&self) -> f64 {
        (self.cost / self.length).min(f64::MAX)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    slope: f64,
    rebate: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Scale {
    lines: [Line; ALLOWANCES.len()],
    pub cheapest: Vec<Ratio>,
}

impl Scale {
    pub fn new(network: &Network, surface: Surface, points: &[Point]) -> Self {
        let extent = extent(surface, points);
        let cheapest = cheapest_edges(network, surface, points, extent * ALLOWANCES[ALLOWANCES.len() - 1]);
        let mut lines = [Line::default(); ALLOWANCES.len()];
        let mut steepest = Line::default();
        for (line, allowance) in lines.iter_mut().zip(ALLOWANCES) {
            let slope = first_past(&cheapest, extent * allowance).map_or(0.0, |edge| cheapest[edge].value());
            if allowance == 0.0 {
                steepest.slope = slope;
            } else if slope > steepest.slope * LEAST_GAIN && (slope * extent * 4.0).is_finite() {
                let shortfall: f64 = cheapest.iter().map(|edge| (slope * edge.length - edge.cost).max(0.0)).sum();
                steepest = Line { slope, rebate: shortfall * (1.0 + TOLERANCE) };
            }
            *line = steepest;
        }
        // Many maps give a street as two one-way edges, and one of them says it all.
        let mut streets = HashSet::default();
        let distinct =
            cheapest.into_iter().filter(|edge| streets.insert((edge.from.min(edge.to), edge.from.max(edge.to))));
        Self { lines, cheapest: distinct.take(EDGES_KEPT).collect() }
    }

    #[inline]
    pub fn least_cost(&self, distance: f64) -> f64 {
        // Unlike `f64::max`, a plain comparison is one instruction.
        let costs = self.lines.iter().map(|line| line.slope * distance - line.rebate);
        costs.fold(0.0, |highest, cost| if highest > cost { highest } else { cost })
    }

    pub fn steepest(&self) -> (f64, f64) {
        let Line { slope, rebate } = self.lines[ALLOWANCES.len() - 1];
        (slope, rebate)
    }
}

/// The diagonal of the box around the points.
fn extent(surface: Surface, points: &[Point]) -> f64 {
    let corner = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| std::array::from_fn(|axis| pick(a[axis], b[axis]))).unwrap_or_default()
    };
    surface.distance(&corner(f64::min), &corner(f64::max))
}

/// The edges that cost least for their length, in order: at least enough of them to be longer than `total_length`.
fn cheapest_edges(network: &Network, surface: Surface, points: &[Point], total_length: f64) -> Vec<Ratio> {
    let mut kept = Vec::new();
    let (mut room, mut threshold) = (1024, f64::INFINITY);
    let sort = |kept: &mut Vec<Ratio>| {
        kept.sort_unstable_by_key(|ratio| (ratio.value().to_bits(), ratio.edge, ratio.from));
        // A two-way edge on a map with one-way edges comes twice, but a route can follow it only once.
        kept.dedup_by_key(|ratio| ratio.edge);
    };
    for (from, arc) in network.all_arcs().filter(|&(from, arc)| from < arc.to || !network.is_two_way()) {
        let length = surface.distance(&points[from.index()], &points[arc.to.index()]);
        let ratio = Ratio { edge: arc.edge, from, to: arc.to, cost: arc.cost, length };
        if length > 0.0 && ratio.value() < threshold {
            kept.push(ratio);
        }
        if kept.len() == room {
            sort(&mut kept);
            if let Some(last) = first_past(&kept, total_length).map(|last| last.max(EDGES_KEPT)) {
                kept.truncate(last + 1);
                threshold = kept[kept.len() - 1].value();
            }
            room = room.max(kept.len() * 2);
        }
    }
    sort(&mut kept);
    kept
}

/// The position of the edge with which the lengths add up to more than `total_length`.
fn first_past(edges: &[Ratio], total_length: f64) -> Option<usize> {
    let mut length = 0.0;
    edges.iter().position(|edge| {
        length += edge.length;
        length > total_length
    })
}
