//! A rough layout of a large connected graph in linear time: classical scaling of the hops to a few pivots.

use std::array::from_fn;

use super::neighbours::Neighbours;
use crate::pictures::geometry::{Xy, xy};

const PIVOTS: usize = 16;
type Row = [f64; PIVOTS];

pub fn rough(graph: &Neighbours) -> Vec<Xy> {
    let rows = centred_squares(graph);
    let mut product = [[0.0; PIVOTS]; PIVOTS];
    for row in &rows {
        for (sums, factor) in product.iter_mut().zip(row) {
            *sums = from_fn(|column| sums[column] + factor * row[column]);
        }
    }
    let (first, strength) = main_axis(&product, &[0.0; PIVOTS]);
    let (second, lesser) = main_axis(&product, &first);
    // Projecting stretches each axis by its eigenvalue, where distances call for the square root.
    let stretch = if lesser > strength * 1e-9 { (strength / lesser).sqrt().sqrt() } else { 0.0 };
    let points: Vec<_> = rows.iter().map(|row| xy(dot(row, &first), dot(row, &second) * stretch)).collect();

    let hops = graph.hops_from(0);
    let on_page: f64 = points.iter().map(|&point| (point - points[0]).length()).sum();
    let scale = hops.into_iter().map(f64::from).sum::<f64>() / on_page.max(1e-9);
    // Nodes that the pivots cannot tell apart would stay on one spot.
    points.into_iter().enumerate().map(|(node, point)| point * scale + Xy::spoke(node) * 0.3).collect()
}

/// Each node's squared hops to the pivots, shifted so that every row and column sums to zero.
fn centred_squares(graph: &Neighbours) -> Vec<Row> {
    let mut rows = vec![[0.0; PIVOTS]; graph.len()];
    let mut nearest = graph.unreached();
    for column in 0..PIVOTS {
        let farthest = (0..graph.len()).max_by_key(|&node| nearest[node]).unwrap_or_default();
        let hops = graph.hops_from(farthest);
        let mean = hops.iter().map(|&hops| f64::from(hops).powi(2)).sum::<f64>() / graph.len() as f64;
        for ((row, nearest), hops) in rows.iter_mut().zip(&mut nearest).zip(hops) {
            row[column] = f64::from(hops).powi(2) - mean;
            *nearest = hops.min(*nearest);
        }
    }
    for row in &mut rows {
        let mean = row.iter().sum::<f64>() / PIVOTS as f64;
        *row = row.map(|value| value - mean);
    }
    rows
}

/// The strongest eigenvector at right angles to `other`, and its eigenvalue, by power iteration.
fn main_axis(matrix: &[Row; PIVOTS], other: &Row) -> (Row, f64) {
    let (mut axis, mut strength): (Row, _) = (from_fn(|column| Xy::spoke(column).x), 0.0);
    for _ in 0..200 {
        let next = matrix.map(|row| dot(&row, &axis));
        let overlap = dot(&next, other);
        let next: Row = from_fn(|column| next[column] - overlap * other[column]);
        strength = dot(&next, &next).sqrt();
        axis = next.map(|value| value / strength.max(1e-100));
    }
    (axis, strength)
}

fn dot(a: &Row, b: &Row) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
