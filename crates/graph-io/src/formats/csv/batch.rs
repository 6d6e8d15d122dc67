//! Turns the names in rows into nodes. That is half of the work on a large file, so it is done a batch at a time, on
//! a second thread.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, panic, thread};

use petgraph::graph::NodeIndex;

use crate::names::normalised;
use crate::roster::Roster;
use crate::strings::Strings;
use crate::{Error, Map, limits};

const BATCH_ROWS: usize = 1024;
const BATCH_BYTES: usize = 1 << 20;
const WAITING_BATCHES: usize = 16;

#[derive(Default)]
struct Batch {
    /// Two for each row.
    ids: Strings,
    lines: Vec<u32>,
}

/// Takes the ends of each row.
pub(super) struct Batches {
    batch: Batch,
    rows: usize,
    sender: SyncSender<Batch>,
}

impl Batches {
    /// Gives stand-ins for a row's ends, which [`Numbering::finish`] replaces in the map's edges.
    #[inline]
    pub fn add(&mut self, from: &str, to: &str, line: u32) -> Result<(NodeIndex, NodeIndex), Error> {
        self.rows = limits::at_most(self.rows as u64 + 1, limits::EDGES, "rows")?;
        self.batch.ids.push(&normalised(from))?;
        self.batch.ids.push(&normalised(to))?;
        self.batch.lines.push(line);
        if self.batch.lines.len() == BATCH_ROWS || self.batch.ids.text.len() >= BATCH_BYTES {
            let next = Batch { ids: self.batch.ids.empty_like(), lines: Vec::with_capacity(BATCH_ROWS) };
            // This fails only after an error in an earlier row, which is then the one reported.
            self.sender.send(mem::replace(&mut self.batch, next)).map_err(|_| Error::invalid("a node is at fault"))?;
        }
        Ok((NodeIndex::new(2 * self.rows - 2), NodeIndex::new(2 * self.rows - 1)))
    }
}

/// The node behind each stand-in.
#[derive(Default)]
pub(super) struct Numbering {
    roster: Roster,
    /// What a message calls the node list, if there is one.
    list: Option<String>,
    nodes: Vec<NodeIndex>,
    /// The line that brought up each node, without a node list.
    first_lines: Vec<u32>,
}

impl Numbering {
    /// Numbers the ends that `read_rows` adds. If there is a `node_list`, they must all be in it.
    pub fn of(
        node_list: Option<(Roster, String)>,
        read_rows: impl FnOnce(&mut Batches) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (roster, list) = node_list.unzip();
        let mut numbering = Self { roster: roster.unwrap_or_default(), list, ..Self::default() };
        let (sender, receiver) = sync_channel(WAITING_BATCHES);
        thread::scope(|scope| {
            // Moved, so that the two threads share no cache line.
            let work = move || receiver.into_iter().try_for_each(|batch| numbering.add(&batch)).map(|()| numbering);
            let worker = thread::Builder::new().spawn_scoped(scope, work)?;
            let mut batches = Batches { batch: Batch::default(), rows: 0, sender };
            let read = read_rows(&mut batches);
            drop(batches.sender);
            let mut numbering = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
            numbering.add(&batches.batch).and(read).map(|()| numbering)
        })
    }

    fn add(&mut self, batch: &Batch) -> Result<(), Error> {
        let first = self.nodes.len();
        self.nodes.try_reserve(batch.ids.len()).map_err(limits::out_of_memory)?;
        let numbered = self.roster.number_all(&batch.ids, self.list.as_deref(), &mut self.nodes);
        numbered.map_err(|error| {
            error.on_line(batch.lines.get((self.nodes.len() - first) / 2).map_or(0, |&line| line.into()), "")
        })?;
        for (ends, &line) in self.nodes[first..].chunks(2).zip(&batch.lines).filter(|_| self.list.is_none()) {
            limits::grow(&mut self.first_lines, ends[0].max(ends[1]).index() + 1, line)?;
        }
        Ok(())
    }

    pub fn finish(self, mut map: Map) -> Result<Map, Error> {
        const HOW_TO_LIST: &str = "list every node in a file, under the header id, and pass it with --nodes";
        if self.list.is_none()
            && let Some((node, error)) = self.roster.twins(HOW_TO_LIST)
        {
            return Err(error.on_line(self.first_lines[node.index()].into(), ""));
        }
        for edge in &mut map.edges {
            (edge.from, edge.to) = (self.nodes[edge.from.index()], self.nodes[edge.to.index()]);
        }
        self.roster.finish(map)
    }
}
