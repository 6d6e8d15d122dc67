//! waypath's own map format.

use std::borrow::Cow;
use std::io::{self, Write};

use petgraph::graph::EdgeIndex;
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::{Number, left_out};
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
        write!(out, "{} = {{", map.id(node).to_toml_key())?;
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
        writeln!(out, "\n[estimates.{}]", map.id(table.goal).to_toml_key())?;
        for &(node, estimate) in &table.estimates {
            writeln!(out, "{} = {}", map.id(node).to_toml_key(), Number(estimate))?;
        }
    }
    let is_grid = map.surface() == Some(Surface::Grid);
    Ok(Vec::from_iter(left_out("TOML", [("that the map is a grid (its cells become points on a plane)", is_grid)])))
}

/// What stands between the quotes of a string.
fn escaped(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte.is_ascii_control() || byte == b'"' || byte == b'\\') {
        return text.into();
    }
    let quoted = TomlStringBuilder::new(text).as_basic().to_toml_value();
    quoted[1..quoted.len() - 1].to_owned().into()
}
