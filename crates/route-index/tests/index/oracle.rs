//! Holds every step to petgraph's Dijkstra.

use std::collections::HashSet;

use fastrand::Rng;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};
use route_index::{Hierarchy, Labels};
use searchers::{Link, LowerBound, Network, Route};

use crate::graphs::Sketch;

#[track_caller]
pub fn assert_same(found: Option<f64>, expected: Option<f64>, what: &str) {
    match (found, expected) {
        (Some(found), Some(expected)) if (found - expected).abs() <= expected * 1e-9 => {}
        _ => assert_eq!(found, expected, "{what}"),
    }
}

pub fn finite(cost: f64) -> Option<f64> {
    cost.is_finite().then_some(cost)
}

/// Walks a route edge by edge, and returns what that costs.
#[track_caller]
pub fn walk(network: &Network, route: &Route, from: NodeIndex, to: NodeIndex) -> f64 {
    assert_eq!((route.nodes[0], route.nodes[route.edges.len()]), (from, to));
    assert_eq!(route.nodes.iter().collect::<HashSet<_>>().len(), route.edges.len() + 1, "a node repeats");
    let steps = route.nodes.windows(2).zip(&route.edges).map(|(ends, &edge)| {
        let arc = network.arcs_from(ends[0]).iter().find(|arc| arc.edge == edge && arc.to == ends[1]);
        arc.expect("the edge leads from the one node to the next").cost
    });
    let cost = steps.sum();
    assert_same(Some(route.cost), Some(cost), "the sum of the edges");
    cost
}

/// Checks every step on the given pairs of nodes. `expected` has the cost from the i-th source to the j-th target.
pub fn check_steps(
    (network, hierarchy, labels): (&Network, &Hierarchy, Option<&Labels>),
    (sources, targets): (&[NodeIndex], &[NodeIndex]),
    expected: impl Iterator<Item = (usize, usize, Option<f64>)>,
) {
    let (mut query, mut potentials) = (hierarchy.query(), hierarchy.potentials());
    let mut detours = hierarchy.detours(network).unwrap();
    let rows: Vec<_> = hierarchy.matrix(targets).unwrap().rows(sources).map(Result::unwrap).collect();
    assert_eq!(rows.len(), sources.len());
    for (i, j, cost) in expected {
        let (from, to) = (sources[i], targets[j]);
        assert_same(query.cost(from, to).unwrap(), cost, "cost");
        for route in [query.route(from, to), hierarchy.route(from, to), detours.route(from, to, |_| 0.0)] {
            assert_same(route.unwrap().map(|route| walk(network, &route, from, to)), cost, "route");
        }
        assert_same(finite(rows[i][j]), cost, "matrix");
        potentials.aim(&[to]);
        assert_same(finite(potentials.estimate(from)), cost, "potentials");
        if let Some(labels) = labels {
            assert_same(labels.cost(from, to).unwrap(), cost, "labels");
        }
    }
}

pub fn petgraph_of(sketch: &Sketch) -> DiGraph<(), f64> {
    let mut graph = DiGraph::new();
    for _ in 0..sketch.node_count {
        graph.add_node(());
    }
    for &Link { from, to, cost, one_way } in &sketch.links {
        graph.add_edge(from, to, cost);
        if !one_way {
            graph.add_edge(to, from, cost);
        }
    }
    graph
}

/// Prepares a sketch and checks it between some of its nodes. Only a core excuses it from having labels.
pub fn check_sketch(sketch: &Sketch, source_count: usize, rng: &mut Rng) -> Hierarchy {
    let (network, graph) = (sketch.network(), petgraph_of(sketch));
    let hierarchy = Hierarchy::new(&network);
    let labels = Labels::new(&hierarchy).ok();
    assert_eq!(labels.is_none(), hierarchy.core_size() > 0);

    let (sources, mut targets) = (sketch.some_nodes(source_count, rng), sketch.some_nodes(8, rng));
    // Close pairs meet low in the hierarchy, which random ones seldom do.
    targets.extend(sources.iter().take(3).flat_map(|&node| graph.neighbors(node).take(1).chain([node])));
    let costs: Vec<_> = sources.iter().map(|&from| dijkstra(&graph, from, None, |edge| *edge.weight())).collect();
    let pairs = (0..sources.len()).flat_map(|i| (0..targets.len()).map(move |j| (i, j)));
    let expected = pairs.map(|(i, j)| (i, j, costs[i].get(&targets[j]).copied()));
    check_steps((&network, &hierarchy, labels.as_ref()), (&sources, &targets), expected);

    let mut potentials = hierarchy.potentials();
    potentials.aim(&targets[..4]);
    for (&from, costs) in sources.iter().zip(&costs) {
        let nearest = targets[..4].iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
        assert_same(finite(potentials.estimate(from)), nearest, "the nearest of several goals");
    }
    hierarchy
}
