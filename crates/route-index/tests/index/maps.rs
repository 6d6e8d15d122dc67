//! Map files with known answers.

use std::path::{Path, PathBuf};

use graph_io::Options;
use route_index::Atlas;

use crate::oracle::check_steps;

/// Checks every step on each `(from, to, cost)`.
fn check_atlas(atlas: &Atlas, answers: &[(&str, &str, Option<f64>)]) {
    let find = |name| atlas.map().find(name).unwrap();
    let (sources, targets): (Vec<_>, Vec<_>) = answers.iter().map(|&(from, to, _)| (find(from), find(to))).unzip();
    let steps = (atlas.network(), atlas.prepare(|_| {}), Some(atlas.prepare_labels(|_| {}).unwrap()));
    check_steps(steps, (&sources, &targets), answers.iter().enumerate().map(|(i, answer)| (i, i, answer.2)));
}

/// The files in `tests/cases`, with the cost from S to G.
pub const CASES: [(&str, Option<f64>); 13] = [
    ("cheaper-parent.toml", Some(4.0)),
    ("excel.csv", Some(4.0)),
    ("far-north.toml", Some(78.0)),
    ("fractions.toml", Some(3.1)),
    ("overestimate.toml", Some(5.0)),
    ("parallel.toml", Some(3.0)),
    ("reopen.toml", Some(9.0)),
    ("reverse-cost.csv", Some(5.0)),
    ("rounding.toml", Some(0.8)),
    ("seconds-and-metres.toml", Some(60.0)),
    ("unplaced.toml", Some(12.0)),
    ("wrong-way.toml", None),
    ("zero-cycle.toml", Some(4.0)),
];

#[test]
fn the_small_hard_cases() {
    for (name, cost) in CASES {
        let map = graph_io::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)).unwrap();
        check_atlas(&Atlas::new(map), &[("S", "G", cost), ("S", "S", Some(0.0))]);
    }
}

fn data(file: &str) -> PathBuf {
    Path::new(&std::env::var_os("WAYPATH_DATA").expect("WAYPATH_DATA names the data folder")).join(file)
}

fn check_published(file: &str, options: &Options, answers: &str) {
    let mut reader = csv::Reader::from_path(data(&format!("answers/{answers}.csv"))).unwrap();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let answers: Vec<_> = rows.iter().map(|row| (&row[0], &row[1], row[2].parse().ok())).collect();
    assert_eq!(answers.len(), 500);
    check_atlas(&Atlas::new(graph_io::load_with(data(file), options).unwrap().map), &answers);
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn published_answers() {
    let plain = Options::default;
    for name in ["bremen-t", "xian-d", "xian-t", "USA-road-d.NY", "world-highways"] {
        check_published(&format!("road/{name}.gr.gz"), &plain(), name);
    }
    check_published("road/rome99.gr", &plain(), "rome99");
    check_published("toml/hongkong.toml", &plain(), "hongkong");
    check_published("toml/london-tube.toml", &plain(), "london-tube");

    let text = |text: &str| Some(text.to_owned());
    check_published("graphml/piedmont.graphml", &Options { cost: text("length"), ..plain() }, "piedmont");
    let flights = Options { directed: Some(true), skip_incomplete: true, cost: text("dist:int"), ..plain() };
    check_published("csv/air-routes/air-routes-latest-edges.csv", &flights, "air-routes");
    let streets = Options { from_column: text("from_node_"), cost: text("length"), ..plain() };
    check_published("csv/gmns-cambridge/link.csv", &streets, "gmns-cambridge");
}
