mod job;
mod reader;

use std::path::PathBuf;

use anyhow::Result;
use render::csv;

use self::job::Job;
use self::reader::Reader;
use crate::Status;
use crate::bulk::Progress;
use crate::output::{Format, Output};
use crate::source::Source;
use crate::threads::Threads;

#[derive(clap::Args)]
#[command(
    about = "Answer a file of queries, by whichever method should finish soonest",
    mut_arg("format", Format::only_csv),
    after_help = "\
Examples:
  waypath batch --queries maps/trips.csv
  waypath batch --queries maps/trips.csv --routes -o routes.csv"
)]
pub struct Batch {
    /// CSV with the columns from and to (- for standard input), or a .scen file, whose lengths are checked
    #[arg(short, long, value_name = "FILE")]
    queries: PathBuf,
    /// Add a column with the nodes of each route
    #[arg(long)]
    routes: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

impl Batch {
    pub fn run(&self, source: &Source) -> Result<Status> {
        self.output.choose(&[Format::Csv], source)?;
        self.output.destination.check([&*self.queries])?;
        self.threads.run(|| {
            let queries = graph_io::Queries::open(&self.queries)?;
            let atlas = source.open()?;
            let (map, progress) = (atlas.map(), Progress::new());
            let mut reader = Reader::new(queries, map, source.snap_radius);
            let mut job = Job::new(self, &atlas, &progress);
            self.output.destination.write(|out| {
                let mut next = reader.read()?;
                out.write_all(if self.routes { csv::ROUTES_HEADER } else { csv::COSTS_HEADER }.as_bytes())?;
                while let Some(chunk) = next {
                    let (answered, read) = rayon::join(|| job.answer(chunk, out), || reader.read());
                    next = answered.and(read)?;
                }
                Ok(())
            })?;
            progress.finish();
            reader.snap.report(map);
            Ok(job.report())
        })
    }
}
