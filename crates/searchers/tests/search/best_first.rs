use ordered_float::{NotNan, OrderedFloat};
use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::UnGraphMap;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::{EdgeFiltered, EdgeRef, NodeFiltered, Reversed};
use searchers::{Algorithm, Cost, Error, Limit, Memory, Method, Outcome, Searcher, Ties, astar, greedy};

use crate::random::{Case, arrows, cases};

fn node(index: usize) -> NodeIndex {
    NodeIndex::new(index)
}

/// The search rules, written as plainly as they read: the nodes taken, the cost, and the counters.
fn by_the_rules(case: &Case, estimates: &[f64], method: &Method) -> (Vec<NodeIndex>, [u64; 4]) {
    let mut g = vec![f64::INFINITY; estimates.len()];
    g[case.start.index()] = 0.0;
    let (mut frontier, mut taken) = (vec![case.start], Vec::new());
    let [mut expanded, mut generated, mut reopened, mut peak] = [0, 0, 0, 1];
    let rank = |node: NodeIndex, g: &[f64]| {
        let (g, h) = (g[node.index()], estimates[node.index()]);
        let f = match method.algorithm {
            Algorithm::Greedy => h,
            Algorithm::Dijkstra => g,
            _ => g + method.weight * h,
        };
        let tie = if let Ties::Name(places) = &method.ties { places[node.index()].into() } else { h };
        (OrderedFloat(f), OrderedFloat(tie), node)
    };
    while let Some(&best) = frontier.iter().min_by_key(|&&node| rank(node, &g)) {
        frontier.retain(|&node| node != best);
        taken.push(best);
        if best == case.goal {
            break;
        }
        expanded += 1;
        for arc in case.network.arcs_from(best) {
            generated += 1;
            let was_expanded = taken.contains(&arc.to) && !frontier.contains(&arc.to);
            if g[best.index()] + arc.cost < g[arc.to.index()] && (!was_expanded || method.memory == Memory::Reopen) {
                g[arc.to.index()] = g[best.index()] + arc.cost;
                reopened += u64::from(was_expanded);
                frontier.extend((!frontier.contains(&arc.to)).then_some(arc.to));
            }
        }
        peak = peak.max(frontier.len() as u64);
    }
    (taken, [expanded, generated, reopened, peak])
}

#[test]
fn every_variant_takes_nodes_in_the_order_of_the_rules() {
    let mut searcher = Searcher::new();
    for (case, mut random) in cases(1500, 60) {
        let estimates = case.arbitrary(&mut random);
        let names = estimates.iter().map(|_| random.u16(..).to_string()).collect::<Vec<_>>();
        let method = Method {
            weight: [1.0, 1.0, 0.5, 2.0][random.usize(..4)],
            ties: if random.bool() { Ties::Estimate } else { Ties::by_name(names) },
            memory: if random.bool() { Memory::Reopen } else { Memory::ExpandOnce },
            ..Method::new(Algorithm::ALL[random.usize(..3)])
        };
        let mut trace = searchers::Trace::new();
        let outcome = method.run(&mut searcher, case.problem(&estimates), &mut trace).unwrap();
        let taken = trace.steps().iter().map(|step| trace.branches()[step.taken].visit.node).collect();
        let stats = outcome.stats();
        let counters = [stats.expanded, stats.generated, stats.reopened, stats.peak_frontier];
        assert_eq!((taken, counters), by_the_rules(&case, &estimates, &method), "seed {}", case.seed);
        assert_eq!(case.cost_of(outcome.route()).is_some(), case.cheapest().is_some(), "seed {}", case.seed);
    }
}

#[test]
fn astar_is_cheapest_under_inconsistent_estimates() {
    let (mut searcher, mut reopened) = (Searcher::new(), 0);
    for (case, mut random) in cases(1500, 150) {
        let estimates = case.admissible(&mut random);
        let (is_goal, estimate) = (|node| node == case.goal, |node: NodeIndex| estimates[node.index()]);
        let mut route = searcher.astar(&case.graph, case.start, is_goal, |edge| edge.weight().1, estimate).unwrap();
        assert_eq!(route, astar(&case.graph, case.start, is_goal, |edge| edge.weight().1, estimate).unwrap());
        if let Some(route) = &mut route {
            route.edges = route.edges.iter().map(|&edge| case.graph[edge].0).collect();
            reopened += route.stats.reopened;
        }
        assert_eq!(case.cost_of(route.as_ref()), case.cheapest(), "seed {}", case.seed);
    }
    assert!(reopened > 100, "the cases reopened only {reopened} nodes");
}

#[test]
fn a_weight_keeps_its_bound() {
    for (case, mut random) in cases(500, 40) {
        let (estimates, method) = (case.admissible(&mut random), Method { weight: 1.5, ..Method::default() });
        let outcome = method.run(&mut Searcher::new(), case.problem(&estimates), &mut ()).unwrap();
        assert!(case.cost_of(outcome.route()) <= case.cheapest().map(|cost| cost * 1.5), "seed {}", case.seed);
    }
}

#[test]
fn a_tree_search_that_is_called_endless_does_not_end() {
    let (mut searcher, mut loops) = (Searcher::new(), 0);
    for (case, mut random) in cases(600, 7) {
        let estimates = case.arbitrary(&mut random);
        let method = Method { memory: Memory::Tree, ..Method::new(Algorithm::Greedy) };
        let patient = Method { max_expansions: Some(500), ..method.clone() };
        let late = patient.run(&mut searcher, case.problem(&estimates), &mut ()).unwrap();
        match method.run(&mut searcher, case.problem(&estimates), &mut searchers::Trace::new()).unwrap() {
            Outcome::Stopped(Limit::Loop(nodes), partial) => {
                loops += 1;
                case.walk(&partial);
                assert_eq!(nodes.first(), nodes.last());
                assert!(matches!(late, Outcome::Stopped(..)) && late.stats().expanded == 500, "seed {}", case.seed);
            }
            Outcome::Stopped(..) => assert!(late.route().is_none(), "seed {}", case.seed),
            early => assert_eq!(early, late, "seed {}", case.seed),
        }
    }
    assert!(loops > 50, "only {loops} cases looped");
}

#[test]
fn a_limit_on_expansions_is_kept_exactly() {
    for (case, mut random) in cases(500, 12) {
        let (estimates, algorithm) = (case.admissible(&mut random), Algorithm::ALL[random.usize(..5)]);
        let run = |max_expansions| {
            let method = Method { max_expansions, ..Method::new(algorithm) };
            method.run(&mut Searcher::new(), case.problem(&estimates), &mut ()).unwrap()
        };
        let free = run(None);
        assert_eq!(run(Some(free.stats().expanded)), free, "seed {}", case.seed);
        if let Some(fewer) = free.stats().expanded.checked_sub(1) {
            let Outcome::Stopped(Limit::Expansions, partial) = run(Some(fewer)) else { panic!("seed {}", case.seed) };
            case.walk(&partial);
            assert_eq!(partial.stats.expanded, fewer);
        }
    }
}

#[test]
fn exponential_reopening_meets_a_default_limit() {
    // Each stage has a free detour whose estimate puts it off until all the later stages have been searched.
    const STAGES: usize = 40;
    let size = |stage: usize| (1_u64 << (STAGES - stage)) as f64;
    let stages =
        (0..STAGES).flat_map(|i| [(2 * i, 2 * i + 2, size(i)), (2 * i, 2 * i + 1, 0.0), (2 * i + 1, 2 * i + 2, 0.0)]);
    let case = Case::new(0, 2 * STAGES + 2, arrows(stages.chain([(2 * STAGES, 2 * STAGES + 1, 1e15)])));
    let estimate = |node: usize| if node % 2 == 1 && node < 2 * STAGES { 1e13 + 4.0 * size(node / 2) } else { 0.0 };
    let estimates: Vec<_> = (0..2 * STAGES + 2).map(estimate).collect();
    let outcome = Method::default().run(&mut Searcher::new(), case.problem(&estimates), &mut searchers::Trace::new());
    assert!(matches!(outcome, Ok(Outcome::Stopped(Limit::Expansions, _))));

    // Without the last edge there is no route, and that is the answer.
    let cut = Case::new(0, 2 * STAGES + 2, case.links[..3 * STAGES].to_vec());
    let table: Vec<_> = cut.network.nodes().zip(estimates).collect();
    let mut planner = searchers::Planner::new(&cut.network).with_table(cut.goal, &table);
    let answer = planner.answer(
        &searchers::Question::new(cut.start, cut.goal),
        &Method::default(),
        &mut searchers::Trace::new(),
    );
    assert!(matches!(answer.unwrap().outcome, Outcome::Unreachable(stats) if stats.reopened > 20_000));
}

fn triangle<K: Cost>(costs: [K; 3]) -> Result<Option<K>, Error> {
    let graph = DiGraph::<(), K>::from_edges([(0, 1, costs[0]), (1, 2, costs[1]), (0, 2, costs[2])]);
    Ok(astar(&graph, node(0), |n| n == node(2), |e| *e.weight(), |_| K::zero())?.map(|route| route.cost))
}

#[test]
fn takes_every_kind_of_cost() {
    assert_eq!(triangle([2_i32, 3, 6]), Ok(Some(5)));
    assert_eq!(triangle([u64::MAX - 2, 1, u64::MAX]), Ok(Some(u64::MAX - 1)));
    assert_eq!(triangle([0.5_f32, 0.25, 1.0]), Ok(Some(0.75)));
    assert_eq!(triangle([0.5, -0.0, 1.0].map(OrderedFloat::<f64>)), Ok(Some(OrderedFloat(0.5))));
    assert_eq!(triangle([0.5, 1.0, 1.0].map(|cost: f64| NotNan::new(cost).unwrap())), Ok(NotNan::new(1.0).ok()));
}

#[test]
fn a_sum_that_overflows_is_dropped() {
    assert_eq!(triangle([200_u8, 100, 250]), Ok(Some(250)));
    assert_eq!(triangle([1e308, 1e308, f64::MAX]), Ok(Some(f64::MAX)));
    let chain = Case::new(0, 3, arrows([(0, 1, 1e308), (1, 2, 1e308)]));
    for algorithm in Algorithm::ALL {
        let outcome = Method::new(algorithm).run(&mut Searcher::new(), chain.problem(&[0.0; 3]), &mut ());
        assert_eq!(outcome, Err(Error::Overflow), "{algorithm:?}");
    }
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!(triangle([1, -2, 3]), Err(Error::BadCost { from: node(1), to: node(2), cost: -2.0 }));
    for cost in [f64::NAN, f64::INFINITY] {
        assert!(matches!(triangle([cost, 1.0, 1.0]), Err(Error::BadCost { .. })));
        assert!(matches!(triangle([cost, 1.0, 1.0].map(OrderedFloat)), Err(Error::BadCost { .. })));
    }
    let graph = DiGraph::<(), f64>::from_edges([(0, 1, 1.0)]);
    let search =
        |start, estimates: [f64; 2]| greedy(&graph, node(start), |_| false, |e| *e.weight(), |n| estimates[n.index()]);
    assert_eq!(search(0, [0.0, f64::NAN]), Err(Error::BadEstimate(node(1))));
    assert_eq!(search(7, [0.0, 0.0]), Err(Error::UnknownNode(node(7))));
}

#[test]
fn the_estimate_at_the_goal_does_not_leak_into_the_cost() {
    let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4)]);
    assert_eq!(astar(&graph, node(0), |n| n == node(1), |e| *e.weight(), |_| 9).unwrap().unwrap().cost, 4);
}

#[test]
fn searches_every_kind_of_graph() {
    let edges = [(0_u32, 1_u32, 1_u32), (0, 2, 2), (0, 3, 9), (1, 3, 1), (2, 3, 2)];
    let (graph, [start, goal]) = (DiGraph::<(), u32>::from_edges(edges), [node(0), node(3)]);
    macro_rules! cost_on {
        ($graph:expr, $start:expr, $goal:expr) => {
            astar($graph, $start, |n| n == $goal, |e| *EdgeRef::weight(&e), |_| 0).unwrap().map(|route| route.cost)
        };
    }
    let mut stable = StableDiGraph::from(graph.clone());
    stable.remove_node(node(1));
    assert_eq!(cost_on!(&stable, start, goal), Some(4));
    assert_eq!(cost_on!(&Csr::<(), u32>::from_sorted_edges(&edges).unwrap(), 0, 3), Some(2));
    assert_eq!(cost_on!(&UnGraphMap::<_, u32>::from_edges([("a", "b", 2), ("c", "b", 3)]), "c", "a"), Some(5));
    assert_eq!(cost_on!(Reversed(&graph), goal, start), Some(2));
    assert_eq!(cost_on!(&NodeFiltered::from_fn(&graph, |n| n != node(1)), start, goal), Some(4));
    assert_eq!(cost_on!(&EdgeFiltered::from_fn(&graph, |e| *e.weight() > 2), start, goal), Some(9));
    assert_eq!(cost_on!(&graph, goal, start), None);
}
