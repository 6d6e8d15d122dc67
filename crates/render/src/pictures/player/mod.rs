//! One page that steps through searches. It holds its own script, style and data, and fetches nothing.
//!
//! All that is said or measured is worked out here. The script only picks what belongs to the current step.

mod data;
mod why;

use graph_io::Map;
use searchers::{Answer, Trace};
use serde::Serialize;

use super::Error;
use super::captions::{heading, shortened};
use super::geometry::xy;
use super::map::{Focus, Mesh, Scene, layers};
use super::svg::{Escaped, STYLE};
use crate::{json, words};

/// The limits for each search on a page. They keep it to some tens of MB.
const MOST_STEPS: usize = 50_000;
const MOST_BRANCHES: usize = 400_000;

const SCRIPTS: [&str; 4] =
    [include_str!("map.js"), include_str!("tree.js"), include_str!("search.js"), include_str!("controls.js")];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    frame: [f64; 4],
    radius: f64,
    is_crowded: bool,
    /// The squares that stand for nodes on a large map.
    square: Option<Mesh>,
    /// The point that each label of the map belongs to.
    anchors: Vec<[f64; 2]>,
    searches: Vec<data::Search>,
}

/// An HTML page that shows the map, search tree and frontier at each step, for one search or for several together.
///
/// # Errors
/// If a search has more than 50,000 steps, or lists more than 400,000 nodes.
///
/// # Panics
/// If a search ran on another map.
pub fn player(map: &Map, searches: &[(Answer, Trace)]) -> Result<String, Error> {
    searches.iter().try_for_each(|(_, trace)| check_size(trace))?;
    let taken = searches.iter().flat_map(|(_, trace)| trace.steps().iter().map(|step| &trace.branches()[step.taken]));
    let branches = taken.chain(searches.iter().flat_map(|(_, trace)| trace.branches()));
    let focus = Focus::of(map, searches.iter().map(|(answer, _)| answer), branches.map(|b| b.visit.node).collect());
    let scene = Scene::new(map, &focus, xy(640.0, 600.0));
    let page = Page {
        frame: [scene.frame.min.x, scene.frame.min.y, scene.frame.size().x, scene.frame.size().y].map(data::rounded),
        radius: scene.look.radius(),
        is_crowded: !scene.look.is_small(),
        square: (!scene.look.is_diagram()).then(|| layers::mesh(&scene)),
        anchors: scene
            .lettering
            .labels
            .iter()
            .map(|label| [label.anchor.x, label.anchor.y].map(data::rounded))
            .collect(),
        searches: searches.iter().map(|(answer, trace)| data::Search::new(&scene, answer, trace)).collect(),
    };
    let title = match searches {
        [(answer, _)] => heading(map, answer),
        _ => searches.first().map(|(answer, _)| words::journey(map, answer)).unwrap_or_default(),
    };
    let mut nodes = String::new();
    for &node in scene.nodes.iter().filter(|_| scene.look.is_diagram()) {
        super::svg::circle(&mut nodes, "node", scene.at(node), scene.look.radius());
    }
    Ok(format!(
        include_str!("page.html"),
        title = Escaped(&shortened(&title, 200)),
        notes = Escaped(&scene.notes().join(" ")),
        picture_style = STYLE,
        page_style = include_str!("page.css"),
        ground = layers::ground(&scene),
        nodes = nodes,
        lettering = layers::lettering(&scene),
        // Inside a script element, only "<" can begin anything that ends it.
        data = json::to_string(&page).replace('<', "\\u003c"),
        script = SCRIPTS.join("\n"),
    ))
}

fn check_size(trace: &Trace) -> Result<(), Error> {
    let sizes =
        [("steps", trace.steps().len(), MOST_STEPS), ("nodes in its tree", trace.branches().len(), MOST_BRANCHES)];
    let instead = "--max-expansions keeps the first steps, and route's SVG shows a search of any size";
    match sizes.into_iter().find(|&(_, count, most)| count > most) {
        Some((what, count, most)) => Err(Error::TooLarge { picture: "an HTML page", what, count, most, instead }),
        None => Ok(()),
    }
}
