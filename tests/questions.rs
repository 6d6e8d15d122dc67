//! Stops, closures, several goals, alternatives and points, on a plain map and on a prepared one.

use serde_json::json;

use crate::support::{each, waypath};

#[test]
fn a_prepared_map_answers_as_the_plain_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let index = folder.path().join("romania.waypath").display().to_string();
    waypath(&format!("prepare -o {index}")).exits(0);
    for (map, is_prepared) in [("maps/romania.toml", false), (&index, true)] {
        let route = |line: &str| waypath(&format!("route -m {map} {line} --format json")).json();
        for (line, cost, to) in [
            ("Arad Bucharest --via Oradea --via Craiova", json!(762), "Bucharest"),
            ("Arad Bucharest --avoid Pitesti", json!(450), "Bucharest"),
            ("Arad Bucharest --avoid-edge Sibiu Arad", json!(575), "Bucharest"),
            ("Arad Eforie Craiova Giurgiu", json!(366), "Craiova"),
            ("@70,500 @402,330", json!(418), "Bucharest"),
            ("Arad Eforie --avoid Urziceni", json!(null), "Eforie"),
        ] {
            let found = route(line);
            assert_eq!(json!([found["cost"], found["to"]]), json!([cost, to]), "{line}");
            let field = if line.starts_with('@') { "algorithm" } else { "heuristic" };
            assert_eq!(found[field] == "hierarchy", is_prepared);
        }
        let text = waypath(&format!("route -m {map} Arad Bucharest")).out;
        assert_eq!(text.contains("The prepared hierarchy: "), is_prepared);
        assert_eq!(each(&route("Arad Bucharest --alternatives 4")["alternatives"], "cost"), "418 450 575 605");
        let plain = waypath("trace Arad Bucharest").out;
        assert_eq!(waypath(&format!("trace -m {map} Arad Bucharest")).out, plain);
    }
}

#[test]
fn says_what_it_did() {
    insta::assert_snapshot!("alternatives", waypath("route -m maps/greedy-trap.toml Farm Market --alternatives 3"));
    insta::assert_snapshot!("snapped", waypath("route -m maps/iceland.toml @64.1,-21.9 Akureyri --via selfoss"));
    insta::assert_snapshot!("closed", waypath("route Arad Eforie --avoid Urziceni"));
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    waypath("route homework.toml S G").refuses("--map FILE");
    waypath("route Arad Sibiu --via Oradea -a greedy-dfs --depth-limit 3").refuses("cannot be used with");
    waypath("route Arad Sibiu --avoid Sibiu").refuses("both visit and avoid Sibiu");
    waypath("route Arad Sibiu --avoid-edge Arad Iasi").refuses("no edge leads from Arad to Iasi");
    waypath("route -m maps/iceland.toml @-21.9,64.1 Akureyri").refuses("swapped");
    waypath("route @5000,5000 Arad").refuses("--snap-radius");
    waypath("route @5000,5000 Arad --snap-radius 9000").exits(0);
}
