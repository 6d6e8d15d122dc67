//! TOML, DIMACS and grids.

use std::f64::consts::SQRT_2;

use graph_io::{Point, Surface};
use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef;

use crate::{cost, edges, read, read_beside};

#[test]
fn toml_keeps_file_order_and_directions() {
    let text = "directed = true\n[nodes]\nB = {}\n1 = {}\n[[edges]]\nfrom = 1\nto = ' B '\ncost = 1_000\n[[edges]]\nfrom = 'B'\nto = '1'\ncost = 0.5\none_way = false\n";
    let map = read("toml", text, "").unwrap().map;
    assert_eq!((edges(&map).as_str(), map.find("B").unwrap().index()), ("1>B 1000, B-1 0.5", 0));
    let arcs: Vec<_> =
        map.di_graph().edge_references().map(|arc| (arc.source().index(), map.edge_of_arc(arc.id()))).collect();
    assert_eq!(arcs, [(1, EdgeIndex::new(0)), (0, EdgeIndex::new(1)), (1, EdgeIndex::new(1))]);
}

#[test]
fn dimacs_arcs_are_one_way_and_coordinates_are_degrees_where_they_can_be() {
    const ARCS: &str = "c roads\n\np sp 3 3\na 1 2 5\r\n a\t2  3 0.5 \na 3 3 12345678901234567890";
    assert_eq!(edges(&read("gr", ARCS, "").unwrap().map), "1>2 5, 2>3 0.5, 3>3 12345678901234567000");
    let position = |coords| {
        let map = read_beside("gr", ARCS, "--coords", coords).unwrap().map;
        (map.surface().unwrap(), map.position(map.find("2").unwrap()).unwrap())
    };
    assert_eq!(position("p aux sp co 3\nv 2 -73500000 41250000\n"), (Surface::Sphere, Point { x: -73.5, y: 41.25 }));
    assert_eq!(position("v 2 1.5 2\n"), (Surface::Plane, Point { x: 1.5, y: 2.0 }));
}

#[test]
fn a_grid_has_eight_moves_and_cuts_no_corner() {
    let map = read("map", "type octile\nheight 3\nwidth 4\nmap\n..@W\n...W\n.T.@\n", "").unwrap().map;
    assert_eq!((map.node_count(), map.surface()), (9, Some(Surface::Grid)));
    assert_eq!(cost(&map, "0,0", "1,1"), Some(SQRT_2));
    assert_eq!(cost(&map, "1,0", "0,1"), Some(SQRT_2));
    assert_eq!(cost(&map, "1,0", "2,1"), Some(2.0));
    assert_eq!(cost(&map, "0,2", "2,2"), Some(4.0));
    assert_eq!((cost(&map, "3,0", "3,1"), cost(&map, "2,1", "3,1")), (Some(1.0), None));
    assert!(map.find("2,0").unwrap_err().to_string().contains("blocked"));
}
