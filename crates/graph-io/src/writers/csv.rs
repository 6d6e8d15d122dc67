//! An edge list that reads back without any flag.

use std::io::{self, Write};

use petgraph::graph::EdgeIndex;

use super::{Number, left_out};
use crate::error::{counted, quoted};
use crate::map::Ids;
use crate::names::twins;
use crate::sheet::is_escaped;
use crate::{Map, csv_field};

pub(super) fn write(map: &Map, separator: char, out: &mut impl Write) -> io::Result<Vec<String>> {
    let has_names = map.edge_names.len() > 0;
    let header = ["from", "to", "cost", "directed", "name"];
    writeln!(out, "{}", header[..4 + usize::from(has_names)].join(&separator.to_string()))?;
    let mut has_edge = vec![false; map.node_count()];
    for (number, edge) in map.edges().iter().enumerate() {
        let (from, to, number) = (map.id(edge.from), map.id(edge.to), EdgeIndex::new(number));
        let (from, to, cost, one_way) = (csv_field(&from), csv_field(&to), Number(edge.cost), map.is_one_way(number));
        // Between tabs, 1.234 could be read as thousands, and 1.2340 cannot.
        let has_three_decimals =
            || cost.to_string().split_once('.').is_some_and(|(_, end)| end.len() == 3 && !end.contains('e'));
        let zero = if separator == '\t' && has_three_decimals() { "0" } else { "" };
        write!(out, "{from}{separator}{to}{separator}{cost}{zero}{separator}{one_way}")?;
        if has_names {
            write!(out, "{separator}{}", csv_field(map.edge_name(number).unwrap_or_default()))?;
        }
        out.write_all(b"\n")?;
        (has_edge[edge.from.index()], has_edge[edge.to.index()]) = (true, true);
    }

    let alone = has_edge.iter().filter(|&&has_edge| !has_edge).count();
    let parts = [
        (&*format!("{} without an edge", counted(alone, "node")), alone > 0),
        ("coordinates", map.surface().is_some()),
        ("node labels", map.labels.len() > 0),
        ("heuristic tables", !map.tables().is_empty()),
        ("the map's name", map.name().is_some()),
        ("the unit", map.unit().is_some()),
    ];
    Ok(left_out("an edge list", parts).into_iter().chain(trouble_with_names(map)).collect())
}

/// A note on the first name that will not simply read back.
fn trouble_with_names(map: &Map) -> Option<String> {
    let Ids::Names(ids) = &map.ids else { return None };
    if let Some(name) = ids.iter().chain(map.edge_names.iter()).find(|name| name.contains(is_escaped)) {
        return Some(format!(
            "{} holds a control character, which is written as an escape and reads back as that text",
            quoted(name)
        ));
    }
    let (_, twin, how) = twins(ids)?;
    Some(format!(
        "{} and another node {how}, so reading this file back needs --nodes with a list of the nodes",
        quoted(ids.get(twin))
    ))
}
