//! Small maps on which route searchers have gone wrong. Each is asked for a route from S to G.

use serde_json::{Value, json};

use crate::support::{Run, on_map, waypath};

fn case(file: &str, command: &str) -> Run {
    waypath(&format!("{command} -m tests/cases/{file}"))
}

fn route(file: &str, flags: &str) -> Value {
    case(file, &format!("route S G --format json {flags}")).exits(0).json()
}

#[test]
fn every_exact_method_finds_the_cheapest_route() {
    let folder = tempfile::tempdir().unwrap();
    let index = folder.path().join("case.waypath").display().to_string();
    for (file, cost, edges) in [
        ("reopen.toml", 9.0, &[1, 2, 3][..]),
        ("cheaper-parent.toml", 4.0, &[1, 2, 3]),
        ("overestimate.toml", 5.0, &[0, 1]),
        ("seconds-and-metres.toml", 60.0, &[0, 1]),
        ("far-north.toml", 78.0, &[0, 1]),
        ("unplaced.toml", 12.0, &[0, 1, 2]),
        ("rounding.toml", 0.8, &[]),
        ("fractions.toml", 3.1, &[2]),
        ("zero-cycle.toml", 4.0, &[0, 3]),
        ("parallel.toml", 3.0, &[1]),
        ("excel.csv", 4.0, &[]),
        ("reverse-cost.csv", 5.0, &[]),
    ] {
        case(file, &format!("prepare -o {index}")).exits(0);
        let prepared = waypath(&format!("route S G --format json -m {index}")).json();
        let methods = ["", "-a dijkstra", "-a ida", "--heuristic landmarks", "--heuristic zero", "--ties name"];
        for found in methods.map(|flags| route(file, flags)).into_iter().chain([prepared]) {
            assert!(
                (found["cost"].as_f64().unwrap() - cost).abs() < 1e-12 && found["optimal"] == true,
                "{file}: {found}"
            );
            assert!(edges.is_empty() || found["edges"] == json!(edges), "{file}: {found}");
        }
        case(file, "compare --all-pairs -a ida -a greedy-dfs").exits(0);
    }
}

#[test]
fn an_inconsistent_table_needs_reopening() {
    assert_eq!(route("reopen.toml", "")["stats"]["reopened"], 1);
    let once = route("reopen.toml", "--reopen false");
    assert_eq!(json!([once["cost"], once["optimal"]]), json!([11, false]));
    insta::assert_snapshot!(case("reopen.toml", "check"));
}

#[test]
fn greedy_takes_the_cheaper_parent_and_the_cheaper_parallel_edge() {
    assert_eq!(route("cheaper-parent.toml", "-a greedy")["cost"], 4);
    for algorithm in ["greedy", "greedy-dfs"] {
        assert_eq!(route("parallel.toml", &format!("-a {algorithm}"))["edges"], json!([1]));
    }
}

#[test]
fn a_table_that_overestimates_is_passed_over_unless_asked_for() {
    insta::assert_snapshot!("passed_over", case("overestimate.toml", "route S G"));
    insta::assert_snapshot!("overestimate_checked", case("overestimate.toml", "check"));
    let as_written = route("overestimate.toml", "--heuristic table");
    assert_eq!(json!([as_written["cost"], as_written["optimal"]]), json!([6, false]));
    assert_eq!(route("overestimate.toml", "-a greedy")["heuristic"], "table");
}

#[test]
fn plain_distance_is_a_great_circle_and_promises_only_what_is_true() {
    let trace = case("far-north.toml", "trace S G --heuristic distance --format json").json();
    assert!((trace["steps"][0]["h"].as_f64().unwrap() - 76.1).abs() < 0.05 && trace["optimal"] == true, "{trace}");
    let other_units = route("seconds-and-metres.toml", "--heuristic distance");
    assert_eq!(json!([other_units["cost"], other_units["optimal"]]), json!([100, false]));
}

#[test]
fn rounding_is_no_overestimate() {
    case("rounding.toml", "check").exits(0);
    assert_eq!(route("rounding.toml", "")["heuristic"], "table");
}

#[test]
fn no_route_says_why() {
    assert!(case("wrong-way.toml", "route S G").exits(1).out.contains("one-way edges"));
    assert!(case("reverse-cost.csv", "route G S").exits(1).out.contains("one-way edges"));
    assert_eq!(case("wrong-way.toml", "route S S --format json").exits(0).json()["cost"], 0);
    let apart = on_map("apart.csv", "from,to,cost\nS,A,1\nG,B,1\n", "route S G --format json").exits(1).json();
    assert_eq!(json!([apart["status"], apart["cost"], apart["optimal"]]), json!(["unreachable", null, false]));
    assert_eq!(apart["reason"], "S lies in a separate part of the map from G");
}

#[test]
fn a_bad_map_is_refused_at_its_line() {
    for file in ["negative.toml", "edges-under-nodes.toml", "blank-cost.csv"] {
        insta::assert_snapshot!(file, case(file, "route S G").exits(2));
    }
}

#[test]
fn a_heuristic_that_the_map_cannot_supply_is_refused() {
    case("parallel.toml", "route S G --heuristic table").refuses("a table of estimates for G");
    case("parallel.toml", "route S G --heuristic straight-line").refuses("needs coordinates");
    case("unplaced.toml", "route S T --heuristic distance").refuses("coordinates for T");
}

#[test]
fn costs_near_the_largest_float_give_the_right_answer_or_none() {
    let map = "from,to,cost\nS,A,1e308\nA,G,1e308\nA,B,5e307\n";
    for command in ["route S G", "route S G -a ida", "route S B --via A --via S", "trace S G", "compare S G"] {
        on_map("huge.csv", map, command).refuses("add up to more than");
    }
    assert_eq!(on_map("huge.csv", map, "route S B --format json --heuristic landmarks").json()["cost"], 1.5e308);
}
