//! Fast, exact and traceable route search on petgraph graphs.
//!
//! ```
//! use petgraph::graph::{NodeIndex, UnGraph};
//!
//! let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3), (0, 2, 9)]);
//! let goal = NodeIndex::new(2);
//! let route = searchers::astar(&graph, NodeIndex::new(0), |n| n == goal, |e| *e.weight(), |_| 0)?;
//! assert_eq!(route.map(|route| route.cost), Some(7));
//! # Ok::<(), searchers::Error>(())
//! ```
//!
//! # On your own graph
//!
//! - [`astar`] and [`greedy`] take the arguments of [`petgraph::algo::astar()`] and return a [`Route`].
//!   A [`Searcher`] does the same without allocating its scratch again.
//! - Under both is one loop, [`Search`]. It takes a [`Problem`] and a priority [`Rule`], can be stepped, and tells an
//!   [`Observer`] what it does. A [`Trace`] is an observer that keeps it all.
//! - A [`Method`] chooses among the textbook's variants at run time: weights, ties, tree search, IDA* and limits.
//! - [`audit()`] finds what is wrong with a heuristic, and [`cross_check()`] holds a route against petgraph's.
//!
//! # On a network
//!
//! A [`Network`] is a checked, immutable copy of a graph, for all that looks at a graph as a whole.
//!
//! - [`Coordinates`] give a [`StraightLine`] heuristic that is a [`LowerBound`] in any unit.
//! - [`Landmarks`] give one without coordinates, and a [`Packed`] graph makes each query several times faster.
//! - A [`Planner`] answers a [`Question`] with stops, closures, several goals or alternatives. It chooses a safe
//!   [`Heuristic`], and its [`Answer`] says what is guaranteed, or why there is no route.
//! - A [`Comparison`] runs several methods beside petgraph's, and a [`Survey`] gives the network's shape.

mod audit;
mod best_first;
mod comparison;
mod cost;
mod cross_check;
mod depth_first;
mod distances;
mod error;
mod event;
mod heuristics;
mod landmarks;
mod method;
mod network;
mod packed;
mod parts;
mod planner;
mod problem;
mod route;
mod space;
mod trace;

pub use audit::{Audit, Counterexample, Inconsistency, Overestimate, Survey, audit};
pub use best_first::{AStar, Greedy, Memory, Rule, Search, Searcher, UniformCost, astar, greedy};
pub use comparison::{Comparison, Entry, Peer, Round, Summary, Totals};
pub use cost::{Cost, TOLERANCE, exceeds};
pub use cross_check::{CrossCheck, Mismatch, cross_check};
pub use error::Error;
pub use event::{Event, Fate, Observer, Slot, Visit};
pub use heuristics::{Coordinates, Heuristic, LowerBound, Ratio, StraightLine, Surface};
pub use landmarks::{LandmarkBound, Landmarks};
pub use method::{Algorithm, Method, Ties};
pub use network::{Link, Network};
pub use packed::{Packed, PackedQuery};
pub use planner::{Answer, Barrier, Gap, Planner, Question};
pub use problem::Problem;
pub use route::{Limit, Outcome, Route, Stats};
pub use space::{Arc, Space};
pub use trace::{Branch, Front, Step, Trace};
