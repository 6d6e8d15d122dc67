//! The part of a map that is drawn, at its size on the page.

use foldhash::HashSet;
use graph_io::{Map, Surface};
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::bends::{Bends, bends};
use super::labels::{self, Lettering};
use crate::number::grouped;
use crate::pictures::captions::short_name;
use crate::pictures::geometry::{Curve, Rect, Xy, xy};
use crate::pictures::layout::{Layout, SMALL_MAP, SURROUNDINGS};
use crate::pictures::svg::text_width;

/// Past these, nodes and edges in view are too many to draw one by one.
const MOST_NODES: usize = 700;
const MOST_EDGES: usize = 2500;

/// How much detail there is room for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// Discs with their short names inside.
    Lettered,
    /// Discs with their names beside them.
    Named,
    /// Dots, with those names and costs that fit.
    Dotted,
    /// Thin lines only.
    Roads,
    /// The squares of a grid, of this side.
    Cells(f64),
}

impl Look {
    pub fn radius(self) -> f64 {
        match self {
            Self::Lettered => 14.0,
            Self::Named => 6.5,
            Self::Dotted | Self::Roads => 3.5,
            Self::Cells(side) => (side / 2.0 - 5.0).max(3.5),
        }
    }

    /// Whether there is room to label everything.
    pub fn is_small(self) -> bool {
        matches!(self, Self::Lettered | Self::Named)
    }

    /// Whether each node and edge is drawn by itself.
    pub fn is_diagram(self) -> bool {
        matches!(self, Self::Lettered | Self::Named | Self::Dotted)
    }
}

/// What a scene must show. Earlier entries get their labels first.
#[derive(Default)]
pub struct Focus {
    /// The nodes that the questions name.
    pub named: Vec<NodeIndex>,
    /// The edges of the routes, and closed ones.
    pub edges: Vec<EdgeIndex>,
    /// How wide those are drawn.
    pub width: f64,
    pub closed: Vec<EdgeIndex>,
    /// The nodes that the searches touched.
    pub touched: Vec<NodeIndex>,
}

impl Focus {
    /// Every node, once.
    pub fn nodes(&self, map: &Map) -> Vec<NodeIndex> {
        let ends = self.edges.iter().map(|&edge| map.edge(edge)).flat_map(|edge| [edge.from, edge.to]);
        let nodes = self.named.iter().copied().chain(ends).chain(self.touched.iter().copied());
        let mut is_new = vec![true; map.node_count()];
        nodes.filter(|node| std::mem::take(&mut is_new[node.index()])).collect()
    }
}

pub struct Scene<'a> {
    pub map: &'a Map,
    pub frame: Rect,
    /// Whether the map goes on beyond the frame.
    pub is_cropped: bool,
    pub look: Look,
    /// The nodes and edges in view, in the map's order.
    pub nodes: Vec<NodeIndex>,
    pub edges: Vec<EdgeIndex>,
    pub lettering: Lettering,
    layout: Layout,
    bends: Bends,
    /// The ends of the one-way edges in view, on a crowded map.
    one_ways: HashSet<(NodeIndex, NodeIndex)>,
}

impl<'a> Scene<'a> {
    /// A scene of a large map fills `room`. One of a small map is as large as its labels need.
    pub fn new(map: &'a Map, focus: &Focus, room: Xy) -> Self {
        let wanted = focus.nodes(map);
        let layout = Layout::new(map, &wanted);
        let window = window(map, &layout, &wanted);
        let frame = window.unwrap_or_else(|| Rect::around(layout.points.iter().copied()));
        let (nodes, edges, lettering, bends, one_ways) = Default::default();
        let is_cropped = window.is_some();
        let mut scene =
            Self { map, frame, is_cropped, look: Look::Roads, nodes, edges, lettering, layout, bends, one_ways };
        scene.nodes = map.nodes().filter(|&node| frame.contains(scene.at(node))).collect();
        scene.edges = (0..map.edge_count()).map(EdgeIndex::new).filter(|&edge| scene.lines(edge).count() > 0).collect();

        let count = scene.nodes.len();
        let is_small = count <= SMALL_MAP && scene.edges.len() <= MOST_EDGES;
        let fit = |room: Xy| (room.x / frame.size().x).min(room.y / frame.size().y).min(1e100);
        let (look, scale) = if map.surface() == Some(Surface::Grid) {
            let side = fit(room).min(36.0);
            let side = if side > 1.0 { side.round() } else { side };
            (Look::Cells(side), side)
        } else if is_small {
            let fits_inside = scene.nodes.iter().all(|&node| text_width(&short_name(map, node), 13.0) <= 23.0);
            let modest =
                if scene.layout.is_invented { 125.0 } else { 170.0 * (count as f64).sqrt() / frame.longer_side() };
            let look = if fits_inside { Look::Lettered } else { Look::Named };
            (look, fit(xy(room.x.min(740.0), room.y.min(560.0))).min(modest).min(1e100))
        } else {
            (if count <= MOST_NODES && scene.edges.len() <= MOST_EDGES { Look::Dotted } else { Look::Roads }, fit(room))
        };
        scene.look = look;
        if look == Look::Dotted {
            let one_ways = scene.edges.iter().filter(|&&edge| map.is_one_way(edge)).map(|&edge| map.edge(edge));
            scene.one_ways = one_ways.map(|edge| (edge.from, edge.to)).collect();
        }
        scene.zoom(frame.min, scale);
        scene.letter(focus, &wanted, room);
        scene
    }

    fn zoom(&mut self, origin: Xy, factor: f64) {
        let moved = |point: Xy| (point - origin) * factor;
        self.layout.points.iter_mut().for_each(|point| *point = moved(*point));
        self.layout.period = self.layout.period.map(|period| period * factor);
        self.frame = Rect { min: moved(self.frame.min), max: moved(self.frame.max) };
    }

    /// Places the labels, enlarging a small map until they all fit, and then trims the frame.
    fn letter(&mut self, focus: &Focus, wanted: &[NodeIndex], room: Xy) {
        let is_small = self.look.is_small();
        for attempt in 0.. {
            if is_small {
                self.part_crowded_nodes();
            }
            if !self.is_cropped {
                let margin = if let Look::Cells(side) = self.look { side / 2.0 } else { 0.0 };
                self.frame = Rect::around(self.nodes.iter().map(|&node| self.at(node))).padded(margin + 250.0);
            }
            if self.look.is_diagram() {
                self.bends = bends(self);
            }
            self.lettering = labels::place(self, focus, wanted);
            // Some labels lie on an edge at any size, so the larger the map has grown, the more of them may.
            let is_clear =
                self.lettering.left_out == 0 && self.lettering.crossed * 50 <= attempt * self.lettering.labels.len();
            let is_largest = self.is_cropped && self.frame.size().x * 1.2 > room.x || attempt == 5;
            if !is_small || is_clear || is_largest {
                break;
            }
            self.zoom(Xy::default(), 1.2);
        }
        if !self.is_cropped {
            let nodes = Rect::around(self.nodes.iter().map(|&node| self.at(node))).padded(self.look.radius() + 6.0);
            let bent = self.bends.values().flat_map(|curve| curve.points(5.0));
            let labels = self.lettering.labels.iter().flat_map(|label| [label.bounds.min, label.bounds.max]);
            self.frame = Rect::around([nodes.min, nodes.max].into_iter().chain(bent).chain(labels)).padded(6.0);
        }
    }

    /// Nudges apart nodes that would hide each other, or the edge between them.
    fn part_crowded_nodes(&mut self) {
        let least = 2.0 * self.look.radius() + 14.0;
        let points = &mut self.layout.points;
        for _ in 0..40 {
            for (position, a) in self.nodes.iter().map(|node| node.index()).enumerate() {
                for b in self.nodes[..position].iter().map(|node| node.index()) {
                    let apart = points[a] - points[b];
                    if apart.length() < least {
                        let push = apart.unit().unwrap_or(Xy::spoke(a)) * ((least - apart.length()) / 2.0);
                        points[a] += push;
                        points[b] += push * -1.0;
                    }
                }
            }
        }
    }

    pub fn at(&self, node: NodeIndex) -> Xy {
        self.layout.points[node.index()]
    }

    pub fn is_labelled(&self, node: NodeIndex) -> bool {
        self.look == Look::Lettered || self.lettering.named.contains(&node)
    }

    /// Whether a one-way edge and its opposite are drawn as one plain line, as they are on a crowded map.
    pub fn is_half_of_a_street(&self, edge: EdgeIndex) -> bool {
        let graph_io::Edge { from, to, .. } = self.map.edge(edge);
        from != to && self.map.is_one_way(edge) && self.one_ways.contains(&(to, from))
    }

    /// An edge as straight lines within the frame: two if it goes round the back of the Earth.
    pub fn lines(&self, edge: EdgeIndex) -> impl Iterator<Item = Curve> + Clone + use<> {
        let graph_io::Edge { from, to, .. } = self.map.edge(edge);
        let (from, to, frame) = (self.at(from), self.at(to), self.frame);
        let lap = self.layout.period.filter(|period| (to.x - from.x).abs() > period / 2.0);
        let lap = lap.map(|period| xy(period.copysign(to.x - from.x), 0.0));
        let lines = [Some((from, to - lap.unwrap_or_default())), lap.map(|lap| (from + lap, to))];
        lines.into_iter().flatten().filter_map(move |(a, b)| frame.clip(a, b)).map(|(a, b)| Curve::straight(a, b))
    }

    /// An edge as it is drawn, in its own direction.
    pub fn curves(&self, edge: EdgeIndex) -> impl Iterator<Item = Curve> + use<> {
        let bent = self.bends.get(&edge).copied();
        bent.into_iter().chain(self.lines(edge).filter(move |_| bent.is_none()))
    }

    /// What the reader should know about how the map is drawn.
    pub fn notes(&self) -> Vec<String> {
        let [shown, all] = [self.nodes.len(), self.map.node_count()].map(|count| grouped(count as u64));
        let is_guessed = |&node: &NodeIndex| self.map.position(node).is_none();
        let notes = [
            (shown != all, format!("The part of the map around the search: {shown} of its {all} nodes.")),
            (self.layout.is_invented, "The layout is automatic: lengths do not show costs.".into()),
            (
                !self.layout.is_invented && self.nodes.iter().any(is_guessed),
                "Nodes without coordinates are placed near their neighbours.".into(),
            ),
            (self.lettering.left_out > 0, "Labels that would overlap are left out.".into()),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}

/// The box around the wanted nodes and their surroundings, unless that is most of the map.
fn window(map: &Map, layout: &Layout, wanted: &[NodeIndex]) -> Option<Rect> {
    let is_grid = map.surface() == Some(Surface::Grid);
    if layout.is_invented || map.node_count() <= if is_grid { 2500 } else { SMALL_MAP } {
        return None;
    }
    let bounds = Rect::around(wanted.iter().map(|node| layout.points[node.index()]));
    let placed = || layout.points.iter().copied().filter(|point| point.is_somewhere());
    let mut distances: Vec<_> = placed().map(|point| (point - bounds.centre()).length()).collect();
    let nearby = (if is_grid { 300 } else { SURROUNDINGS }).min(distances.len() - 1);
    let reach = *distances.select_nth_unstable_by(nearby, f64::total_cmp).1;
    let longer = (bounds.longer_side() * 1.2).max(reach * 2.0);
    let size = bounds.padded(longer / 12.0).size();
    let window = Rect::centred(bounds.centre(), xy(size.x.max(longer * 0.9), size.y.max(longer * 0.6)));
    let (inside, whole) = (placed().filter(|&point| window.contains(point)).count(), Rect::around(placed()));
    let is_worthwhile = inside < distances.len() * 2 / 3 || longer < whole.longer_side() * 0.7;
    (longer > 1e-100 && is_worthwhile).then_some(window)
}
