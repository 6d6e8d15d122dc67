//! The nodes that a search has reached.

use std::ops::{Index, IndexMut};

use petgraph::graph::NodeIndex;

use super::frontier::Seat;
use crate::Slot;

/// What is known of one reached node. Costs are held as their keys, so one scratch serves every cost type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub g: u64,
    pub h: u64,
    pub node: NodeIndex,
    pub parent: Slot,
    /// Which of the parent's arcs leads here.
    pub position: u32,
    pub seat: Seat,
}

/// The table's place for a node that has none yet.
#[derive(Clone, Copy)]
pub(super) struct Vacancy(usize);

/// Records in the order of discovery, which keeps those of the frontier close together, and a table to find them by node.
///
/// The table starts as a small hash table, so a short search on a huge graph stays cheap. It grows until it
/// has a place for every node, and then needs no hashing.
#[derive(Clone, Debug, Default)]
pub(super) struct Reached {
    records: Vec<Record>,
    /// Each holds `base` plus a slot. Lower values are left from earlier searches, so nothing is ever wiped.
    table: Vec<u32>,
    base: u32,
    node_bound: usize,
    /// A node's home in the table is `node * multiplier >> 32`, wrapped round.
    multiplier: u64,
    /// How many records the table serves before it must grow.
    capacity: usize,
}

impl Reached {
    /// Forgets every node, in constant time.
    #[inline]
    pub fn clear(&mut self, node_bound: usize) {
        let base = u64::from(self.base) + self.records.len() as u64;
        self.records.clear();
        self.node_bound = node_bound;
        if self.table.is_empty() || base + node_bound as u64 >= u64::from(u32::MAX) {
            self.records.reserve(16);
            self.rebuild(64);
        } else {
            self.base = base as u32;
            self.choose_hash();
        }
    }

    #[inline]
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    #[inline]
    pub fn find(&self, node: NodeIndex) -> Result<Slot, Vacancy> {
        let mut at = ((node.index() as u64).wrapping_mul(self.multiplier) >> 32) as usize;
        loop {
            at &= self.table.len() - 1;
            let slot = self.table[at].wrapping_sub(self.base);
            match self.records.get(slot as usize) {
                None => return Err(Vacancy(at)),
                Some(record) if record.node == node => return Ok(Slot(slot)),
                Some(_) => at += 1,
            }
        }
    }

    /// Adds a record. With a vacancy, [`find`](Self::find) will find it.
    #[inline(always)]
    pub fn add(&mut self, record: Record, vacancy: Option<Vacancy>) -> Slot {
        let slot = self.records.len() as u32;
        self.records.push(record);
        if let Some(Vacancy(at)) = vacancy {
            self.table[at] = self.base + slot;
            if self.records.len() > self.capacity {
                self.grow();
            }
        }
        Slot(slot)
    }

    #[cold]
    fn grow(&mut self) {
        let (hashed, direct) = (self.table.len() * 8, (self.node_bound + 1).next_power_of_two());
        self.rebuild(if direct <= hashed * 8 { direct.max(self.table.len() * 2) } else { hashed });
    }

    #[inline]
    fn rebuild(&mut self, len: usize) {
        self.table = vec![0; len];
        self.base = 1;
        self.choose_hash();
        for slot in 0..self.records.len() {
            if let Err(Vacancy(at)) = self.find(self.records[slot].node) {
                self.table[at] = self.base + slot as u32;
            }
        }
    }

    #[inline]
    fn choose_hash(&mut self) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let len = self.table.len();
        (self.multiplier, self.capacity) =
            if len > self.node_bound { (1 << 32, len - 1) } else { (GOLDEN_RATIO, len / 4) };
    }
}

impl Index<Slot> for Reached {
    type Output = Record;

    #[inline]
    fn index(&self, slot: Slot) -> &Record {
        &self.records[slot.0 as usize]
    }
}

impl IndexMut<Slot> for Reached {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.records[slot.0 as usize]
    }
}
