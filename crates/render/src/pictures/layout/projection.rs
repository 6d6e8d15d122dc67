//! From a map's coordinates to the page.

use graph_io::{Map, Point, Surface};
use petgraph::graph::NodeIndex;

use super::Layout;
use crate::pictures::geometry::{Rect, Xy, xy};

/// Places the nodes that have coordinates. The Earth is flattened so that shapes are truest around `focus`.
pub fn project(map: &Map, focus: &[NodeIndex]) -> Layout {
    let with = |period, flatten: &dyn Fn(Point) -> Xy| {
        let points = map.nodes().map(|node| map.position(node).map_or(Xy::NOWHERE, flatten)).collect();
        Layout { points, period, is_invented: false }
    };
    match map.surface() {
        Some(Surface::Sphere) => {}
        Some(Surface::Grid) => return with(None, &|point| xy(point.x, point.y)),
        Some(Surface::Plane) | None => return with(None, &|point| xy(point.x, -point.y)),
    }
    let mut seen: Vec<_> = focus.iter().filter_map(|&node| map.position(node)).collect();
    if seen.is_empty() || map.node_count() <= super::SMALL_MAP {
        seen = map.nodes().filter_map(|node| map.position(node)).collect();
    }
    let seam = widest_gap(&seen);
    let unrolled = |point: Point| xy((point.x - seam).rem_euclid(360.0), point.y);
    let bounds = Rect::around(seen.iter().copied().map(unrolled));
    let middle = bounds.centre();
    if bounds.size().x > 90.0 && (bounds.min.y > 60.0 || bounds.max.y < -60.0) {
        // Seen from above the pole, with the middle meridian upright.
        let pole = middle.y.signum();
        return with(None, &|point| {
            let turn = Xy::at_angle((unrolled(point).x - middle.x).to_radians());
            xy(turn.y, turn.x * pole) * (90.0 - point.y * pole)
        });
    }
    let narrowing = middle.y.to_radians().cos().max(0.01);
    with(Some(360.0 * narrowing), &|point| xy(unrolled(point).x * narrowing, -point.y))
}

/// The longitude in the middle of the widest band that holds none of the points.
fn widest_gap(points: &[Point]) -> f64 {
    let mut longitudes: Vec<_> = points.iter().map(|point| point.x.rem_euclid(360.0)).collect();
    longitudes.sort_unstable_by(f64::total_cmp);
    longitudes.extend(longitudes.first().map(|first| first + 360.0));
    let widest = longitudes.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(180.0, |gap| f64::midpoint(gap[0], gap[1]))
}
