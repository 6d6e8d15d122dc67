//! Handing queries to the router, and its answers to the output.

use std::io::Write;

use anyhow::{Result, anyhow};
use graph_io::{Map, Query, QueryChunk, printable};
use render::csv;
use route_index::{Atlas, Router};

use super::Batch;
use super::reader::{CHUNK, Located};
use crate::Status;
use crate::bulk::Progress;
use crate::source::in_names;
use crate::terminal::note;

/// The routes that are held at once have at most about this many nodes.
const NODES_HELD: usize = 1 << 25;
const MISMATCHES_SHOWN: usize = 10;

pub struct Job<'a> {
    batch: &'a Batch,
    map: &'a Map,
    router: Router<'a>,
    progress: &'a Progress,
    done: usize,
    checked: usize,
    mismatches: usize,
}

impl<'a> Job<'a> {
    pub fn new(batch: &'a Batch, atlas: &'a Atlas, progress: &'a Progress) -> Self {
        Self { batch, map: atlas.map(), router: progress.router(atlas), progress, done: 0, checked: 0, mismatches: 0 }
    }

    pub fn answer(&mut self, Located { chunk, pairs, error }: Located, out: &mut (dyn Write + Send)) -> Result<()> {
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
        Ok(self.progress.write_rows(out, answers.len(), |text, at| {
            let query = chunk.get(first + at);
            row(text, [query.from, query.to], answers[at].as_ref().ok().and_then(Option::as_ref));
        })?)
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
                self.progress.note(message);
            }
        }
    }

    fn about(&self, query: Query, message: impl std::fmt::Display) -> String {
        format!("{}, line {}: {message}", printable(&self.batch.queries.to_string_lossy()), query.line)
    }

    pub fn report(&self) -> Status {
        let steps: Vec<_> = self.router.tally().map(|(step, count)| format!("{count} by {}", step.name())).collect();
        note(if steps.is_empty() { "there were no queries".into() } else { format!("answered {}", steps.join(", ")) });
        if self.checked > 0 {
            note(format!("{} of {} published lengths agree", self.checked - self.mismatches, self.checked));
        }
        if self.mismatches > 0 { Status::Failed } else { Status::Done }
    }
}
