use graph_io::{Point, Surface};
use petgraph::graph::EdgeIndex;

use crate::{edges, read};

const OSMNX: &str = r#"<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="d5" for="edge" attr.name="travel_time" attr.type="string"/>
  <key id="d4" for="edge" attr.name="name" attr.type="string"/>
  <key id="d3" for="edge" attr.name="length" attr.type="string"/>
  <key id="d2" for="node" attr.name="x" attr.type="string"/>
  <key id="d1" for="node" attr.name="y" attr.type="string"/>
  <key id="d0" for="graph" attr.name="crs" attr.type="string"/>
  <graph edgedefault="directed">
    <node id="1"><data key="d1">37.5</data><data key="d2">-122.25</data></node>
    <node id="2"/>
    <edge source="1" target="2" id="0">
      <data key="d3">10.5</data><data key="d5">2</data><data key="d4">A &amp; B <![CDATA[<Stra]]>&#223;e</data>
    </edge>
    <edge source="1" target="2" id="1"><data key="d3"> 12 </data><data key="d5">1</data></edge>
    <data key="d0">epsg:4326</data>
  </graph>
</graphml>"#;

#[test]
fn osmnx_streets_keep_parallel_edges_names_and_degrees() {
    let map = read("graphml", OSMNX, "").unwrap().map;
    assert_eq!(edges(&map), "1>2 10.5, 1>2 12");
    assert_eq!([0, 1].map(|edge| map.edge_name(EdgeIndex::new(edge))), [Some("A & B <Straße"), None]);
    assert_eq!(map.surface(), Some(Surface::Sphere));
    assert_eq!(
        map.nodes().map(|node| map.position(node)).collect::<Vec<_>>(),
        [Some(Point { x: -122.25, y: 37.5 }), None]
    );
    assert_eq!(edges(&read("graphml", OSMNX, "--cost travel_time --undirected").unwrap().map), "1-2 2, 1-2 1");
    assert_eq!(read("graphml", OSMNX.replace("4326", "32610"), "").unwrap().map.surface(), Some(Surface::Plane));
}

#[test]
fn defaults_repeated_names_early_edges_and_groups_are_read() {
    let text = r#"<graphml>
      <key id="a" for="edge" attr.name="weight" attr.type="long"><default>7</default></key>
      <key id="b" for="edge" attr.name="weight" attr.type="double"/>
      <key id="label" for="node"/>
      <graph edgedefault="undirected">
        <edge source="C" target="A"><data key="b">0.5</data></edge>
        <node id="A"><data key="label">Alpha</data>
          <graph edgedefault="directed"><node id="B"/><edge source="A" target="B"/></graph>
        </node>
        <node id="C"><data key="style"><shape><node/></shape></data></node>
        <edge source="B" target="C" directed="true"><data key="a">2</data></edge>
        <edge source="C" target="C"/>
      </graph></graphml>"#;
    let map = read("graphml", text, "").unwrap().map;
    assert_eq!(edges(&map), "C-A 0.5, A>B 7, B>C 2, C-C 7");
    assert_eq!(map.nodes().map(|node| map.label(node)).collect::<Vec<_>>(), [Some("Alpha"), None, None]);
}

#[test]
fn a_missing_cost_is_an_error_unless_it_is_skipped() {
    let text = OSMNX.replace(r#"<data key="d3">10.5</data>"#, "");
    assert_eq!(read("graphml", &text, "").unwrap_err().line(), Some(12));
    let loaded = read("graphml", &text, "--skip-incomplete").unwrap();
    assert_eq!((edges(&loaded.map).as_str(), loaded.notes[1].as_str()), ("1>2 12", "skipped 1 incomplete edge"));
}

#[test]
fn two_costs_on_one_edge_are_refused() {
    let text = OSMNX.replace(r#"<data key="d5">2"#, r#"<data key="d3">2"#);
    assert_eq!(read("graphml", text, "").unwrap_err().line(), Some(13));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    assert!((0..OSMNX.len()).all(|end| read("graphml", &OSMNX[..end], "").is_err()));
}

#[test]
fn lines_are_counted_across_a_long_file() {
    let text = OSMNX.replace("<node id=\"2\"/>", &format!("{}<node id=\"1\"/>", "<!-- é -->\r\n".repeat(30_000)));
    assert_eq!(read("graphml", text, "").unwrap_err().line(), Some(30_011));
}
