//! A* on the user's own petgraph graph, against petgraph's `astar` with the same closures. Parts: `random`, `short`.

use anyhow::Result;
use bench::{Args, Cell, Guide, Pair, Race, Table, cost_of, pairs_for, random_pairs, short_pairs};
use graph_io::Graph;
use petgraph::EdgeType;
use route_index::Atlas;
use searchers::Searcher;

fn main() -> Result<()> {
    let args = Args::parse()?;
    let table = |queries| {
        let title = format!("A* on a petgraph graph, {queries} queries (targets: `Searcher` 2x, one call 1x)");
        Table::new(&title, &["petgraph", "`Searcher`", "ratio", "one call", "ratio"])
    };
    let (mut random, mut short) = (table("random"), table("short"));
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let graph = atlas.map().graph();
        let guide = Guide::new(&atlas);
        let race = |pairs: &[Pair]| {
            let race = Race::new(pairs).enter("petgraph", guide.clone().petgraph(&graph));
            match &graph {
                Graph::Undirected(graph) => join(race, graph, &guide),
                Graph::Directed(graph) => join(race, graph, &guide),
            }
        };
        let nodes = atlas.map().node_count();
        if args.wants("random") {
            random.row(&source.name, race(&random_pairs(nodes, args.pairs_or(pairs_for(nodes))))?);
        }
        if args.wants("short") {
            short.row(&source.name, race(&short_pairs(atlas.network(), args.pairs_or(4000)))?);
        }
    }
    println!("{random}\n{short}");
    Ok(())
}

/// Enters our two ways to search `graph` beside petgraph's, and runs the race.
fn join<'a, Ty: EdgeType>(
    race: Race<'a>,
    graph: &'a petgraph::Graph<(), f64, Ty>,
    guide: &Guide<'a>,
) -> Result<[Cell; 5]> {
    let (mut searcher, mut for_kept, mut for_once) = (Searcher::new(), guide.clone(), guide.clone());
    let [peer, kept, once] = race
        .enter("Searcher", move |from, to| {
            cost_of(searcher.astar(graph, from, |node| node == to, |edge| *edge.weight(), for_kept.towards(to)))
        })
        .enter("one call", move |from, to| {
            cost_of(searchers::astar(graph, from, |node| node == to, |edge| *edge.weight(), for_once.towards(to)))
        })
        .run()?;
    Ok([Cell::Time(peer), Cell::Time(kept), Cell::Ratio(peer / kept), Cell::Time(once), Cell::Ratio(peer / once)])
}
