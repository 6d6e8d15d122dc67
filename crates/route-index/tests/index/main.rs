//! Every step of the crate against petgraph's Dijkstra, and against published answers.

mod exact;
mod file;
mod graphs;
mod maps;
mod oracle;
mod router;
