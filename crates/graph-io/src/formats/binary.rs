//! The map section of an index file: the whole map, in a layout that does not change between releases.
//!
//! Numbers are little-endian and nothing is padded. A *list of texts* is a `u32` count, that many `u32` offsets at
//! which the texts end, and then the texts in UTF-8. A list may be shorter than what it describes; the texts that it
//! lacks are empty.
//!
//! | part | holds |
//! |---|---|
//! | `u8` | how nodes are named: 0 by number from 1, 1 by cell, 2 by the list of ids |
//! | `u8` | the surface: 0 none, 1 plane, 2 sphere, 3 grid |
//! | `u8` | the bytes of a cost: 4 for `u32`, where every cost fits one exactly, else 8 for `f64` |
//! | `u32`, `u32` | the counts of nodes and of edges |
//! | four lists of texts | the map's name and unit; node ids; node labels; edge names |
//! | each node, if there is a surface | `f64` x and `f64` y, both NaN for a node without coordinates |
//! | each edge | `u32` from, `u32` to, cost |
//! | a bit for each edge, lowest first, in whole bytes | set if the edge is one-way |
//! | `u32` count, then each table | `u32` goal, `u32` count, and for each estimate `u32` node, `f64` estimate |

use std::io::{self, BufWriter, Write};

use petgraph::graph::NodeIndex;

use crate::map::Ids;
use crate::strings::Strings;
use crate::{Edge, Error, Map, Point, Surface, Table, limits};

const SURFACES: [Option<Surface>; 4] = [None, Some(Surface::Plane), Some(Surface::Sphere), Some(Surface::Grid)];

impl Map {
    /// Writes the whole map in the form that [`Map::from_binary`] reads. The same map gives the same bytes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_binary(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let none = Strings::default();
        let (naming, ids) = match &self.ids {
            Ids::Numbers(_) => (0, &none),
            Ids::Cells => (1, &none),
            Ids::Names(ids) => (2, ids),
        };
        let surface = SURFACES.iter().take_while(|&&surface| surface != self.surface).count() as u8;
        let whole_costs = self.edges.iter().all(|edge| as_whole(edge.cost).is_some());
        out.write_all(&[naming, surface, if whole_costs { 4 } else { 8 }])?;
        write_count(&mut out, self.node_count())?;
        write_count(&mut out, self.edge_count())?;

        let mut about = Strings::default();
        for (position, text) in [self.name(), self.unit()].into_iter().enumerate() {
            about.set(position, text.unwrap_or_default()).map_err(io::Error::other)?;
        }
        for texts in [&about, ids, &self.labels, &self.edge_names] {
            write_count(&mut out, texts.len())?;
            texts.ends.iter().try_for_each(|end| out.write_all(&end.to_le_bytes()))?;
            out.write_all(texts.text.as_bytes())?;
        }
        for point in &self.positions {
            out.write_all([point.x.to_le_bytes(), point.y.to_le_bytes()].as_flattened())?;
        }
        for edge in &self.edges {
            write_count(&mut out, edge.from.index())?;
            write_count(&mut out, edge.to.index())?;
            match as_whole(edge.cost).filter(|_| whole_costs) {
                Some(cost) => out.write_all(&cost.to_le_bytes())?,
                None => out.write_all(&edge.cost.to_le_bytes())?,
            }
        }
        for eight in self.one_way.chunks(8) {
            out.write_all(&[eight.iter().rfold(0, |bits, &one_way| bits << 1 | u8::from(one_way))])?;
        }
        write_count(&mut out, self.tables.len())?;
        for table in &self.tables {
            write_count(&mut out, table.goal.index())?;
            write_count(&mut out, table.estimates.len())?;
            for (node, estimate) in &table.estimates {
                write_count(&mut out, node.index())?;
                out.write_all(&estimate.to_le_bytes())?;
            }
        }
        out.flush()
    }

    /// Reads what [`Map::write_binary`] wrote, and checks every count, offset, node, cost and coordinate in it.
    ///
    /// ```
    /// let map = graph_io::Map::from_toml(r#"edges = [{ from = "A", to = "B", cost = 2 }]"#, "roads.toml")?;
    /// let mut bytes = Vec::new();
    /// map.write_binary(&mut bytes)?;
    /// assert_eq!(graph_io::Map::from_binary(&bytes)?.edges(), map.edges());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `bytes` is not exactly one valid map.
    pub fn from_binary(bytes: &[u8]) -> Result<Self, Error> {
        let mut rest = Cursor(bytes);
        let [naming, surface, cost_bytes] = rest.array()?;
        let nodes = limits::at_most(rest.count()? as u64, limits::NODES, "nodes")?;
        let edge_count = limits::at_most(rest.count()? as u64, limits::EDGES, "edges")?;
        let surface = *SURFACES.get(usize::from(surface)).ok_or_else(|| damaged("its surface is unknown"))?;
        let (about, ids) = (rest.texts(2)?, rest.texts(nodes)?);
        let (labels, edge_names) = (rest.texts(nodes)?, rest.texts(edge_count)?);
        let positions = surface.map_or(Ok(Vec::new()), |surface| rest.positions(nodes, surface))?;
        let ids = match (naming, surface == Some(Surface::Grid), ids.len()) {
            (0, false, 0) => Ids::Numbers(nodes),
            (1, true, 0) if are_cells(&positions) => Ids::Cells,
            (2, false, count) if count == nodes && ids.has_no_empty() => Ids::Names(ids),
            _ => return Err(damaged("its nodes are not all named")),
        };
        let edges = match cost_bytes {
            4 => rest.edges::<12>(edge_count, nodes, |record| u32::from_le_bytes(part(record, 8)).into())?,
            8 => rest.edges::<16>(edge_count, nodes, |record| f64::from_le_bytes(part(record, 8)))?,
            _ => return Err(damaged("its costs are of an unknown type")),
        };
        let (one_way, tables) = (rest.bits(edge_count)?, rest.tables(nodes)?);
        require(rest.0.is_empty(), "bytes follow its end")?;
        let [name, unit] = [0, 1].map(|position| about.non_empty(position).map(str::to_owned));
        Self { name, unit, ids, labels, surface, positions, edges, one_way, edge_names, tables, ..Self::default() }
            .finished()
    }
}

#[expect(clippy::cast_sign_loss, reason = "the result is compared with the number")]
fn as_whole(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

fn write_count(out: &mut impl Write, count: usize) -> io::Result<()> {
    out.write_all(&(count as u32).to_le_bytes())
}

fn damaged(how: &str) -> Error {
    Error::invalid(format!("the stored map is damaged: {how}"))
}

fn require(holds: bool, or_else: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(damaged(or_else)) }
}

fn are_cells(positions: &[Point]) -> bool {
    positions.iter().all(|point| as_whole(point.x).and(as_whole(point.y)).is_some())
        && positions.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x))
}

#[inline]
fn is_cost(number: f64) -> bool {
    // As bits, negative numbers, -0 and NaN all lie above infinity.
    number.to_bits() < f64::INFINITY.to_bits()
}

fn are_distinct(nodes: impl Iterator<Item = NodeIndex>, count: usize) -> bool {
    let mut nodes: Vec<_> = nodes.map(NodeIndex::index).collect();
    nodes.sort_unstable();
    nodes.is_sorted_by(|a, b| a < b) && nodes.last().is_none_or(|&last| last < count)
}

#[inline]
fn part<const BYTES: usize>(record: &[u8], start: usize) -> [u8; BYTES] {
    std::array::from_fn(|offset| record[start + offset])
}

#[inline]
fn node_at(record: &[u8], start: usize) -> NodeIndex {
    u32::from_le_bytes(part(record, start)).into()
}

/// The bytes that are still to be read.
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..bytes).ok_or_else(|| damaged("it is cut short"))
    }

    fn array<const BYTES: usize>(&mut self) -> Result<[u8; BYTES], Error> {
        Ok(part(self.take(BYTES)?, 0))
    }

    fn count(&mut self) -> Result<usize, Error> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    /// Allocates only once the bytes are known to be there.
    fn records<const BYTES: usize, T>(
        &mut self,
        count: usize,
        decode: impl FnMut(&[u8; BYTES]) -> T,
    ) -> Result<Vec<T>, Error> {
        let records = self.take(count.saturating_mul(BYTES))?.as_chunks().0;
        let mut items = limits::with_capacity(count)?;
        items.extend(records.iter().map(decode));
        Ok(items)
    }

    fn texts(&mut self, at_most: usize) -> Result<Strings, Error> {
        let count = self.count()?;
        require(count <= at_most, "it has too many names")?;
        let ends = self.records(count, |&end| u32::from_le_bytes(end))?;
        let bytes = self.take(ends.last().map_or(0, |&end| end as usize))?;
        let text = str::from_utf8(bytes).map_err(|_| damaged("a name is not UTF-8"))?;
        require(ends.is_sorted() && ends.iter().all(|&end| text.is_char_boundary(end as usize)), "its names overlap")?;
        Ok(Strings { text: text.to_owned(), ends })
    }

    fn positions(&mut self, nodes: usize, surface: Surface) -> Result<Vec<Point>, Error> {
        let mut valid = true;
        let positions = self.records::<16, _>(nodes, |record| {
            let point = Point { x: f64::from_le_bytes(part(record, 0)), y: f64::from_le_bytes(part(record, 8)) };
            valid &= point.lies_on(surface) || (point.x.is_nan() && point.y.is_nan());
            point
        })?;
        require(valid, "a coordinate is out of range").map(|()| positions)
    }

    fn edges<const BYTES: usize>(
        &mut self,
        count: usize,
        nodes: usize,
        cost: impl Fn(&[u8; BYTES]) -> f64,
    ) -> Result<Vec<Edge>, Error> {
        let mut valid = true;
        let edges = self.records(count, |record: &[u8; BYTES]| {
            let edge = Edge { from: node_at(record, 0), to: node_at(record, 4), cost: cost(record) };
            valid &= edge.from.max(edge.to).index() < nodes && is_cost(edge.cost);
            edge
        })?;
        require(valid, "an edge has a bad end or cost").map(|()| edges)
    }

    fn bits(&mut self, count: usize) -> Result<Vec<bool>, Error> {
        let eights =
            self.records(count.div_ceil(8), |&[byte]| std::array::from_fn::<_, 8, _>(|bit| byte >> bit & 1 == 1))?;
        let mut bits = eights.into_flattened();
        bits.truncate(count);
        Ok(bits)
    }

    fn tables(&mut self, nodes: usize) -> Result<Vec<Table>, Error> {
        let mut tables = Vec::new();
        for _ in 0..self.count()? {
            let (goal, count) = (NodeIndex::new(self.count()?), self.count()?);
            let estimates =
                self.records::<12, _>(count, |record| (node_at(record, 0), f64::from_le_bytes(part(record, 4))))?;
            require(estimates.iter().all(|entry| is_cost(entry.1)), "an estimate is out of range")?;
            require(are_distinct(estimates.iter().map(|entry| entry.0), nodes), "a table has a bad node")?;
            limits::push(&mut tables, Table { goal, estimates })?;
        }
        require(are_distinct(tables.iter().map(|table| table.goal), nodes), "a table has a bad goal").map(|()| tables)
    }
}
