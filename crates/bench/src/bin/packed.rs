//! A* on the packed graph, with and without landmarks, against petgraph's `astar`. Parts: `random`, `short`.

use anyhow::Result;
use bench::{Args, Cell, Guide, Pair, Race, Table, cost_of, pairs_for, random_pairs, short_pairs, timed};
use petgraph::graph::NodeIndex;
use route_index::Atlas;
use searchers::{Network, Packed, Problem, Searcher, UniformCost};

fn main() -> Result<()> {
    let args = Args::parse()?;
    let columns = ["petgraph", "packed", "ratio", "landmarks", "ratio"];
    let mut random = Table::new("Whole routes, random queries (targets: packed 6x, landmarks 60x)", &columns);
    let mut short = Table::new("Whole routes, short queries", &columns);
    let mut building = Table::new(
        "Building, in time and in full searches (target: landmarks about 50, packing included)",
        &["core, %", "packed", "searches", "memory", "landmarks", "searches", "memory"],
    );
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let (network, graph, guide) = (atlas.network(), atlas.map().graph(), Guide::new(&atlas));
        let nodes = network.node_count();

        let full_search = full_search_seconds(network)?;
        let (packed, packing) = timed(|| Packed::new(network));
        let copy = packed.clone();
        let (landmarks, surveying) = timed(|| copy.with_landmarks());
        let built = |packed: &Packed, seconds: f64| {
            [Cell::Time(seconds), Cell::Number(seconds / full_search), Cell::Bytes(packed.bytes() as f64)]
        };
        let core = [Cell::Number(100.0 * packed.core_size() as f64 / nodes as f64)];
        building
            .row(&source.name, [&core[..], &built(&packed, packing), &built(&landmarks, packing + surveying)].concat());

        let race = |pairs: &[Pair]| {
            let (mut on_packed, mut on_landmarks, mut own_guide) = (packed.query(), landmarks.query(), guide.clone());
            let [peer, packed, landmarks] = Race::new(pairs)
                .enter("petgraph", guide.clone().petgraph(&graph))
                .enter("packed", |from, to| cost_of(on_packed.route_with(from, to, own_guide.towards(to))))
                .enter("landmarks", |from, to| cost_of(on_landmarks.route(from, to)))
                .run()?;
            let versus = |ours| [Cell::Time(ours), Cell::Ratio(peer / ours)];
            anyhow::Ok([&[Cell::Time(peer)][..], &versus(packed), &versus(landmarks)].concat())
        };
        if args.wants("random") {
            random.row(&source.name, race(&random_pairs(nodes, args.pairs_or(pairs_for(nodes))))?);
        }
        if args.wants("short") {
            short.row(&source.name, race(&short_pairs(network, args.pairs_or(4000)))?);
        }
    }
    println!("{random}\n{short}\n{building}");
    Ok(())
}

/// The time of our own uniform-cost search over all that a node reaches, from the start that reaches most of a few.
fn full_search_seconds(network: &Network) -> Result<f64> {
    let mut searcher = Searcher::new();
    let mut search = |start: NodeIndex| {
        let problem = Problem { space: network, start, is_goal: |_| false, estimate: |_| 0.0 };
        let mut search = searcher.search(problem, UniformCost)?;
        search.run(&mut ()).map(|_| search.stats().expanded)
    };
    let mut widest = (0, 0.0);
    for (start, _) in random_pairs(network.node_count(), 4) {
        let (expanded, seconds) = timed(|| search(start));
        if expanded? >= widest.0 {
            widest = (expanded?, seconds);
        }
    }
    Ok(widest.1)
}
