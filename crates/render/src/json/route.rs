//! One answer.

use std::io::{self, Write};

use graph_io::Map;
use searchers::{Answer, Limit, Outcome, Route, Stats};
use serde_json::{Value, json};

use super::{ids, number, write};
use crate::{Snap, words};

/// Writes the route and its counters, or why there is none.
///
/// # Errors
/// If `out` fails.
pub fn route(out: &mut dyn Write, map: &Map, answer: &Answer, snaps: &[Snap]) -> io::Result<()> {
    write(out, &with_snaps(answer_fields(map, answer), map, snaps))
}

pub(super) fn answer_fields(map: &Map, answer: &Answer) -> Value {
    let Answer { question, method, outcome, .. } = answer;
    let route = answer.route();
    let Stats { expanded, generated, reopened, peak_frontier, .. } = outcome.stats();
    let mut fields = json!({
        "status": match outcome {
            Outcome::Found(_) => "found",
            Outcome::Unreachable(_) => "unreachable",
            Outcome::Stopped(..) => "limit",
        },
        "from": map.id(question.start),
        "to": route.map_or(question.goals.first(), |route| route.nodes.last()).map(|&goal| map.id(goal)),
        "algorithm": if answer.by_index { "hierarchy" } else { method.algorithm.name() },
        "heuristic": method.heuristic.name(),
        "cost": route.map(|route| number(route.cost)),
        "optimal": answer.is_optimal(),
        "nodes": ids(map, route.map_or(&[], |route| &route.nodes)),
        "edges": route.map_or(&[][..], |route| &route.edges),
        "stats": { "expanded": expanded, "generated": generated, "reopened": reopened, "peak_frontier": peak_frontier },
    });
    let mut add = |key: &str, value: Option<Value>| {
        if let Some(value) = value {
            fields[key] = value;
        }
    };
    add("goals", (question.goals.len() > 1).then(|| ids(map, &question.goals)));
    add("via", (!question.via.is_empty()).then(|| ids(map, &question.via)));
    add("weight", words::is_weighted(method).then(|| number(method.weight)));
    add("bound", answer.bound.filter(|&bound| bound > 1.0).map(number));
    add("note", words::caveat(map, answer).map(Value::from));
    add("reason", words::reason(map, answer).map(Value::from));
    if let Outcome::Stopped(limit, partial) = outcome {
        add("partial", Some(route_fields(map, partial)));
        add("loop", if let Limit::Loop(nodes) = limit { Some(ids(map, nodes)) } else { None });
    }
    let alternatives = || answer.alternatives.iter().map(|route| route_fields(map, route)).collect();
    add("alternatives", (question.alternatives > 0).then(alternatives));
    fields
}

pub(super) fn route_fields(map: &Map, route: &Route) -> Value {
    json!({ "cost": number(route.cost), "nodes": ids(map, &route.nodes), "edges": route.edges })
}

pub(super) fn with_snaps(mut fields: Value, map: &Map, snaps: &[Snap]) -> Value {
    if !snaps.is_empty() {
        let snap =
            |snap: &Snap| json!({ "point": snap.point, "node": map.id(snap.node), "distance": number(snap.distance) });
        fields["snapped"] = snaps.iter().map(snap).collect();
    }
    fields
}
