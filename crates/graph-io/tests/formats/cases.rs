//! Small maps on which other route searchers have failed.

use graph_io::{Error, Graph, Map};

use crate::{cost, edges};

fn case(name: &str) -> Result<Map, Error> {
    graph_io::load(format!("{}/../../tests/cases/{name}", env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn each_valid_case_has_its_cheapest_cost() {
    for (name, expected) in [
        ("reopen.toml", 9.0),
        ("cheaper-parent.toml", 4.0),
        ("overestimate.toml", 5.0),
        ("seconds-and-metres.toml", 60.0),
        ("far-north.toml", 78.0),
        ("unplaced.toml", 12.0),
        ("rounding.toml", 0.8),
        ("fractions.toml", 3.1),
        ("zero-cycle.toml", 4.0),
        ("parallel.toml", 3.0),
        ("excel.csv", 4.0),
        ("reverse-cost.csv", 5.0),
    ] {
        let found = cost(&case(name).unwrap(), "S", "G").unwrap();
        assert!((found - expected).abs() < 1e-9, "{name}: {found}");
    }
}

#[test]
fn each_bad_case_names_its_fault() {
    for (name, part) in [
        ("negative.toml", "the cost -2 is negative"),
        ("edges-under-nodes.toml", "`edges` must stand above [nodes]"),
        ("blank-cost.csv", "line 2: this row has no \"cost\""),
    ] {
        let message = case(name).unwrap_err().to_string();
        assert!(message.contains(part) && message.contains(name), "{message}");
    }
}

#[test]
fn direction_is_never_lost() {
    let map = case("wrong-way.toml").unwrap();
    assert!(map.un_graph().is_err() && matches!(map.graph(), Graph::Directed(_)));
    assert_eq!(cost(&map, "S", "G"), None);
    assert!(matches!(case("excel.csv").unwrap().graph(), Graph::Undirected(_)));
    assert_eq!(edges(&case("reverse-cost.csv").unwrap()), "S>A 2, A>G 3");
}
