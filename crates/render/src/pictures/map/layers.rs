//! The parts of a drawn map that are the same for every search on it.

use petgraph::graph::EdgeIndex;
use searchers::Question;

use super::RING;
use super::coarse::{self, Mesh};
use super::scene::{Look, Scene};
use crate::pictures::captions::short_name;
use crate::pictures::geometry::{Px, Rect, Xy, xy};
use crate::pictures::panel::{Role, closed_edges, roles};
use crate::pictures::svg;

/// What lies under a search: the edges, or a grid's floor and walls.
pub fn ground(scene: &Scene) -> String {
    let mut out = String::new();
    match scene.look {
        Look::Cells(side) => {
            let cells = scene.nodes.iter().map(|&node| scene.at(node));
            let walls =
                if scene.is_cropped { scene.frame } else { Rect::around(cells.clone()).padded(side / 2.0 + 2.0) };
            rectangle(&mut out, "walls", walls);
            out += &coarse::area("floor", &cells, mesh(scene), 270_000);
        }
        Look::Roads => out += &coarse::roads(&scene.edges.iter().flat_map(|&edge| scene.lines(edge)), scene.frame),
        _ => svg::path(&mut out, "edge", &trail(scene, &scene.edges)),
    }
    out
}

/// What lies over a search: arrowheads, names and costs.
pub fn lettering(scene: &Scene) -> String {
    let (mut out, mut heads) = (String::new(), String::new());
    if scene.look.is_diagram() {
        let length = if scene.look == Look::Dotted { 6.0 } else { 11.0 };
        for (tip, direction) in scene.edges.iter().filter_map(|&edge| arrow(scene, edge)) {
            let (base, wing) = (tip - direction * length, direction.across() * (length * 0.45));
            put!(&mut heads, "M{tip} {} {}z", base + wing, base - wing);
        }
    }
    svg::path(&mut out, "arrow", &heads);
    if scene.look == Look::Lettered {
        for &node in &scene.nodes {
            svg::text(&mut out, "inside", scene.at(node) + xy(0.0, 4.6), &short_name(scene.map, node));
        }
    }
    for label in &scene.lettering.labels {
        svg::text(&mut out, label.class, label.bounds.centre() + xy(0.0, label.bounds.size().y * 0.32), &label.text);
    }
    if scene.is_cropped {
        rectangle(&mut out, "border", scene.frame.padded(-0.5));
    }
    out
}

/// The signs for the start, goals, stops and closures.
pub fn signs(scene: &Scene, question: &Question) -> String {
    let mut out = String::new();
    for (node, role) in roles(question) {
        sign(&mut out, role, scene.at(node), scene.look.radius() + RING - 1.5);
    }
    for curve in closed_edges(scene.map, question).into_iter().flat_map(|edge| scene.curves(edge)) {
        sign(&mut out, Role::Closed, curve.at(0.5), 7.0);
    }
    out
}

/// Each role has a shape of its own, so that the signs can be told apart without colour.
pub fn sign(out: &mut String, role: Role, at: Xy, radius: f64) {
    let corners =
        |radius: f64| [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| at + xy(x, y) * radius);
    let data = match role {
        Role::Start => return svg::circle(out, role.name(), at, radius),
        Role::Goal => corners(radius - 0.5).map(|corner| corner.to_string()).join(" ") + "z",
        Role::Stop => {
            let (wide, tall) = (xy(radius * 1.25, 0.0), xy(0.0, radius * 1.25));
            format!("{} {} {} {}z", at - tall, at + wide, at + tall, at - wide)
        }
        Role::Closed => {
            let [a, b, c, d] = corners(radius * 0.75);
            format!("{a} {c}M{b} {d}")
        }
    };
    svg::path(out, role.name(), &format!("M{data}"));
}

/// Edges as path data.
pub fn trail(scene: &Scene, edges: &[EdgeIndex]) -> String {
    edges.iter().flat_map(|&edge| scene.curves(edge)).map(|curve| curve.to_string()).collect()
}

/// The tip and direction of the arrowhead on an edge, if it has one.
pub fn arrow(scene: &Scene, edge: EdgeIndex) -> Option<(Xy, Xy)> {
    (scene.map.is_one_way(edge) && !scene.is_half_of_a_street(edge)).then_some(())?;
    let (curve, end) = (scene.curves(edge).last()?, scene.at(scene.map.edge(edge).to));
    let back_by = |distance: f64| curve.points(1.0).rev().find(|&point| (point - end).length() >= distance);
    let tip = back_by(scene.look.radius() + 1.0)?;
    Some((tip, (tip - back_by(scene.look.radius() + 9.0).unwrap_or(curve.from)).unit()?))
}

/// The squares in which nodes are shaded where they are not drawn one by one.
pub fn mesh(scene: &Scene) -> Mesh {
    let origin = scene.nodes.first().map_or(scene.frame.min, |&node| scene.at(node));
    let spacing = (scene.frame.size().x * scene.frame.size().y / scene.nodes.len() as f64).sqrt();
    let side = if let Look::Cells(side) = scene.look { side } else { (spacing / 2.0).round().clamp(3.0, 6.0) };
    Mesh { origin, side }
}

fn rectangle(out: &mut String, class: &str, bounds: Rect) {
    let [x, y, width, height] = [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y].map(Px);
    put!(out, "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n");
}
