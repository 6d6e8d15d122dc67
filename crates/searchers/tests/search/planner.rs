use std::collections::HashSet;

use fastrand::Rng;
use petgraph::algo::has_path_connecting;
use petgraph::graph::NodeIndex;
use searchers::{Algorithm, Barrier, Coordinates, Heuristic, Memory, Method, Planner, Question, Route, Surface};

use crate::random::{Case, cases};

/// A question with closures and perhaps a second goal, and all the routes that answer it.
fn closed_question(case: &Case, random: &mut Rng) -> (Question, Vec<Route>) {
    let mut question = Question::new(case.start, case.goal);
    question.goals.extend(random.bool().then(|| case.any_node(random)));
    question.avoid.extend(Some(case.any_node(random)).filter(|&node| node != case.start && node != case.goal));
    question.avoid_edges.extend(random.choice(&case.links).map(|link| (link.from, link.to)));
    let is_closed = |edge: usize| {
        let link = case.links[edge];
        question
            .avoid_edges
            .iter()
            .any(|&ends| ends == (link.from, link.to) || !link.one_way && ends == (link.to, link.from))
    };
    let mut routes = case.all_routes(&question.goals);
    routes.retain(|route| !route.nodes.iter().any(|node| question.avoid.contains(node)));
    routes.retain(|route| !route.edges.iter().any(|edge| is_closed(edge.index())));
    (question, routes)
}

#[test]
fn closures_and_alternatives_match_brute_force() {
    let mut listed = 0;
    for (case, mut random) in cases(3000, 9) {
        let (mut question, routes) = closed_question(&case, &mut random);
        question.alternatives = random.usize(1..30);
        let method = Method { heuristic: Heuristic::Landmarks, ..Method::new(Algorithm::ALL[random.usize(..2)]) };
        let answer = Planner::new(&case.network).answer(&question, &method, &mut ()).unwrap();

        let costs =
            |routes: &[Route]| routes.iter().take(question.alternatives).map(|route| route.cost).collect::<Vec<_>>();
        assert_eq!(costs(&answer.alternatives), costs(&routes), "seed {}", case.seed);
        assert_eq!(answer.route().is_some(), !routes.is_empty());
        for found in answer.alternatives.iter().chain(answer.route()) {
            case.walk(found);
            assert!(routes.iter().any(|route| route.edges == found.edges), "seed {}", case.seed);
        }
        let distinct: HashSet<_> = answer.alternatives.iter().map(|route| &route.edges).collect();
        assert_eq!(distinct.len(), answer.alternatives.len(), "seed {}", case.seed);
        if answer.is_optimal() {
            assert_eq!(answer.route(), answer.alternatives.first());
        }
        listed += answer.alternatives.len();
    }
    assert!(listed > 3000, "only {listed} routes were listed");
}

#[test]
fn says_what_stands_in_the_way() {
    let mut seen = Vec::new();
    for (case, mut random) in cases(1000, 8) {
        let (question, routes) = closed_question(&case, &mut random);
        let method = Method { depth_limit: Some(2), ..Method::new(Algorithm::ALL[random.usize(..5)]) };
        let answer = Planner::new(&case.network).answer(&question, &method, &mut ()).unwrap();
        let two_way = case.graph.clone().into_edge_type::<petgraph::Undirected>();
        let expected = if !routes.is_empty() {
            None
        } else if !case.all_routes(&question.goals).is_empty() {
            Some(Barrier::Closures)
        } else if question.goals.iter().any(|&goal| has_path_connecting(&two_way, case.start, goal, None)) {
            Some(Barrier::OneWay)
        } else {
            Some(Barrier::SeparateParts)
        };
        assert_eq!(answer.gap.map(|gap| gap.barrier), expected, "seed {}", case.seed);
        seen.extend(expected);
    }
    assert!([Barrier::Closures, Barrier::OneWay, Barrier::SeparateParts].iter().all(|kind| seen.contains(kind)));
}

#[test]
fn stops_are_visited_in_order() {
    for (case, mut random) in cases(500, 12) {
        let via = vec![case.any_node(&mut random), case.any_node(&mut random)];
        let stops = [case.start, via[0], via[1], case.goal];
        let cheapest: f64 = stops.windows(2).map(|leg| case.costs_to(leg[1])[leg[0].index()]).sum();
        let question = Question { via, ..Question::new(case.start, case.goal) };
        let answer = Planner::new(&case.network).answer(&question, &Method::default(), &mut ()).unwrap();
        assert_eq!(case.cost_of(answer.route()), cheapest.is_finite().then_some(cheapest), "seed {}", case.seed);
        if let Some(route) = answer.route() {
            let mut rest = &route.nodes[..];
            for stop in stops {
                rest = &rest[rest.iter().position(|&node| node == stop).expect("a stop was missed")..];
            }
        }
    }
}

#[test]
fn a_promise_is_always_kept_and_the_default_always_promises() {
    for (case, mut random) in cases(4000, 10) {
        let estimates = if random.bool() { case.admissible(&mut random) } else { case.arbitrary(&mut random) };
        let table: Vec<(NodeIndex, f64)> = case.network.nodes().zip(estimates).collect();
        let position =
            |node| (node == case.goal || random.u8(..5) > 0).then(|| [random.f64() * 3.0, random.f64() * 3.0]);
        let coordinates = Coordinates::new(&case.network, Surface::Plane, position);
        let mut planner = Planner::new(&case.network).with_coordinates(&coordinates).with_table(case.goal, &table);
        let question = Question::new(case.start, case.goal);

        let plain = planner.answer(&question, &Method::default(), &mut ()).unwrap();
        assert_eq!((case.cost_of(plain.route()), plain.is_optimal()), (case.cheapest(), case.cheapest().is_some()));

        let method = Method {
            heuristic: Heuristic::PLAIN[random.usize(..6)],
            weight: [1.0, 1.0, 0.5, 2.0][random.usize(..4)],
            memory: if random.bool() { Memory::Reopen } else { Memory::ExpandOnce },
            ..Method::new(Algorithm::ALL[random.usize(..5)])
        };
        let answer = planner.answer(&question, &method, &mut ()).unwrap();
        assert_ne!(answer.method.heuristic, Heuristic::Auto);
        if let Some(bound) = answer.bound {
            assert!(case.cost_of(answer.route()) <= case.cheapest().map(|cost| cost * bound), "seed {}", case.seed);
        }
    }
}
