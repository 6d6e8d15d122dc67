//! The label section.

use std::io::Read;

use bytemuck::Pod;
use graph_io::Map;

use super::Fault;
use super::section::{Reader, Writer};
use crate::direction::Sides;
use crate::labels::{Labels, Table, Tables};

pub(super) fn write<'a>(labels: &'a Labels, out: &mut Writer<'a>) {
    match &labels.0 {
        Tables::Narrow(tables) => write_tables(tables, out),
        Tables::Wide(tables) => write_tables(tables, out),
    }
}

fn write_tables<'a, C: Pod>(tables: &'a Sides<Table<C>>, out: &mut Writer<'a>) {
    out.number(size_of::<C>());
    out.sides(tables, |table, out| {
        out.array(&table.summaries);
        out.array(&table.starts);
        out.array(&table.costs);
        out.array(&table.local_hubs);
    });
}

pub(super) fn read(input: &mut Reader<impl Read>) -> Result<Unchecked, Fault> {
    Ok(Unchecked(match input.number()? {
        4 => Tables::Narrow(input.sides(read_table)?),
        8 => Tables::Wide(input.sides(read_table)?),
        _ => return Err(input.invalid()),
    }))
}

fn read_table<C: Pod>(input: &mut Reader<impl Read>) -> Result<Table<C>, Fault> {
    Ok(Table { summaries: input.array()?, starts: input.array()?, costs: input.array()?, local_hubs: input.array()? })
}

/// Labels as a file gives them.
pub(super) struct Unchecked(Tables);

impl Unchecked {
    pub fn check(self, map: &Map) -> Option<Labels> {
        let is_sound = match &self.0 {
            Tables::Narrow(tables) => tables.iter().all(|table| table.is_sound(map.node_count())),
            Tables::Wide(tables) => tables.iter().all(|table| table.is_sound(map.node_count())),
        };
        is_sound.then_some(Labels(self.0))
    }
}
