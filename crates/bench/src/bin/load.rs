//! Loading a map, beside the least that any loader must do: unpack, parse or scan the same file.
//!
//! Each map is timed in its own format. A format that no map has is timed on generated files.
//! The parts are `dimacs`, `toml`, `csv` and `graphml`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use bench::{Args, Cell, Table, timed};
use fastrand::Rng;
use graph_io::Options;

/// Each is timed at least this often, and for at least this many seconds.
const ROUNDS: usize = 5;
const SECONDS: f64 = 0.5;

struct Part {
    name: &'static str,
    ending: &'static str,
    title: &'static str,
    peer_name: &'static str,
    peer: fn(&Path) -> Result<()>,
    generate: fn(&Path) -> Result<()>,
}

const PARTS: [Part; 4] = [
    Part {
        name: "dimacs",
        ending: ".gr.gz",
        title: "Loading gzipped DIMACS, as a multiple of `gzip -dc` (target: at most 2x, with the search)",
        peer_name: "gzip -dc",
        peer: |path| run(Command::new("gzip").arg("-dc").arg(path).stdout(Stdio::null())),
        generate: generate_dimacs,
    },
    Part {
        name: "toml",
        ending: ".toml",
        title: "Loading TOML, as a multiple of the toml crate's parse (target: at most 1.3x)",
        peer_name: "toml",
        peer: |path| Ok(fs::read_to_string(path)?.parse::<toml::Table>().map(drop)?),
        generate: generate_toml,
    },
    Part {
        name: "csv",
        ending: ".csv",
        title: "Loading CSV, as a multiple of the csv crate's scan (target: at most 4x on a million rows)",
        peer_name: "csv",
        peer: scan_csv,
        generate: generate_csv,
    },
    Part {
        name: "graphml",
        ending: ".graphml",
        title: "Loading GraphML, as a multiple of quick-xml's scan (target: at most 2x)",
        peer_name: "quick-xml",
        peer: scan_xml,
        generate: generate_graphml,
    },
];

fn main() -> Result<()> {
    let args = Args::parse()?;
    for part in PARTS.iter().filter(|part| args.wants(part.name)) {
        let given = args.sources().iter().filter(|source| source.path.to_string_lossy().ends_with(part.ending));
        let mut files: Vec<_> =
            given.map(|source| (source.path.clone(), Options { coords: None, ..source.options.clone() })).collect();
        let folder = tempfile::tempdir()?;
        if files.is_empty() {
            (part.generate)(folder.path())?;
            let mut paths = fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
            paths.sort();
            files.extend(paths.into_iter().map(|path| (path, Options::default())));
        }
        let mut table = Table::new(part.title, &["size", part.peer_name, "waypath", "ratio"]);
        for (path, options) in files {
            let (mut peer, mut ours) = (Vec::new(), Vec::new());
            while ours.len() < ROUNDS || ours.iter().sum::<f64>() < SECONDS {
                peer.push(seconds(|| (part.peer)(&path))?);
                ours.push(seconds(|| Ok(graph_io::load_with(&path, &options).map(drop)?))?);
            }
            let [peer, ours] = [peer, ours].map(|times| times.into_iter().fold(f64::INFINITY, f64::min));
            let size = Cell::Bytes(fs::metadata(&path)?.len() as f64);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            table.row(&name, [size, Cell::Time(peer), Cell::Time(ours), Cell::Ratio(ours / peer)]);
        }
        println!("{table}");
    }
    Ok(())
}

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let (result, seconds) = timed(work);
    result.map(|()| seconds)
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

/// The crate's fastest way: one record of bytes, reused.
fn scan_csv(path: &Path) -> Result<()> {
    let (mut reader, mut record) = (csv::Reader::from_path(path)?, csv::ByteRecord::new());
    while reader.read_byte_record(&mut record)? {}
    Ok(())
}

/// Events alone: no attribute is parsed.
fn scan_xml(path: &Path) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_file(path)?, Vec::new());
    while reader.read_event_into(&mut buffer)? != quick_xml::events::Event::Eof {
        buffer.clear();
    }
    Ok(())
}

/// The edges of a square lattice, row by row, with costs in tenths.
fn lattice(edges: usize) -> Vec<(usize, usize, f64)> {
    let (side, mut rng) = ((edges / 2).isqrt(), Rng::with_seed(1));
    (0..edges).map(|edge| (edge / 2, edge / 2 + [1, side][edge % 2], f64::from(rng.u32(1..20_000)) / 10.0)).collect()
}

fn node_count(edges: &[(usize, usize, f64)]) -> usize {
    edges.iter().map(|edge| edge.1 + 1).max().unwrap_or(0)
}

fn write_file(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    Ok(write(&mut out).and_then(|()| out.flush())?)
}

fn generate_dimacs(folder: &Path) -> Result<()> {
    let (path, edges) = (folder.join("lattice.gr"), lattice(500_000));
    write_file(&path, |out| {
        writeln!(out, "p sp {} {}", node_count(&edges), edges.len())?;
        edges.iter().try_for_each(|(from, to, cost)| writeln!(out, "a {} {} {cost:.0}", from + 1, to + 1))
    })?;
    run(Command::new("gzip").arg(path))
}

fn generate_toml(folder: &Path) -> Result<()> {
    write_file(&folder.join("lattice.toml"), |out| {
        writeln!(out, "edges = [")?;
        for (from, to, cost) in lattice(50_000) {
            writeln!(out, "  {{ from = \"n{from}\", to = \"n{to}\", cost = {cost} }},")?;
        }
        writeln!(out, "]")
    })
}

/// A million rows each. Shuffled rows defeat the cache, and no file says which way its edges go.
fn generate_csv(folder: &Path) -> Result<()> {
    let mut edges = lattice(1_000_000);
    for order in ["ordered", "shuffled"] {
        for (ids, prefix) in [("numbers", ""), ("names", "Junction ")] {
            write_file(&folder.join(format!("{ids}-{order}.csv")), |out| {
                writeln!(out, "from,to,cost")?;
                edges.iter().try_for_each(|(from, to, cost)| writeln!(out, "{prefix}{from},{prefix}{to},{cost}"))
            })?;
        }
        Rng::with_seed(2).shuffle(&mut edges);
    }
    Ok(())
}

/// As `NetworkX` writes it, with nothing that the loader can skip.
fn generate_graphml(folder: &Path) -> Result<()> {
    let edges = lattice(200_000);
    write_file(&folder.join("lattice.graphml"), |out| {
        writeln!(out, "<graphml>\n  <key id=\"d0\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\" />")?;
        writeln!(out, "  <graph edgedefault=\"undirected\">")?;
        (0..node_count(&edges)).try_for_each(|node| writeln!(out, "    <node id=\"{node}\" />"))?;
        for (from, to, cost) in edges {
            writeln!(
                out,
                "    <edge source=\"{from}\" target=\"{to}\">\n      <data key=\"d0\">{cost}</data>\n    </edge>"
            )?;
        }
        writeln!(out, "  </graph>\n</graphml>")
    })
}
