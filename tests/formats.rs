//! A snapshot of each command in each format that is text.

use crate::support::{on_map, waypath};

#[test]
fn each_command_in_each_format() {
    for (name, line) in [
        ("route", "route -m maps/one-way.toml Museum Station"),
        ("trace", "trace -m maps/inconsistent.toml Home School"),
        ("compare", "compare -m maps/greedy-trap.toml Farm Market"),
        ("summary", "compare -m maps/one-way.toml --all-pairs"),
        ("check", "check -m maps/inconsistent.toml"),
    ] {
        for format in ["text", "json", "markdown"] {
            insta::assert_snapshot!(format!("{name}_{format}"), waypath(&format!("{line} --format {format}")));
        }
    }
}

#[test]
fn traces_of_romania() {
    insta::assert_snapshot!("astar", waypath("trace Arad Bucharest"));
    insta::assert_snapshot!("greedy", waypath("trace Arad Bucharest -a greedy"));
    insta::assert_snapshot!("greedy_dfs", waypath("trace Iasi Urziceni -a greedy-dfs --heuristic zero"));
    insta::assert_snapshot!("ida", waypath("trace Sibiu Bucharest -a ida"));
}

#[test]
fn hostile_names_stay_text() {
    let map = r#"
        name = "\u001b[2J"
        unit = "\u009b31m"
        edges = [
          { from = "S", to = "<b>a|b*", cost = 1, name = "\u001b]0;x\u0007" },
          { from = "<b>a|b*", to = "\u001b[31m\u009b\"\n", cost = 1 },
          { from = "\u001b[31m\u009b\"\n", to = "G", cost = 1 },
        ]
        estimates.G = { "<b>a|b*" = 9 }
    "#;
    for command in ["route S G", "trace S G", "compare S G", "compare --all-pairs", "check"] {
        for format in ["text", "json", "markdown"] {
            let run = on_map("hostile.toml", map, &format!("{command} --format {format}"));
            assert!(run.code < 2 && !run.out.contains(|c: char| c.is_control() && c != '\n'), "{run}");
            assert!(format != "markdown" || !run.out.contains("<b>") && !run.out.contains("a|b"), "{run}");
        }
    }
    assert_eq!(on_map("hostile.toml", map, "route S G --format json").json()["nodes"][2], "\u{1b}[31m\u{9b}\"");
}

#[test]
fn the_extension_implies_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (file, format) in [("r.JSON", "json"), ("r.md", "markdown"), ("r.txt", "text"), ("r", "text")] {
        let path = folder.path().join(file);
        assert_eq!(waypath(&format!("route Arad Sibiu -o {}", path.display())).exits(0).out, "");
        assert_eq!(std::fs::read_to_string(path).unwrap(), waypath(&format!("route Arad Sibiu --format {format}")).out);
    }
    waypath("route Arad Sibiu -o route.png").refuses("but not .png");
}

#[test]
fn a_converted_map_keeps_every_cost() {
    let folder = tempfile::tempdir().unwrap();
    for map in ["romania", "one-way", "iceland"] {
        let total =
            |path: &str| waypath(&format!("compare --all-pairs --format json -m {path}")).json()["cheapest"].clone();
        for file in ["map.toml", "map.csv", "map.tsv.gz"] {
            let (original, copy) = (format!("maps/{map}.toml"), folder.path().join(file).display().to_string());
            waypath(&format!("convert -m {original} -o {copy}")).exits(0);
            assert_eq!(total(&copy), total(&original), "{map} as {file}");
        }
    }
}
