use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use graph_io::Place;
use rayon::prelude::*;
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
                let mut header = String::new();
                csv::matrix_header(&mut header, targets.iter().map(|(name, _)| name.as_str()));
                progress.0.suspend(|| out.write_all(header.as_bytes()))?;
                let mut done = 0;
                progress.router(&atlas).matrix(&nodes(&sources), &nodes(&targets), |rows| {
                    progress.0.suspend(|| write_rows(out, &sources[done..], rows))?;
                    done += rows.len();
                    progress.answered(done, sources.len());
                    anyhow::Ok(())
                })
            })?;
            drop(progress);

            let mut snap = FarthestSnap::default();
            sources.iter().chain(&targets).for_each(|&(_, place)| snap.include(place));
            snap.report(atlas.map());
            note(format!("answered {} x {} by {}", sources.len(), targets.len(), step.name()));
            Ok(Status::Done)
        })
    }
}

fn write_rows(out: &mut dyn Write, sources: &[(String, Place)], rows: &[Vec<f64>]) -> std::io::Result<()> {
    let texts = rows.par_iter().zip(sources).fold(String::new, |mut text, (costs, (source, _))| {
        csv::matrix_row(&mut text, source, costs);
        text
    });
    texts.collect::<Vec<_>>().iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    out.flush()
}
