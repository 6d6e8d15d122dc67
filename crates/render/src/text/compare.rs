//! Searches side by side.

use graph_io::Map;
use petgraph::graph::NodeIndex;
use searchers::{Entry, Method, Outcome, Round, Stats, Summary, Totals};

use super::document::Document;
use super::route::snap;
use super::table::Table;
use crate::number::{self, counted, grouped, percent};
use crate::{Snap, words};

const PEER: &str = "petgraph's astar";
const MISMATCHES_SHOWN: usize = 10;

/// Every search on one pair.
pub fn round(map: &Map, round: &Round, snaps: &[Snap]) -> Document {
    let mut document = Document::default();
    let cheapest = round.cheapest.map(|cost| format!("the cheapest route costs {}", words::amount(map, cost)));
    document.heading(format!("{}: {}", pair(map, round.pair), cheapest.as_deref().unwrap_or("no route")));
    document.lines(snaps.iter().map(|point| snap(map, point)));

    let mut table =
        Table::new(&["search", "heuristic", ">cost", ">excess", ">expanded", ">generated", ">peak nodes", ">time"]);
    let mut routes = Table::new(&["search", "route"]);
    let dearer_by =
        |extra: Option<f64>| extra.zip(round.cheapest).map_or_else(String::new, |(extra, base)| excess(extra, base));
    for Entry { answer, time, excess, .. } in &round.entries {
        let (name, stats) = (words::search_name(&answer.method), answer.outcome.stats());
        let (cost, route) = match &answer.outcome {
            Outcome::Found(route) => (number::cost(route.cost), words::names(map, &route.nodes, " → ")),
            Outcome::Unreachable(_) => ("no route".into(), words::verdict(map, answer)),
            Outcome::Stopped(..) => ("stopped".into(), words::verdict(map, answer)),
        };
        let cells = [name.clone(), answer.method.heuristic.name().into(), cost, dearer_by(*excess)];
        table.row(cells.into_iter().chain(work(&stats, *time)));
        routes.row([name, route]);
    }
    let peer = &round.peer;
    let cost = peer.route.as_ref().map_or("no route".into(), |&(cost, _)| number::cost(cost));
    let cells = [PEER.into(), peer.heuristic.name().into(), cost, dearer_by(peer.excess)];
    table.row(cells.into_iter().chain(work(&peer.stats, peer.time)));
    if let Some((_, nodes)) = &peer.route {
        routes.row([PEER.into(), words::names(map, nodes, " → ")]);
    }
    document.table(table);
    document.table(routes);

    let mut caveats: Vec<_> = round.entries.iter().filter_map(|entry| words::caveat(map, &entry.answer)).collect();
    caveats.dedup();
    let mismatches = round.entries.iter().filter_map(|entry| {
        Some(format!("Mismatch: {} {}.", words::search_name(&entry.answer.method), words::mismatch(entry.mismatch?)))
    });
    document.lines(caveats.into_iter().chain(cross_check(mismatches.collect())));
    document
}

/// The totals over many pairs, and each search's worst pair.
pub fn summary(map: &Map, summary: &Summary) -> Document {
    let mut document = Document::default();
    document.heading(format!(
        "{}, {} with a route; the cheapest routes cost {} in all",
        counted(summary.pairs, "pair"),
        grouped(summary.routes),
        words::amount(map, summary.cheapest)
    ));
    let mut table = Table::new(&[
        "search",
        "heuristic",
        ">cost",
        ">excess",
        ">dearer",
        ">stopped",
        ">expanded",
        ">generated",
        ">peak nodes",
        ">time",
    ]);
    let mut worst_pairs = Vec::new();
    let ours = summary.methods.iter().map(|(method, totals)| (words::search_name(method), totals));
    for (name, totals) in ours.chain([(PEER.into(), &summary.peer)]) {
        let Totals { heuristics, cost, excess: extra, dearer, stopped, worst, stats, time } = totals;
        worst_pairs.extend(worst.map(|(ends, cost, cheapest)| {
            let (ends, dearer_by) = (pair(map, ends), excess(cost - cheapest, cheapest));
            format!(
                "{name} does worst from {ends}: {} against {}, {dearer_by}.",
                number::cost(cost),
                number::cost(cheapest)
            )
        }));
        let heuristics = heuristics.iter().map(|heuristic| heuristic.name()).collect::<Vec<_>>().join(", ");
        let stopped = if *stopped > 0 { grouped(*stopped) } else { String::new() };
        let cells = [name, heuristics, number::cost(*cost), excess(*extra, cost - extra), grouped(*dearer), stopped];
        table.row(cells.into_iter().chain(work(stats, *time)));
    }
    document.table(table);
    let mismatches = summary.mismatches.iter().map(|&(ends, position, mismatch)| {
        let method: &Method = &summary.methods[position].0;
        format!("Mismatch from {}: {} {}.", pair(map, ends), words::search_name(method), words::mismatch(mismatch))
    });
    document.lines(worst_pairs.into_iter().chain(cross_check(mismatches.take(MISMATCHES_SHOWN).collect())));
    document
}

fn pair(map: &Map, (from, to): (NodeIndex, NodeIndex)) -> String {
    format!("{} to {}", words::name(map, from), words::name(map, to))
}

fn excess(extra: f64, cheapest: f64) -> String {
    if extra == 0.0 { "0".into() } else { format!("+{} ({})", number::brief(extra), percent(extra, cheapest)) }
}

/// petgraph does not say how many nodes it holds.
fn work(stats: &Stats, time: std::time::Duration) -> [String; 4] {
    let peak = if stats.peak_nodes > 0 { grouped(stats.peak_nodes) } else { String::new() };
    [grouped(stats.expanded), grouped(stats.generated), peak, number::time(time)]
}

fn cross_check(mismatches: Vec<String>) -> Vec<String> {
    let agreement =
        "Cross-check passed: every route is valid, and petgraph agrees with each that must be the cheapest.";
    if mismatches.is_empty() { vec![agreement.into()] } else { mismatches }
}
