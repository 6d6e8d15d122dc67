//! The router: every step that it can take, and its choice among them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use graph_io::{Map, Options, Queries};
use petgraph::algo::dijkstra;
use petgraph::graph::NodeIndex;
use route_index::{Atlas, Router, Step};
use searchers::Error;

use crate::graphs::{COSTS, Sketch, WHOLE, random, streets};
use crate::oracle::{assert_same, finite, petgraph_of, walk};

type Pair = (NodeIndex, NodeIndex);

fn atlas_of(sketch: &Sketch) -> Atlas {
    let arcs = petgraph_of(sketch);
    let mut text = format!("p sp {} {}\n", arcs.node_count(), arcs.edge_count());
    for arc in arcs.raw_edges() {
        writeln!(text, "a {} {} {:e}", arc.source().index() + 1, arc.target().index() + 1, arc.weight).unwrap();
    }
    Atlas::new(graph_io::read(text.as_bytes(), "sketch.gr", &Options::default()).unwrap().map)
}

fn some_pairs(sketch: &Sketch, count: usize, rng: &mut Rng) -> Vec<Pair> {
    sketch.some_nodes(count, rng).into_iter().zip(sketch.some_nodes(count, rng)).collect()
}

fn matrix(router: &mut Router, sources: &[NodeIndex], targets: &[NodeIndex]) -> Result<(Step, Vec<Vec<f64>>), Error> {
    let mut rows = Vec::new();
    let step = router.matrix(sources, targets, |some| {
        rows.extend_from_slice(some);
        Ok::<(), Error>(())
    })?;
    Ok((step, rows))
}

/// Holds costs, routes and matrices to `expected`, by the router's own choice and then by each step.
fn check_every_step(atlas: &Atlas, pairs: &[Pair], expected: &[Option<f64>]) {
    let (sources, targets): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    for mut router in [Router::new(atlas)].into_iter().chain(Step::ALL.map(|step| Router::new(atlas).pinned_to(step))) {
        let (costs, routes) = (router.costs(pairs), router.routes(pairs));
        assert_eq!((costs.len(), routes.len()), (pairs.len(), pairs.len()));
        for (((cost, route), &(from, to)), &expected) in costs.into_iter().zip(routes).zip(pairs).zip(expected) {
            assert_same(cost.unwrap(), expected, "cost");
            assert_same(route.unwrap().map(|route| walk(atlas.network(), &route, from, to)), expected, "route");
        }
        let few = pairs.len().min(5);
        for (sources, targets) in [(&sources[..few], &targets[..]), (&sources[..], &targets[..few])] {
            let (_, rows) = matrix(&mut router, sources, targets).unwrap();
            assert_eq!((rows.len(), rows[0].len()), (sources.len(), targets.len()));
            (0..few).for_each(|at| assert_same(finite(rows[at][at]), expected[at], "matrix"));
        }
    }
}

#[test]
fn every_step_agrees_with_petgraph() {
    let mut rng = Rng::with_seed(1);
    for costs in COSTS {
        for (nodes, ends) in [(144, streets(12, 0.8, &mut rng)), (60, random(60, 200, &mut rng))] {
            let sketch = Sketch::new(nodes, ends, 0.3, costs, &mut rng);
            let (graph, pairs) = (petgraph_of(&sketch), some_pairs(&sketch, 20, &mut rng));
            let cost = |&(from, to): &Pair| dijkstra(&graph, from, None, |edge| *edge.weight()).get(&to).copied();
            check_every_step(&atlas_of(&sketch), &pairs, &pairs.iter().map(cost).collect::<Vec<_>>());
        }
    }
}

#[test]
fn every_step_solves_the_small_hard_cases() {
    for (name, cost) in crate::maps::CASES {
        let map = graph_io::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)).unwrap();
        let (start, goal) = (map.find("S").unwrap(), map.find("G").unwrap());
        check_every_step(&Atlas::new(map), &[(start, goal), (start, start)], &[cost, Some(0.0)]);
    }
}

#[test]
fn every_step_reports_overflows_and_unknown_nodes() {
    let text = "edges = [{ from = 0, to = 1, cost = 1e308 }, { from = 1, to = 2, cost = 1e308 }]";
    let atlas = Atlas::new(Map::from_toml(text, "huge.toml").unwrap());
    let [a, b, c, none] = [0, 1, 2, 3].map(NodeIndex::new);
    for step in Step::ALL {
        let mut router = Router::new(&atlas).pinned_to(step);
        let expected = [Ok(Some(1e308)), Err(Error::Overflow), Err(Error::UnknownNode(none))];
        assert_eq!(router.costs(&[(a, b), (a, c), (a, none)]), expected, "{step:?}");
        assert_eq!(matrix(&mut router, &[a], &[b]).unwrap().1, [[1e308]]);
        assert_eq!(matrix(&mut router, &[a], &[c]), Err(Error::Overflow));
        assert_eq!(matrix(&mut router, &[none], &[b]), Err(Error::UnknownNode(none)));
    }
}

#[test]
fn more_queries_earn_a_higher_step() {
    let mut rng = Rng::with_seed(2);
    let sketch = Sketch::new(2500, streets(50, 0.62, &mut rng), 0.0, WHOLE, &mut rng);
    let mut highest = |count, expected| {
        let atlas = atlas_of(&sketch);
        let mut router = Router::new(&atlas);
        router.expect(expected);
        router.costs(&some_pairs(&sketch, count, &mut rng));
        assert_eq!(router.tally().map(|(_, answered)| answered).sum::<u64>(), count as u64);
        router.tally().last().unwrap().0
    };
    assert_eq!(highest(10, 10), Step::Plain);
    assert!((Step::Packed..=Step::Landmarks).contains(&highest(20, 300)));
    assert_eq!(highest(20, 10_000_000), Step::Labels);

    let atlas = atlas_of(&sketch);
    let nodes = sketch.some_nodes(500, &mut rng);
    let mut router = Router::new(&atlas);
    assert_eq!(matrix(&mut router, &nodes, &nodes[..2]).unwrap().0, Step::Plain);
    assert_eq!(matrix(&mut router, &nodes, &nodes).unwrap().0, Step::Hierarchy);
    router.costs(&[(nodes[0], nodes[1])]);
    assert_eq!(router.tally().collect::<Vec<_>>(), [(Step::Hierarchy, 1)], "what is there is used");
}

#[test]
fn threads_change_neither_routes_nor_choices() {
    let mut rng = Rng::with_seed(3);
    let sketch = Sketch::new(900, streets(30, 0.7, &mut rng), 0.1, |_| 0.1, &mut rng);
    let pairs = some_pairs(&sketch, 1500, &mut rng);
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let atlas = atlas_of(&sketch);
            let mut router = Router::new(&atlas);
            let found: Vec<_> = pairs.chunks(100).flat_map(|pairs| router.routes(pairs)).collect();
            (found, router.tally().collect::<Vec<_>>())
        })
    });
    assert!(one.1.len() > 1, "{:?}", one.1);
    assert!(one == three);
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn every_step_gives_the_published_answers() {
    let data = PathBuf::from(std::env::var_os("WAYPATH_DATA").expect("WAYPATH_DATA names the data folder"));
    let maps = [
        ("bremen-t", "road/bremen-t.gr.gz", None),
        ("hongkong", "toml/hongkong.toml", None),
        ("london-tube", "toml/london-tube.toml", None),
        ("rome99", "road/rome99.gr", None),
        ("USA-road-d.NY", "road/USA-road-d.NY.gr.gz", None),
        ("world-highways", "road/world-highways.gr.gz", Some("road/world-highways.co.gz")),
        ("xian-d", "road/xian-d.gr.gz", Some("road/xian.co.gz")),
        ("xian-t", "road/xian-t.gr.gz", Some("road/xian.co.gz")),
    ];
    for (name, file, coords) in maps {
        let options = Options { coords: coords.map(|coords| data.join(coords)), ..Options::default() };
        let map = graph_io::load_with(data.join(file), &options).unwrap().map;
        let rows = csv::Reader::from_path(data.join(format!("answers/{name}.csv"))).unwrap().into_records();
        let answer = |row: csv::StringRecord| {
            ((map.find(&row[0]).unwrap(), map.find(&row[1]).unwrap()), row[2].parse::<f64>().ok())
        };
        let (pairs, expected): (Vec<_>, Vec<_>) = rows.map(|row| answer(row.unwrap())).unzip();
        check_every_step(&Atlas::new(map), &pairs, &expected);
    }
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn packing_and_landmarks_give_the_published_lengths_on_grids() {
    let data = PathBuf::from(std::env::var_os("WAYPATH_DATA").expect("WAYPATH_DATA names the data folder"));
    for name in ["arena", "Boston_0_256", "brc202d", "den520d", "maze512-1-0"] {
        let atlas = Atlas::new(graph_io::load(data.join(format!("grid/{name}.map"))).unwrap());
        let mut queries = Queries::open(data.join(format!("grid/{name}.map.scen"))).unwrap();
        let chunk = queries.next_chunk(usize::MAX).unwrap().unwrap();
        let ends = chunk.iter().map(|query| query.locate(atlas.map(), None).unwrap());
        let pairs: Vec<_> = ends.map(|[from, to]| (from.node, to.node)).collect();
        for step in [Step::Packed, Step::Landmarks] {
            for (query, cost) in chunk.iter().zip(Router::new(&atlas).pinned_to(step).costs(&pairs)) {
                assert!(!query.contradicts(cost.unwrap()), "{name}, {step:?}: {cost:?} for {query:?}");
            }
        }
    }
}
