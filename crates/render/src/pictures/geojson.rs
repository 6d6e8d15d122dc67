//! Searches on the Earth as GeoJSON (RFC 7946).

use graph_io::{Map, Surface};
use petgraph::graph::NodeIndex;
use searchers::Route;
use serde_json::{Value, json};

use super::Error;
use super::panel::{Panel, closed_edges, other_routes, roles, travelled};
use crate::json::{ids, number, to_string};
use crate::words;

/// Longitude, then latitude.
type Position = [f64; 2];

/// Each search's expanded nodes, routes, ends, stops and closures as one collection of features, to lay over a
/// base map. A feature's `kind` says which it is. Nodes without coordinates are left out of the geometry.
///
/// # Errors
/// If the map has no latitudes and longitudes.
///
/// # Panics
/// If a search ran on another map.
pub fn geojson(map: &Map, panels: &[Panel]) -> Result<String, Error> {
    if map.surface() != Some(Surface::Sphere) {
        return Err(Error::NoLatLon);
    }
    let features: Value = panels.iter().flat_map(|panel| features(map, panel)).collect();
    Ok(to_string(&Value::from_iter([("type", "FeatureCollection".into()), ("features", features)])))
}

fn features(map: &Map, panel: &Panel) -> Vec<Value> {
    let answer = &panel.answer;
    let feature = |kind: &str, geometry: Value, mut properties: Value| {
        properties["kind"] = kind.into();
        properties["search"] = words::search_name(&answer.method).into();
        Value::from_iter([("type", "Feature".into()), ("properties", properties), ("geometry", geometry)])
    };
    let facts = |route: &Route| json!({"cost": number(route.cost), "nodes": ids(map, &route.nodes)});

    let expanded = panel.expanded_nodes();
    let points: Vec<_> = expanded.iter().filter_map(|&node| position(map, node)).collect();
    let points = if points.is_empty() { Value::Null } else { json!({"type": "MultiPoint", "coordinates": points}) };
    let mut features = vec![feature("expanded", points, json!({"count": expanded.len()}))];
    for (rank, route) in other_routes(answer) {
        let mut properties = facts(route);
        properties["rank"] = rank.into();
        features.push(feature("alternative", line(map, &route.nodes), properties));
    }
    let (geometry, mut properties) =
        travelled(answer).map_or((Value::Null, json!({"cost": null})), |route| (line(map, &route.nodes), facts(route)));
    properties["optimal"] = answer.is_optimal().into();
    properties["reason"] = words::reason(map, answer).into();
    let is_partial = answer.route().is_none() && travelled(answer).is_some();
    features.push(feature(if is_partial { "partial" } else { "route" }, geometry, properties));
    for (node, role) in roles(&answer.question) {
        features.push(feature(
            role.name(),
            line(map, &[node]),
            json!({"node": map.id(node), "label": map.label(node)}),
        ));
    }
    for edge in closed_edges(map, &answer.question) {
        let ends = [map.edge(edge).from, map.edge(edge).to];
        features.push(feature("closed", line(map, &ends), json!({"edge": edge.index(), "nodes": ids(map, &ends)})));
    }
    features
}

fn position(map: &Map, node: NodeIndex) -> Option<Position> {
    map.position(node).map(|point| [if point.x > 180.0 { point.x - 360.0 } else { point.x }, point.y])
}

/// A line through the nodes, cut where it crosses the date line. One node is a point.
fn line(map: &Map, nodes: &[NodeIndex]) -> Value {
    let positions: Vec<_> = nodes.iter().filter_map(|&node| position(map, node)).collect();
    let Some(&first) = positions.first() else { return Value::Null };
    let (mut parts, mut part) = (Vec::new(), vec![first]);
    for (&[from_lon, from_lat], &[lon, lat]) in positions.iter().zip(&positions[1..]) {
        if (lon - from_lon).abs() > 180.0 {
            let edge = 180.0_f64.copysign(from_lon);
            let (before, after) = ((edge - from_lon).abs(), (lon + edge).abs());
            let crossing = from_lat + (lat - from_lat) * before / (before + after).max(f64::MIN_POSITIVE);
            part.push([edge, crossing]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, crossing]]));
        }
        part.push([lon, lat]);
    }
    match part[..] {
        [point] => json!({"type": "Point", "coordinates": point}),
        _ if parts.is_empty() => json!({"type": "LineString", "coordinates": part}),
        _ => {
            parts.push(part);
            json!({"type": "MultiLineString", "coordinates": parts})
        }
    }
}
