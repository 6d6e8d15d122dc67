//! What the benchmarks share. Each binary times one topic beside its peers, and prints Markdown tables.
//!
//! [`Args`] gives the maps, [`random_pairs`] and [`short_pairs`] the queries, a [`Race`] the times, and a [`Table`]
//! the report.
//!
//! ```no_run
//! use bench::{Args, Cell, Race, Table};
//!
//! let args = Args::parse()?;
//! let mut table = Table::new("A* against Dijkstra's algorithm (target: 1x)", &["dijkstra", "astar", "ratio"]);
//! for source in args.sources() {
//!     let graph = source.load()?.di_graph();
//!     let [peer, ours] = Race::new(&bench::random_pairs(graph.node_count(), args.pairs_or(100)))
//!         .enter("dijkstra", |from, to| {
//!             petgraph::algo::dijkstra(&graph, from, Some(to), |e| *e.weight()).get(&to).copied()
//!         })
//!         .enter("astar", |from, to| {
//!             let route = searchers::astar(&graph, from, |n| n == to, |e| *e.weight(), |_| 0.0);
//!             route.expect("valid costs").map(|route| route.cost)
//!         })
//!         .run()?;
//!     table.row(&source.name, [Cell::Time(peer), Cell::Time(ours), Cell::Ratio(peer / ours)]);
//! }
//! println!("{table}");
//! # anyhow::Ok(())
//! ```

mod args;
mod generate;
mod guide;
mod pairs;
mod race;
mod table;

pub use args::{Args, Source};
pub use guide::{Guide, cost_of};
pub use pairs::{Pair, pairs_for, random_pairs, short_pairs};
pub use race::{Race, timed};
pub use table::{Cell, Table};
