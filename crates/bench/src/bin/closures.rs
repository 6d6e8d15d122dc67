//! Detours under the hierarchy's potentials, with edges of the cheapest route closed, against petgraph's `astar`.

use std::collections::HashMap;
use std::hint::black_box;

use anyhow::Result;
use bench::{Args, Cell, Guide, Pair, Race, Table, cost_of, random_pairs};
use fastrand::Rng;
use petgraph::graph::EdgeIndex;
use petgraph::visit::{EdgeFiltered, EdgeRef};
use route_index::{Atlas, Hierarchy};

const CLOSED: usize = 10;

fn main() -> Result<()> {
    let args = Args::parse()?;
    let mut table = Table::new(
        "Whole routes with 10 edges of the cheapest route closed (target: 30x on xian-t)",
        &["petgraph", "detours", "ratio", "no route left, %"],
    );
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let (map, network, hierarchy) = (atlas.map(), atlas.network(), atlas.prepare(|_| {}));
        let pairs = random_pairs(map.node_count(), args.pairs_or(1000));
        let closed = close_edges(hierarchy, &pairs)?;

        let (graph, mut guide, mut flags) = (map.di_graph(), Guide::new(&atlas), Flags(vec![false; map.edge_count()]));
        let peer = |from, to| {
            flags.with(&closed[&(from, to)], |is_closed| {
                let open = EdgeFiltered::from_fn(&graph, |edge| !is_closed[map.edge_of_arc(edge.id()).index()]);
                let route = petgraph::algo::astar(&open, from, |node| node == to, |e| *e.weight(), guide.towards(to));
                black_box(route).map(|(cost, _)| cost)
            })
        };
        let (mut detours, mut flags) = (hierarchy.detours(network)?, Flags(vec![false; map.edge_count()]));
        let mut ours = |from, to| {
            flags.with(&closed[&(from, to)], |is_closed| {
                cost_of(detours.route(from, to, |edge| if is_closed[edge.index()] { f64::INFINITY } else { 0.0 }))
            })
        };
        let cut_off = pairs.iter().filter(|&&(from, to)| ours(from, to).is_none()).count();
        let [peer, ours] = Race::new(&pairs).enter("petgraph", peer).enter("detours", ours).run()?;
        let share = Cell::Number(100.0 * cut_off as f64 / pairs.len() as f64);
        table.row(&source.name, [Cell::Time(peer), Cell::Time(ours), Cell::Ratio(peer / ours), share]);
    }
    println!("{table}");
    Ok(())
}

/// For each pair, edges drawn evenly from its cheapest route. That may well cut one end off.
fn close_edges(hierarchy: &Hierarchy, pairs: &[Pair]) -> Result<HashMap<Pair, Vec<EdgeIndex>>> {
    let (mut query, mut rng) = (hierarchy.query(), Rng::with_seed(3));
    let mut close = |(from, to)| Ok(rng.choose_multiple(query.route(from, to)?.unwrap_or_default().edges, CLOSED));
    pairs.iter().map(|&pair| close(pair).map(|edges| (pair, edges))).collect()
}

/// Whether each edge is closed.
struct Flags(Vec<bool>);

impl Flags {
    fn with<T>(&mut self, closed: &[EdgeIndex], search: impl FnOnce(&[bool]) -> T) -> T {
        for edge in closed {
            self.0[edge.index()] = true;
        }
        let found = search(&self.0);
        for edge in closed {
            self.0[edge.index()] = false;
        }
        found
    }
}
