//! SVG, DOT and GeoJSON, and what can be seen of the HTML page without a browser.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::support::{Run, on_map, root, run, waypath};

/// A chain whose names would be markup, script or terminal codes if they were not escaped.
pub const HOSTILE: &str = r#"
unit = "<i>&amp;"
edges = [
  { from = "</script>", to = 'a"b', cost = 1 },
  { from = 'a"b', to = "<b>", cost = 1 },
  { from = "<b>", to = "\u001b[31m\uffff", cost = 1 },
  { from = "\u001b[31m\uffff", to = '<!--<script>\N{g}]]>', cost = 1 },
  { from = '<!--<script>\N{g}]]>', to = "<img/src/onerror=a()>", cost = 1 },
]"#;
pub const HOSTILE_ENDS: &str = "</script> <img/src/onerror=a()>";
/// Its names as they should be shown.
pub const HOSTILE_NAMES: [&str; 5] = ["</script>", "a\"b", "<b>", r"<!--<script>\N{g}]]>", "<img/src/onerror=a()>"];

/// A map of edges written `from to cost`, with a `>` after the one-way ones.
pub fn edges(list: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let table = |edge: &str| {
        let words: Vec<_> = edge.split(' ').collect();
        format!("[[edges]]\nfrom='{}'\nto='{}'\ncost={}\none_way={}\n", words[0], words[1], words[2], words.len() > 3)
    };
    list.into_iter().map(|edge| table(edge.as_ref())).collect()
}

/// A square grid with a wall across all but its last column.
pub fn walled_grid(side: usize) -> String {
    let row = |y| if y == side / 2 { "@".repeat(side - 1) + ".\n" } else { ".".repeat(side) + "\n" };
    format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", (0..side).map(row).collect::<String>())
}

/// Parses a picture, which must be well-formed and hold no broken number.
fn parsed(run: &Run) -> Document<'_> {
    let picture = Document::parse(&run.out).unwrap_or_else(|error| panic!("{error} in {run}"));
    let mut values = picture.descendants().flat_map(|node| node.attributes()).map(|attribute| attribute.value());
    assert_eq!(values.find(|value| value.contains("NaN") || value.contains("inf")), None);
    picture
}

fn marked<'a>(picture: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |node: &Node| node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class));
    picture.descendants().filter(has_class).collect()
}

fn texts<'a>(picture: &'a Document, class: &str) -> Vec<&'a str> {
    marked(picture, class).iter().filter_map(Node::text).collect()
}

fn place(picture: &Document, text: &str) -> [f64; 2] {
    let label = picture.descendants().find(|node| node.has_tag_name("text") && node.text() == Some(text)).unwrap();
    ["x", "y"].map(|axis| label.attribute(axis).unwrap().parse().unwrap())
}

/// The short names inside the nodes of this class.
fn nodes_marked(picture: &Document, class: &str) -> String {
    let is_around = |circle: &Node, [x, y]: [f64; 2]| {
        let is_near =
            |axis, at: f64| circle.attribute(axis).is_some_and(|c| (c.parse::<f64>().unwrap() - at).abs() < 6.0);
        is_near("cx", x) && is_near("cy", y)
    };
    let is_marked = |name: &&str| marked(picture, class).iter().any(|circle| is_around(circle, place(picture, name)));
    texts(picture, "inside").into_iter().filter(is_marked).collect()
}

#[test]
fn the_readme_picture_is_current() {
    let saved = std::fs::read_to_string(root().join("docs/romania.svg")).unwrap();
    let is_current = waypath("route Arad Bucharest --format svg").exits(0).out == saved.replace("\r\n", "\n");
    assert!(is_current, "run: waypath route Arad Bucharest -o docs/romania.svg");
}

#[test]
fn each_format_keeps_its_shape() {
    let without_style = |run: Run| {
        let (start, end) = (run.out.find("<style>").unwrap(), run.out.find("</style>").unwrap());
        format!("{}<style>{}", &run.out[..start], &run.out[end..])
    };
    insta::assert_snapshot!("tree_svg", without_style(waypath("trace S G -m tests/cases/reopen.toml --format svg")));
    insta::assert_snapshot!("tree_dot", waypath("trace S G -m tests/cases/reopen.toml --format dot"));
    insta::assert_snapshot!("map_dot", waypath("route Arad Bucharest --avoid Pitesti --alternatives 2 --format dot"));
    insta::assert_snapshot!("compare_dot", waypath("compare S G -m tests/cases/wrong-way.toml --format dot"));
    insta::assert_snapshot!(
        "geojson",
        waypath("route S G -m tests/cases/far-north.toml --alternatives 2 --format geojson")
    );
    insta::assert_snapshot!("page_data", page_data(&waypath("trace S G -m tests/cases/reopen.toml --format html")));
}

#[test]
fn romania_has_every_name_and_cost_with_north_up() {
    let run = waypath("compare Arad Bucharest --format svg").exits(0);
    let picture = parsed(&run);
    let searches = ["Greedy best-first", "A*", "Uniform-cost"].map(|search| format!("{search}: Arad to Bucharest"));
    assert_eq!(texts(&picture, "heading"), searches);
    assert_eq!([texts(&picture, "key").len() + texts(&picture, "name").len(), texts(&picture, "cost").len()], [20, 23]);
    // The legend has one too.
    assert_eq!(marked(&picture, "expanded").len(), 3 + 5 + 12 + 1);
    assert!(place(&picture, "Oradea")[1] < place(&picture, "Giurgiu")[1]);
}

#[test]
fn a_homework_graph_shows_all_that_was_asked_and_found() {
    let map = edges(["S A 1", "S A 5", "A A 7", "A G 2 >", "S B 2", "B G 9", "S C 8", "C G 8", "S D 1 >", "X Y 4"]);
    let line = "route S G --avoid C --avoid-edge X Y --alternatives 3 --format svg";
    let run = on_map("m.toml", &map, line).exits(0);
    assert_eq!(run.out, on_map("m.toml", &map, line).out);
    let picture = parsed(&run);
    assert_eq!([nodes_marked(&picture, "expanded"), nodes_marked(&picture, "on-route")], ["SABD", "SAG"]);
    assert!(place(&picture, "S")[0] < place(&picture, "G")[0]);
    assert_eq!(texts(&picture, "cost").len(), 10);
    let strokes =
        |class| marked(&picture, class)[0].attribute("d").unwrap().split('M').skip(1).collect::<BTreeSet<_>>();
    assert_eq!([strokes("edge").len(), strokes("arrow").len(), strokes("route").len()], [10, 2, 2]);
    assert_eq!(marked(&picture, "closed").len(), 3);
    assert!(texts(&picture, "note").contains(&"alternative 3: 11"));

    let run = on_map("m.toml", &map, "route S G --via B --format svg").exits(0);
    assert_eq!(marked(&parsed(&run), "stop").len(), 2);
}

#[test]
fn a_failed_search_still_gets_a_picture() {
    let run = on_map("m.toml", &edges(["S A 1 >", "G A 1 >"]), "route S G --format svg").exits(1);
    assert_eq!(nodes_marked(&parsed(&run), "expanded"), "SA");
    assert!(run.out.contains("No route") && marked(&parsed(&run), "route").is_empty());
    let run = waypath("route Arad Bucharest --max-expansions 2 --format svg").exits(3);
    assert_eq!(marked(&parsed(&run), "partial").len(), 2);
}

#[test]
fn every_case_can_be_drawn_by_every_search() {
    for case in ["cheaper-parent", "overestimate", "parallel", "unplaced", "wrong-way", "zero-cycle", "far-north"] {
        for search in ["-a greedy --tree", "-a greedy-dfs", "-a ida", "--weight 2", "--max-expansions 0"] {
            let draw = |command| waypath(&format!("{command} S G -m tests/cases/{case}.toml {search}"));
            assert_eq!(
                texts(&parsed(&draw("route --format svg")), "inside").iter().filter(|&&name| name == "G").count(),
                1
            );
            assert!(!texts(&parsed(&draw("trace --format svg")), "heading").is_empty());
            assert!(page_data(&draw("trace --format html"))["searches"][0]["ending"].is_string());
        }
    }
}

#[test]
fn nodes_on_one_spot_or_without_coordinates_get_places_of_their_own() {
    let spots = ["{x=0,y=0}", "{x=1e-300,y=0}", "{x=1e15,y=-1e15}", "{}"];
    for (a, b) in spots.iter().flat_map(|a| spots.map(|b| (a, b))) {
        let map = edges(["S A 1", "A G 1", "S G 3"]) + &format!("[nodes]\nS={{x=0,y=0}}\nA={a}\nG={b}\nZ={{}}");
        let run = on_map("m.toml", &map, "route S G --format svg").exits(0);
        let places = ["S", "A", "G", "Z"].map(|name| place(&parsed(&run), name));
        for (nth, [x, y]) in places.iter().enumerate() {
            assert!(places[..nth].iter().all(|other| (other[0] - x).hypot(other[1] - y) > 28.0), "{a} {b}: {places:?}");
        }
    }
}

#[test]
fn a_large_map_needs_no_edges() {
    let nodes: Vec<_> = (0..800).map(|node| format!("{node}={{x={node},y=0}}")).collect();
    let run =
        on_map("m.toml", &format!("edges=[]\n[nodes]\n{}", nodes.join("\n")), "route 0 799 --format svg").exits(1);
    assert_eq!(texts(&parsed(&run), "key"), ["0", "799"]);
}

#[test]
fn the_date_line_is_no_edge_of_the_map() {
    let map = edges(["W E 1"]) + "[nodes]\nW={lat=-10,lon=179}\nE={lat=-14,lon=183}";
    let run = on_map("m.toml", &map, "route W E --format svg").exits(0);
    assert!(place(&parsed(&run), "W")[0] < place(&parsed(&run), "E")[0]);
    let features = on_map("m.toml", &map, "route W E --format geojson").exits(0).json()["features"].take();
    let parts = json!([[[179.0, -10.0], [180.0, -11.0]], [[-180.0, -11.0], [-177.0, -14.0]]]);
    assert_eq!(features[1]["geometry"], json!({"type": "MultiLineString", "coordinates": parts}));
}

#[test]
fn large_maps_give_small_pictures() {
    let run = on_map("m.map", &walled_grid(320), "route 0,0 0,319 --format svg").exits(0);
    assert!(run.out.len() < 100_000 && place(&parsed(&run), "0,0")[1] < place(&parsed(&run), "0,319")[1]);
    let shapes: [fn(u32) -> u32; 3] = [|_| 1, |node| node - 1, |node| node / 2];
    for parent in shapes {
        let arcs: Vec<_> = (2..=20_000).map(|node| format!("a {} {node} 1\n", parent(node))).collect();
        let run =
            on_map("m.gr", &format!("p sp 20000 19999\n{}", arcs.concat()), "route 1 20000 --format svg").exits(0);
        assert!(run.out.len() < 1_000_000 && texts(&parsed(&run), "key") == ["1", "20000"]);
    }
}

#[test]
#[ignore = "needs WAYPATH_DATA"]
fn real_maps_give_pictures_of_a_few_megabytes() {
    let data = std::env::var("WAYPATH_DATA").expect("WAYPATH_DATA names the folder of public maps");
    for line in [
        "compare 100 130 -m @/road/xian-d.gr.gz --coords @/road/xian.co.gz",
        "compare 1 264346 -m @/road/USA-road-d.NY.gr.gz",
        "compare 19,3 1005,1002 -m @/grid/Berlin_0_1024.map",
    ] {
        let run = run(line.split(' ').chain(["--format", "svg"]).map(|word| word.replace('@', &data))).exits(0);
        assert!(run.out.len() < 5_000_000, "{line}: {} bytes", run.out.len());
        assert_eq!(marked(&parsed(&run), "route").len(), 3 + 1);
    }
}

#[test]
fn the_tree_is_the_textbook_figure() {
    let tree = |options: &str| waypath(&format!("trace Arad Bucharest --format svg {options}")).exits(0);
    let run = tree("");
    let sums = texts(&parsed(&run), "sum").join("; ");
    assert!(sums.starts_with("366 = 0 + 366; 366 = 0 + 366; 449 = 75 + 374; 447 = 118 + 329; 393 = 140 + 253; "));
    assert!(sums.ends_with("615 = 455 + 160; 607 = 414 + 193; 418 = 418 + 0"));
    for (options, stages, last_sum) in [
        ("", 6, "418 = 418 + 0"),
        ("-a greedy", 4, "h = 0"),
        ("-a greedy-dfs", 4, "h = 0"),
        ("-a dijkstra", 13, "g = 494"),
        ("--weight 2", 4, "450 = 450 + 2 × 0"),
        ("-a ida", 6, "418 = 418 + 0"),
    ] {
        let run = tree(options);
        let picture = parsed(&run);
        assert_eq!((texts(&picture, "subheading").len(), texts(&picture, "sum").pop()), (stages, Some(last_sum)));
    }
}

#[test]
fn what_is_too_large_is_cut_or_refused() {
    let chain = edges((0..40).map(|node| format!("{node} {} 1", node + 1)));
    let run = on_map("m.toml", &chain, "trace 0 40 --format svg").exits(0);
    assert!(run.out.contains("Of 41 stages, the first 25 are drawn, and the last."));
    assert_eq!(texts(&parsed(&run), "subheading").len(), 26);
    let star = edges((1..=500).map(|node| format!("0 {node} 1")));
    on_map("m.toml", &star, "trace 0 1 --format svg").refuses("an SVG tree holds at most 500");
    on_map("m.map", &walled_grid(240), "trace 0,0 0,239 -a dijkstra --format html").refuses("at most 50,000");
    waypath("route Arad Bucharest --format geojson").refuses("needs latitudes and longitudes");
    waypath("compare --all-pairs --format svg").refuses("needs FROM and TO");
}

#[test]
fn hostile_names_stay_text() {
    let draw = |command: &str, format: &str| {
        let run = on_map("m.toml", HOSTILE, &format!("{command} {HOSTILE_ENDS} --format {format}")).exits(0);
        assert!(!run.out.contains('\x1b'), "{command} {format}");
        run
    };
    for command in ["route", "trace", "compare"] {
        let run = draw(command, "svg");
        let picture = parsed(&run);
        let shown: Vec<_> = picture.descendants().filter_map(|node| node.text()).collect();
        assert!(HOSTILE_NAMES.iter().chain([&r"\u{1b}[31m\u{ffff}"]).all(|name| shown.contains(name)), "{shown:?}");
        let dot = draw(command, "dot").out;
        assert!(
            [r#"label="a\"b"#, r"<script>\\N{g}", "&amp;amp;"].iter().all(|escaped| dot.contains(escaped)),
            "{dot}"
        );
    }
    let page = draw("compare", "html");
    assert_eq!(
        ["<script", "</script", "<!--", "<b>", "<img"].map(|tag| page.out.matches(tag).count()),
        [2, 2, 0, 0, 0]
    );
    assert_eq!(page_data(&page)["searches"][0]["nodes"]["name"][0], "</script>");

    let map = "edges=[]\n[nodes]\n\"\\u009b</script>\"={lat=1,lon=2}";
    let run = on_map("m.toml", map, "route @1,2 @1,2 --format geojson").exits(0);
    assert!(!run.out.contains('\u{9b}') && run.json()["features"][2]["properties"]["node"] == "\u{9b}</script>");
}

fn page_data(run: &Run) -> Value {
    let (_, data) = run.out.split_once("id=\"data\">").unwrap_or_else(|| panic!("{run}"));
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn each_step_says_why_its_node_was_taken() {
    let why = |run: Run| {
        let sentences = page_data(&run)["searches"][0]["steps"]["why"].take();
        serde_json::from_value::<Vec<String>>(sentences).unwrap().join("\n")
    };
    let ties = edges(["S B 1", "S A 1", "S C 2", "C G 1"]) + "[estimates.G]\nA=2\nB=2\nC=1";
    let sentences = [
        why(waypath("trace Arad Bucharest --format html")),
        why(waypath("trace Iasi Fagaras -a greedy-dfs --format html")),
        why(waypath("trace Sibiu Bucharest -a ida --max-expansions 4 --format html")),
        why(on_map("m.toml", &ties, "trace S G --format html")),
        why(on_map("m.toml", &ties, "trace S G --ties name --format html")),
        why(on_map("m.toml", &ties, "trace S G -a dijkstra --format html")),
    ];
    insta::assert_snapshot!(sentences.join("\n\n"));
}

#[test]
fn the_page_calls_a_tie_between_decimal_sums_a_tie() {
    let map = edges(["S B 1", "S A 1.1", "B G 2.3", "A G 2.2"]) + "[estimates.G]\nA = 2.2\nB = 2.3\n";
    let page = on_map("m.toml", &map, "trace S G --format html").exits(0).out;
    let sentence =
        "A ties with B for the lowest f on the frontier, 3.3 = 1.1 + 2.2. It is taken because its h is lower";
    assert!(
        page.contains(sentence),
        "{:?}",
        page.split('"').filter(|text| text.contains("is taken")).collect::<Vec<_>>()
    );
}
