use std::fmt::Write;

use graph_io::{LookupError, Map};

const TOWNS: &str = r#"edges = [{ from = "a", to = "Timișoara", cost = 1 }]
[nodes]
a = { lat = 46.0, lon = 21.0, label = "Timișoara" }
A = { lat = 47.0, lon = 21.0, label = "Mill" }
"Timișoara" = { lat = 46.1, lon = 21.0, label = "MILL" }
"#;

#[test]
fn an_id_wins_then_a_label_then_the_only_loose_match() {
    let map = Map::from_toml(TOWNS, "towns.toml").unwrap();
    // Often enough that the answers come first from scans, then from indexes.
    for _ in 0..10 {
        let find = |name| map.find(name).map(petgraph::graph::NodeIndex::index);
        assert_eq!([find("A"), find(" Timis\u{326}oara "), find("Mill"), find("MILL")], [Ok(1), Ok(2), Ok(1), Ok(2)]);
        assert!(matches!(find("mill"), Err(LookupError::Ambiguous { candidates, .. }) if candidates.len() == 2));
        assert!(
            matches!(find("Timisora"), Err(LookupError::Unknown { suggestions, .. }) if suggestions == ["Timișoara"])
        );
    }
}

#[test]
fn a_point_snaps_only_within_reach() {
    let map = Map::from_toml(TOWNS, "towns.toml").unwrap();
    for _ in 0..10 {
        let place = map.locate("@45.95, 21", None).unwrap();
        assert_eq!((place.node.index(), place.snapped.map(f64::round)), (0, Some(5560.0)));
        assert_eq!(map.locate("@47.005,21", None).unwrap().node.index(), 1);
        assert!(matches!(map.locate("@47.05,21", None), Err(LookupError::TooFar { swapped: None, .. })));
        assert_eq!(map.locate("@47.05,21", Some(6000.0)).unwrap().node.index(), 1);
        assert!(map.locate("@21,46", None).unwrap_err().to_string().ends_with("swapped? Try \"@46,21\""));
        assert!(matches!(map.locate("@NaN,1", None), Err(LookupError::BadPoint { .. })));
    }
}

#[test]
fn the_nearest_node_is_the_nearest_by_haversine_across_poles_and_the_date_line() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut point = || (rng.f64() * 180.0 - 90.0, rng.f64() * 360.0 - 180.0);
    let nodes: Vec<_> = (0..200).map(|_| point()).collect();
    let mut text = "edges = []\n[nodes]\n".to_owned();
    for (id, (lat, lon)) in nodes.iter().enumerate() {
        writeln!(text, "{id} = {{ lat = {lat:?}, lon = {lon:?} }}").unwrap();
    }
    let map = Map::from_toml(&text, "globe.toml").unwrap();
    let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
    for (lat, lon) in (0..300).map(|_| point()) {
        let away = |node: usize| {
            haversine(nodes[node].0 - lat)
                + lat.to_radians().cos() * nodes[node].0.to_radians().cos() * haversine(nodes[node].1 - lon)
        };
        let nearest = (0..nodes.len()).min_by(|&a, &b| away(a).total_cmp(&away(b)));
        assert_eq!(Some(map.locate(&format!("@{lat},{lon}"), Some(f64::INFINITY)).unwrap().node.index()), nearest);
    }
}
