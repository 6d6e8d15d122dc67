//! A layout for one connected graph that fits a page.

use std::f64::consts::{PI, TAU};

use super::neighbours::Neighbours;
use super::{pivots, stress};
use crate::pictures::geometry::{Rect, Xy, xy};

/// Places with edges about 1 long, wider than tall, and with the first of the `ends` left of the second.
pub fn arrange(graph: &Neighbours, ends: [usize; 2]) -> Vec<Xy> {
    let count = graph.len();
    let links = graph.links();
    let mut points = if let Some(points) = chain(graph, &links).or_else(|| ring(graph, &links)) {
        points
    } else if count <= stress::ALL_PAIRS {
        stress::best_of_several(graph)
    } else {
        let mut points = pivots::rough(graph);
        stress::settle(graph, &mut points, 0);
        points
    };
    turn(&mut points, ends);
    fold(&mut points);
    points
}

/// A straight line, for a graph that is one.
fn chain(graph: &Neighbours, links: &[(usize, usize)]) -> Option<Vec<Xy>> {
    (links.len() + 1 == graph.len()).then_some(())?;
    let end = graph.flood(&[0], usize::MAX, &mut graph.unreached()).pop()?;
    let hops = graph.hops_from(end);
    hops.contains(&(links.len() as u32)).then(|| hops.iter().map(|&hops| xy(hops.into(), 0.0)).collect())
}

/// Stars and nearly complete graphs have no shape that distances could bring out. They are clearest on a circle.
fn ring(graph: &Neighbours, links: &[(usize, usize)]) -> Option<Vec<Xy>> {
    let count = graph.len();
    if count < 5 {
        return None;
    }

    let hub = (0..count).max_by_key(|&node| graph.of(node).len());
    let hub = hub.filter(|&hub| links.iter().all(|&(a, b)| a == hub || b == hub));
    let seats = count - usize::from(hub.is_some());
    let radius = (seats as f64 * if hub.is_some() { 0.4 } else { 1.4 } / TAU).max(1.0);
    let place = |node: usize| match hub {
        Some(hub) if node == hub => Xy::default(),
        _ => Xy::at_angle(TAU * (node - usize::from(hub.is_some_and(|hub| hub < node))) as f64 / seats as f64) * radius,
    };
    (hub.is_some() || count > 5 && links.len() * 10 >= count * (count - 1) * 3).then(|| (0..count).map(place).collect())
}

/// Lays the long side level. If that leaves a choice, the two ends are level too.
fn turn(points: &mut [Xy], ends: [usize; 2]) {
    let [first, second] = ends.map(|end| points[end]);
    let centre = points.iter().fold(Xy::default(), |sum, &point| sum + point) / points.len() as f64;
    let offsets = || points.iter().map(|&point| point - centre);
    let spread = |axis: Xy| offsets().map(|offset| offset.dot(axis).powi(2)).sum::<f64>();
    // Doubling each angle makes opposite directions add up instead of cancelling.
    let doubled = offsets().fold(Xy::default(), |sum, at| sum + xy(at.x * at.x - at.y * at.y, 2.0 * at.x * at.y));
    let longest = Xy::at_angle(doubled.y.atan2(doubled.x) / 2.0);
    let axis = (second - first).unit().filter(|&axis| spread(axis) > 0.75 * spread(longest)).unwrap_or(longest);
    let axis = if axis.dot(second - first) < 0.0 { axis * -1.0 } else { axis };
    for point in points {
        *point = xy((*point - centre).dot(axis), (*point - centre).dot(axis.across()));
    }
}

/// Winds a long, thin layout to and fro in rows.
fn fold(points: &mut [Xy]) {
    let bounds = Rect::around(points.iter().copied());
    let size = bounds.size();
    if size.x < 9.0 || size.x < 10.0 * size.y {
        return;
    }
    let pitch = (1.5 * size.y).max(size.x / 500.0).max(1.0);
    let (row, bend) = ((size.x * pitch).sqrt() * 1.1, PI * pitch / 2.0);
    for point in points {
        let (along, aside) = (point.x - bounds.min.x, point.y - bounds.centre().y);
        let (lap, rest) = ((along / (row + bend)).floor(), along % (row + bend));
        let forwards = lap % 2.0 == 0.0;
        let radius = pitch / 2.0 + if forwards { -aside } else { aside };
        let turned = Xy::at_angle((rest - row).max(0.0) / bend * PI);
        let x = rest.min(row) + radius * turned.y;
        *point = xy(if forwards { x } else { row - x }, lap * pitch - radius * turned.x);
    }
}
