//! Public maps, as their authors publish them. Set `WAYPATH_DATA` to their folder, and run with `--ignored`.

use std::path::PathBuf;

use graph_io::{Map, Queries};

use crate::{cost, options};

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WAYPATH_DATA").expect("WAYPATH_DATA names the data folder")).join(path)
}

fn load(path: &str, flags: &str) -> Map {
    graph_io::load_with(data(path), &options(flags, data(path).parent().unwrap()))
        .unwrap_or_else(|error| panic!("{error}"))
        .map
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn every_map_loads_and_gives_the_known_answers() {
    for (answers, nodes, path, flags) in [
        ("london-tube", 302, "toml/london-tube.toml", ""),
        ("hongkong", 43_620, "toml/hongkong.toml", ""),
        ("xian-d", 123_995, "road/xian-d.gr.gz", "--coords xian.co.gz"),
        ("xian-t", 123_995, "road/xian-t.gr.gz", "--coords xian.co.gz"),
        ("USA-road-d.NY", 264_346, "road/USA-road-d.NY.gr.gz", ""),
        ("bremen-t", 40_461, "road/bremen-t.gr.gz", ""),
        ("world-highways", 560_282, "road/world-highways.gr.gz", "--coords world-highways.co.gz"),
        ("rome99", 3353, "road/rome99.gr", ""),
        (
            "london-tube",
            302,
            "csv/london-tube/london.connections.csv",
            "--undirected --from-column station1 --to-column station2 --nodes london.stations.csv",
        ),
        (
            "air-routes",
            3749,
            "csv/air-routes/air-routes-latest-edges.csv",
            "--directed --skip-incomplete --nodes air-routes-latest-nodes.csv",
        ),
        ("gmns-cambridge", 1693, "csv/gmns-cambridge/link.csv", "--from-column from_node_ --nodes node.csv"),
        ("piedmont", 350, "graphml/piedmont.graphml", ""),
    ] {
        let map = load(path, flags);
        assert_eq!(map.node_count(), nodes, "{path}");
        let rows = csv::Reader::from_path(data(&format!("answers/{answers}.csv"))).unwrap().into_records();
        for row in rows.map(Result::unwrap).take(if nodes < 5000 { 100 } else { 3 }) {
            let (found, expected) = (cost(&map, &row[0], &row[1]), row[2].parse::<f64>().ok());
            let agree = found
                .zip(expected)
                .map_or(found == expected, |(found, expected)| (found - expected).abs() <= 1e-9 * expected);
            assert!(agree, "{path}: {row:?} costs {found:?}");
        }
    }
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn every_grid_loads_and_gives_its_longest_published_length() {
    for name in
        ["AR0011SR", "Berlin_0_1024", "Boston_0_256", "arena", "brc202d", "den520d", "maze512-1-0", "random512-10-0"]
    {
        let map = load(&format!("grid/{name}.map"), "");
        let chunk =
            Queries::open(data(&format!("grid/{name}.map.scen"))).unwrap().next_chunk(usize::MAX).unwrap().unwrap();
        assert!(chunk.iter().all(|query| query.locate(&map, None).is_ok()), "{name}");
        let longest = chunk.iter().max_by(|a, b| a.published.unwrap().total_cmp(&b.published.unwrap())).unwrap();
        assert!(!longest.contradicts(cost(&map, longest.from, longest.to)), "{name}");
    }
}
