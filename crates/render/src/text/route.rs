//! One route, leg by leg.

use graph_io::{Map, Surface, printable};
use petgraph::graph::NodeIndex;
use searchers::{Answer, Outcome, Route};

use super::document::Document;
use super::table::Table;
use crate::number::{self, brief, counted, grouped};
use crate::{Snap, words};

/// The route with its legs and any alternatives, or why there is none.
pub fn route(map: &Map, answer: &Answer, snaps: &[Snap]) -> Document {
    let mut document = Document::default();
    document.heading(format!("{}: {}", words::journey(map, answer), words::verdict(map, answer)));
    document.lines(snaps.iter().map(|point| snap(map, point)));
    match &answer.outcome {
        Outcome::Found(route) if answer.alternatives.first() != Some(route) => document.table(legs(map, route)),
        Outcome::Stopped(_, partial) => {
            document.lines([format!("It came closest at {}.", words::name(map, partial.nodes[partial.edges.len()]))]);
            document.table(legs(map, partial));
        }
        _ => {}
    }
    for (rank, route) in (1..).zip(&answer.alternatives) {
        document.heading(format!("Route {rank} by cost: {}", words::amount(map, route.cost)));
        document.table(legs(map, route));
    }
    let found = answer.alternatives.len();
    let is_short = (1..answer.question.alternatives).contains(&found);
    document.lines(is_short.then(|| format!("The map has only {} without a loop.", counted(found, "route"))));
    document.lines([work(answer)].into_iter().chain(words::caveat(map, answer)));
    document
}

/// Says how far a point was moved.
pub(super) fn snap(map: &Map, Snap { point, node, distance }: &Snap) -> String {
    format!("{} snapped to {}, {} away.", printable(point), labelled(map, *node), snap_distance(map, *distance))
}

/// Says how far the farthest of many points was moved.
pub fn farthest_snap(map: &Map, distance: f64) -> String {
    format!("each point stands for its nearest node, at most {} away", snap_distance(map, distance))
}

fn snap_distance(map: &Map, distance: f64) -> String {
    if map.surface() == Some(Surface::Sphere) { format!("{distance:.1} m") } else { brief(distance) }
}

/// Which search ran, and how hard it worked.
pub(super) fn work(answer: &Answer) -> String {
    let stats = answer.outcome.stats();
    let reopened = if stats.reopened > 0 { format!(", {} reopened", grouped(stats.reopened)) } else { String::new() };
    let search = if answer.by_index {
        "The prepared hierarchy".to_owned()
    } else {
        format!("{} with the {} heuristic", words::search_name(&answer.method), answer.method.heuristic.name())
    };
    format!("{search}: {} expanded, {} generated{reopened}.", grouped(stats.expanded), grouped(stats.generated))
}

fn legs(map: &Map, route: &Route) -> Table {
    let mut table = Table::new(&["from", "to", ">cost", ">total", "by"]);
    let mut total = 0.0;
    for (ends, &edge) in route.nodes.windows(2).zip(&route.edges) {
        let cost = map.edge(edge).cost;
        total += cost;
        let road = printable(map.edge_name(edge).unwrap_or_default()).into_owned();
        table.row([labelled(map, ends[0]), labelled(map, ends[1]), number::cost(cost), number::cost(total), road]);
    }
    table
}

/// A label need not be unique, so the id goes with it.
fn labelled(map: &Map, node: NodeIndex) -> String {
    match (map.label(node), map.id(node)) {
        (Some(label), id) if label != id => printable(&format!("{label} ({id})")).into_owned(),
        _ => words::name(map, node),
    }
}
