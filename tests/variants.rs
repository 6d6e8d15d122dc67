//! The textbook's variants.

use serde_json::{Value, json};

use crate::support::{each, on_map, waypath};

fn route(line: &str, code: i32) -> Value {
    waypath(&format!("route {line} --format json")).exits(code).json()
}

#[test]
fn a_weight_reports_its_bound() {
    let found = route("Arad Bucharest --weight 2", 0);
    assert_eq!(json!([found["cost"], found["optimal"], found["bound"]]), json!([450, false, 2]));
    assert_eq!(route("Arad Bucharest --weight 1", 0)["optimal"], true);
}

#[test]
fn ties_go_by_estimate_or_by_name() {
    let map = r#"
        edges = [
          { from = "S", to = "Z", cost = 2 }, { from = "S", to = "A", cost = 1 },
          { from = "Z", to = "G", cost = 5 }, { from = "A", to = "G", cost = 9 },
        ]
        estimates.G = { Z = 1, A = 2 }
    "#;
    let order =
        |flags| each(&on_map("ties.toml", map, &format!("trace S G --format json {flags}")).json()["steps"], "node");
    assert_eq!([order(""), order("--ties name")], ["S Z A G", "S A Z G"]);
}

#[test]
fn decimal_sums_tie_as_they_do_by_hand() {
    let map = r#"
        edges = [
          { from = "S", to = "B", cost = 1 }, { from = "S", to = "A", cost = 1.1 },
          { from = "B", to = "G", cost = 2.3 }, { from = "A", to = "G", cost = 2.2 },
        ]
        estimates.G = { S = 3.3, A = 2.2, B = 2.3 }
    "#;
    for flags in ["", "--ties name", "-a ida"] {
        let found = on_map("ties.toml", map, &format!("route S G --format json {flags}")).json();
        assert_eq!(found["nodes"], json!(["S", "A", "G"]), "{flags}");
    }
    let equal_ways = "from,to,cost\nS,A,0.1\nA,G,0.2\nS,B,0.15\nB,G,0.15\n";
    assert!(on_map("ways.csv", equal_ways, "trace S G").out.contains("no better than g = 0.3"));
}

#[test]
fn greedy_tree_search_shows_its_loop() {
    let stopped = route("Iasi Fagaras -a greedy --tree", 3);
    assert_eq!(json!([stopped["status"], stopped["loop"]]), json!(["limit", ["Iasi", "Neamt", "Iasi"]]));
    insta::assert_snapshot!(waypath("trace Iasi Fagaras -a greedy --tree"));
    waypath("compare Iasi Fagaras --tree").exits(3);
    assert_eq!(route("Arad Bucharest --tree", 0)["cost"], 418);
}

#[test]
fn greedy_depth_first_backtracks_and_heeds_its_limit() {
    let nodes = route("Arad Bucharest -a greedy-dfs --depth-limit 10", 0)["nodes"].clone();
    assert_eq!(nodes, json!(["Arad", "Sibiu", "Fagaras", "Bucharest"]));
    assert_eq!(route("Iasi Fagaras -a greedy-dfs", 0)["cost"], 530);
    assert_eq!(route("Arad Bucharest -a greedy-dfs --depth-limit 2", 3)["status"], "limit");
    assert_eq!(route("-m maps/one-way.toml Quay Station -a greedy-dfs --depth-limit 0", 1)["status"], "unreachable");
}

#[test]
fn a_limit_on_expansions_gives_the_route_that_came_closest() {
    let stopped = route("Arad Bucharest --max-expansions 4", 3);
    assert_eq!(json!([stopped["cost"], stopped["stats"]["expanded"]]), json!([null, 4]));
    assert_eq!(stopped["partial"], json!({ "cost": 239, "nodes": ["Arad", "Sibiu", "Fagaras"], "edges": [2, 5] }));
}

#[test]
fn an_exponential_search_has_a_default_limit() {
    let clique: String =
        (0..14).flat_map(|a| (0..a).map(move |b| [a, b, 1].map(|n| n.to_string()).join(",") + "\n")).collect();
    for flags in ["-a ida", "--tree"] {
        let run =
            on_map("clique.csv", &format!("from,to,cost\n{clique}0,G,99\n"), &format!("trace 1 G {flags}")).exits(3);
        assert!(run.out.contains("default limit"));
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    waypath("route Arad Sibiu -a greedy --weight 2").refuses("--weight applies only");
    waypath("route Arad Sibiu --depth-limit 2").refuses("--depth-limit applies only");
    waypath("route Arad Sibiu -a ida --tree").refuses("--tree and --reopen apply only");
    waypath("route Arad Sibiu --weight NaN").refuses("finite");
    waypath("route Arad Sibiu --directed").refuses("needs --map");
}
