use std::path::{Path, PathBuf};

use anyhow::Result;
use graph_io::Place;
use render::csv;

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
            let nodes = |places: &[(String, Place)]| places.iter().map(|(_, place)| place.node).collect::<Vec<_>>();

            let progress = Progress::new();
            let step = self.output.destination.write(|out| {
                progress
                    .write_rows(out, 1, |text, _| csv::matrix_header(text, targets.iter().map(|(name, _)| &**name)))?;
                let mut done = 0;
                progress.router(&atlas).matrix(&nodes(&sources), &nodes(&targets), |rows| {
                    let add_row =
                        |text: &mut String, at: usize| csv::matrix_row(text, &sources[done + at].0, &rows[at]);
                    progress.write_rows(out, rows.len(), add_row)?;
                    done += rows.len();
                    progress.answered(done, sources.len());
                    anyhow::Ok(())
                })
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
