//! Where each node goes: by its coordinates if it has any, and otherwise by the shape of the graph.

mod neighbours;
mod pivots;
mod projection;
mod shape;
mod stress;

use graph_io::Map;
use petgraph::graph::NodeIndex;

use self::neighbours::Neighbours;
pub use self::projection::project;
use super::geometry::{Rect, Xy, xy};

/// A map of up to this many nodes is always drawn whole.
pub const SMALL_MAP: usize = 80;
/// Of a larger map, at least this many nodes are drawn.
pub const SURROUNDINGS: usize = 30;

/// Places in any unit, with y pointing down.
pub struct Layout {
    /// One for each node. On a large map, nodes without coordinates that are far from the search are nowhere.
    pub points: Vec<Xy>,
    /// The width of the Earth: an edge longer than half of it goes round the back.
    pub period: Option<f64>,
    /// Whether coordinates played no part. An edge is then about 1 long.
    pub is_invented: bool,
}

impl Layout {
    /// Places at least the nodes of `focus`. Where there is a choice, the first of them is left of the second.
    pub fn new(map: &Map, focus: &[NodeIndex]) -> Self {
        let mut layout = project(map, focus);
        layout.is_invented = Rect::around(layout.points.iter().copied()).longer_side() < 1e-100;
        if layout.is_invented {
            layout = Self { points: vec![Xy::NOWHERE; map.node_count()], period: None, is_invented: true };
        }
        if layout.points.iter().all(|point| point.is_somewhere()) {
            return layout;
        }
        let links = map.edges().iter().map(|edge| (edge.from.index(), edge.to.index()));
        let graph = Neighbours::new(map.node_count(), links);
        if !layout.is_invented {
            layout.scale_by(1.0 / layout.usual_edge(map));
            layout.hang_on_placed_nodes(&graph);
        }
        layout.add_loose_parts(&graph, focus);
        layout
    }

    /// The median length of the edges that have one, or else a guess.
    pub fn usual_edge(&self, map: &Map) -> f64 {
        let length = |edge: &graph_io::Edge| (self.points[edge.from.index()] - self.points[edge.to.index()]).length();
        let mut lengths: Vec<_> = map.edges().iter().map(length).filter(|&length| length > 0.0).collect();
        let extent = Rect::around(self.points.iter().copied()).longer_side().max(1e-100);
        let middle = lengths.len() / 2;
        if lengths.is_empty() {
            return extent / (map.node_count() as f64).sqrt();
        }
        lengths.select_nth_unstable_by(middle, f64::total_cmp).1.max(extent * 1e-9)
    }

    fn scale_by(&mut self, factor: f64) {
        let corner = Rect::around(self.points.iter().copied()).min;
        for point in &mut self.points {
            *point = (*point - corner) * factor;
        }
        self.period = self.period.map(|period| period * factor);
    }

    /// Places every node that edges join to a placed one.
    fn hang_on_placed_nodes(&mut self, graph: &Neighbours) {
        let placed: Vec<_> = (0..graph.len()).filter(|&node| self.points[node].is_somewhere()).collect();
        let nodes = graph.flood(&placed, usize::MAX, &mut graph.unreached());
        if nodes.len() == placed.len() {
            return;
        }
        for &node in &nodes[placed.len()..] {
            let anchor = graph.of(node).map(|other| self.points[other]).find(|point| point.is_somewhere());
            self.points[node] = anchor.unwrap_or_default() + Xy::spoke(node + 1);
        }
        let mut points: Vec<_> = nodes.iter().map(|&node| self.points[node]).collect();
        stress::settle(&graph.among(&nodes), &mut points, placed.len());
        for (node, point) in nodes.into_iter().zip(points) {
            self.points[node] = point;
        }
    }

    /// Lays out each part of the graph that is still nowhere, and sets the parts in rows below what is placed.
    fn add_loose_parts(&mut self, graph: &Neighbours, focus: &[NodeIndex]) {
        let is_loose = |node: &usize| !self.points[*node].is_somewhere();
        let mut seeds: Vec<_> = focus.iter().map(|node| node.index()).filter(is_loose).collect();
        let most = (seeds.len() * 3 / 2).max(SURROUNDINGS);
        if graph.len() <= SMALL_MAP {
            seeds.extend((0..graph.len()).filter(is_loose));
        }
        // Leaving out a small remainder would gain nothing.
        let most = if most > graph.len() * 2 / 3 { usize::MAX } else { most };
        let nodes = graph.flood(&seeds, most, &mut graph.unreached());
        let loose = graph.among(&nodes);

        let placed = Rect::around(self.points.iter().copied());
        let mut cursor = xy(placed.min.x, placed.max.y + 1.0);
        let (mut right, mut bottom) = (placed.max.x.max(cursor.x + (nodes.len() as f64).sqrt() * 1.5), cursor.y);
        let mut hops = loose.unreached();
        for first in 0..loose.len() {
            let mut part = loose.flood(&[first], usize::MAX, &mut hops);
            if part.is_empty() {
                continue;
            }
            let ends = [first, part[1..].iter().copied().min().unwrap_or(first)];
            // In the map's own order, a graph has the same shape whichever search ran on it.
            part.sort_unstable_by_key(|&member| nodes[member]);
            let ends = ends.map(|end| part.partition_point(|&member| nodes[member] < nodes[end]));
            let points = shape::arrange(&loose.among(&part), ends);
            let bounds = Rect::around(points.iter().copied());
            if cursor.x > placed.min.x && cursor.x + bounds.size().x > right {
                cursor = xy(placed.min.x, bottom + 0.8);
            }
            for (member, point) in part.into_iter().zip(points) {
                self.points[nodes[member]] = point - bounds.min + cursor;
            }
            (right, bottom) = (right.max(cursor.x + bounds.size().x), bottom.max(cursor.y + bounds.size().y));
            cursor.x += bounds.size().x + 0.8;
        }
    }
}
