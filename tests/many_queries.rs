//! `batch`, `matrix` and `prepare`.

use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{BINARY, Run};

const STREETS: &str = r#"
edges = [
  { from = "Mill, Old", to = "=Quay", cost = 1.5 },
  { from = "=Quay", to = "Școala", cost = 2, one_way = true },
]
[nodes]
"Mill, Old" = { lat = 51.5, lon = 0.0 }
"=Quay" = { lat = 51.51, lon = 0.0 }
"Școala" = { lat = 51.52, lon = 0.0 }
"#;

/// A folder of files, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    fn run_on_input(&self, line: &str, file: &str) -> Run {
        Run::of(self.command(line).stdin(File::open(self.0.path().join(file)).unwrap()))
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }
}

/// A square of streets whose costs tie often and round when added, and some queries on it.
fn town(side: usize, queries: usize) -> Folder {
    let (mut rng, mut edges, mut pairs) =
        (fastrand::Rng::with_seed(1), "from,to,cost\n".to_owned(), "from,to\n".to_owned());
    for node in 0..side * side {
        for next in [node + 1, node + side].into_iter().filter(|&next| next < side * side) {
            if next == node + 1 || rng.u8(..3) == 0 {
                writeln!(edges, "{node},{next},0.{}", rng.u8(1..4)).unwrap();
            }
        }
    }
    for _ in 0..queries {
        writeln!(pairs, "{},{}", rng.usize(..side * side), rng.usize(..side * side)).unwrap();
    }
    let nodes = (0..side * side).step_by(3).map(|node| node.to_string()).collect::<Vec<_>>().join("\n");
    Folder::with(&[("town.csv", &edges), ("pairs.csv", &pairs), ("nodes.txt", &nodes)])
}

#[test]
fn batch_keeps_the_order_and_spelling_of_its_queries() {
    let queries = "To;From\nscoala;\"mill, old\"\n=Quay;Școala\n=Quay;@51.5001,0\n=Quay;=Quay\n";
    let folder = Folder::with(&[("streets.toml", STREETS), ("q.csv", queries)]);
    let run = folder.run("batch -m streets.toml --queries q.csv --routes").exits(0);
    let expected = r#"from,to,cost,nodes
"mill, old",scoala,3.5,"Mill, Old > =Quay > Școala"
Școala,'=Quay,,
"'@51.5001,0",'=Quay,1.5,"Mill, Old > =Quay"
'=Quay,'=Quay,0,'=Quay
"#;
    assert_eq!(run.out, expected);
    assert!(run.err.contains("at most 11.1 m away") && run.err.contains("4 by plain search"), "{run}");

    // Its own output is a file of queries too.
    folder.run_on_input("batch -m streets.toml --queries - --routes -o first.csv", "q.csv").exits(0);
    assert_eq!(folder.run("batch -m streets.toml --queries first.csv --routes").out, expected);
}

#[test]
fn a_short_snap_is_not_rounded_to_nothing() {
    let tiny = "edges = [{ from = 'A', to = 'B', cost = 1 }]\n[nodes]\nA = { x = 0, y = 0 }\nB = { x = 0.1, y = 0 }";
    let folder = Folder::with(&[("tiny.toml", tiny), ("q.csv", "from;to\n@0,0.02;B\n")]);
    let run = folder.run("batch -m tiny.toml --queries q.csv").exits(0);
    assert!(run.err.contains("at most 0.02 away"), "{run}");
}

#[test]
fn batch_stops_at_an_unknown_name() {
    let folder = Folder::with(&[("q.csv", "from,to\nArad,Sibiu\n\nArad,Sibu\nArad,Iasi\n"), ("old.csv", "old")]);
    let run = folder.run("batch --queries q.csv").exits(2);
    assert_eq!(run.out, "from,to,cost\nArad,Sibiu,140\n");
    assert!(run.err.contains("q.csv, line 4") && run.err.contains("Sibiu"), "{run}");
    folder.run("batch --queries q.csv -o old.csv").refuses("line 4");
    assert_eq!(folder.read("old.csv"), b"old");
}

#[test]
fn bad_requests_are_refused() {
    let huge = "edges = [{ from = 1, to = 2, cost = 1e308 }, { from = 2, to = 3, cost = 1e308 }]";
    let folder = Folder::with(&[("q.csv", "from,to\n1,3\n"), ("n.txt", "1\n3\n"), ("huge.toml", huge)]);
    folder.run("batch -m huge.toml --queries q.csv -o out.csv").refuses("q.csv, line 2: the costs add up to more");
    folder
        .run("matrix -m huge.toml --from n.txt --to n.txt -o out.csv")
        .refuses("from 1 to 3: the costs add up to more");
    folder.run("batch --queries q.csv -o q.csv").refuses("also an input");
    folder.run("batch --queries q.csv -o out.json").refuses("writes .csv");
    folder.run("batch --queries q.csv --threads 0").refuses("--threads");
    folder.run("batch --queries absent.csv").refuses("absent.csv");
    folder.run("matrix --from n.txt --to n.txt").refuses("n.txt, line 1");
    folder.run("matrix --from q.csv --to n.txt --format csv -o n.txt").refuses("also an input");
    folder.run("prepare -o index.bin").refuses("must end in .waypath");
    folder.run("prepare -o absent/index.waypath").refuses("no such folder");
}

#[test]
fn a_file_without_queries_gives_the_header() {
    let run = Folder::with(&[("q.csv", "from,to\n")]).run("batch --queries q.csv").exits(0);
    assert_eq!(run.out, "from,to,cost\n");
}

#[test]
fn a_scenario_is_held_to_its_lengths() {
    let grid = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n";
    let scenario = |length| format!("version 1\n0\tg.map\t3\t2\t0\t0\t1\t0\t1\n0\tg.map\t3\t2\t0\t0\t2\t1\t{length}\n");
    let folder = Folder::with(&[("g.map", grid), ("right.scen", &scenario("2.41")), ("wrong.scen", &scenario("3"))]);
    assert!(folder.run("batch -m g.map --queries right.scen").exits(0).err.contains("2 of 2 published"));
    let run = folder.run("batch -m g.map --queries wrong.scen").exits(1);
    assert!(run.err.contains("wrong.scen, line 3: the published length is 3") && run.err.contains("1 of 2"), "{run}");
    assert_eq!(run.out, "from,to,cost\n\"0,0\",\"1,0\",1\n\"0,0\",\"2,1\",2.414213562373095\n");
}

#[test]
fn matrix_has_a_row_for_each_source() {
    let files =
        [("streets.toml", STREETS), ("from.txt", "scoala\nMill, Old\n"), ("to.txt", "=Quay\n@51.52,0\n=Quay\n")];
    let folder = Folder::with(&files);
    folder.run("prepare -m streets.toml -o streets.waypath").exits(0);
    for (map, step) in [("streets.toml", "plain search"), ("streets.waypath", "a contraction hierarchy")] {
        let run = folder.run(&format!("matrix -m {map} --from from.txt --to to.txt")).exits(0);
        assert_eq!(run.out, "from,'=Quay,\"'@51.52,0\",'=Quay\nscoala,,0,\n\"Mill, Old\",1.5,3.5,1.5\n");
        assert!(run.err.contains(&format!("2 x 3 by {step}")), "{run}");
    }
    let run = folder.run_on_input("matrix -m streets.toml --from - --to -", "from.txt").exits(0);
    assert_eq!(run.out, "from,scoala,\"Mill, Old\"\nscoala,0,\n\"Mill, Old\",3.5,0\n");
}

#[test]
fn threads_change_no_byte() {
    let folder = town(25, 1500);
    let commands =
        ["batch --queries pairs.csv", "batch --queries pairs.csv --routes", "matrix --from nodes.txt --to nodes.txt"];
    for command in commands {
        let [one, three] =
            [1, 3].map(|threads| folder.run(&format!("{command} -m town.csv --threads {threads}")).exits(0));
        assert!(one.out == three.out && one.err == three.err, "{command}");
        assert!(!one.err.ends_with("plain search\n"), "{command} never left the first step");
    }
    for threads in [1, 3] {
        folder.run(&format!("prepare --labels -m town.csv -o {threads}.waypath --threads {threads}")).exits(0);
    }
    assert!(folder.read("1.waypath") == folder.read("3.waypath"));
}

#[test]
#[cfg(target_os = "linux")]
fn asking_for_too_many_threads_takes_no_more_memory() {
    let folder = Folder::with(&[("n.txt", "Arad\n")]);
    // One arena, or else glibc sets address space aside for each thread.
    let line = "ulimit -v 2000000; MALLOC_ARENA_MAX=1 exec \"$0\" matrix --from n.txt --to n.txt --threads 1024";
    let run = Run::of(Command::new("sh").args(["-c", line, BINARY]).current_dir(&folder.0)).exits(0);
    assert_eq!(run.out, "from,Arad\nArad,0\n");
}

#[test]
fn a_long_stream_moves_up_to_labels_and_keeps_its_answers() {
    let folder = town(8, 70_000);
    let run = folder.run_on_input("batch -m town.csv --queries -", "pairs.csv").exits(0);
    assert!(run.err.contains("by hub labels"), "{}", run.err);
    let graph = graph_io::load(folder.0.path().join("town.csv")).unwrap();
    let costs = petgraph::algo::floyd_warshall(&graph.un_graph().unwrap(), |edge| *edge.weight()).unwrap();
    let asked = String::from_utf8(folder.read("pairs.csv")).unwrap();
    assert_eq!(run.out.lines().count(), asked.lines().count());
    for (row, query) in run.out.lines().zip(asked.lines()).skip(1) {
        let (ends, cost) = row.rsplit_once(',').unwrap();
        let (from, to) = query.split_once(',').unwrap();
        let expected = costs[&(graph.find(from).unwrap(), graph.find(to).unwrap())];
        assert!(ends == query && (cost.parse::<f64>().unwrap() - expected).abs() < 1e-9, "{row}, not {expected}");
    }
}

#[test]
fn prepare_leaves_out_labels_that_cannot_be_had() {
    let huge = "edges = [{ from = 1, to = 2, cost = 1e308 }]";
    let folder = Folder::with(&[("huge.toml", huge), ("q.csv", "from,to\n1,2\n")]);
    assert!(folder.run("prepare --labels -m huge.toml -o huge.waypath").exits(0).err.contains("has no labels"));
    let run = folder.run("batch -m huge.waypath --queries q.csv").exits(0);
    assert_eq!(run.out.trim_end().rsplit(',').next().unwrap().parse(), Ok(1e308));
}
