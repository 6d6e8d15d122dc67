//! The ten cheapest routes without loops, against pathfinding's `yen`.

use anyhow::Result;
use bench::{Args, Cell, Race, Table, random_pairs};
use ordered_float::OrderedFloat;
use petgraph::graph::NodeIndex;
use route_index::Atlas;
use searchers::{Link, Method, Network, Planner, Question};

const ROUTES: usize = 10;

fn main() -> Result<()> {
    let args = Args::parse()?;
    let mut table = Table::new("10 alternatives (target: 20x)", &["pathfinding", "waypath", "ratio"]);
    for source in args.sources() {
        let network = without_parallel_edges(Atlas::new(source.load()?).network())?;
        let mut planner = Planner::new(&network);
        // Each side answers with the sum of its routes' costs, so that all ten are compared.
        let [peer, ours] = Race::new(&random_pairs(network.node_count(), args.pairs_or(6)))
            .enter("pathfinding", |from, to| {
                let successors =
                    |&node: &NodeIndex| network.arcs_from(node).iter().map(|arc| (arc.to, OrderedFloat(arc.cost)));
                let routes = pathfinding::prelude::yen(&from, successors, |&node| node == to, ROUTES);
                routes.iter().map(|(_, cost)| cost.0).reduce(|sum, cost| sum + cost)
            })
            .enter("waypath", |from, to| {
                let question = Question { alternatives: ROUTES, ..Question::new(from, to) };
                let answer = planner.answer(&question, &Method::default(), &mut ()).expect("a valid question");
                answer.alternatives.iter().map(|route| route.cost).reduce(|sum, cost| sum + cost)
            })
            .run()?;
        table.row(&source.name, [Cell::Time(peer), Cell::Time(ours), Cell::Ratio(peer / ours)]);
    }
    println!("{table}");
    Ok(())
}

/// The peer cannot tell parallel edges apart, so both sides get only the cheapest of them.
fn without_parallel_edges(network: &Network) -> Result<Network> {
    let links = network.all_arcs().map(|(from, arc)| Link { from, to: arc.to, cost: arc.cost, one_way: true });
    let mut links: Vec<_> = links.collect();
    links.sort_by_key(|link| (link.from, link.to, OrderedFloat(link.cost)));
    links.dedup_by_key(|link| (link.from, link.to));
    Ok(Network::new(network.node_count(), links.into_iter())?)
}
