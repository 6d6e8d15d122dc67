//! Finds room for names and costs. A label never covers a node or another label, and covers an edge only if it must.

use foldhash::HashSet;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::scene::{Focus, Look, Scene};
use crate::number::brief;
use crate::pictures::captions::short_name;
use crate::pictures::geometry::{Rect, Xy, whole, xy};
use crate::pictures::svg::text_width;

pub struct Label {
    pub text: String,
    pub class: &'static str,
    pub bounds: Rect,
    /// The point that it labels.
    pub anchor: Xy,
}

#[derive(Default)]
pub struct Lettering {
    pub labels: Vec<Label>,
    /// The nodes whose names are among them.
    pub named: HashSet<NodeIndex>,
    /// How many labels found no room.
    pub left_out: usize,
    /// How many lie on an edge.
    pub crossed: usize,
}

/// Labels the named nodes, then the routes, then the `wanted` nodes, then all the rest.
pub fn place(scene: &Scene, focus: &Focus, wanted: &[NodeIndex]) -> Lettering {
    let mut page = Page::new(scene, focus);
    for &node in &focus.named {
        page.name(node, true);
    }
    if scene.look.is_diagram() {
        let ends = focus.edges.iter().map(|&edge| scene.map.edge(edge)).flat_map(|edge| [edge.from, edge.to]);
        ends.for_each(|node| page.name(node, false));
        if scene.look == Look::Dotted {
            focus.edges.iter().for_each(|&edge| page.cost(edge, focus.width));
            page.is_choosy = true;
        }
        wanted.iter().chain(&scene.nodes).for_each(|&node| page.name(node, false));
        focus.edges.iter().for_each(|&edge| page.cost(edge, focus.width));
        scene.edges.iter().for_each(|&edge| page.cost(edge, 1.0));
    }
    page.lettering
}

/// The side of the squares in which the page keeps track of what is where.
const SQUARE: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    None,
    Edge(EdgeIndex),
    /// Several edges.
    Crossing,
    Solid,
}

/// Where a label could stand.
struct Place {
    bounds: Rect,
    anchor: Xy,
    /// How much worse than the first choice it is.
    penalty: usize,
    /// How far around it ink would confuse the reader.
    air: f64,
}

struct Page<'a> {
    scene: &'a Scene<'a>,
    columns: usize,
    squares: Vec<Ink>,
    /// The nodes and edges that have had their turn.
    named: HashSet<NodeIndex>,
    priced: HashSet<EdgeIndex>,
    /// On a crowded map, what is off the route gets a label only where that is quite clear.
    is_choosy: bool,
    lettering: Lettering,
}

impl<'a> Page<'a> {
    fn new(scene: &'a Scene<'a>, focus: &Focus) -> Self {
        let [columns, rows] = [scene.frame.size().x, scene.frame.size().y].map(|side| whole(side / SQUARE) + 1);
        let (named, priced, is_choosy, lettering) = Default::default();
        let mut page =
            Self { scene, columns, squares: vec![Ink::None; columns * rows], named, priced, is_choosy, lettering };
        let (nodes, edges) =
            if scene.look.is_diagram() { (&scene.nodes[..], &scene.edges[..]) } else { (&[][..], &[][..]) };
        for (edges, width) in [(edges, 0.0), (&focus.edges, focus.width)] {
            for &edge in edges {
                for point in scene.curves(edge).flat_map(|curve| curve.points(SQUARE)) {
                    page.fill(Rect::centred(point, xy(width, width)), Ink::Edge(edge));
                }
            }
        }
        for curve in focus.closed.iter().flat_map(|&edge| scene.curves(edge)) {
            page.fill(Rect::centred(curve.at(0.5), xy(12.0, 12.0)), Ink::Solid);
        }
        for (tip, direction) in edges.iter().filter_map(|&edge| super::layers::arrow(scene, edge)) {
            page.fill(Rect::centred(tip - direction * 4.0, xy(5.0, 5.0)), Ink::Solid);
        }
        for (nodes, ring) in [(nodes, 0.0), (&focus.named, super::RING)] {
            let side = 1.7 * (scene.look.radius() + ring);
            for &node in nodes {
                page.fill(Rect::centred(scene.at(node), xy(side, side)), Ink::Solid);
            }
        }
        page
    }

    /// The runs of squares under a box, which is cut to the frame.
    fn rows(&self, bounds: Rect) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> + use<> {
        let (columns, rows) = (self.columns, self.squares.len() / self.columns);
        let [low, high] = [bounds.min, bounds.max].map(|corner| (corner - self.scene.frame.min) / SQUARE);
        let [left, right] = [low.x, high.x].map(|x| whole(x).min(columns - 1));
        (whole(low.y)..=whole(high.y).min(rows - 1)).map(move |row| row * columns + left..=row * columns + right)
    }

    fn fill(&mut self, bounds: Rect, ink: Ink) {
        for square in self.rows(bounds).flatten() {
            self.squares[square] = match (self.squares[square], ink) {
                (Ink::Solid, _) | (_, Ink::Solid) => Ink::Solid,
                (old, _) if old == Ink::None || old == ink => ink,
                _ => Ink::Crossing,
            };
        }
    }

    /// Takes the best of the places, if any is free. A cost does not mind the ink of its `own` edge.
    fn put(&mut self, text: String, class: &'static str, own: Ink, places: impl Iterator<Item = Place>) -> bool {
        let under = |bounds| self.rows(bounds).flat_map(|row| &self.squares[row]);
        let foreign = |bounds| under(bounds).filter(|&&ink| ink != Ink::None && ink != own).count();
        let is_free = |&Place { bounds, .. }: &Place| {
            let frame = self.scene.frame;
            frame.contains(bounds.min) && frame.contains(bounds.max) && under(bounds).all(|&ink| ink != Ink::Solid)
        };
        let rated = places.filter(is_free).map(|Place { bounds, anchor, penalty, air }| {
            let covered = foreign(bounds);
            (covered * 20 + foreign(bounds.padded(air)) * 2 + penalty, covered, bounds, anchor)
        });
        let rated = rated.filter(|&(rating, covered, ..)| !self.is_choosy || covered == 0 && rating < 45);
        let Some((_, covered, bounds, anchor)) = rated.min_by_key(|&(rating, ..)| rating) else {
            self.lettering.left_out += 1;
            return false;
        };
        self.lettering.crossed += usize::from(covered > 0);
        self.fill(bounds, Ink::Solid);
        self.lettering.labels.push(Label { text, class, bounds, anchor });
        true
    }

    fn name(&mut self, node: NodeIndex, is_key: bool) {
        let (look, at) = (self.scene.look, self.scene.at(node));
        if look == Look::Lettered || !self.named.insert(node) {
            return;
        }
        let (class, font, ring) = match look {
            _ if is_key => ("key", 14.0, super::RING),
            Look::Dotted => ("name small", 10.5, 0.0),
            _ => ("name", 13.0, 0.0),
        };
        let text = short_name(self.scene.map, node);
        let size = xy(text_width(&text, font) + 2.0, font + 1.0);
        // The ends of a route must be named, even if that takes standing back.
        let gaps: &[f64] = if is_key || look == Look::Named { &[4.0, 10.0, 18.0] } else { &[3.0] };
        let places = gaps.iter().flat_map(|&gap| {
            Xy::compass().enumerate().map(move |(nth, side)| Place {
                bounds: beside(at, side, look.radius() + ring + gap, size),
                anchor: at,
                penalty: nth / 4 * 6 + whole(gap * gap),
                air: 5.0,
            })
        });
        if self.put(text, class, Ink::None, places) {
            self.lettering.named.insert(node);
        }
    }

    fn cost(&mut self, edge: EdgeIndex, width: f64) {
        let Some(curve) = self.scene.curves(edge).next().filter(|_| self.priced.insert(edge)) else { return };
        if self.is_choosy && (curve.to - curve.from).length() < 30.0 {
            self.lettering.left_out += 1;
            return;
        }
        let (class, font) = if self.scene.look == Look::Dotted { ("cost small", 10.5) } else { ("cost", 12.0) };
        let text = brief(self.scene.map.edge(edge).cost);
        let size = xy(text_width(&text, font) + 2.0, font);
        // The outer side of a bow comes first, away from any parallel edge.
        let outwards = curve.at(0.5) - (curve.from + curve.to) / 2.0 + xy(0.0, -0.1);
        // On a crowded map, costs would cut the route to pieces.
        let kinds = if self.scene.look == Look::Dotted { 2 } else { 3 };
        let shares = [0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78, 0.15, 0.85].into_iter().enumerate();
        let places = shares.flat_map(|(nth, t)| {
            let (at, towards) = (curve.at(t), curve.direction(t).across());
            let towards = if towards.dot(outwards) < 0.0 { towards * -1.0 } else { towards };
            let (gap, penalty) = (4.0 + width / 2.0, nth.div_ceil(2) * 7);
            // Beside its edge a cost reads best, but with other edges near, only one on the edge is sure to be its own.
            [
                Place { bounds: beside(at, towards, gap, size), anchor: at, penalty, air: 12.0 },
                Place { bounds: beside(at, towards * -1.0, gap, size), anchor: at, penalty: penalty + 4, air: 12.0 },
                Place {
                    bounds: Rect::centred(at, size),
                    anchor: at,
                    penalty: penalty + 24 + whole(width * 8.0),
                    air: 2.0,
                },
            ]
            .into_iter()
            .take(kinds)
        });
        self.put(text, class, Ink::Edge(edge), places);
    }
}

/// A box of this size whose nearest side or corner is `gap` from `at`, in the direction of `towards`.
fn beside(at: Xy, towards: Xy, gap: f64, size: Xy) -> Rect {
    let lean = |part: f64| (part * 2.5).clamp(-1.0, 1.0) / 2.0;
    Rect::centred(at + towards * gap + xy(size.x * lean(towards.x), size.y * lean(towards.y)), size)
}
