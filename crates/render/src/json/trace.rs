//! An answer with its steps.

use std::borrow::Cow;
use std::io::{self, Write};

use graph_io::Map;
use petgraph::graph::EdgeIndex;
use searchers::{Answer, Branch, Fate, Trace};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::route::{answer_fields, with_snaps};
use super::{number, write};
use crate::{FRONTIER_SHOWN, Snap, words};

#[derive(Serialize)]
struct Traced<'a> {
    #[serde(flatten)]
    answer: Value,
    rules: Vec<String>,
    steps: Steps<'a>,
}

/// Written one at a time, since a long trace is far larger as JSON than in memory.
struct Steps<'a> {
    map: &'a Map,
    answer: &'a Answer,
    trace: &'a Trace,
}

#[derive(Serialize)]
struct Step<'a> {
    #[serde(flatten)]
    taken: Node<'a>,
    parent: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Value>,
    neighbours: Vec<Neighbour<'a>>,
    frontier: Vec<Node<'a>>,
    frontier_size: usize,
}

#[derive(Serialize)]
struct Neighbour<'a> {
    #[serde(flatten)]
    node: Node<'a>,
    edge: Option<EdgeIndex>,
    fate: Fate,
}

#[derive(Serialize)]
#[allow(clippy::struct_field_names)]
struct Node<'a> {
    node: Cow<'a, str>,
    g: Value,
    h: Value,
    f: Value,
}

/// Writes what [`route`](super::route) does, with the rules in force and a step for each node that was taken.
///
/// # Errors
/// If `out` fails.
pub fn trace(out: &mut dyn Write, map: &Map, answer: &Answer, trace: &Trace, snaps: &[Snap]) -> io::Result<()> {
    let (rules, steps) = (words::rules(&answer.method), Steps { map, answer, trace });
    write(out, &Traced { answer: with_snaps(answer_fields(map, answer), map, snaps), rules, steps })
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { map, answer, trace } = *self;
        let branches = trace.branches();
        let node = |Branch { visit, .. }: &Branch| Node {
            node: map.id(visit.node),
            g: number(visit.g),
            h: number(visit.h),
            f: number(visit.f),
        };
        let neighbour = |branch: &Branch| Neighbour {
            node: node(branch),
            edge: branch.parent.map(|(_, edge)| edge),
            fate: branch.fate,
        };
        let steps = trace.steps().iter().zip(trace.fronts(&answer.method, FRONTIER_SHOWN));
        out.collect_seq(steps.map(|(step, front)| Step {
            taken: node(&branches[step.taken]),
            parent: branches[step.taken].parent.map(|(parent, _)| map.id(branches[parent].visit.node)),
            bound: step.new_bound.map(number),
            neighbours: branches[step.neighbours.clone()].iter().map(neighbour).collect(),
            frontier: front.first.iter().map(|&branch| node(&branches[branch])).collect(),
            frontier_size: front.len,
        }))
    }
}
