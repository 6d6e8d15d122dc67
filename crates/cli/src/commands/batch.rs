use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use graph_io::{Map, Queries, Query, QueryChunk, printable};
use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use render::csv;
use route_index::Router;

use crate::Status;
use crate::bulk::{FarthestSnap, Progress};
use crate::output::{Format, Output};
use crate::source::{Source, in_names};
use crate::terminal::note;
use crate::threads::Threads;

/// Queries are read this many at a time, while those before them are answered.
const CHUNK: usize = 1 << 16;
/// The routes that are held at once have at most about this many nodes.
const NODES_HELD: usize = 1 << 25;
const MISMATCHES_SHOWN: usize = 10;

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
            let queries = Queries::open(&self.queries)?;
            let atlas = source.open()?;
            let (map, progress) = (atlas.map(), Progress::new());
            let mut reader = Reader { queries, map, snap_radius: source.snap_radius, snap: FarthestSnap::default() };
            let router = progress.router(&atlas);
            let mut job = Job { batch: self, map, router, progress: &progress, done: 0, checked: 0, mismatches: 0 };
            self.output.destination.write(|out| {
                let mut next = reader.read()?;
                out.write_all(if self.routes { csv::ROUTES_HEADER } else { csv::COSTS_HEADER }.as_bytes())?;
                while let Some(chunk) = next {
                    let (answered, read) = rayon::join(|| job.answer(chunk, out), || reader.read());
                    next = answered.and(read)?;
                }
                Ok(())
            })?;
            progress.0.finish_and_clear();
            reader.snap.report(map);
            Ok(job.report())
        })
    }
}

/// Some queries and their nodes. If one names no node, the pairs stop short of it.
struct Located {
    chunk: QueryChunk,
    pairs: Vec<(NodeIndex, NodeIndex)>,
    error: Option<graph_io::Error>,
}

struct Reader<'a> {
    queries: Queries<'a>,
    map: &'a Map,
    snap_radius: Option<f64>,
    snap: FarthestSnap,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<Option<Located>> {
        let Some(chunk) = self.queries.next_chunk(CHUNK)? else { return Ok(None) };
        let mut pairs = Vec::with_capacity(chunk.len());
        let located = chunk.iter().try_for_each(|query| {
            let [from, to] = query.locate(self.map, self.snap_radius)?;
            self.snap.include(from);
            self.snap.include(to);
            pairs.push((from.node, to.node));
            Ok(())
        });
        Ok(Some(Located { chunk, pairs, error: located.err() }))
    }
}

struct Job<'a> {
    batch: &'a Batch,
    map: &'a Map,
    router: Router<'a>,
    progress: &'a Progress,
    done: usize,
    checked: usize,
    mismatches: usize,
}

impl Job<'_> {
    fn answer(&mut self, Located { chunk, pairs, error }: Located, out: &mut (dyn Write + Send)) -> Result<()> {
        let (map, read) = (self.map, self.done + pairs.len());
        // A stream that has not ended is taken to be half over.
        self.router.expect((pairs.len() + if pairs.len() == CHUNK { read } else { 0 }) as u64);
        let most = if self.batch.routes { (NODES_HELD / map.node_count()).clamp(8, 4096) } else { 8192 };
        let mut first = 0;
        while first < pairs.len() {
            // Small slices at first, so that slow queries move the bar.
            let slice = &pairs[first..pairs.len().min(first + (64 + self.done / 8).min(most))];
            if self.batch.routes {
                let answers = self.router.routes(slice);
                let row =
                    |text: &mut String, ends: [&str; 2], route: Option<&_>| csv::route_row(text, map, ends, route);
                self.write(&chunk, first, &answers, |route| route.cost, row, out)?;
            } else {
                let answers = self.router.costs(slice);
                let row =
                    |text: &mut String, ends: [&str; 2], cost: Option<&f64>| csv::cost_row(text, ends, cost.copied());
                self.write(&chunk, first, &answers, |&cost| cost, row, out)?;
            }
            (first, self.done) = (first + slice.len(), self.done + slice.len());
            self.progress.answered(self.done, read);
        }
        Ok(error.map_or(Ok(()), Err)?)
    }

    /// Checks and writes the answers to the chunk's queries from `first` on.
    fn write<T: Sync>(
        &mut self,
        chunk: &QueryChunk,
        first: usize,
        answers: &[Result<Option<T>, searchers::Error>],
        cost: impl Fn(&T) -> f64,
        row: impl Fn(&mut String, [&str; 2], Option<&T>) + Sync,
        out: &mut dyn Write,
    ) -> Result<()> {
        for (position, answer) in (first..).zip(answers) {
            match answer {
                Ok(found) => self.check(chunk.get(position), found.as_ref().map(&cost)),
                Err(error) => return Err(anyhow!(self.about(chunk.get(position), in_names(self.map)(*error)))),
            }
        }
        let add_row = |mut text, (position, answer): (usize, &Result<Option<T>, _>)| {
            let query = chunk.get(first + position);
            row(&mut text, [query.from, query.to], answer.as_ref().ok().and_then(Option::as_ref));
            text
        };
        let texts: Vec<_> = answers.par_iter().enumerate().fold(String::new, add_row).collect();
        let write = || texts.iter().try_for_each(|text| out.write_all(text.as_bytes())).and_then(|()| out.flush());
        Ok(self.progress.0.suspend(write)?)
    }

    #[inline]
    fn check(&mut self, query: Query, cost: Option<f64>) {
        let Some(published) = query.published else { return };
        self.checked += 1;
        if query.contradicts(cost) {
            self.mismatches += 1;
            if self.mismatches <= MISMATCHES_SHOWN {
                let found = cost.map_or("there is no route".into(), |cost| format!("the cheapest route costs {cost}"));
                let message = self.about(query, format!("the published length is {published}, but {found}"));
                self.progress.0.suspend(|| note(message));
            }
        }
    }

    fn about(&self, query: Query, message: impl std::fmt::Display) -> String {
        format!("{}, line {}: {message}", printable(&self.batch.queries.to_string_lossy()), query.line)
    }

    fn report(&self) -> Status {
        let steps: Vec<_> = self.router.tally().map(|(step, count)| format!("{count} by {}", step.name())).collect();
        note(if steps.is_empty() { "there were no queries".into() } else { format!("answered {}", steps.join(", ")) });
        if self.checked > 0 {
            note(format!("{} of {} published lengths agree", self.checked - self.mismatches, self.checked));
        }
        if self.mismatches > 0 { Status::Failed } else { Status::Done }
    }
}
