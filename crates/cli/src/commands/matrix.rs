use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use graph_io::{Place, printable};
use petgraph::graph::NodeIndex;
use render::csv;
use route_index::Router;

use crate::Status;
use crate::bulk::{FarthestSnap, Progress};
use crate::output::{Format, Output};
use crate::source::Source;
use crate::terminal::note;
use crate::threads::Threads;

#[derive(clap::Args)]
#[command(
    about = "Find the costs from many nodes to many nodes",
    mut_arg("format", Format::only_csv),
    after_help = "\
Examples:
  waypath matrix --from maps/depots.txt --to maps/depots.txt
  waypath matrix --from maps/depots.txt --to maps/depots.txt -o costs.csv"
)]
pub struct Matrix {
    /// The sources, one node or @point a line (- for standard input); each gets a row
    #[arg(long, value_name = "FILE")]
    from: PathBuf,
    /// The targets, in the same form; each gets a column
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Matrix {
    pub fn run(&self, source: &Source) -> Result<Status> {
        self.output.choose(&[Format::Csv], source)?;
        self.output.destination.check([&*self.from, &*self.to])?;
        self.threads.run(|| {
            let atlas = source.open()?;
            let read = |path: &Path| atlas.map().read_places(path, source.snap_radius);
            let sources = read(&self.from)?;
            // Standard input can be read only once.
            let targets = if self.to == self.from { sources.clone() } else { read(&self.to)? };

            let progress = Progress::new();
            let step = self.output.destination.write(|out| {
                progress
                    .write_rows(out, 1, |text, _| csv::matrix_header(text, targets.iter().map(|(name, _)| &**name)))?;
                let mut done = 0;
                let mut router = progress.router(&atlas);
                let answered = router.matrix(&nodes(&sources), &nodes(&targets), |rows| {
                    let add_row =
                        |text: &mut String, at: usize| csv::matrix_row(text, &sources[done + at].0, &rows[at]);
                    progress.write_rows(out, rows.len(), add_row)?;
                    done += rows.len();
                    progress.answered(done, sources.len());
                    anyhow::Ok(())
                });
                answered.map_err(|error| name_the_pair(error, &mut router, &sources[done..], &targets))
            })?;
            progress.finish();

            let mut snap = FarthestSnap::default();
            sources.iter().chain(&targets).for_each(|&(_, place)| snap.include(place));
            snap.report(atlas.map());
            note(format!("answered {} x {} by {}", sources.len(), targets.len(), step.name()));
            Ok(Status::Done)
        })
    }
}

/// Places, each as it was spelled.
type Places = [(String, Place)];

fn nodes(places: &Places) -> Vec<NodeIndex> {
    places.iter().map(|(_, place)| place.node).collect()
}

/// Adds to an overflow the first pair that has it, which is found by halving the matrix.
fn name_the_pair(error: anyhow::Error, router: &mut Router, sources: &Places, targets: &Places) -> anyhow::Error {
    if error.downcast_ref() != Some(&searchers::Error::Overflow) {
        return error;
    }
    let mut fails = |[sources, targets]: [&Places; 2]| {
        router.matrix::<searchers::Error>(&nodes(sources), &nodes(targets), |_| Ok(())).is_err()
    };
    let mut ends = [sources, targets];
    for side in [0, 1] {
        while ends[side].len() > 1 {
            let (first, second) = ends[side].split_at(ends[side].len() / 2);
            ends[side] = first;
            if !fails(ends) {
                ends[side] = second;
            }
        }
    }
    match ends {
        [[(from, _)], [(to, _)]] if fails(ends) => anyhow!("from {} to {}: {error}", printable(from), printable(to)),
        _ => error,
    }
}
