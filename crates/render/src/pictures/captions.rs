//! The words that stand in several pictures.

use graph_io::Map;
use searchers::{Algorithm, Answer, Method, Visit};

use crate::number::{self, brief, counted};
use crate::words;

/// "A*: Arad to Bucharest".
pub fn heading(map: &Map, answer: &Answer) -> String {
    format!("{}: {}", words::search_name(&answer.method), words::journey(map, answer))
}

/// The verdict and the work, and then any caveat.
pub fn summary(map: &Map, answer: &Answer) -> Vec<String> {
    let (verdict, work) = (words::verdict(map, answer), counted(answer.outcome.stats().expanded, "expansion"));
    let heuristic = answer.method.heuristic.name();
    let result = format!("{}. {work}, heuristic: {heuristic}.", capitalised(&verdict));
    [result].into_iter().chain(words::caveat(map, answer)).collect()
}

/// The method's formula with these in the places of f, g and h: "393 = 140 + 253".
pub fn sum_of(method: &Method, [f, g, h]: [&str; 3]) -> String {
    match method.algorithm {
        Algorithm::Dijkstra => format!("g = {g}"),
        algorithm if algorithm.is_greedy() => format!("h = {h}"),
        _ if words::is_weighted(method) => format!("{f} = {g} + {} × {h}", number::cost(method.weight)),
        _ => format!("{f} = {g} + {h}"),
    }
}

/// [`sum_of`] a node's numbers.
pub fn sum(method: &Method, visit: &Visit) -> String {
    sum_of(method, [&brief(visit.f), &brief(visit.g), &brief(visit.h)])
}

/// `text` with no more than `most` characters, the last of them an ellipsis if some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// A node's name, short enough for a label.
pub fn short_name(map: &Map, node: petgraph::graph::NodeIndex) -> String {
    shortened(&words::name(map, node), 28)
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
