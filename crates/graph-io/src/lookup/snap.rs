//! The node nearest to a point.

use std::collections::HashSet;

use petgraph::graph::NodeIndex;
use rstar::primitives::GeomWithData;
use rstar::{PointDistance, RTree};

use crate::{LookupError, Map, Place, Point, Surface};

const EARTH_RADIUS_METRES: f64 = 6_371_008.8;
const ALWAYS_NEAR_METRES: f64 = 1000.0;

#[derive(Debug)]
pub(super) struct PointIndex {
    tree: Tree,
    /// The length of each node's longest edge.
    reach: Vec<f64>,
}

type NodeTree<const AXES: usize> = RTree<GeomWithData<[f64; AXES], NodeIndex>>;

/// An R-tree is Cartesian, so a sphere's points go in as unit vectors: the nearest by chord is the nearest by arc.
#[derive(Debug)]
enum Tree {
    Flat(NodeTree<2>),
    Round(NodeTree<3>),
}

fn flat(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

fn round(point: Point) -> [f64; 3] {
    let ((sin_lon, cos_lon), (sin_lat, cos_lat)) = (point.x.to_radians().sin_cos(), point.y.to_radians().sin_cos());
    [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat]
}

fn distance(surface: Surface, a: Point, b: Point) -> f64 {
    if surface == Surface::Sphere {
        let half_chord = round(a).distance_2(&round(b)).sqrt() / 2.0;
        2.0 * EARTH_RADIUS_METRES * half_chord.min(1.0).asin()
    } else {
        (a.x - b.x).hypot(a.y - b.y)
    }
}

/// The first of the nodes at the least distance.
fn first_nearest(nodes: impl Iterator<Item = (f64, NodeIndex)>) -> Option<NodeIndex> {
    nodes.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, node)| node)
}

fn nearest_in<const AXES: usize>(tree: &NodeTree<AXES>, point: [f64; AXES]) -> Option<NodeIndex> {
    let mut by_distance = tree.nearest_neighbor_iter_with_distance_2(point).peekable();
    let least = by_distance.peek()?.1;
    first_nearest(
        by_distance.take_while(|&(_, squared)| squared <= least).map(|(entry, squared)| (squared, entry.data)),
    )
}

impl Map {
    /// Snaps `text`, which follows an `@`.
    pub(super) fn snap(&self, text: &str, radius: Option<f64>) -> Result<Place, LookupError> {
        let bad_point = |swapped| LookupError::BadPoint { point: format!("@{text}"), surface: self.surface, swapped };
        let numbers = text.split_once(',').and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let (Some(surface), Some((first, second))) = (self.surface, numbers) else {
            return Err(bad_point(None));
        };
        let (as_x_y, as_lat_lon) = (Point { x: first, y: second }, Point { x: second, y: first });
        let on_sphere = surface == Surface::Sphere;

        let is_near = |node, distance: f64| match radius {
            Some(radius) => distance <= radius,
            None => (on_sphere && distance <= ALWAYS_NEAR_METRES) || distance <= self.reach(surface, node),
        };
        let swapped = || {
            let (node, distance) = self.nearest(surface, as_x_y).filter(|_| on_sphere)?;
            is_near(node, distance).then(|| format!("@{second},{first}"))
        };
        match self.nearest(surface, if on_sphere { as_lat_lon } else { as_x_y }) {
            Some((node, distance)) if is_near(node, distance) => Ok(Place { node, snapped: Some(distance) }),
            Some((node, distance)) => {
                let (point, nearest) = (format!("@{text}"), self.id(node).into_owned());
                Err(LookupError::TooFar { point, surface, nearest, distance, swapped: swapped() })
            }
            None => Err(bad_point(swapped())),
        }
    }

    fn nearest(&self, surface: Surface, point: Point) -> Option<(NodeIndex, f64)> {
        if !point.lies_on(surface) {
            return None;
        }
        let node = match self.point_index(surface).map(|index| &index.tree) {
            Some(Tree::Flat(tree)) => nearest_in(tree, flat(point)),
            Some(Tree::Round(tree)) => nearest_in(tree, round(point)),
            None if surface == Surface::Sphere => self.scan(round, point),
            None => self.scan(flat, point),
        }?;
        Some((node, distance(surface, point, self.position(node)?)))
    }

    fn placed_nodes(&self) -> impl Iterator<Item = (NodeIndex, Point)> {
        self.nodes().filter_map(|node| Some((node, self.position(node)?)))
    }

    fn scan<const AXES: usize>(&self, embed: impl Fn(Point) -> [f64; AXES], point: Point) -> Option<NodeIndex> {
        let point = embed(point);
        first_nearest(self.placed_nodes().map(|(node, position)| (embed(position).distance_2(&point), node)))
    }

    fn reach(&self, surface: Surface, node: NodeIndex) -> f64 {
        if let Some(index) = self.point_index(surface) {
            return index.reach[node.index()];
        }
        let incident = self.edges().iter().filter(|edge| edge.from == node || edge.to == node);
        incident.map(|edge| self.length(surface, edge.from, edge.to)).fold(0.0, f64::max)
    }

    fn length(&self, surface: Surface, from: NodeIndex, to: NodeIndex) -> f64 {
        self.position(from).zip(self.position(to)).map_or(0.0, |(from, to)| distance(surface, from, to))
    }

    fn point_index(&self, surface: Surface) -> Option<&PointIndex> {
        self.indexes.points.get(|| {
            let mut reach = vec![0.0_f64; self.node_count()];
            for edge in self.edges() {
                let length = self.length(surface, edge.from, edge.to);
                for end in [edge.from.index(), edge.to.index()] {
                    reach[end] = reach[end].max(length);
                }
            }
            let tree =
                if surface == Surface::Sphere { Tree::Round(self.tree(round)) } else { Tree::Flat(self.tree(flat)) };
            PointIndex { tree, reach }
        })
    }

    /// Holds only the first node at each position, so that a crowd there does not slow down breaking ties.
    fn tree<const AXES: usize>(&self, embed: impl Fn(Point) -> [f64; AXES]) -> NodeTree<AXES> {
        let mut seen = HashSet::with_hasher(foldhash::fast::RandomState::default());
        let firsts = self.placed_nodes().filter(|(_, point)| seen.insert((point.x.to_bits(), point.y.to_bits())));
        RTree::bulk_load(firsts.map(|(node, point)| GeomWithData::new(embed(point), node)).collect())
    }
}
