//! Searches side by side.

use std::io::{self, Write};

use graph_io::Map;
use searchers::{Entry, Round, Summary, Totals};
use serde_json::{Value, json};

use super::route::{answer_fields, with_snaps};
use super::{ids, number, write};
use crate::{Snap, words};

const PEER: &str = "petgraph";

/// Writes every search's answer for one pair. petgraph's comes last.
///
/// # Errors
/// If `out` fails.
pub fn round(out: &mut dyn Write, map: &Map, round: &Round, snaps: &[Snap]) -> io::Result<()> {
    let ours = round.entries.iter().map(|Entry { answer, time, excess, mismatch }| {
        let mut fields = answer_fields(map, answer);
        fields["stats"]["peak_nodes"] = answer.outcome.stats().peak_nodes.into();
        fields["excess"] = excess.map(number).into();
        fields["seconds"] = time.as_secs_f64().into();
        fields["mismatch"] = mismatch.map(words::mismatch).into();
        fields
    });
    let peer = &round.peer;
    let theirs = json!({
        "status": if peer.route.is_some() { "found" } else { "unreachable" },
        "algorithm": PEER,
        "heuristic": peer.heuristic.name(),
        "cost": peer.route.as_ref().map(|&(cost, _)| number(cost)),
        "nodes": ids(map, peer.route.as_ref().map_or(&[], |(_, nodes)| nodes)),
        "stats": { "expanded": peer.stats.expanded, "generated": peer.stats.generated },
        "excess": peer.excess.map(number),
        "seconds": peer.time.as_secs_f64(),
    });
    let fields = json!({
        "from": map.id(round.pair.0),
        "to": map.id(round.pair.1),
        "cheapest": round.cheapest.map(number),
        "agree": round.entries.iter().all(|entry| entry.mismatch.is_none()),
        "searches": ours.chain([theirs]).collect::<Value>(),
    });
    write(out, &with_snaps(fields, map, snaps))
}

/// Writes every search's totals over many pairs. petgraph's come last.
///
/// # Errors
/// If `out` fails.
pub fn summary(out: &mut dyn Write, map: &Map, summary: &Summary) -> io::Result<()> {
    let ours = summary.methods.iter().map(|(method, totals)| {
        let mut fields = totals_fields(map, method.algorithm.name(), totals, json!(totals.stats));
        if words::is_weighted(method) {
            fields["weight"] = number(method.weight);
        }
        fields
    });
    let work = json!({ "expanded": summary.peer.stats.expanded, "generated": summary.peer.stats.generated });
    let mismatches = summary.mismatches.iter().map(|&((from, to), position, mismatch)| {
        let algorithm = summary.methods[position].0.algorithm.name();
        json!({ "from": map.id(from), "to": map.id(to), "algorithm": algorithm, "mismatch": words::mismatch(mismatch) })
    });
    let fields = json!({
        "pairs": summary.pairs,
        "routes": summary.routes,
        "cheapest": number(summary.cheapest),
        "agree": summary.mismatches.is_empty(),
        "searches": ours.chain([totals_fields(map, PEER, &summary.peer, work)]).collect::<Value>(),
        "mismatches": mismatches.collect::<Value>(),
    });
    write(out, &fields)
}

fn totals_fields(map: &Map, algorithm: &str, totals: &Totals, stats: Value) -> Value {
    let mut fields = json!({
        "algorithm": algorithm,
        "heuristics": totals.heuristics.iter().map(|heuristic| heuristic.name()).collect::<Value>(),
        "cost": number(totals.cost),
        "excess": number(totals.excess),
        "dearer": totals.dearer,
        "stopped": totals.stopped,
        "worst": totals.worst.map(|((from, to), cost, cheapest)| {
            json!({ "from": map.id(from), "to": map.id(to), "cost": number(cost), "cheapest": number(cheapest) })
        }),
        "seconds": totals.time.as_secs_f64(),
    });
    fields["stats"] = stats;
    fields
}
