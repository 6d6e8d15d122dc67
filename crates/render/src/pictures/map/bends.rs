//! Curves for the edges that a straight line would hide: loops, parallel edges, and edges through other nodes.

use std::collections::BTreeMap;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::scene::{Look, Scene};
use crate::pictures::geometry::{Curve, Xy, xy};

pub type Bends = BTreeMap<EdgeIndex, Curve>;

pub fn bends(scene: &Scene) -> Bends {
    let mut bundles = BTreeMap::<_, Vec<_>>::new();
    for &edge in scene.edges.iter().filter(|&&edge| !scene.is_half_of_a_street(edge)) {
        let graph_io::Edge { from, to, .. } = scene.map.edge(edge);
        bundles.entry((from.min(to), from.max(to))).or_default().push(edge);
    }
    let mut bends = Bends::new();
    for (&(a, b), edges) in &bundles {
        let (from, to) = (scene.at(a), scene.at(b));
        if a == b {
            let away = open_side(scene, a, bundles.keys());
            let step = (60.0 / edges.len() as f64).min(18.0);
            let first = scene.look.radius() + if scene.look == Look::Dotted { 10.0 } else { 24.0 };
            let reach = |nth: usize| away * (first + step * nth as f64);
            bends.extend(edges.iter().enumerate().map(|(nth, &edge)| (edge, Curve::looped(from, reach(nth)))));
        } else if scene.frame.contains(from) && scene.frame.contains(to) && scene.lines(edges[0]).count() == 1 {
            let [least, most] = if scene.look == Look::Dotted { [1.0, 4.0] } else { [8.0, 24.0] };
            let widest = ((to - from).length() / 5.0).clamp(least, most);
            let (gap, middle) = (widest.min(120.0 / edges.len() as f64), clear_bulge(scene, a, b));
            for (nth, &edge) in edges.iter().enumerate() {
                let bulge = middle + gap * (nth as f64 - (edges.len() - 1) as f64 / 2.0);
                let is_forward = scene.map.edge(edge).from == a;
                let curve = if is_forward { Curve::bowed(from, to, bulge) } else { Curve::bowed(to, from, -bulge) };
                bends.extend(curve.handles.map(|_| (edge, curve)));
            }
        }
    }
    bends
}

/// The direction from a node that is farthest from all its edges.
fn open_side<'a>(scene: &Scene, node: NodeIndex, pairs: impl Iterator<Item = &'a (NodeIndex, NodeIndex)>) -> Xy {
    let others = pairs.filter(|&&(a, b)| a == node || b == node).map(|&(a, b)| if a == node { b } else { a });
    let taken: Vec<_> = others.filter_map(|other| (scene.at(other) - scene.at(node)).unit()).collect();
    let crowding = |side: &Xy| taken.iter().map(|edge| edge.dot(*side)).fold(-1.0, f64::max);
    let sides = Xy::compass();
    sides.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(xy(0.0, -1.0))
}

/// The least bulge at which the edge from `a` to `b` passes clear of every other node, or 0 if there is none.
fn clear_bulge(scene: &Scene, a: NodeIndex, b: NodeIndex) -> f64 {
    if scene.look == Look::Dotted {
        return 0.0;
    }
    let (from, to, clearance) = (scene.at(a), scene.at(b), scene.look.radius() + 5.0);
    let others = scene.nodes.iter().filter(|&&node| node != a && node != b).map(|&node| scene.at(node));
    let near: Vec<_> = others.filter(|point| point.distance_to_segment(from, to) < 100.0).collect();
    let is_clear = |&bulge: &f64| {
        let margin = if bulge == 0.0 { clearance } else { clearance + 8.0 };
        Curve::bowed(from, to, bulge).points(6.0).all(|point| near.iter().all(|&node| (node - point).length() > margin))
    };
    [0.0, 25.0, -25.0, 45.0, -45.0, 70.0, -70.0].into_iter().find(is_clear).unwrap_or_default()
}
