//! A trace as the page's script reads it: columns of small numbers, with each text stored once.

use foldhash::HashMap;
use searchers::{Answer, Trace};
use serde::Serialize;

use super::why;
use crate::number::brief;
use crate::pictures::captions::{short_name, sum_of, summary};
use crate::pictures::map::{Scene, layers};
use crate::pictures::tree::why_it_left;
use crate::words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    title: String,
    rules: String,
    /// What is said after the last step.
    ending: String,
    is_solved: bool,
    /// A node's label, with `{f}`, `{g}` and `{h}` for its numbers.
    sum: String,
    why_left: &'static str,
    /// The markup for the start, goals, stops and closures.
    signs: String,
    texts: Vec<String>,
    nodes: Nodes,
    branches: Branches,
    /// Every branch, in the order in which the frontier would give them up.
    ranked: Vec<usize>,
    steps: Steps,
}

/// The nodes that the search touched.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Nodes {
    name: Vec<String>,
    x: Vec<f64>,
    y: Vec<f64>,
    /// Its position among the circles of the drawn map, if that has any.
    circle: Vec<usize>,
    is_labelled: Vec<u8>,
}

/// `g`, `h`, `f`, `fate` and `way` are positions in the texts.
#[derive(Default, Serialize)]
struct Branches {
    node: Vec<usize>,
    /// With `left`, as in [`searchers::Branch`], but past the last step for one that never left.
    listed: Vec<usize>,
    left: Vec<usize>,
    g: Vec<usize>,
    h: Vec<usize>,
    f: Vec<usize>,
    fate: Vec<usize>,
    /// The edge from its parent, as path data.
    way: Vec<usize>,
}

#[derive(Serialize)]
struct Steps {
    taken: Vec<usize>,
    /// The branches that grew in a step run from its `first` up to its `end`.
    first: Vec<usize>,
    end: Vec<usize>,
    why: Vec<String>,
}

impl Search {
    pub fn new(scene: &Scene, answer: &Answer, trace: &Trace) -> Self {
        let (map, steps) = (scene.map, trace.steps());
        let (mut texts, mut text_numbers) = (Vec::new(), HashMap::default());
        let mut text = |text: String| {
            *text_numbers.entry(text).or_insert_with_key(|text| {
                texts.push(text.clone());
                texts.len() - 1
            })
        };
        let (mut nodes, mut node_numbers, mut branches) = (Nodes::default(), HashMap::default(), Branches::default());
        for branch in trace.branches() {
            branches.node.push(*node_numbers.entry(branch.visit.node).or_insert_with_key(|&node| {
                nodes.name.push(short_name(map, node));
                nodes.x.push(rounded(scene.at(node).x));
                nodes.y.push(rounded(scene.at(node).y));
                nodes
                    .circle
                    .extend(scene.look.is_diagram().then(|| scene.nodes.partition_point(|&other| other < node)));
                nodes.is_labelled.push(scene.is_labelled(node).into());
                nodes.name.len() - 1
            }));
            branches.listed.push(branch.listed);
            branches.left.push(branch.left.unwrap_or(steps.len()));
            branches.g.push(text(brief(branch.visit.g)));
            branches.h.push(text(brief(branch.visit.h)));
            branches.f.push(text(brief(branch.visit.f)));
            branches.fate.push(text(words::fate(trace, branch)));
            branches.way.push(text(layers::trail(scene, branch.parent.map(|(_, edge)| edge).as_slice())));
        }
        Self {
            title: words::search_name(&answer.method),
            rules: words::rules(&answer.method).join(" "),
            ending: summary(map, answer).join(" "),
            is_solved: answer.route().is_some(),
            sum: sum_of(&answer.method, ["{f}", "{g}", "{h}"]),
            why_left: why_it_left(answer),
            signs: layers::signs(scene, &answer.question),
            texts,
            nodes,
            branches,
            ranked: trace.ranked(&answer.method),
            steps: Steps {
                taken: steps.iter().map(|step| step.taken).collect(),
                first: steps.iter().map(|step| step.neighbours.start).collect(),
                end: steps.iter().map(|step| step.neighbours.end).collect(),
                why: why::sentences(map, answer, trace),
            },
        }
    }
}

pub fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}
