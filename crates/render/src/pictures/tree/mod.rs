//! The search tree stage by stage, as SVG.

mod stages;
mod tidy;

use std::ops::Range;

use graph_io::Map;
use searchers::{Answer, Trace};

use self::stages::{Stage, Stages};
use super::Error;
use super::captions::{heading, short_name, sum, summary};
use super::geometry::{Px, Rect, Xy, xy};
use super::svg::{self, Sheet, text_width};
use crate::words;

const BOX_HEIGHT: f64 = 24.0;
/// From the middle of a box to the foot of its sum, and from one level to the next.
const FOOT: f64 = 31.0;
const LEVEL: f64 = 76.0;

/// The search tree after each expansion (for IDA*, after each pass), with every node's f, g and h, as SVG.
///
/// It draws up to 25 stages while the tree has at most 120 nodes, and the last stage if that has at most 500. It says
/// what it left out.
///
/// # Errors
/// If one of the first two stages has more than 500 nodes.
///
/// # Panics
/// If the search ran on another map.
pub fn tree_svg(map: &Map, answer: &Answer, trace: &Trace) -> Result<String, Error> {
    let Stages { first, last, note } = Stages::choose(answer, trace)?;
    // Stages of one tree share the layout of the fullest, so that no node moves from one to the next.
    let groups = first.chunk_by(|a, b| a.branches.start == b.branches.start).chain(last.as_slice().chunks(1));
    let plan = |stages: &[Stage]| Plan::new(map, answer, trace, stages[stages.len() - 1].branches.clone());
    let plans: Vec<_> = groups.map(|stages| (stages, plan(stages))).collect();

    let mut sheet = Sheet::new(plans.iter().map(|(_, plan)| plan.width).fold(600.0, f64::max));
    sheet.heading(&heading(map, answer));
    let sentences = [words::rules(&answer.method).join(" ")].into_iter().chain(summary(map, answer)).chain(note);
    sentences.for_each(|sentence| sheet.paragraph(&sentence));
    sheet.skip(4.0);
    sheet.legend(&legend());
    for (stages, plan) in &plans {
        for stage in *stages {
            sheet.skip(14.0);
            sheet.subheading(&stage.title(map, trace));
            let (drawing, height) = plan.draw(trace, stage);
            sheet.place(0.0, &drawing);
            sheet.skip(height);
        }
    }
    Ok(sheet.into_file(&heading(map, answer), ""))
}

/// The step that took a branch, if one did.
pub(super) fn taken_at(trace: &Trace, branch: usize) -> Option<usize> {
    trace.branches()[branch].left.filter(|&step| trace.steps()[step].taken == branch)
}

/// A branch as it is drawn.
struct Node {
    name: String,
    sum: String,
    /// Why it is set aside, if it ever is.
    remark: String,
    bounds: Rect,
}

/// The places of the branches of one tree.
struct Plan {
    root: usize,
    nodes: Vec<Node>,
    width: f64,
}

impl Plan {
    fn new(map: &Map, answer: &Answer, trace: &Trace, branches: Range<usize>) -> Self {
        let (root, mut nodes, mut boxes) = (branches.start, Vec::<Node>::new(), Vec::new());
        for index in branches {
            let branch = &trace.branches()[index];
            let remark = why_set_aside(answer, trace, index).unwrap_or_default();
            let (name, sum) = (short_name(map, branch.visit.node), sum(&answer.method, &branch.visit));
            let size = xy((text_width(&name, 13.0) + 20.0).max(34.0), BOX_HEIGHT);
            let parent = branch.parent.map(|(parent, _)| parent - root);
            // The box has a marker on one side and the step's number on the other.
            boxes.push((parent, (size.x + 18.0).max(text_width(&sum, 11.5)).max(text_width(&remark, 10.5))));
            let y = parent.map_or(BOX_HEIGHT, |parent| nodes[parent].bounds.centre().y + LEVEL);
            nodes.push(Node { name, sum, remark, bounds: Rect::centred(xy(0.0, y), size) });
        }
        let mut width = 0.0_f64;
        for ((node, middle), (_, room)) in nodes.iter_mut().zip(tidy::middles(&boxes, 12.0)).zip(boxes) {
            node.bounds = Rect::centred(node.bounds.centre() + xy(middle, 0.0), node.bounds.size());
            width = width.max(middle + room / 2.0);
        }
        Self { root, nodes, width }
    }

    /// A stage's markup and height.
    fn draw(&self, trace: &Trace, stage: &Stage) -> (String, f64) {
        let goal = stage.next.filter(|_| stage.is_solved);
        let route: Vec<_> = goal.into_iter().flat_map(|goal| trace.ancestry(goal)).collect();
        let (mut lines, mut out, mut height) = (String::new(), String::new(), 0.0_f64);
        for (index, node) in stage.branches.clone().zip(&self.nodes) {
            let (centre, on_route) = (node.bounds.centre(), route.contains(&index));
            let step = taken_at(trace, index).filter(|&step| step < stage.done);
            let is_passed = step.is_none() && trace.branches()[index].left.is_some_and(|left| left < stage.done);
            if let Some((parent, _)) = trace.branches()[index].parent {
                let from = self.nodes[parent - self.root].bounds.centre() + xy(0.0, FOOT);
                let class = if is_passed {
                    "twig"
                } else if on_route {
                    "edge on-route"
                } else {
                    "edge"
                };
                svg::path(&mut lines, class, &format!("M{from} {}", xy(centre.x, node.bounds.min.y)));
            }
            let fill = if is_passed {
                "passed"
            } else if step.is_some() {
                "expanded"
            } else {
                "waiting"
            };
            pill(&mut out, &format!("{fill}{}", if on_route { " on-route" } else { "" }), node.bounds);
            let faint = if is_passed { " faint" } else { "" };
            svg::text(&mut out, &format!("inside{faint}"), centre + xy(0.0, 4.6), &node.name);
            svg::text(&mut out, &format!("sum{faint}"), centre + xy(0.0, FOOT - 5.0), &node.sum);
            if is_passed {
                svg::text(&mut out, "fate faint", centre + xy(0.0, FOOT + 8.0), &node.remark);
            }
            if let Some(step) = step {
                badge(&mut out, xy(node.bounds.max.x - 1.0, node.bounds.min.y + 1.0), step + 1);
            } else if stage.next == Some(index) {
                marker(&mut out, xy(node.bounds.min.x - 3.0, centre.y));
            }
            height = height.max(centre.y + FOOT + 12.0);
        }
        (lines + &out, height)
    }
}

/// Why a branch never joined the frontier, or left it without being taken.
pub(super) fn why_set_aside(answer: &Answer, trace: &Trace, index: usize) -> Option<String> {
    let branch = &trace.branches()[index];
    let reason = || if branch.fate.joins_frontier() { why_it_left(answer).into() } else { words::fate(trace, branch) };
    (branch.left.is_some() && taken_at(trace, index).is_none()).then(reason)
}

/// Why a branch left the frontier without being taken.
pub(super) fn why_it_left(answer: &Answer) -> &'static str {
    if answer.method.algorithm.is_depth_first() { "dropped" } else { "replaced" }
}

fn pill(out: &mut String, class: &str, bounds: Rect) {
    let [x, y, width, height] = [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y].map(Px);
    let radius = Px(height.0 / 2.0);
    put!(
        out,
        "<rect class=\"node {class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>\n"
    );
}

fn badge(out: &mut String, at: Xy, number: usize) {
    let number = number.to_string();
    svg::circle(out, "badge", at, (text_width(&number, 9.5) / 2.0 + 2.0).max(7.5));
    svg::text(out, "order", at + xy(0.0, 3.4), &number);
}

fn marker(out: &mut String, tip: Xy) {
    svg::path(out, "next", &format!("M{tip}l-10 -6v12z"));
}

fn legend() -> [(String, String); 5] {
    let mut entries = ["expanded", "on the frontier", "set aside", "taken next", "the step that took it"]
        .map(|meaning| (String::new(), meaning.to_owned()));
    for ((sample, _), state) in entries.iter_mut().zip(["expanded", "waiting", "passed"]) {
        pill(sample, state, Rect::centred(Xy::default(), xy(22.0, 14.0)));
    }
    marker(&mut entries[3].0, xy(8.0, 0.0));
    badge(&mut entries[4].0, xy(3.0, 0.0), 1);
    entries
}
