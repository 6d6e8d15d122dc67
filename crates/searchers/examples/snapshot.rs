//! Pins down what A* does on your own graph, with an insta snapshot.
//!
//! `cargo run -p searchers --example snapshot`

use petgraph::graph::{NodeIndex, UnGraph};
use searchers::{AStar, Problem, Searcher, Trace};

fn main() -> Result<(), searchers::Error> {
    let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (0, 2, 1), (2, 1, 1)]);
    let (start, goal) = (NodeIndex::new(0), NodeIndex::new(1));
    let problem = Problem::on_graph(&graph, start, |n| n == goal, |e| *e.weight(), |n| u32::from(n != goal));

    let mut trace = Trace::new();
    Searcher::new().search(problem, AStar)?.run(&mut trace)?;
    insta::assert_snapshot!(trace, @r"
    take 0 g=0 h=1 f=1
      2 g=1 h=1 f=2 Added
      1 g=4 h=0 f=4 Added
    take 2 g=1 h=1 f=2
      1 g=2 h=0 f=2 Improved
      0 g=2 h=1 f=3 AlreadyExpanded
    take 1 g=2 h=0 f=2
    ");

    print!("{trace}");
    Ok(())
}

#[test]
fn the_snapshot_holds() {
    main().unwrap();
}
