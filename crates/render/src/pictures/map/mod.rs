//! The map with searches on it, as SVG.

mod bends;
mod coarse;
mod labels;
pub(super) mod layers;
mod scene;

use std::collections::BTreeSet;

use graph_io::Map;
use petgraph::graph::NodeIndex;
use searchers::{Answer, Route};

pub(super) use self::coarse::Mesh;
pub(super) use self::scene::{Focus, Scene};
use super::captions::{heading, summary};
use super::geometry::{Px, Xy, xy};
use super::panel::{Panel, Role, closed_edges, other_routes, roles, travelled};
use super::svg::{self, Sheet};
use crate::words;

/// How far the sign of a start, goal or stop reaches beyond its node.
const RING: f64 = 5.5;
/// How many alternatives get a colour of their own.
const COLOURS: usize = 3;

/// The map with its costs, and on it each search's route and expanded nodes, as SVG.
///
/// Of a large map it shows the part around the searches, in as much detail as there is room for.
///
/// # Panics
/// If a search ran on another map.
pub fn map_svg(map: &Map, panels: &[Panel]) -> String {
    const GUTTER: f64 = 36.0;
    let expanded: Vec<_> = panels.iter().map(Panel::expanded_nodes).collect();
    let focus = Focus::of(map, panels.iter().map(|panel| &panel.answer), expanded.concat());
    let scene = Scene::new(map, &focus, if panels.len() > 1 { xy(860.0, 860.0) } else { xy(1200.0, 1100.0) });
    let width = scene.frame.size().x.max(440.0);
    let columns = panels.len().clamp(1, 2);

    let mut sheet = Sheet::new((width + GUTTER) * columns as f64 - GUTTER);
    for (row, expanded) in panels.chunks(columns).zip(expanded.chunks(columns)) {
        let captions: Vec<_> = row.iter().map(|panel| caption(map, &panel.answer, width)).collect();
        let top = captions.iter().map(Sheet::height).fold(0.0, f64::max) + 8.0;
        for (column, mut part) in captions.into_iter().enumerate() {
            part.skip(top - part.height());
            let drawing = drawing(&scene, &row[column].answer, &expanded[column], 90_000 / panels.len());
            part.place((width - scene.frame.size().x) / 2.0, &drawing);
            sheet.place((width + GUTTER) * column as f64, &part.into_markup());
        }
        sheet.skip(top + scene.frame.size().y + 16.0);
    }
    sheet.legend(&legend(&scene, panels));
    let notes = scene.notes();
    if !notes.is_empty() {
        sheet.paragraph(&notes.join(" "));
    }
    let (ground, lettering) = (layers::ground(&scene), layers::lettering(&scene));
    let title = panels.iter().map(|panel| heading(map, &panel.answer)).collect::<Vec<_>>().join("; ");
    sheet.into_file(&title, &format!("<g id=\"ground\">\n{ground}</g>\n<g id=\"lettering\">\n{lettering}</g>\n"))
}

impl Focus {
    /// All that these answers name or travel, and the nodes that their searches touched.
    pub(super) fn of<'a>(map: &Map, answers: impl Iterator<Item = &'a Answer>, touched: Vec<NodeIndex>) -> Self {
        let mut focus = Self { touched, ..Self::default() };
        for answer in answers {
            focus.named.extend(roles(&answer.question).map(|(node, _)| node));
            focus
                .edges
                .extend(travelled(answer).into_iter().chain(&answer.alternatives).flat_map(|route| &route.edges));
            focus.closed.extend(closed_edges(map, &answer.question));
            focus.width = focus.width.max(3.0 + 3.5 * other_routes(answer).count().min(COLOURS) as f64);
        }
        focus.edges.extend(&focus.closed);
        focus
    }
}

fn caption(map: &Map, answer: &Answer, width: f64) -> Sheet {
    let mut sheet = Sheet::new(width);
    sheet.heading(&heading(map, answer));
    for sentence in summary(map, answer) {
        sheet.paragraph(&sentence);
    }
    sheet
}

fn drawing(scene: &Scene, answer: &Answer, expanded: &[NodeIndex], most_runs: usize) -> String {
    let size = scene.frame.size();
    let mut out = format!("<svg width=\"{}\" height=\"{}\" viewBox=\"{}\">\n", Px(size.x), Px(size.y), scene.frame);
    out += "<use xlink:href=\"#ground\"/>\n";
    if !scene.look.is_diagram() {
        out += &coarse::area("area", &expanded.iter().map(|&node| scene.at(node)), layers::mesh(scene), most_runs);
    }

    // Each band is wider than the one over it, so that all show where they run together.
    let others: Vec<_> = other_routes(answer).map(|(_, route)| route).collect();
    let rest: BTreeSet<_> = others.iter().skip(COLOURS).flat_map(|route| &route.edges).copied().collect();
    svg::path(&mut out, "other", &layers::trail(scene, &Vec::from_iter(rest)));
    for (nth, route) in others.iter().enumerate().take(COLOURS).rev() {
        svg::path(&mut out, &format!("other other{}", nth + 1), &line(scene, route));
    }
    let route = travelled(answer);
    svg::path(&mut out, route_class(answer), &route.map(|route| line(scene, route)).unwrap_or_default());

    if scene.look.is_diagram() {
        for &node in &scene.nodes {
            let fill = if expanded.binary_search(&node).is_ok() { " expanded" } else { "" };
            let outline = if route.is_some_and(|route| route.nodes.contains(&node)) { " on-route" } else { "" };
            svg::circle(&mut out, &format!("node{fill}{outline}"), scene.at(node), scene.look.radius());
        }
    }
    out + &layers::signs(scene, &answer.question) + "<use xlink:href=\"#lettering\"/>\n</svg>\n"
}

fn route_class(answer: &Answer) -> &'static str {
    if answer.route().is_some() { "route" } else { "route partial" }
}

/// A route as path data. On a large map it is one stroke, without the bends that are too small to see.
fn line(scene: &Scene, route: &Route) -> String {
    if scene.look.is_diagram() {
        return layers::trail(scene, &Vec::from_iter(route.edges.iter().copied().collect::<BTreeSet<_>>()));
    }
    let (mut data, mut pen, mut reached) = (String::new(), Xy::NOWHERE, Xy::NOWHERE);
    let least = (route.edges.len() as f64 / 100_000.0).max(1.5);
    for (&edge, &start) in route.edges.iter().zip(&route.nodes) {
        let mut ends: Vec<_> = scene.lines(edge).flat_map(|line| [line.from, line.to]).collect();
        if scene.map.edge(edge).from != start {
            ends.reverse();
        }
        for line in ends.chunks(2) {
            if line[0] != reached {
                pen = line[0];
                put!(&mut data, "M{pen}");
            }
            reached = line[1];
            if (reached - pen).length() >= least {
                pen = reached;
                put!(&mut data, " {pen}");
            }
        }
    }
    data
}

fn legend(scene: &Scene, panels: &[Panel]) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    let mut add = |meaning: &str, draw: &dyn Fn(&mut String)| {
        let mut entry = (String::new(), meaning.to_owned());
        draw(&mut entry.0);
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    };
    for Panel { answer, .. } in panels {
        let closure = answer.question.avoid_edges.first().map(|_| Role::Closed);
        for role in roles(&answer.question).map(|(_, role)| role).chain(closure) {
            add(role.name(), &|out| layers::sign(out, role, Xy::default(), 6.5));
        }
        add("expanded", &|out| svg::circle(out, "node expanded", Xy::default(), 6.5));
        if travelled(answer).is_some() {
            let meaning = if answer.route().is_some() { "route" } else { "the part that came closest" };
            add(meaning, &|out| svg::path(out, route_class(answer), "M-10 0h20"));
        }
        for (nth, (rank, route)) in other_routes(answer).enumerate().take(COLOURS + 1) {
            let meaning = format!("alternative {rank}: {}", words::amount(scene.map, route.cost));
            let meaning = if nth < COLOURS { &meaning } else { "dearer alternatives" };
            add(meaning, &|out| svg::path(out, &format!("other other{}", nth + 1), "M-3 0h6"));
        }
    }
    entries
}
