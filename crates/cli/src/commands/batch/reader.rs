//! Reading queries, and finding their nodes.

use anyhow::Result;
use graph_io::{Map, Queries, QueryChunk};
use petgraph::graph::NodeIndex;

use crate::bulk::FarthestSnap;

/// Queries are read this many at a time, while those before them are answered.
pub const CHUNK: usize = 1 << 16;

/// Some queries and their nodes. If one names no node, the pairs stop short of it.
pub struct Located {
    pub chunk: QueryChunk,
    pub pairs: Vec<(NodeIndex, NodeIndex)>,
    pub error: Option<graph_io::Error>,
}

pub struct Reader<'a> {
    queries: Queries<'a>,
    map: &'a Map,
    snap_radius: Option<f64>,
    pub snap: FarthestSnap,
}

impl<'a> Reader<'a> {
    pub fn new(queries: Queries<'a>, map: &'a Map, snap_radius: Option<f64>) -> Self {
        Self { queries, map, snap_radius, snap: FarthestSnap::default() }
    }

    pub fn read(&mut self) -> Result<Option<Located>> {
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
