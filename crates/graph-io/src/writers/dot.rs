//! Graphviz's DOT language.

use std::fmt;
use std::io::{self, Write};

use petgraph::graph::EdgeIndex;

use super::{Number, left_out};
use crate::{Map, Surface};

pub(super) fn write(map: &Map, out: &mut impl Write) -> io::Result<Vec<String>> {
    let directed = map.is_directed();
    let (kind, link) = if directed { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{kind} {} {{", Quoted(map.name().unwrap_or("map")))?;
    for node in map.nodes() {
        let id = map.id(node);
        write!(out, "  {} [label=\"{}\"", Quoted(&id), dot_label(map.label(node).unwrap_or(&id)))?;
        if let Some(point) = map.position(node) {
            // A grid's rows run downwards, and Graphviz's y upwards.
            let y = if map.surface() == Some(Surface::Grid) { -point.y } else { point.y };
            write!(out, ", pos=\"{},{}\"", Number(point.x), Number(y))?;
        }
        writeln!(out, "];")?;
    }
    for (number, edge) in map.edges().iter().enumerate() {
        let (cost, number) = (Number(edge.cost), EdgeIndex::new(number));
        write!(out, "  {} {link} {} [cost=\"{cost}\", label=", Quoted(&map.id(edge.from)), Quoted(&map.id(edge.to)))?;
        match map.edge_name(number) {
            Some(name) => write!(out, "\"{}\"", dot_label(&format!("{name} ({cost})")))?,
            None => write!(out, "\"{cost}\"")?,
        }
        writeln!(out, "{}];", if directed && !map.is_one_way(number) { ", dir=both" } else { "" })?;
    }
    writeln!(out, "}}")?;
    Ok(Vec::from_iter(left_out(
        "DOT",
        [("heuristic tables", !map.tables().is_empty()), ("the unit", map.unit().is_some())],
    )))
}

/// A string that cannot end early. Different texts stay different.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.contains(|c: char| c == '"' || c == '\\' || c.is_control()) {
            return write!(out, "\"{}\"", self.0);
        }
        write!(out, "\"{}\"", crate::printable(&self.0.replace('\\', "\\\\").replace('"', "\\\"")))
    }
}

/// What stands between the quotes of a DOT label that is drawn as `text`. In a label, Graphviz also expands entities.
pub fn dot_label(text: &str) -> String {
    let quoted = Quoted(&text.replace('&', "&amp;")).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
