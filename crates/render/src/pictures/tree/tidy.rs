//! A tidy tree: each parent centred over its children, and subtrees as close as their outlines allow.

/// The left and right edge of a subtree at each depth, measured from its root.
type Outline = Vec<(f64, f64)>;

/// The middle of each box, given each one's parent and width. The root comes first, and parents before their children.
pub fn middles(boxes: &[(Option<usize>, f64)], gap: f64) -> Vec<f64> {
    let mut children = vec![Vec::new(); boxes.len()];
    for (child, &(parent, _)) in boxes.iter().enumerate() {
        if let Some(parent) = parent {
            children[parent].push(child);
        }
    }
    let mut outlines = vec![Outline::new(); boxes.len()];
    let mut middles = vec![0.0; boxes.len()];
    for (node, &(_, width)) in boxes.iter().enumerate().rev() {
        let mut below = Outline::new();
        for &child in &children[node] {
            let outline = std::mem::take(&mut outlines[child]);
            let shift = below.iter().zip(&outline).map(|(left, right)| left.1 + gap - right.0).fold(0.0, f64::max);
            for (depth, (left, right)) in outline.into_iter().enumerate() {
                match below.get_mut(depth) {
                    Some(edges) => edges.1 = right + shift,
                    None => below.push((left + shift, right + shift)),
                }
            }
            middles[child] = shift;
        }
        let centre = children[node].last().map_or(0.0, |&last| middles[last] / 2.0);
        children[node].iter().for_each(|&child| middles[child] -= centre);
        let below = below.into_iter().map(|(left, right)| (left - centre, right - centre));
        outlines[node] = [(-width / 2.0, width / 2.0)].into_iter().chain(below).collect();
    }
    // So far each is measured from its parent, and the root will be from the left edge.
    let root = outlines.first().into_iter().flatten().map(|&(left, _)| -left).fold(0.0, f64::max);
    for (node, &(parent, _)) in boxes.iter().enumerate() {
        middles[node] += parent.map_or(root, |parent| middles[parent]);
    }
    middles
}
