//! A seeded road-like map of any size.
//!
//! Junctions lie on a shaken grid. Every 8th line is a main road, every 64th a highway and every 512th a motorway,
//! each faster than the last. A road meets only roads of the next class up or down, some streets are missing, and
//! roads bend at nodes of degree 2. Costs are milliseconds of travel.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use fastrand::Rng;

/// By class of road.
const METRES_A_SECOND: [f64; 4] = [8.0, 14.0, 22.0, 33.0];
/// Between junctions. Positions are in millionths of a degree, from the equator, where a degree is as wide as high.
const SPACING: i32 = 1500;
const METRES_A_UNIT: f64 = 0.111_195;

struct Roads {
    rng: Rng,
    points: Vec<[i32; 2]>,
    edges: Vec<(u32, u32, u32)>,
}

impl Roads {
    fn new(nodes: usize) -> Self {
        // The bends make up the other half.
        let side = (nodes / 2).isqrt().max(2) as u32;
        let mut roads = Self { rng: Rng::with_seed(1), points: Vec::new(), edges: Vec::new() };
        for junction in 0..side * side {
            let corner = [junction % side, junction / side].map(|line| (line + 1).cast_signed() * SPACING);
            roads.add_node(corner, SPACING / 3);
        }
        let class = |line: u32| ((line + 4).trailing_zeros() as usize / 3).min(METRES_A_SECOND.len() - 1);
        for junction in 0..side * side {
            let (x, y) = (junction % side, junction / side);
            for (line, step, next) in [(y, x, junction + 1), (x, y, junction + side)] {
                let meets_both = class(step).max(class(step + 1)) <= class(line) + 1;
                if step + 1 < side && meets_both && (class(line) > 0 || roads.rng.f64() < 0.72) {
                    roads.add_road(junction, next, METRES_A_SECOND[class(line)]);
                }
            }
        }
        roads
    }

    fn add_node(&mut self, near: [i32; 2], shake: i32) -> u32 {
        let point = near.map(|coordinate| coordinate + self.rng.i32(-shake..=shake));
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    fn add_road(&mut self, from: u32, to: u32, speed: f64) {
        let speed = speed * (0.85 + 0.15 * self.rng.f64());
        let (start, end) = (self.points[from as usize], self.points[to as usize]);
        let pieces = [1, 1, 1, 1, 2, 2, 2, 4][self.rng.usize(..8)];
        let mut last = from;
        for piece in 1..pieces {
            let on_line = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * piece / pieces);
            let bend = self.add_node(on_line, SPACING / 12);
            self.add_edge(last, bend, speed);
            last = bend;
        }
        self.add_edge(last, to, speed);
    }

    #[allow(clippy::cast_sign_loss, reason = "a length is not negative")]
    fn add_edge(&mut self, from: u32, to: u32, speed: f64) {
        let [dx, dy] = [0, 1].map(|axis| f64::from(self.points[from as usize][axis] - self.points[to as usize][axis]));
        let seconds = (dx * dx + dy * dy).sqrt() * METRES_A_UNIT / speed;
        self.edges.push((from, to, (seconds * 1000.0) as u32 + 1));
    }
}

/// Writes a map of about `nodes` nodes as a DIMACS graph and its coordinates.
pub fn write_road_map(nodes: usize, graph: &Path, coords: &Path) -> io::Result<()> {
    let Roads { points, edges, .. } = Roads::new(nodes);

    let mut out = BufWriter::new(File::create(graph)?);
    writeln!(out, "p sp {} {}", points.len(), 2 * edges.len())?;
    for (from, to, cost) in edges {
        writeln!(out, "a {0} {1} {cost}\na {1} {0} {cost}", from + 1, to + 1)?;
    }
    out.flush()?;

    let mut out = BufWriter::new(File::create(coords)?);
    writeln!(out, "p aux sp co {}", points.len())?;
    for (id, [x, y]) in (1..).zip(points) {
        writeln!(out, "v {id} {x} {y}")?;
    }
    out.flush()
}
