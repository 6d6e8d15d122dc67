//! The searches, held against petgraph and against brute force on seeded random graphs.

mod audit;
mod best_first;
mod cross_check;
mod depth_first;
mod heuristics;
mod planner;
mod random;
mod trace;
