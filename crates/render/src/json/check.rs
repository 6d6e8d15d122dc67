//! A map's shape, and the audit of its heuristics, with no list cut short.

use std::io::{self, Write};

use graph_io::Map;
use searchers::{Audit, Coordinates, Ratio};
use serde_json::{Value, json};

use super::route::route_fields;
use super::{ids, number, write};
use crate::Findings;

/// Writes all that was found.
///
/// # Errors
/// If `out` fails.
pub fn check(out: &mut dyn Write, map: &Map, findings: &Findings<'_>) -> io::Result<()> {
    let Findings { survey, audits, coordinates } = findings;
    let fields = json!({
        "passed": audits.iter().all(Audit::is_admissible),
        "nodes": map.node_count(),
        "edges": map.edge_count(),
        "components": survey.components,
        "strong_components": survey.strong_components,
        "isolated": ids(map, &survey.isolated),
        "loops": survey.loops,
        "parallel": survey.parallel,
        "tables": audits.iter().map(|audit| audit_fields(map, audit)).collect::<Value>(),
        "coordinates": coordinates.map(|coordinates| scale_fields(map, coordinates)),
    });
    write(out, &fields)
}

fn audit_fields(map: &Map, audit: &Audit) -> Value {
    let overestimates = audit.overestimates.iter().map(
        |fault| json!({ "node": map.id(fault.node), "estimate": number(fault.estimate), "cost": number(fault.cost) }),
    );
    let inconsistencies = audit.inconsistencies.iter().map(|fault| {
        json!({
            "edge": fault.edge,
            "from": map.id(fault.from),
            "to": map.id(fault.to),
            "cost": number(fault.cost),
            "from_estimate": number(fault.from_estimate),
            "to_estimate": number(fault.to_estimate),
        })
    });
    json!({
        "goal": map.id(audit.goal),
        "admissible": audit.is_admissible(),
        "consistent": audit.inconsistencies.is_empty(),
        "overestimates": overestimates.collect::<Value>(),
        "inconsistencies": inconsistencies.collect::<Value>(),
        "missing": ids(map, &audit.missing),
        "counterexample": audit.counterexample.as_ref().map(|found| {
            let mut fields = route_fields(map, &found.route);
            fields["cheapest"] = number(found.cheapest);
            fields
        }),
    })
}

fn scale_fields(map: &Map, coordinates: &Coordinates) -> Value {
    let edges = coordinates.cheapest_edges().iter().map(|&Ratio { edge, from, to, cost, length }| {
        json!({ "edge": edge, "from": map.id(from), "to": map.id(to), "cost": number(cost), "distance": number(length) })
    });
    json!({
        "placed": map.nodes().filter(|&node| coordinates.is_placed(node)).count(),
        "safe_scale": coordinates.cheapest_edges().first().map(|edge| number(edge.value())),
        "limiting_edges": edges.collect::<Value>(),
    })
}
