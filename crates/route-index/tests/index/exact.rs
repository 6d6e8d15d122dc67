//! Generated graphs of every shape and kind of cost.

use fastrand::Rng;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::{EdgeFiltered, EdgeRef};
use route_index::{Hierarchy, Labels, LabelsError};
use searchers::{Error, Link, LowerBound, Network};

use crate::graphs::{COSTS, Sketch, WHOLE, random, streets};
use crate::oracle::{assert_same, check_sketch, petgraph_of, walk};

fn prepare(edges: &[(u32, u32, f64)]) -> Hierarchy {
    Hierarchy::new(&Network::from_graph(&DiGraph::<(), f64>::from_edges(edges), |edge| *edge.weight()).unwrap())
}

#[test]
fn small_random_graphs() {
    for seed in 0..420 {
        let rng = &mut Rng::with_seed(seed as u64);
        let nodes = rng.usize(1..40);
        let ends = random(nodes, rng.usize(..4 * nodes), rng);
        let sketch = Sketch::new(nodes, ends, [0.0, 0.3, 1.0][seed % 3], COSTS[seed % 7], rng);
        let sketch = if seed % 4 == 0 { sketch.split() } else { sketch };
        assert_eq!(check_sketch(&sketch, 6, rng).core_size(), 0);
    }
}

#[test]
fn street_grids() {
    for seed in 0..14 {
        let rng = &mut Rng::with_seed(seed as u64);
        let sketch = Sketch::new(36 * 36, streets(36, 0.8, rng), [0.0, 0.2][seed % 2], COSTS[seed % 7], rng);
        let sketch = if seed % 4 == 0 { sketch.split() } else { sketch };
        assert_eq!(check_sketch(&sketch, 20, rng).core_size(), 0);
    }
}

#[test]
fn chains_stars_and_double_stars_are_contracted_whole() {
    const NODES: usize = 3000;
    let rng = &mut Rng::with_seed(1);
    let chain: Vec<_> = (1..NODES).map(|node| (node - 1, node)).collect();
    let star = (1..NODES).map(|node| (0, node)).collect();
    let double_star = (2..NODES).flat_map(|node| [(0, node), (1, node)]).collect();
    for ends in [chain, star, double_star] {
        for costs in [COSTS[0], COSTS[3], COSTS[4]] {
            assert_eq!(check_sketch(&Sketch::new(NODES, ends.clone(), 0.0, costs, rng), 3, rng).core_size(), 0);
        }
    }
}

#[test]
fn a_dense_part_stays_as_a_core_and_is_searched() {
    const DENSE: usize = 410;
    for (seed, one_way) in [(0, 0.0), (2, 0.01)] {
        let rng = &mut Rng::with_seed(seed as u64);
        let mut ends: Vec<_> = (0..DENSE).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        ends.extend((DENSE..3 * DENSE).map(|node| (node, rng.usize(..node))));
        let hierarchy = check_sketch(&Sketch::new(3 * DENSE, ends, one_way, COSTS[seed], rng), 3, rng);
        assert_eq!(hierarchy.core_size(), DENSE);
        assert_eq!(Labels::new(&hierarchy).unwrap_err(), LabelsError::TooLarge);
    }
}

#[test]
fn potentials_lead_round_closed_and_dearer_edges() {
    for seed in 0..14 {
        let rng = &mut Rng::with_seed(seed as u64);
        let sketch = Sketch::new(15 * 15, streets(15, 0.9, rng), 0.2, COSTS[seed % 7], rng);
        let (graph, hierarchy) = (petgraph_of(&sketch), Hierarchy::new(&sketch.network()));
        let open = EdgeFiltered::from_fn(&graph, |edge| edge.id().index() % 7 != 0);
        let cost = |edge: EdgeReference<f64>| edge.weight() * [1.0, 1.0, 2.5][edge.id().index() % 3];
        let mut potentials = hierarchy.potentials();
        for _ in 0..10 {
            let (start, goals) = (sketch.some_nodes(1, rng)[0], sketch.some_nodes(rng.usize(1..3), rng));
            let is_goal = |node| goals.contains(&node);
            potentials.aim(&goals);
            let found = searchers::astar(&open, start, is_goal, cost, |node| potentials.estimate(node)).unwrap();
            let expected = petgraph::algo::astar(&open, start, is_goal, cost, |_| 0.0);
            assert_same(found.map(|route| route.cost), expected.map(|(cost, _)| cost), "A* under potentials");
        }
    }
}

#[test]
fn detours_are_the_cheapest_routes_under_any_delays() {
    for seed in 0..630 {
        let rng = &mut Rng::with_seed(seed as u64);
        // Sparse enough for chains, rings and dead ends.
        let ends = if seed % 2 == 0 { streets(7, 0.75, rng) } else { random(49, rng.usize(40..90), rng) };
        let sketch = Sketch::new(49, ends, [0.0, 0.2, 0.6][seed % 3], COSTS[seed % 7], rng);
        let sketch = if seed % 5 == 0 { sketch.split() } else { sketch };
        let network = sketch.network();
        let hierarchy = Hierarchy::new(&network);
        let mut detours = hierarchy.detours(&network).unwrap();

        let mut draw = |_| [f64::INFINITY, COSTS[seed % 7](rng)].get(rng.usize(..12)).copied().unwrap_or(0.0);
        let delays: Vec<_> = sketch.links.iter().map(&mut draw).collect();
        // A closed edge becomes a loop, so that the others keep their numbers.
        let links = sketch.links.iter().zip(&delays).map(|(&link, delay)| {
            if delay.is_finite() { Link { cost: link.cost + delay, ..link } } else { Link { to: link.from, ..link } }
        });
        let changed = Sketch { node_count: 49, links: links.collect() };
        let (graph, changed_network) = (petgraph_of(&changed), changed.network());
        for from in sketch.some_nodes(3, rng) {
            let costs = petgraph::algo::dijkstra(&graph, from, None, |edge| *edge.weight());
            for to in sketch.some_nodes(5, rng) {
                let route = detours.route(from, to, |edge| delays[edge.index()]).unwrap();
                let found = route.map(|route| walk(&changed_network, &route, from, to));
                assert_same(found, costs.get(&to).copied(), &format!("seed {seed}"));
            }
        }
    }
}

#[test]
fn detours_report_bad_and_overflowing_delays() {
    let graph = DiGraph::<(), f64>::from_edges([(0, 1, 1.0), (1, 2, 1.0)]);
    let network = Network::from_graph(&graph, |edge| *edge.weight()).unwrap();
    let hierarchy = Hierarchy::new(&network);
    let mut detours = hierarchy.detours(&network).unwrap();
    let mut cost = |delay| detours.route(0.into(), 2.into(), |_| delay).map(|route| route.map(|route| route.cost));
    assert_eq!(cost(1.0), Ok(Some(4.0)));
    assert_eq!(cost(f64::INFINITY), Ok(None));
    assert_eq!(cost(1e308), Err(Error::Overflow));
    assert!(matches!(cost(-0.5), Err(Error::BadCost { cost: -0.5, .. })));
    assert!(matches!(cost(f64::NAN), Err(Error::BadCost { .. })));
}

#[test]
fn a_detour_over_huge_parallel_edges_overflows() {
    let graph = DiGraph::<(), f64>::from_edges([(0, 1, 1.0), (1, 2, 1.0), (0, 1, 1e308), (1, 2, 1e308)]);
    let network = Network::from_graph(&graph, |edge| *edge.weight()).unwrap();
    let hierarchy = Hierarchy::new(&network);
    let delays = [f64::INFINITY, f64::INFINITY, 0.0, 0.0];
    let route = hierarchy.detours(&network).unwrap().route(0.into(), 2.into(), |edge| delays[edge.index()]);
    assert_eq!(route, Err(Error::Overflow));
}

#[test]
fn a_sum_that_overflows_is_dropped_and_is_an_error_if_no_route_is_left() {
    let hierarchy = prepare(&[(0, 1, 1e308), (1, 2, 1e308), (2, 3, 1.0), (0, 3, 1.5e308), (4, 0, 1e-300)]);
    let node = NodeIndex::new;
    let mut query = hierarchy.query();
    assert_eq!(query.cost(node(0), node(2)), Err(Error::Overflow));
    assert_eq!(query.route(node(4), node(3)).unwrap().unwrap().edges, [4.into(), 3.into()]);
    assert_eq!(query.cost(node(4), node(0)), Ok(Some(1e-300)));
    assert_eq!(query.cost(node(3), node(0)), Ok(None));

    let rows: Vec<_> = hierarchy.matrix(&[node(2)]).unwrap().rows(&[node(0), node(1), node(3)]).collect();
    assert_eq!(rows, [Err(Error::Overflow), Ok(vec![1e308]), Ok(vec![f64::INFINITY])]);
    let mut potentials = hierarchy.potentials();
    potentials.aim(&[node(2)]);
    assert_eq!(potentials.estimate(node(0)), f64::MAX);
    assert_eq!(Labels::new(&hierarchy).unwrap_err(), LabelsError::HugeCosts);
}

#[test]
fn an_unknown_node_is_an_error() {
    let (known, unknown) = (NodeIndex::new(0), NodeIndex::new(2));
    let error = Error::UnknownNode(unknown);
    let hierarchy = prepare(&[(0, 1, 1.0)]);
    assert_eq!(hierarchy.query().cost(known, unknown), Err(error));
    assert_eq!(hierarchy.route(unknown, known), Err(error));
    assert_eq!(Labels::new(&hierarchy).unwrap().cost(known, unknown), Err(error));
    assert_eq!(hierarchy.matrix(&[unknown]).unwrap_err(), error);
    assert_eq!(hierarchy.matrix(&[known]).unwrap().rows(&[unknown]).next(), Some(Err(error)));

    let empty = prepare(&[]);
    assert_eq!(empty.query().cost(unknown, unknown), Err(error));
    assert_eq!(Labels::new(&empty).unwrap().cost(unknown, unknown), Err(error));
    assert_eq!(empty.matrix(&[]).unwrap().rows(&[unknown]).next(), Some(Err(error)));
}

#[test]
fn a_stable_graph_keeps_its_indices() {
    let mut graph = StableDiGraph::<(), u8>::from_edges([(0, 1, 1), (1, 3, 1), (0, 2, 200), (2, 3, 100)]);
    graph.remove_node(1.into());
    let hierarchy = Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight()).unwrap());
    let route = hierarchy.route(0.into(), 3.into()).unwrap().unwrap();
    assert_eq!((route.cost, route.edges), (300.0, vec![2.into(), 3.into()]));
}

#[test]
fn progress_rises_to_the_node_count() {
    let rng = &mut Rng::with_seed(1);
    let network = Sketch::new(100, streets(10, 0.9, rng), 0.0, WHOLE, rng).network();
    let mut reports = [Vec::new(), Vec::new()];
    let hierarchy = Hierarchy::with_progress(&network, |done| reports[0].push(done));
    Labels::with_progress(&hierarchy, |done| reports[1].push(done)).unwrap();
    for done in reports {
        assert!(done.is_sorted() && done[0] < 100 && done.ends_with(&[100]), "{done:?}");
    }
}
