//! The textbook's figures.

use serde_json::json;

use crate::support::{each, waypath};

#[test]
fn astar_from_arad_to_bucharest() {
    let expected = json!({
        "status": "found", "from": "Arad", "to": "Bucharest", "algorithm": "astar", "heuristic": "table",
        "cost": 418, "optimal": true, "nodes": ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"],
        "edges": [2, 6, 13, 14], "stats": { "expanded": 5, "generated": 15, "reopened": 0, "peak_frontier": 6 },
    });
    assert_eq!(waypath("route Arad Bucharest --format json").exits(0).json(), expected);
}

#[test]
fn nodes_are_taken_in_the_textbooks_order() {
    for (algorithm, nodes, priorities) in [
        ("astar", "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti Bucharest", "366 393 413 415 417 418"),
        ("greedy", "Arad Sibiu Fagaras Bucharest", "366 253 176 0"),
    ] {
        let steps = &waypath(&format!("trace Arad Bucharest -a {algorithm} --format json")).json()["steps"];
        assert_eq!([each(steps, "node"), each(steps, "f")], [nodes, priorities]);
    }
}

#[test]
fn costs_and_work() {
    for (algorithm, cost, optimal, expanded, generated) in
        [("greedy", 450, false, 3, 9), ("dijkstra", 418, true, 12, 30)]
    {
        let found = waypath(&format!("route Arad Bucharest -a {algorithm} --format json")).json();
        let figures = json!([found["cost"], found["optimal"], found["stats"]["expanded"], found["stats"]["generated"]]);
        assert_eq!(figures, json!([cost, optimal, expanded, generated]));
    }
    for (query, cost) in [
        ("Eforie Timisoara", 805),
        ("Eforie Timisoara -a greedy", 837),
        ("Oradea Mehadia", 445),
        ("Oradea Mehadia -a greedy", 572),
        ("Iasi Fagaras -a greedy", 530),
    ] {
        assert_eq!(waypath(&format!("route {query} --format json")).json()["cost"], cost, "{query}");
    }
}

#[test]
fn all_pairs_sum_to_the_known_total() {
    for heuristic in ["auto", "straight-line", "distance", "landmarks", "zero"] {
        let summary =
            waypath(&format!("compare --all-pairs -a ida --heuristic {heuristic} --format json")).exits(0).json();
        assert_eq!(json!([summary["pairs"], summary["cheapest"], summary["agree"]]), json!([380, 155_628, true]));
        assert!(each(&summary["searches"], "cost").ends_with(&" 155628".repeat(4)), "{summary}");
    }
}

#[test]
fn names_are_found_in_any_case_and_with_accents() {
    assert_eq!(waypath("route ARAD timișoara --format json").json()["to"], "Timisoara");
    waypath("route Arad Bukarest").refuses("did you mean \"Bucharest\"");
}
