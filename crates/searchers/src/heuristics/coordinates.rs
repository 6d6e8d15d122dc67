//! Where nodes lie, and how far apart.

use std::f64::consts::SQRT_2;

use petgraph::graph::NodeIndex;

use super::placing::place_the_rest;
use super::scale::{Ratio, Scale};
use crate::Network;

/// A position on a plane, with 0 as its third part, or a unit vector on a sphere.
pub(super) type Point = [f64; 3];

/// What coordinates lie on, which decides how distance is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// Euclidean distance.
    Plane,
    /// Octile distance: moves go in eight directions.
    Grid,
    /// Great-circle distance. x is longitude and y latitude, in degrees.
    Sphere {
        /// In the unit that distances are to have.
        radius: f64,
    },
}

impl Surface {
    /// The Earth, measured in metres or miles if `unit` names one of those, and otherwise in kilometres.
    pub fn earth(unit: &str) -> Self {
        let metres_in_unit = match unit.trim().to_lowercase().as_str() {
            "m" | "metres" | "meters" => 1.0,
            "mi" | "miles" => 1609.344,
            _ => 1000.0,
        };
        Self::Sphere { radius: 6_371_008.8 / metres_in_unit }
    }

    fn point(self, [x, y]: [f64; 2]) -> Point {
        let Self::Sphere { .. } = self else { return [x, y, 0.0] };
        let ((sin_lon, cos_lon), (sin_lat, cos_lat)) = (x.to_radians().sin_cos(), y.to_radians().sin_cos());
        [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat]
    }

    pub(super) fn distance(self, a: &Point, b: &Point) -> f64 {
        match self {
            Self::Sphere { radius } => 2.0 * radius * (squared_chord(a, b).sqrt() / 2.0).min(1.0).asin(),
            Self::Plane | Self::Grid => self.quick_distance(a, b),
        }
    }

    /// At most the [`distance`](Self::distance), and without trigonometry.
    #[inline]
    pub(super) fn quick_distance(self, a: &Point, b: &Point) -> f64 {
        match self {
            Self::Plane => squared_chord(a, b).sqrt(),
            Self::Grid => {
                let (dx, dy) = ((a[0] - b[0]).abs(), (a[1] - b[1]).abs());
                (dx - dy).abs() + SQRT_2 * if dx < dy { dx } else { dy }
            }
            // Two terms of the arc's series in the chord. They never grow faster than the arc, so they stay consistent.
            Self::Sphere { radius } => {
                let squared = squared_chord(a, b);
                squared.sqrt() * (radius + squared * (radius * (1.0 / 24.0)))
            }
        }
    }
}

#[inline]
pub(super) fn squared_chord(a: &Point, b: &Point) -> f64 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    x * x + y * y + z * z
}

/// The positions of a network's nodes, and what its edges say that a unit of distance costs at least.
///
/// [`StraightLine`](crate::StraightLine) makes a heuristic of them.
#[derive(Clone, Debug)]
pub struct Coordinates {
    pub(super) surface: Surface,
    /// One for every node: those without a position have been given one.
    pub(super) points: Vec<Point>,
    placed: Vec<bool>,
    pub(super) scale: Scale,
}

impl Coordinates {
    /// Asks `position` for each node's `[x, y]`. Some nodes may have none; a NaN or a value past 1e150 counts as none.
    pub fn new(network: &Network, surface: Surface, mut position: impl FnMut(NodeIndex) -> Option<[f64; 2]>) -> Self {
        let (mut points, placed): (Vec<_>, Vec<_>) = network
            .nodes()
            .map(|node| position(node).filter(|at| at.iter().all(|part| part.abs() <= 1e150)))
            .map(|at| (surface.point(at.unwrap_or_default()), at.is_some()))
            .unzip();
        place_the_rest(network, surface, &mut points, &placed);
        let scale = Scale::new(network, surface, &points);
        Self { surface, points, placed, scale }
    }

    /// Whether `node` came with a position.
    pub fn is_placed(&self, node: NodeIndex) -> bool {
        self.placed.get(node.index()) == Some(&true)
    }

    /// The plain distance between two nodes, if both came with a position.
    pub fn distance(&self, a: NodeIndex, b: NodeIndex) -> Option<f64> {
        (self.is_placed(a) && self.is_placed(b))
            .then(|| self.surface.distance(&self.points[a.index()], &self.points[b.index()]))
    }

    /// The edges that cost least for their length, the least first. The first one's ratio is the safe
    /// scale: no route costs less than that times the distance between its ends.
    pub fn cheapest_edges(&self) -> &[Ratio] {
        &self.scale.cheapest
    }

    /// What [`StraightLine`](crate::StraightLine) charges for a unit of distance far from the goal, and
    /// what it takes off for the edges that cost less than that.
    pub fn steepest_scale(&self) -> (f64, f64) {
        self.scale.steepest()
    }
}
