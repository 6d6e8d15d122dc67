//! The map and the search tree in Graphviz's DOT language.

use foldhash::{HashMap, HashSet};
use graph_io::{Map, dot_label};
use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Answer, Trace};

use super::captions::{heading, shortened, sum, summary};
use super::geometry::{Px, Rect, Xy, xy};
use super::layout::project;
use super::panel::{Panel, Role, closed_edges, other_routes, roles, travelled};
use super::tree::{taken_at, why_set_aside};
use crate::{number, words};

const FONTS: &str = "  fontname=Helvetica; labelloc=t;\n  node [fontname=Helvetica];\n  edge [fontname=Helvetica];\n";
const EXPANDED: &str = ", style=filled, fillcolor=\"#fbc55a\"";
const ROUTE: &str = ", color=\"#1a62c9\", penwidth=3";
const CLOSED: &str = ", color=\"#c2261f\", style=dashed";

/// The whole map with each search's route and expanded nodes, as DOT: one cluster a search.
///
/// Nodes with coordinates have a `pos` in points, which `neato -n` keeps.
///
/// # Panics
/// If a search ran on another map.
pub fn map_dot(map: &Map, panels: &[Panel]) -> String {
    const USUAL_EDGE: f64 = 140.0;
    let layout = project(map, &[]);
    let (bounds, scale) = (Rect::around(layout.points.iter().copied()), USUAL_EDGE / layout.usual_edge(map));
    let mut out = format!("{} search {{\n{FONTS}", if map.is_directed() { "digraph" } else { "graph" });
    for (nth, panel) in panels.iter().enumerate() {
        let title = title(map, &panel.answer);
        // Of Graphviz's layouts only some draw clusters, but all draw the graph's own label.
        let scope = if panels.len() > 1 { format!("  subgraph cluster{nth} {{\n") } else { String::new() };
        put!(&mut out, "{scope}  label={title};\n");
        let left = (bounds.size().x * scale + 2.0 * USUAL_EDGE) * nth as f64;
        let place = |node: NodeIndex| {
            let at = layout.points[node.index()];
            xy((at.x - bounds.min.x) * scale + left, (bounds.max.y - at.y) * scale)
        };
        let first = nth * map.node_count();
        nodes(&mut out, map, panel, first, place);
        edges(&mut out, map, &panel.answer, first);
        out += if scope.is_empty() { "" } else { "  }\n" };
    }
    out + "}\n"
}

fn nodes(out: &mut String, map: &Map, panel: &Panel, first: usize, place: impl Fn(NodeIndex) -> Xy) {
    let expanded = panel.expanded_nodes();
    let on_route: HashSet<_> = travelled(&panel.answer).iter().flat_map(|route| &route.nodes).collect();
    let mut parts = HashMap::<_, Vec<_>>::default();
    roles(&panel.answer.question).for_each(|(node, role)| parts.entry(node).or_default().push(role));
    for node in map.nodes() {
        let roles = parts.remove(&node).unwrap_or_default();
        let lines = [words::name(map, node)].into_iter().chain(roles.iter().map(|role| format!("({})", role.name())));
        put!(out, "  n{} [label={}", first + node.index(), label(lines));
        let at = place(node);
        if at.is_somewhere() {
            put!(out, ", pos=\"{},{}\"", Px(at.x), Px(at.y));
        }
        let fill = if expanded.binary_search(&node).is_ok() { EXPANDED } else { "" };
        let outline = if on_route.contains(&node) { ROUTE } else { "" };
        put!(out, "{fill}{}];\n", if roles.contains(&Role::Closed) { CLOSED } else { outline });
    }
}

fn edges(out: &mut String, map: &Map, answer: &Answer, first: usize) {
    let on_route: HashSet<_> = travelled(answer).iter().flat_map(|route| &route.edges).collect();
    let on_others: HashSet<_> = other_routes(answer).flat_map(|(_, route)| &route.edges).collect();
    let closed = closed_edges(map, &answer.question);
    let is_directed = map.is_directed();
    for edge in (0..map.edge_count()).map(EdgeIndex::new) {
        let graph_io::Edge { from, to, cost } = map.edge(edge);
        let (from, to, link) = (first + from.index(), first + to.index(), if is_directed { "->" } else { "--" });
        put!(out, "  n{from} {link} n{to} [label=\"{}\"", number::cost(cost));
        *out += if is_directed && !map.is_one_way(edge) { ", dir=none" } else { "" };
        if on_route.contains(&edge) {
            put!(out, "{ROUTE}{}", if answer.route().is_some() { "" } else { ", style=dashed" });
        } else if on_others.contains(&edge) {
            *out += ", color=\"#f29ac0\", penwidth=3";
        } else if closed.binary_search(&edge).is_ok() {
            *out += CLOSED;
        }
        *out += "];\n";
    }
}

/// The whole search tree as DOT. Each pass of IDA* is a tree of its own.
///
/// # Panics
/// If the search ran on another map.
pub fn tree_dot(map: &Map, answer: &Answer, trace: &Trace) -> String {
    let mut out = format!("digraph tree {{\n{FONTS}  ordering=out;\n  label={};\n", title(map, answer));
    let mut on_route = vec![false; trace.branches().len()];
    if let Some(goal) = answer.route().and(trace.steps().last()) {
        trace.ancestry(goal.taken).for_each(|branch| on_route[branch] = true);
    }
    for (index, branch) in trace.branches().iter().enumerate() {
        let step = taken_at(trace, index);
        let remark = step.map(|step| format!("step {}", step + 1)).or_else(|| why_set_aside(answer, trace, index));
        let lines = [words::name(map, branch.visit.node), sum(&answer.method, &branch.visit)].into_iter().chain(remark);
        let is_goal = on_route[index] && step == Some(trace.steps().len() - 1);
        let fill = match step {
            Some(_) if !is_goal => EXPANDED,
            None if branch.left.is_some() => ", style=dashed",
            _ => "",
        };
        let outline = if on_route[index] { ROUTE } else { "" };
        put!(&mut out, "  n{index} [label={}, shape=box{fill}{outline}];\n", label(lines));
        if let Some((parent, edge)) = branch.parent {
            put!(&mut out, "  n{parent} -> n{index} [label=\"{}\"{outline}];\n", number::cost(map.edge(edge).cost));
        }
    }
    out + "}\n"
}

fn title(map: &Map, answer: &Answer) -> String {
    label([heading(map, answer)].into_iter().chain(summary(map, answer)))
}

/// Lines as a label that is drawn as it is. Graphviz refuses long strings.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    let escaped = |line: String| dot_label(&shortened(&line, 500));
    format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}
