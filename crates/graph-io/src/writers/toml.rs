//! waypath's own map format.

use std::borrow::Cow;
use std::io::{self, Write};

use petgraph::graph::EdgeIndex;

use super::{Number, left_out};
use crate::error::steers;
use crate::{Map, Surface};

pub(super) fn write(map: &Map, out: &mut impl Write) -> io::Result<Vec<String>> {
    for (key, text) in [("name", map.name()), ("unit", map.unit())] {
        text.map_or(Ok(()), |text| writeln!(out, "{key} = \"{}\"", escaped(text)))?;
    }
    let directed = map.edge_count() > 0 && !map.one_way.contains(&false);
    if directed {
        writeln!(out, "directed = true")?;
    }
    let has_heading = directed || map.name().or(map.unit()).is_some();
    writeln!(out, "{}edges = [", if has_heading { "\n" } else { "" })?;
    for (number, edge) in map.edges().iter().enumerate() {
        let (from, to, number) = (map.id(edge.from), map.id(edge.to), EdgeIndex::new(number));
        write!(out, "  {{ from = \"{}\", to = \"{}\", cost = {}", escaped(&from), escaped(&to), Number(edge.cost))?;
        if map.is_one_way(number) && !directed {
            write!(out, ", one_way = true")?;
        }
        map.edge_name(number).map_or(Ok(()), |name| write!(out, ", name = \"{}\"", escaped(name)))?;
        writeln!(out, " }},")?;
    }

    // The list keeps the order of the nodes, which breaks ties, and those without an edge.
    writeln!(out, "]\n\n[nodes]")?;
    for node in map.nodes() {
        write!(out, "{} = {{", key(&map.id(node)))?;
        let position = map.position(node).map(|point| (Number(point.x), Number(point.y)));
        match &position {
            Some((x, y)) if map.surface() == Some(Surface::Sphere) => write!(out, " lat = {y}, lon = {x}")?,
            Some((x, y)) => write!(out, " x = {x}, y = {y}")?,
            None => {}
        }
        match (map.label(node), position.is_some()) {
            (Some(label), is_placed) => {
                writeln!(out, "{} label = \"{}\" }}", if is_placed { "," } else { "" }, escaped(label))?;
            }
            (None, true) => writeln!(out, " }}")?,
            (None, false) => writeln!(out, "}}")?,
        }
    }
    for table in map.tables() {
        writeln!(out, "\n[estimates.{}]", key(&map.id(table.goal)))?;
        for &(node, estimate) in &table.estimates {
            writeln!(out, "{} = {}", key(&map.id(node)), Number(estimate))?;
        }
    }
    let is_grid = map.surface() == Some(Surface::Grid);
    Ok(Vec::from_iter(left_out("TOML", [("that the map is a grid (its cells become points on a plane)", is_grid)])))
}

/// What stands between the quotes of a string.
fn escaped(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c != '"' && c != '\\' && !steers(c);
    if text.chars().all(is_plain) {
        return text.into();
    }
    let escape = |c: char| match c {
        '"' | '\\' | '\n' | '\t' => c.escape_default().to_string(),
        _ if steers(c) => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn key(name: &str) -> Cow<'_, str> {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-');
    if is_bare { name.into() } else { format!("\"{}\"", escaped(name)).into() }
}
