//! The `batch` command as a whole process, beside the library calls that it makes.
//!
//! It runs the workspace's release binary, so build that first.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bench::{Args, Cell, Pair, Table, random_pairs, timed};
use graph_io::{Map, csv_field};
use route_index::Atlas;

const BINARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/waypath");
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let args = Args::parse()?;
    let count = args.pairs_or(1_000_000);
    let mut table = Table::new(
        &format!("{count} costs on labels: `batch` over the library, both on one thread (target: at most 3x)"),
        &["library", "`batch`", "of which opening", "ratio without", "ratio with", "`batch` on all cores"],
    );
    let folder = tempfile::tempdir()?;
    let [index, queries, none, answers] =
        ["map.waypath", "queries.csv", "none.csv", "answers.csv"].map(|name| folder.path().join(name));
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let labels = atlas.prepare_labels(|_| {})?;
        atlas.save(&index)?;
        let pairs = random_pairs(atlas.map().node_count(), count);
        write_queries(&queries, atlas.map(), &pairs)?;
        write_queries(&none, atlas.map(), &[])?;

        let mut best = [f64::INFINITY; 4];
        let mut costs = Vec::new();
        for _ in 0..ROUNDS {
            let (found, library) =
                timed(|| pairs.iter().map(|&(from, to)| labels.cost(from, to)).collect::<Result<_, _>>());
            costs = found?;
            let batch = |queries, flags| batch(&index, queries, flags, &answers);
            let one_thread: &[&str] = &["--threads", "1"];
            let times = [library, batch(&none, one_thread)?, batch(&queries, one_thread)?, batch(&queries, &[])?];
            best = std::array::from_fn(|at| best[at].min(times[at]));
        }
        let printed = std::fs::read_to_string(&answers)?;
        let printed = printed.lines().skip(1).map(|row| row.rsplit(',').next().and_then(|cost| cost.parse().ok()));
        ensure!(printed.eq(costs), "{}: batch and the library disagree", source.name);

        let [library, opening, one, all] = best;
        let ratios = [(one - opening) / library, one / library].map(Cell::Ratio);
        table.row(
            &source.name,
            [library, one, opening].map(Cell::Time).into_iter().chain(ratios).chain([Cell::Time(all)]),
        );
    }
    println!("{table}");
    Ok(())
}

fn write_queries(path: &Path, map: &Map, pairs: &[Pair]) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "from,to")?;
    for &(from, to) in pairs {
        writeln!(out, "{},{}", csv_field(&map.id(from)), csv_field(&map.id(to)))?;
    }
    Ok(out.flush()?)
}

/// The seconds that the command takes.
fn batch(index: &Path, queries: &Path, flags: &[&str], answers: &Path) -> Result<f64> {
    let mut command = Command::new(BINARY);
    command.args(["batch", "--map"]).arg(index).arg("--queries").arg(queries).args(flags);
    command.stdout(File::create(answers)?).stderr(Stdio::null());
    let (status, seconds) = timed(|| command.status());
    ensure!(status.context("build waypath first, with cargo build --release")?.success(), "{command:?} failed");
    Ok(seconds)
}
