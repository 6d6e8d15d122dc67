use searchers::{Algorithm, Limit, Method, Outcome, Searcher};

use crate::random::{Case, arrows, cases};

fn run(case: &Case, estimates: &[f64], method: &Method) -> Outcome {
    method.run(&mut Searcher::new(), case.problem(estimates), &mut ()).unwrap()
}

#[test]
fn ida_is_cheapest() {
    for (case, mut random) in cases(1500, 10) {
        let outcome = run(&case, &case.admissible(&mut random), &Method::new(Algorithm::Ida));
        assert_eq!(case.cost_of(outcome.route()), case.cheapest(), "seed {}", case.seed);
    }
}

#[test]
fn greedy_finds_a_route_whenever_one_is_within_the_depth_limit() {
    for (case, mut random) in cases(4000, 30) {
        let fewest_edges = petgraph::algo::dijkstra(&case.graph, case.start, None, |_| 1).get(&case.goal).copied();
        let depth_limit =
            (random.u8(..5) > 0).then(|| (fewest_edges.unwrap_or(3) + random.usize(..3)).saturating_sub(1));
        let method = Method { depth_limit, ..Method::new(Algorithm::GreedyDfs) };
        let outcome = run(&case, &case.arbitrary(&mut random), &method);
        case.cost_of(outcome.route());
        let limit = depth_limit.unwrap_or(usize::MAX);
        match (&outcome, fewest_edges) {
            (Outcome::Found(route), _) => assert!(route.edges.len() <= limit, "seed {}", case.seed),
            (Outcome::Stopped(Limit::Depth(_), _), Some(fewest)) => assert!(fewest > limit, "seed {}", case.seed),
            (_, fewest) => assert_eq!(fewest, None, "seed {}", case.seed),
        }
        if depth_limit.is_none() {
            assert!(outcome.stats().expanded <= case.graph.node_count() as u64, "a dead end was tried twice");
        }
    }
}

#[test]
fn a_route_of_a_million_nodes_takes_one_pass_and_no_stack() {
    const NODES: usize = 1_000_000;
    let chain = Case::new(0, NODES, arrows((1..NODES).map(|to| (to - 1, to, 0.1))));
    let estimates: Vec<_> = (0..NODES).rev().map(|edges| edges as f64 * 0.1).collect();
    let outcome = run(&chain, &estimates, &Method::new(Algorithm::Ida));
    assert_eq!(outcome.route().map(|route| (route.nodes.len(), route.stats.expanded)), Some((NODES, NODES as u64 - 1)));
}

#[test]
fn ida_holds_only_its_route_and_that_routes_neighbours() {
    let tree = Case::new(0, 1023, arrows((1..1023).map(|to| ((to - 1) / 2, to, 1.0))));
    let peak = |algorithm| run(&tree, &[0.0; 1023], &Method::new(algorithm)).stats().peak_nodes;
    assert_eq!((peak(Algorithm::Ida), peak(Algorithm::AStar)), (19, 1023));
}
