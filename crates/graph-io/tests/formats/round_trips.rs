use std::fmt::Write;

use fastrand::Rng;
use graph_io::{Map, OutputFormat};
use petgraph::graph::EdgeIndex;

use crate::{edges, read};

const NAMES: [&str; 13] = [
    "NULL",
    "Iași",
    "1",
    "-5",
    "=1+1",
    "'+x",
    "' =1+1",
    "x,y",
    "say \"hi\"",
    "two\nlines",
    "tab\there",
    "back\\slash",
    "a.b",
];
const COSTS: [f64; 8] = [0.0, 1.0, 0.1, 1.234, 4_294_967_296.0, 1e19, 5e-324, f64::MAX];

fn random_map(rng: &mut Rng) -> Map {
    let name = |rng: &mut Rng| format!("{:?}", rng.choice(NAMES).unwrap());
    let (costs, mut text) = (&COSTS[..rng.usize(1..=COSTS.len())], format!("unit = {}\nedges = [", name(rng)));
    for _ in 0..rng.usize(1..20) {
        let (from, to, cost) = (name(rng), name(rng), rng.choice(costs).unwrap());
        let road = if rng.bool() { format!(", name = {}", name(rng)) } else { String::new() };
        writeln!(text, "{{ from = {from}, to = {to}, cost = {cost:?}, one_way = {}{road} }},", rng.u8(..) > 60)
            .unwrap();
    }
    let [x, y] = rng.choice([["x", "y"], ["lon", "lat"]]).unwrap();
    text.push_str("]\n[nodes]\n");
    for id in NAMES {
        let parts = [format!("{x} = {:?}, {y} = -2", rng.f64()), format!("label = {}", name(rng))];
        writeln!(text, "{id:?} = {{ {} }}", parts.into_iter().filter(|_| rng.bool()).collect::<Vec<_>>().join(", "))
            .unwrap();
    }
    writeln!(text, "[estimates.{}]\n{} = 2.5", name(rng), name(rng)).unwrap();
    Map::from_toml(&text, "random.toml").unwrap()
}

fn other_maps() -> [Map; 2] {
    [
        read("gr", "p sp 3 1\na 1 2 7\n", "").unwrap().map,
        read("map", "height 2\nwidth 2\nmap\n..\n.@\n", "").unwrap().map,
    ]
}

fn named_edges(map: &Map) -> (String, Vec<Option<&str>>) {
    (edges(map), (0..map.edge_count()).map(|edge| map.edge_name(EdgeIndex::new(edge))).collect())
}

fn everything(map: &Map) -> String {
    let nodes: Vec<_> = map.nodes().map(|node| (map.id(node), map.label(node), map.position(node))).collect();
    format!("{:?}", (map.name(), map.unit(), map.surface(), nodes, named_edges(map), map.tables()))
}

fn written(map: &Map, format: OutputFormat) -> (String, Vec<String>) {
    let mut text = Vec::new();
    let notes = map.write(format, &mut text).unwrap();
    (String::from_utf8(text).unwrap(), notes)
}

fn binary(map: &Map) -> Vec<u8> {
    let mut bytes = Vec::new();
    map.write_binary(&mut bytes).unwrap();
    bytes
}

#[test]
fn toml_and_the_stored_map_keep_everything_and_csv_every_edge() {
    let mut rng = Rng::with_seed(5);
    for map in (0..100).map(|_| random_map(&mut rng)).chain(other_maps()) {
        assert_eq!(everything(&Map::from_binary(&binary(&map)).unwrap()), everything(&map));
        let (text, notes) = written(&map, OutputFormat::Toml);
        assert_eq!(everything(&read("toml", text, "").unwrap().map), everything(&map).replace("Grid", "Plane"));
        assert_eq!(notes.is_empty(), map.surface() != Some(graph_io::Surface::Grid));
        for format in [OutputFormat::Csv, OutputFormat::Tsv] {
            assert_eq!(named_edges(&read("csv", written(&map, format).0, "").unwrap().map), named_edges(&map));
        }
    }
}

#[test]
fn a_damaged_stored_map_is_refused_or_is_a_valid_map() {
    let mut rng = Rng::with_seed(6);
    for map in [random_map(&mut rng), random_map(&mut rng)].into_iter().chain(other_maps()) {
        let bytes = binary(&map);
        for at in 0..bytes.len() {
            assert!(Map::from_binary(&bytes[..at]).is_err());
            let mut altered = bytes.clone();
            altered[at] ^= 1 << rng.u8(..8);
            if let Some(map) = Map::from_binary(&altered).ok().filter(|map| map.node_count() < 1000) {
                assert!(map.di_graph().edge_weights().all(|cost| cost.is_finite() && *cost >= 0.0));
                assert!(!everything(&map).contains("NaN"));
            }
        }
    }
}

#[test]
fn no_format_can_steer_a_terminal() {
    let map = Map::from_toml(r#"edges = [{ from = "\u001b[31m", to = "\u009b\u0000", cost = 1 }]"#, "a.toml").unwrap();
    for format in [OutputFormat::Toml, OutputFormat::Csv, OutputFormat::Dot] {
        assert!(!written(&map, format).0.contains(['\x1b', '\u{9b}', '\0']));
    }
    assert_eq!(edges(&read("toml", written(&map, OutputFormat::Toml).0, "").unwrap().map), edges(&map));
    assert_eq!(written(&map, OutputFormat::Csv).1.len(), 1);
}

#[test]
fn the_stored_layout_never_changes() {
    let bytes = [
        &[2, 0, 4, 2, 0, 0, 0, 1, 0, 0, 0][..],
        &[0, 0, 0, 0],
        &[2, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, b'A', b'B'],
        &[0, 0, 0, 0, 0, 0, 0, 0],
        &[0, 0, 0, 0, 1, 0, 0, 0, 7, 0, 0, 0],
        &[1, 0, 0, 0, 0],
    ];
    assert_eq!(binary(&read("csv", "from,to,cost\nA,B,7\n", "--directed").unwrap().map), bytes.concat());
}

#[test]
fn each_format_says_what_it_leaves_out() {
    let text = r#"name = "Town"
        edges = [{ from = "a", to = "A", cost = 2, name = "R&D \"Way\"" }, { from = "A", to = "=B\\", cost = 0.5, one_way = true }]
        nodes = { a = { x = 1, y = 2.5, label = "Mill" }, A = {}, "=B\\" = {}, Z = {} }
        estimates.a = { A = 2 }"#;
    let map = Map::from_toml(text, "town.toml").unwrap();
    let all = [OutputFormat::Toml, OutputFormat::Csv, OutputFormat::Dot].map(|format| {
        let (text, notes) = written(&map, format);
        notes.iter().fold(text, |text, note| format!("{text}note: {note}\n"))
    });
    insta::assert_snapshot!(all.join("\n"));
}

#[test]
fn the_extension_gives_the_format_and_the_packing() {
    let (folder, [map, _]) = (tempfile::tempdir().unwrap(), other_maps());
    let path = folder.path().join("roads.CSV.gz");
    map.save(&path, None).unwrap();
    assert_eq!(edges(&graph_io::load(&path).unwrap()), "1>2 7");
    assert!(map.save(folder.path().join("roads.gr"), None).is_err());
}
