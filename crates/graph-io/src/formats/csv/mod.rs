//! Edge lists in CSV and TSV.

mod batch;
mod both_ways;
mod direction;
mod marker;
mod nodes;

use std::path::PathBuf;

use self::batch::{Batches, Numbering};
use self::direction::{Costs, Direction};
use super::columns::{self, EDGE_NAMES, incomplete};
use crate::error::counted;
use crate::input::Input;
use crate::sheet::{Column, Ends, Numbers, Sheet, is_placeholder};
use crate::{Edge, Error, Loaded, Map, Options, limits};

pub(super) fn read(input: Input<'_>, options: &Options) -> Result<Loaded, Error> {
    let (mut sheet, header) = Sheet::open(input, |header| Ends::are_in(header, options))?;
    let mut notes = Vec::from_iter(sheet.title_note());
    let blame = |error| sheet.blame(error);
    let ends = Ends::of(&header, options, ", or name the columns with --from-column and --to-column").map_err(blame)?;
    let is_free = |column: &Column| column.position != ends.from.position && column.position != ends.to.position;
    let cost = columns::cost(&header, is_free, options, "column", &mut notes).map_err(blame)?;
    let mut reader = Reader {
        direction: Direction::of(&header, &ends, cost, options).map_err(blame)?,
        name: header.find(&EDGE_NAMES).map_err(blame)?.filter(|&name| is_free(name) && name.position != cost.position),
        ends,
        options,
        map: Map { unit: columns::unit(cost), ..Map::default() },
        numbers: Numbers::default(),
        lines: Vec::new(),
        skipped: 0,
        closed: 0,
    };
    let read_nodes = |path: &PathBuf| {
        let roster = Input::open(path).and_then(|input| nodes::read(input, &mut reader.map, &mut notes));
        roster.map_err(|error| error.in_file(path.display()))
    };
    let numbering = Numbering::of(options.nodes.as_ref().map(read_nodes).transpose()?, |batches| {
        while sheet.advance()? {
            reader.read_row(&sheet, batches).map_err(|error| sheet.blame(error))?;
        }
        Ok(())
    })?;
    reader.finish(&sheet, numbering, notes)
}

struct Reader<'a> {
    options: &'a Options,
    ends: Ends<'a>,
    name: Option<&'a Column>,
    direction: Direction<'a>,
    map: Map,
    numbers: Numbers,
    /// Each edge's line, while nothing says which way edges go.
    lines: Vec<u32>,
    skipped: usize,
    closed: usize,
}

impl Reader<'_> {
    #[inline]
    fn read_row(&mut self, sheet: &Sheet<'_>, batches: &mut Batches) -> Result<(), Error> {
        let (from, to) = (sheet.name(self.ends.from.position), sheet.name(self.ends.to.position));
        for (end, name) in [(self.ends.from, from), (self.ends.to, to)] {
            // Taken as a name, #N/A would join every row that has it.
            if name.is_empty() || (is_placeholder(name) && is_placeholder(sheet.field(end.position))) {
                return self.skip(end);
            }
        }
        let (forward, back) = match self.direction.costs(sheet, &mut self.numbers)? {
            Costs::Known { forward, back } => (forward, back),
            Costs::Missing(column) => return self.skip(column),
        };
        let line = u32::try_from(sheet.line()).unwrap_or(u32::MAX);
        let (from, to) = batches.add(from, to, line)?;
        let name = self.name.map_or("", |name| sheet.name(name.position));
        match (forward, back) {
            (None, None) => self.closed += 1,
            (Some(cost), Some(back)) if cost == back => self.map.add_edge(Edge { from, to, cost }, false, name)?,
            _ => {
                forward.map_or(Ok(()), |cost| self.map.add_edge(Edge { from, to, cost }, true, name))?;
                back.map_or(Ok(()), |cost| self.map.add_edge(Edge { from: to, to: from, cost }, true, name))?;
            }
        }
        if self.direction.is_assumed() {
            limits::push(&mut self.lines, line)?;
        }
        Ok(())
    }

    fn skip(&mut self, lacking: &Column) -> Result<(), Error> {
        if !self.options.skip_incomplete {
            return Err(incomplete("this row", &lacking.quoted()));
        }
        self.skipped += 1;
        Ok(())
    }

    fn finish(mut self, sheet: &Sheet<'_>, numbering: Numbering, mut notes: Vec<String>) -> Result<Loaded, Error> {
        self.numbers.finish(sheet, (!self.direction.has_reverse()).then_some(&mut self.map.edges[..]))?;
        if self.skipped > 0 && self.map.edge_count() == 0 {
            return Err(Error::invalid("every row is incomplete, so no edge is left")
                .mend("check the columns of the ends and the cost"));
        }
        let map = numbering.finish(self.map)?;
        if self.direction.is_assumed() {
            self.direction.check_none_unread()?;
            both_ways::check(&map, &self.lines)?;
        }
        notes.extend(self.direction.note());
        if self.closed > 0 {
            notes.push(format!("left out {} with a negative cost in both directions", counted(self.closed, "row")));
        }
        if self.skipped > 0 {
            notes.push(format!("skipped {}", counted(self.skipped, "incomplete row")));
        }
        Ok(Loaded { map, notes })
    }
}
