//! Public maps, against answers that SciPy computed.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{BINARY, Run, each};

/// Each map's name among the answers, and the arguments that load it.
const MAPS: [(&str, &str); 12] = [
    ("london-tube", "toml/london-tube.toml"),
    ("hongkong", "toml/hongkong.toml"),
    ("rome99", "road/rome99.gr"),
    ("bremen-t", "road/bremen-t.gr.gz"),
    ("xian-d", "road/xian-d.gr.gz --coords road/xian.co.gz"),
    ("xian-t", "road/xian-t.gr.gz --coords road/xian.co.gz"),
    ("USA-road-d.NY", "road/USA-road-d.NY.gr.gz"),
    ("world-highways", "road/world-highways.gr.gz --coords road/world-highways.co.gz"),
    (
        "london-tube",
        "csv/london-tube/london.connections.csv --nodes csv/london-tube/london.stations.csv \
         --undirected --from-column station1 --to-column station2",
    ),
    ("air-routes", "csv/air-routes/air-routes-latest-edges.csv --directed --skip-incomplete"),
    ("gmns-cambridge", "csv/gmns-cambridge/link.csv --nodes csv/gmns-cambridge/node.csv --from-column from_node_"),
    ("piedmont", "graphml/piedmont.graphml --cost length"),
];

fn data() -> PathBuf {
    std::env::var_os("WAYPATH_DATA").expect("WAYPATH_DATA names the data folder").into()
}

fn in_data(line: &str) -> Run {
    Run::of(Command::new(BINARY).args(line.split_whitespace()).current_dir(data()))
}

/// The last field of each row, which is empty where there is no route.
fn costs(csv: &str) -> Vec<Option<f64>> {
    let fields = csv.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().1);
    fields.map(|field| (!field.is_empty()).then(|| field.parse().unwrap())).collect()
}

#[track_caller]
fn assert_close(cost: Option<f64>, expected: Option<f64>, context: &str) {
    let is_close = cost.zip(expected).is_some_and(|(cost, expected)| (cost - expected).abs() <= 1e-9 * expected);
    assert!(is_close || cost == expected, "{context}: {cost:?}, not {expected:?}");
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn every_map_gives_the_known_costs_plain_and_prepared() {
    let folder = tempfile::tempdir().unwrap();
    let index = folder.path().join("map.waypath").display().to_string();
    for (name, map) in MAPS {
        let answers = std::fs::read_to_string(data().join(format!("answers/{name}.csv"))).unwrap();
        in_data(&format!("prepare -m {map} -o {index}")).exits(0);
        for map in [map, &index] {
            let found = costs(&in_data(&format!("batch -m {map} --queries answers/{name}.csv")).exits(0).out);
            assert_eq!(found.len(), 500);
            found.into_iter().zip(costs(&answers)).for_each(|(cost, expected)| assert_close(cost, expected, map));

            for (row, expected) in
                answers.lines().skip(1).zip(costs(&answers)).filter(|(row, _)| !row.contains('"')).take(5)
            {
                let mut route = Command::new(BINARY);
                route.args(["route", "--format", "json", "-m"]).args(map.split(' ')).args(row.split(',').take(2));
                assert_close(Run::of(route.current_dir(data())).json()["cost"].as_f64(), expected, row);
            }
        }
    }
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn plain_searches_agree_with_petgraph_on_every_map() {
    for (_, map) in MAPS {
        let summary: Value = in_data(&format!("compare --random 200 --format json -m {map}")).exits(0).json();
        assert!(summary["agree"] == true && summary["routes"].as_u64() > Some(20), "{summary}");
        assert!(each(&summary["searches"], "dearer").ends_with(" 0 0 0"), "{summary}");
    }
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn every_grid_matches_its_published_lengths() {
    let files = std::fs::read_dir(data().join("grid")).unwrap().map(|entry| entry.unwrap().file_name());
    let grids: Vec<_> = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".scen")?.to_owned())).collect();
    assert!(!grids.is_empty());
    for grid in grids {
        in_data(&format!("batch -m grid/{grid} --queries grid/{grid}.scen")).exits(0);
    }
}
