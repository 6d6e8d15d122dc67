//! A search step by step, to hold against a hand calculation.

use graph_io::Map;
use searchers::{Answer, Front, Outcome, Trace, Visit};

use super::document::Document;
use super::route::{snap, work};
use super::table::Table;
use crate::number::{brief, grouped};
use crate::{FRONTIER_SHOWN, Snap, words};

/// The rules in force, then each node taken with what became of its neighbours, and the frontier after it.
pub fn trace(map: &Map, answer: &Answer, trace: &Trace, snaps: &[Snap]) -> Document {
    let mut document = Document::default();
    document.heading(format!("{} from {}", words::search_name(&answer.method), words::journey(map, answer)));
    document.lines(snaps.iter().map(|point| snap(map, point)).chain(words::caveat(map, answer)));
    document.list(words::rules(&answer.method));
    document.table(steps(map, answer, trace));

    let taken = trace.steps().iter().map(|step| words::name(map, trace.branches()[step.taken].visit.node));
    let order = format!("Nodes taken: {}", taken.collect::<Vec<_>>().join(", "));
    let route = match &answer.outcome {
        Outcome::Found(route) => Some(format!("Route: {}", words::names(map, &route.nodes, " → "))),
        Outcome::Stopped(_, partial) => Some(format!("Came closest: {}", words::names(map, &partial.nodes, " → "))),
        Outcome::Unreachable(_) => None,
    };
    let result = format!("Result: {}", words::verdict(map, answer));
    document.lines([order].into_iter().chain(route).chain([result, work(answer)]));
    document
}

fn steps(map: &Map, answer: &Answer, trace: &Trace) -> Table {
    let mut table = Table::new(&[">step", "node", ">g", ">h", ">f", "what happens"]);
    let row = |step: String, indent: &str, Visit { node, g, h, f }: Visit, remark: String| {
        [step, format!("{indent}{}", words::name(map, node)), brief(g), brief(h), brief(f), remark]
    };
    let fronts = trace.fronts(&answer.method, FRONTIER_SHOWN);
    for ((number, step), front) in (1..).zip(trace.steps()).zip(fronts) {
        if let Some(bound) = step.new_bound {
            table.row([String::new(), format!("new pass, with the bound f ≤ {}", brief(bound))]);
        }
        let is_goal = number == trace.steps().len() && answer.route().is_some();
        let remark = if is_goal { "taken: the goal" } else { "taken" };
        table.row(row(number.to_string(), "", trace.branches()[step.taken].visit, remark.into()));
        for neighbour in &trace.branches()[step.neighbours.clone()] {
            table.row(row(String::new(), "→ ", neighbour.visit, words::fate(trace, neighbour)));
        }
        if !is_goal {
            table.row([String::new(), format!("frontier: {}", frontier(map, trace, &front))]);
        }
    }
    table
}

fn frontier(map: &Map, trace: &Trace, Front { first, len }: &Front) -> String {
    let visits = first.iter().map(|&branch| trace.branches()[branch].visit);
    let mut entries: Vec<_> =
        visits.map(|visit| format!("{} ({})", words::name(map, visit.node), brief(visit.f))).collect();
    match len - first.len() {
        _ if *len == 0 => entries.push("empty".into()),
        0 => {}
        more => entries.push(format!("and {} more", grouped(more as u64))),
    }
    entries.join(", ")
}
