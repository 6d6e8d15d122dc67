//! The straight-line heuristic.

use petgraph::graph::NodeIndex;

use super::coordinates::Point;
use super::{Coordinates, LowerBound};

/// The distance to the nearest goal, scaled from the network's own edges so that it never overestimates,
/// whatever the units.
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use searchers::{Coordinates, LowerBound, Network, StraightLine, Surface};
///
/// // Positions in metres, costs in seconds.
/// let mut graph = UnGraph::new_undirected();
/// let [a, b, c] = [[0.0, 0.0], [300.0, 400.0], [600.0, 0.0]].map(|at| graph.add_node(at));
/// graph.extend_with_edges([(a, b, 50.0), (b, c, 50.0), (a, c, 120.0)]);
///
/// let network = Network::from_graph(&graph, |edge| *edge.weight())?;
/// let coordinates = Coordinates::new(&network, Surface::Plane, |node| Some(graph[node]));
/// let mut line = StraightLine::new(&coordinates);
/// line.aim(&[c]);
/// assert_eq!(line.estimate(a), 60.0);
/// let route = searchers::astar(&graph, a, |n| n == c, |e| *e.weight(), |n| line.estimate(n))?;
/// assert_eq!(route.map(|route| route.cost), Some(100.0));
/// # Ok::<(), searchers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StraightLine<'a> {
    coordinates: &'a Coordinates,
    goals: Vec<Point>,
}

impl<'a> StraightLine<'a> {
    /// A heuristic that estimates 0 until it is [aimed](LowerBound::aim).
    pub fn new(coordinates: &'a Coordinates) -> Self {
        Self { coordinates, goals: Vec::new() }
    }
}

impl LowerBound for StraightLine<'_> {
    fn aim(&mut self, goals: &[NodeIndex]) {
        self.goals.clear();
        self.goals.extend(goals.iter().filter_map(|goal| self.coordinates.points.get(goal.index())));
    }

    #[inline]
    fn estimate(&mut self, node: NodeIndex) -> f64 {
        let Coordinates { surface, points, scale, .. } = self.coordinates;
        let Some(point) = points.get(node.index()) else { return 0.0 };
        let distance = |goal| surface.quick_distance(point, goal);
        scale.least_cost(match &self.goals[..] {
            [goal] => distance(goal),
            goals => goals.iter().map(distance).reduce(f64::min).unwrap_or(0.0),
        })
    }
}
