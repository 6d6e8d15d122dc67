//! A map's shape, and the audit of its heuristics.

use graph_io::{Edge, Map, printable};
use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Audit, Coordinates, Counterexample, Surface, Survey};

use super::document::Document;
use super::table::Table;
use crate::number::{self, brief, counted, grouped};
use crate::{Findings, words};

/// Long lists are cut to this many of the worst.
const SHOWN: usize = 5;

/// The map's size and parts, what is wrong with each table, and the scale of its coordinates.
pub fn check(map: &Map, findings: &Findings<'_>) -> Document {
    let mut document = Document::default();
    let size = format!("{}, {}", counted(map.node_count(), "node"), counted(map.edge_count(), "edge"));
    document.heading(format!("{}: {size}", printable(map.name().unwrap_or("The map"))));
    document.list(shape(map, &findings.survey));
    for audit in &findings.audits {
        add_audit(&mut document, map, audit);
    }
    if let Some(coordinates) = findings.coordinates {
        add_scale(&mut document, map, coordinates);
    }
    document.lines([match findings.audits.iter().filter(|audit| !audit.is_admissible()).count() {
        0 if findings.audits.is_empty() => "Passed. The map has no tables to audit.".into(),
        0 => "Passed: no table overestimates.".into(),
        failed => format!("Failed: overestimates in {}.", counted(failed, "table")),
    }]);
    document
}

fn shape(map: &Map, survey: &Survey) -> Vec<String> {
    let parts = |sizes: &[usize], noun| match sizes {
        [largest, _, ..] => format!("{}, the largest of {}", counted(sizes.len(), noun), counted(*largest, "node")),
        _ => counted(sizes.len(), noun),
    };
    let mut lines = vec![parts(&survey.components, "component")];
    if map.is_directed() {
        let one_way = (0..map.edge_count()).filter(|&edge| map.is_one_way(EdgeIndex::new(edge))).count();
        lines.push(counted(one_way, "one-way edge"));
        lines.push(parts(&survey.strong_components, "strongly connected component"));
    }
    let edge = |&edge: &EdgeIndex| {
        let Edge { from, to, .. } = map.edge(edge);
        ends(map, from, to)
    };
    lines.push(examples(&survey.isolated, "isolated node", |&node| words::name(map, node)));
    lines.push(examples(&survey.loops, "loop", |&edge| words::name(map, map.edge(edge).from)));
    lines.push(examples(&survey.parallel, "parallel edge", edge));
    lines
}

fn add_audit(document: &mut Document, map: &Map, audit: &Audit) {
    let Audit { goal, overestimates, inconsistencies, missing, counterexample } = audit;
    let verdict = match (audit.is_admissible(), inconsistencies.is_empty()) {
        (true, true) => "admissible and consistent",
        (true, false) => "admissible, but inconsistent, so A* may reopen nodes",
        (false, _) => "overestimates, so it is not admissible",
    };
    document.heading(format!("Table for {}: {verdict}", words::name(map, *goal)));

    let mut table = Table::new(&["overestimate at", ">estimate", ">true cost"]);
    for fault in overestimates.iter().take(SHOWN) {
        table.row([words::name(map, fault.node), number::cost(fault.estimate), number::cost(fault.cost)]);
    }
    add_worst(document, table, overestimates.len());

    let mut table = Table::new(&["inconsistent edge", ">cost", "estimate drops"]);
    for fault in inconsistencies.iter().take(SHOWN) {
        let drop = format!("from {} to {}", number::cost(fault.from_estimate), number::cost(fault.to_estimate));
        table.row([ends(map, fault.from, fault.to), number::cost(fault.cost), drop]);
    }
    add_worst(document, table, inconsistencies.len());

    let left_out = examples(missing, "missing estimate", |&node| words::name(map, node));
    let harm = match counterexample {
        Some(Counterexample { route, cheapest }) => format!(
            "From {}, A* with this table returns {} by {}; the cheapest is {}.",
            words::name(map, route.nodes[0]),
            words::amount(map, route.cost),
            words::names(map, &route.nodes, " → "),
            words::amount(map, *cheapest)
        ),
        None => "No start was found from which A* with this table returns a dearer route.".into(),
    };
    let left_out = (!missing.is_empty()).then(|| format!("{left_out}. Each counts as 0."));
    document.lines(left_out.into_iter().chain((!audit.is_admissible()).then_some(harm)));
}

fn add_scale(document: &mut Document, map: &Map, coordinates: &Coordinates) {
    let placed = map.nodes().filter(|&node| coordinates.is_placed(node)).count() as u64;
    let heading = format!("Coordinates for {} of {}", grouped(placed), counted(map.node_count(), "node"));
    let Some(safe) = coordinates.cheapest_edges().first().map(searchers::Ratio::value) else {
        return document.heading(format!("{heading}: no edge has a length, so they give no estimate"));
    };
    let unit = match (map.surface(), map.unit()) {
        (Some(graph_io::Surface::Sphere), Some(unit)) if Surface::earth(unit) != Surface::earth("km") => unit.trim(),
        (Some(graph_io::Surface::Sphere), _) => "km",
        _ => "unit",
    };
    document.heading(format!("{heading}: the safe scale is {} for each {unit} of distance", brief(safe)));
    let mut table = Table::new(&["limiting edge", ">cost", ">distance", ">ratio"]);
    for edge in coordinates.cheapest_edges() {
        table.row([ends(map, edge.from, edge.to), number::cost(edge.cost), brief(edge.length), brief(edge.value())]);
    }
    document.table(table);
    let (scale, rebate) = coordinates.steepest_scale();
    document.lines((scale > safe).then(|| {
        format!(
            "Far from the goal, straight-line uses {}, less {} for the edges that are cheaper.",
            brief(scale),
            brief(rebate)
        )
    }));
}

fn ends(map: &Map, from: NodeIndex, to: NodeIndex) -> String {
    format!("{}-{}", words::name(map, from), words::name(map, to))
}

fn add_worst(document: &mut Document, mut table: Table, count: usize) {
    if count > SHOWN {
        table.row([format!("and {} more", grouped((count - SHOWN) as u64))]);
    }
    document.table(table);
}

/// "7 loops: a, b, c, d, e, ..."
fn examples<T>(items: &[T], noun: &str, show: impl Fn(&T) -> String) -> String {
    let shown = items.iter().take(SHOWN).map(show).chain((items.len() > SHOWN).then(|| "...".into()));
    let colon = if items.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", counted(items.len(), noun), shown.collect::<Vec<_>>().join(", "))
}
