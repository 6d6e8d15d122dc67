use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use searchers::{AStar, Audit, Problem, Searcher, Survey};

use crate::random::{Case, arrows, cases};

#[test]
fn finds_every_fault_and_a_misled_start_if_there_is_one() {
    let (mut searcher, mut misled, mut harmless) = (Searcher::new(), 0, 0);
    for (case, mut random) in cases(3000, 12) {
        let (costs, wild) = (case.costs_to(case.goal), case.arbitrary(&mut random));
        let mut estimates = case.admissible(&mut random);
        for _ in 0..random.usize(..6) {
            let node = case.any_node(&mut random).index();
            estimates[node] = wild[node];
        }
        let table: Vec<_> = case.network.nodes().zip(estimates.iter().copied()).collect();
        let audit = Audit::of_table(&case.network, case.goal, &table).unwrap();

        let mut too_high: Vec<_> = audit.overestimates.iter().map(|fault| fault.node.index()).collect();
        too_high.sort_unstable();
        assert_eq!(too_high, (0..costs.len()).filter(|&node| estimates[node] > costs[node]).collect::<Vec<_>>());
        let drops = case
            .graph
            .raw_edges()
            .iter()
            .filter(|edge| estimates[edge.source().index()] > edge.weight.1 + estimates[edge.target().index()]);
        assert_eq!(audit.inconsistencies.len(), drops.count(), "seed {}", case.seed);

        let mut is_misled = |start: NodeIndex| {
            let route = searcher.search(Problem { start, ..case.problem(&estimates) }, AStar).unwrap().run(&mut ());
            route.unwrap().is_some_and(|route| route.cost > costs[start.index()])
        };
        match &audit.counterexample {
            Some(found) => assert!(is_misled(found.route.nodes[0]), "seed {}", case.seed),
            None => assert!(!case.network.nodes().any(is_misled), "seed {}", case.seed),
        }
        misled += u32::from(audit.counterexample.is_some());
        harmless += u32::from(audit.counterexample.is_none() && !audit.is_admissible());
    }
    assert!(misled > 100 && harmless > 100, "{misled} misled and {harmless} harmless");
}

#[test]
fn finds_the_one_misled_start_among_thousands_of_harmless_overestimates() {
    const GOAL: usize = 5002;
    let chain = (0..5000).map(|from| (from, if from == 4999 { GOAL } else { from + 1 }, 1.0));
    let case = Case::new(0, GOAL + 1, arrows(chain.chain([(5000, 5001, 2.0), (5001, GOAL, 3.0), (5000, GOAL, 6.0)])));
    let table: Vec<_> =
        (0..5000).map(|node| (node, 1e6)).chain([(5001, 4.5)]).map(|(node, h)| (NodeIndex::new(node), h)).collect();
    let found = Audit::of_table(&case.network, case.goal, &table).unwrap().counterexample.unwrap();
    assert_eq!((found.route.nodes[0].index(), found.route.cost, found.cheapest), (5000, 6.0, 5.0));
}

#[test]
fn rounding_is_no_fault_in_f32_either() {
    let graph = DiGraph::<(), f32>::from_edges([(0, 1, 0.1), (1, 2, 0.7)]);
    let audit =
        |first| searchers::audit(&graph, NodeIndex::new(2), |e| *e.weight(), |n| [first, 0.7, 0.0][n.index()]).unwrap();
    assert!(audit(0.8).is_admissible() && audit(0.8).inconsistencies.is_empty());
    assert!(!audit(0.801).is_admissible());
}

#[test]
fn surveys_parts_loops_and_parallel_edges() {
    let links = arrows([(0, 1, 1.0), (1, 0, 1.0), (0, 1, 2.0), (1, 2, 1.0), (3, 3, 1.0), (4, 5, 1.0)]);
    let expected = Survey {
        components: vec![3, 2, 1, 1],
        strong_components: vec![2, 1, 1, 1, 1, 1],
        isolated: vec![NodeIndex::new(3), NodeIndex::new(6)],
        loops: vec![EdgeIndex::new(4)],
        parallel: vec![EdgeIndex::new(2)],
    };
    assert_eq!(Survey::new(&Case::new(0, 7, links).network), expected);
}
