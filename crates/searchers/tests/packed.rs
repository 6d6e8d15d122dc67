//! The packed graph and the landmarks, against petgraph.

use std::collections::HashSet;

use fastrand::Rng;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::stable_graph::StableDiGraph;
use searchers::{AStar, Error, Landmarks, Link, LowerBound, Network, Packed, Problem, Route, Searcher, exceeds};

fn link(from: usize, to: usize, cost: f64, one_way: bool) -> Link {
    Link { from: NodeIndex::new(from), to: NodeIndex::new(to), cost, one_way }
}

/// From scattered islands to a dense tangle, with loops, parallel edges and, now and then, hubs.
fn random_links(rng: &mut Rng) -> (usize, Vec<Link>) {
    let nodes = rng.usize(1..90);
    let (one_way_share, hub_share) = ([0.0, 0.3, 1.0][rng.usize(..3)], [0.0, 0.0, 0.4][rng.usize(..3)]);
    let costs = rng.u8(..7);
    let links = (0..nodes * rng.usize(1..14) / 2).map(|_| {
        let cost = match costs {
            0 => f64::from(rng.u8(..3)),
            1 => 1.0,
            2 => rng.f64(),
            3 => 10_f64.powi(rng.i32(-8..9)) * f64::from(rng.u8(..4)),
            4 => rng.f64() * 10_f64.powi(rng.i32(-46..-36)),
            5 => rng.f64() * if rng.u8(..30) == 0 { 1e9 } else { 1.0 },
            _ => rng.f64() * 10_f64.powi(rng.i32(35..41)),
        };
        let from = if rng.f64() < hub_share { rng.usize(..nodes.min(2)) } else { rng.usize(..nodes) };
        link(from, rng.usize(..nodes), cost, rng.f64() < one_way_share)
    });
    (nodes, links.collect())
}

/// Calls `check` with each network and its links, and with queries and their costs by petgraph.
fn for_random_networks(mut check: impl FnMut(&Network, &[Link], &[(NodeIndex, NodeIndex, Option<f64>)])) {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (nodes, links) = random_links(&mut rng);
        let back = links.iter().filter(|link| !link.one_way).map(|link| (link.to, link.from, link.cost));
        let stays = (0..nodes).map(|node| (NodeIndex::new(node), NodeIndex::new(node), 0.0));
        let graph = DiGraph::<(), f64>::from_edges(
            links.iter().map(|link| (link.from, link.to, link.cost)).chain(back).chain(stays),
        );
        let mut queries = Vec::new();
        for _ in 0..3 {
            let from = NodeIndex::new(rng.usize(..nodes));
            let costs = dijkstra(&graph, from, None, |edge| *edge.weight());
            queries.extend(graph.node_indices().step_by(3).map(|to| (from, to, costs.get(&to).copied())));
        }
        check(&Network::new(nodes, links.iter().copied()).unwrap(), &links, &queries);
    }
}

fn assert_cheapest(links: &[Link], (from, to, expected): (NodeIndex, NodeIndex, Option<f64>), route: Option<Route>) {
    assert_eq!(route.is_some(), expected.is_some(), "{from:?} to {to:?} in {links:?}");
    let (Some(route), Some(expected)) = (route, expected) else { return };
    assert_eq!((route.nodes[0], route.nodes[route.edges.len()], route.nodes.len()), (from, to, route.edges.len() + 1));
    assert_eq!(route.nodes.iter().collect::<HashSet<_>>().len(), route.nodes.len(), "a loop in {route:?}");
    let mut walked = 0.0;
    for (ends, edge) in route.nodes.windows(2).zip(&route.edges) {
        let link = links[edge.index()];
        assert!(ends == [link.from, link.to] || !link.one_way && ends == [link.to, link.from], "{route:?}");
        walked += link.cost;
    }
    for cost in [route.cost, walked] {
        assert!(!exceeds(cost, expected) && !exceeds(expected, cost), "{cost} is not {expected}");
    }
}

#[test]
fn packed_routes_are_cheapest() {
    let mut with_core = 0;
    for_random_networks(|network, links, queries| {
        let packed = Packed::new(network);
        with_core += usize::from(packed.core_size() > 0);
        for packed in [&packed, &packed.clone().with_landmarks()] {
            let mut query = packed.query();
            for &(from, to, expected) in queries {
                let route = query.route(from, to).unwrap();
                assert_eq!(query.cost(from, to), Ok(route.as_ref().map(|route| route.cost)));
                assert_cheapest(links, (from, to, expected), route);
            }
        }
    });
    assert!((50..250).contains(&with_core), "{with_core} networks kept a core");
}

#[test]
fn landmarks_never_overestimate_and_guide_either_search() {
    for_random_networks(|network, links, queries| {
        let (landmarks, packed) = (Landmarks::new(network), Packed::new(network));
        let (mut bound, mut searcher, mut query) = (landmarks.bound(), Searcher::new(), packed.query());
        for &(from, to, expected) in queries {
            bound.aim(&[queries[0].1, to]);
            assert!(bound.estimate(from) <= expected.unwrap_or(f64::INFINITY));
            bound.aim(&[to]);
            assert!(bound.estimate(from) <= expected.unwrap_or(f64::INFINITY));

            let problem =
                Problem { space: network, start: from, is_goal: |n| n == to, estimate: |n| bound.estimate(n) };
            let plain = searcher.search(problem, AStar).unwrap().run(&mut ()).unwrap();
            assert_cheapest(links, (from, to, expected), plain);
            assert_cheapest(links, (from, to, expected), query.route_with(from, to, |n| bound.estimate(n)).unwrap());
        }
    });
}

#[test]
fn landmarks_are_exact_along_a_road_in_every_part() {
    let roads = (0..40).flat_map(|road| (0..9).map(move |at| link(road * 10 + at, road * 10 + at + 1, 2.0, false)));
    let landmarks = Landmarks::new(&Network::new(400, roads).unwrap());
    let mut bound = landmarks.bound();
    for road in 0..40 {
        bound.aim(&[NodeIndex::new(road * 10 + 7)]);
        assert!((9.999..=10.0).contains(&bound.estimate(NodeIndex::new(road * 10 + 2))));
    }
}

#[test]
fn an_overflow_is_an_error_only_where_it_leaves_no_route() {
    for cost in [f64::MAX / 1.5, f64::MAX / 2.5, f64::MAX / 7.5] {
        let network = Network::new(30, (0..29).map(|at| link(at, at + 1, cost, false))).unwrap();
        for packed in [Packed::new(&network), Packed::new(&network).with_landmarks()] {
            let mut query = packed.query();
            for (from, to) in (0..30).flat_map(|from| (0..30).map(move |to| (from, to))) {
                let expected = u32::abs_diff(from, to) as usize;
                let found = query.route(from.into(), to.into()).map(|route| route.map(|route| route.edges.len()));
                let fits = (expected as f64 * cost).is_finite();
                assert_eq!(found, if fits { Ok(Some(expected)) } else { Err(Error::Overflow) }, "{from} to {to}");
            }
        }
    }
}

#[test]
fn a_long_chain_and_a_star_take_few_steps() {
    let chain = Network::new(20_000, (1..20_000).map(|at| link(at - 1, at, 1.0, false))).unwrap();
    let star = Network::new(20_000, (1..20_000).map(|at| link(0, at, 1.0, false))).unwrap();
    for (network, cost) in [(chain, 19_998.0), (star, 2.0)] {
        let route = Packed::new(&network).query().route(1.into(), 19_999.into()).unwrap().unwrap();
        assert_eq!((route.cost, route.edges.len() as f64), (cost, cost));
        assert!(route.stats.generated < 200, "{:?}", route.stats);
    }
}

#[test]
fn a_stable_graph_keeps_its_indices() {
    let mut graph = StableDiGraph::<(), u8>::from_edges([(0, 1, 1), (1, 3, 1), (0, 2, 200), (2, 3, 100)]);
    graph.remove_node(1.into());
    let packed = Packed::new(&Network::from_graph(&graph, |edge| *edge.weight()).unwrap());
    let route = packed.query().route(0.into(), 3.into()).unwrap().unwrap();
    assert_eq!((route.cost, route.edges), (300.0, vec![2.into(), 3.into()]));
}

#[test]
fn bad_queries_are_errors() {
    let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.0), (1, 2, 1.0)]);
    let packed = Packed::new(&Network::from_graph(&graph, |edge| *edge.weight()).unwrap());
    assert_eq!(packed.query().cost(0.into(), 3.into()), Err(Error::UnknownNode(3.into())));
    assert_eq!(packed.query().cost_with(0.into(), 2.into(), |_| f64::NAN), Err(Error::BadEstimate(0.into())));
    let empty = Packed::new(&Network::new(0, [].into_iter()).unwrap()).with_landmarks();
    assert_eq!(empty.query().cost(0.into(), 0.into()), Err(Error::UnknownNode(0.into())));
}

#[test]
fn landmarks_spread_out_where_costs_differ_by_direction() {
    // Five roads from a square, all dearer on the way back: only a landmark on a node's own road prices it exactly.
    let roads = (1..=50).flat_map(|at| {
        let inner = if at % 10 == 1 { 0 } else { at - 1 };
        [link(inner, at, 1.0, true), link(at, inner, 2.0, true)]
    });
    let landmarks = Landmarks::new(&Network::new(51, roads).unwrap());
    let mut bound = landmarks.bound();
    for (from, to) in [(5, 15), (15, 25), (25, 35), (35, 45), (45, 5)] {
        bound.aim(&[NodeIndex::new(to)]);
        assert!((14.999..=15.0).contains(&bound.estimate(NodeIndex::new(from))), "{from} to {to}");
    }
}

#[test]
fn a_goal_that_landmarks_rule_out_costs_one_pass_at_most() {
    // A tangle that the last node leads into, and that nothing leads out of.
    let mut rng = Rng::with_seed(1);
    let tangle: Vec<_> = (0..2000).map(|_| link(rng.usize(..300), rng.usize(..300), rng.f64(), false)).collect();
    let network = Network::new(301, tangle.into_iter().chain([link(300, 0, 1.0, true)])).unwrap();
    let landmarks = Landmarks::new(&network);
    let (mut bound, mut searcher, goal) = (landmarks.bound(), Searcher::new(), NodeIndex::new(300));
    assert_eq!(bound.towards(goal)(5.into()), f64::INFINITY);

    let problem = Problem { space: &network, start: 5.into(), is_goal: |n| n == goal, estimate: bound.towards(goal) };
    let mut search = searcher.search(problem, AStar).unwrap();
    assert_eq!(search.run(&mut ()), Ok(None));
    assert_eq!((search.stats().expanded, search.stats().reopened), (300, 0));
}

#[test]
fn one_prohibitive_edge_does_not_blur_the_landmarks() {
    const SIDE: usize = 60;
    let (mut rng, far) = (Rng::with_seed(1), SIDE * SIDE);
    let streets = (0..far).flat_map(|at| [(at, at + 1), (at, at + SIDE)]);
    let streets = streets.filter(|&(at, next)| next < far && (next == at + SIDE || next % SIDE > 0));
    let streets: Vec<_> = streets.map(|(at, next)| link(at, next, 0.1 + 3.0 * rng.f64(), false)).collect();
    let expanded = |toll: f64| {
        let network = Network::new(far + 1, streets.iter().copied().chain([link(far - 1, far, toll, false)])).unwrap();
        let (landmarks, start, goal) = (Landmarks::new(&network), NodeIndex::new(0), NodeIndex::new(far));
        let mut bound = landmarks.bound();
        let problem = Problem { space: &network, start, is_goal: |n| n == goal, estimate: bound.towards(goal) };
        let plain = Searcher::new().search(problem, AStar).unwrap().run(&mut ());
        let packed = Packed::new(&network).with_landmarks().query().route(start, goal);
        [plain, packed].map(|route| route.unwrap().unwrap().stats.expanded)
    };
    let usual = expanded(100.0);
    for toll in [1e8, 1e9, 1e12] {
        let work = expanded(toll);
        // Unpacked, the goal seems nearer than it is, which costs about one pass over the streets.
        assert!(work[0] <= far as u64 * 11 / 10 && work[1] <= 2 * usual[1], "{work:?} at {toll}, against {usual:?}");
    }
}

#[test]
fn a_start_that_is_a_goal_is_answered_as_the_loop_would() {
    let graph = UnGraph::<(), f64>::from_edges([(0, 1, 1.0)]);
    let start = NodeIndex::new(1);
    let problem = Problem::on_graph(&graph, start, |_| true, |edge| *edge.weight(), |_| 3.0);
    let by_loop = Searcher::new().search(problem, AStar).unwrap().run(&mut ());
    let at_once = |start, h| searchers::astar(&graph, start, |_| true, |edge| *edge.weight(), |_| h);
    assert_eq!(at_once(start, 3.0), by_loop);
    assert_eq!(at_once(start, f64::NAN), Err(Error::BadEstimate(start)));
    assert_eq!(at_once(2.into(), 0.0), Err(Error::UnknownNode(2.into())));
}
