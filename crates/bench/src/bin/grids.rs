//! The hardest tenth of each grid's scenario, against the faster of petgraph's and pathfinding's `astar`.
//!
//! The scenario of `NAME.map` is `NAME.map.scen`. A map without one gets the dearest tenth of some random pairs.

use std::hint::black_box;

use anyhow::Result;
use bench::{Args, Cell, Guide, Pair, Race, Source, Table, cost_of, pairs_for, random_pairs, timed};
use graph_io::{Map, Queries};
use ordered_float::OrderedFloat;
use petgraph::graph::NodeIndex;
use route_index::Atlas;
use searchers::{AStar, Packed, Problem, Searcher};

fn main() -> Result<()> {
    let args = Args::parse()?;
    let mut table = Table::new(
        "The hardest tenth of each scenario, against the faster peer (target: 3x)",
        &["petgraph", "pathfinding", "plain", "ratio", "packed", "ratio", "packing", "landmarks", "ratio", "surveying"],
    );
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let (network, graph) = (atlas.network(), atlas.map().graph());
        let (packed, packing) = timed(|| Packed::new(network));
        let copy = packed.clone();
        let (landmarks, surveying) = timed(|| copy.with_landmarks());

        let mut all = priced_pairs(source, atlas.map(), &landmarks)?;
        all.sort_by(|(_, cost), (_, other)| other.total_cmp(cost));
        let tenth = &all[..all.len().div_ceil(10)];
        let stride = tenth.len().div_ceil(args.pairs_or(pairs_for(network.node_count() * 8))).max(1);
        let pairs: Vec<_> = tenth.iter().step_by(stride).map(|&(pair, _)| pair).collect();

        let [for_petgraph, mut for_pathfinding, mut for_plain, mut for_packed] = [(); 4].map(|()| Guide::new(&atlas));
        let (mut searcher, mut on_packed, mut on_landmarks) = (Searcher::new(), packed.query(), landmarks.query());
        let [petgraph, pathfinding, plain, packed, landmarks] = Race::new(&pairs)
            .enter("petgraph", for_petgraph.petgraph(&graph))
            .enter("pathfinding", |from, to| {
                let mut estimate = for_pathfinding.towards(to);
                let successors =
                    |&node: &NodeIndex| network.arcs_from(node).iter().map(|arc| (arc.to, OrderedFloat(arc.cost)));
                let route =
                    pathfinding::prelude::astar(&from, successors, |&node| estimate(node).into(), |&node| node == to);
                black_box(route).map(|(_, cost)| cost.0)
            })
            .enter("plain", |start, to| {
                let problem = Problem { space: network, start, is_goal: |n| n == to, estimate: for_plain.towards(to) };
                cost_of(searcher.search(problem, AStar).and_then(|mut search| search.run(&mut ())))
            })
            .enter("packed", |from, to| cost_of(on_packed.route_with(from, to, for_packed.towards(to))))
            .enter("landmarks", |from, to| cost_of(on_landmarks.route(from, to)))
            .run()?;
        let versus = |ours| [Cell::Time(ours), Cell::Ratio(f64::min(petgraph, pathfinding) / ours)];
        let cells = [Cell::Time(petgraph), Cell::Time(pathfinding)].into_iter().chain(versus(plain));
        let cells = cells.chain(versus(packed)).chain([Cell::Time(packing)]);
        table.row(&source.name, cells.chain(versus(landmarks)).chain([Cell::Time(surveying)]));
    }
    println!("{table}");
    Ok(())
}

/// Queries with the costs by which to rank them.
fn priced_pairs(source: &Source, map: &Map, packed: &Packed) -> Result<Vec<(Pair, f64)>> {
    let mut scenario = source.path.clone().into_os_string();
    scenario.push(".scen");
    let mut priced = Vec::new();
    if std::fs::exists(&scenario)? {
        let mut queries = Queries::open(scenario)?;
        while let Some(chunk) = queries.next_chunk(usize::MAX)? {
            for query in chunk.iter() {
                let [from, to] = query.locate(map, None)?;
                priced.extend(query.published.map(|cost| ((from.node, to.node), cost)));
            }
        }
    } else {
        let mut query = packed.query();
        for (from, to) in random_pairs(map.node_count(), 300) {
            priced.extend(query.cost(from, to)?.map(|cost| ((from, to), cost)));
        }
    }
    Ok(priced)
}
