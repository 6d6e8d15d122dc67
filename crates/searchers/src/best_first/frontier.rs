//! The priority queue: a 4-ary heap whose comparisons do not branch.

use std::hint::select_unpredictable;

use petgraph::graph::NodeIndex;

use crate::Slot;

/// A place in the queue, ordered by priority, tie, node and slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    priority: u64,
    tie: u64,
    node_and_slot: u64,
}

impl Entry {
    /// Pads the heap, so that every parent has four children.
    const LAST: Self = Self { priority: u64::MAX, tie: u64::MAX - 1, node_and_slot: u64::MAX };

    #[inline]
    pub fn new(priority: u64, tie: u64, node: NodeIndex, slot: Slot) -> Self {
        Self { priority, tie: tie.min(Self::LAST.tie), node_and_slot: (node.index() as u64) << 32 | u64::from(slot.0) }
    }

    #[inline]
    pub fn slot(&self) -> Slot {
        Slot(self.node_and_slot as u32)
    }

    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        let wide = |entry: &Self| u128::from(entry.priority) << 64 | u128::from(entry.tie);
        wide(self) < wide(other) + u128::from(self.node_and_slot < other.node_and_slot)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// `len` entries, then at least three of `Entry::LAST`.
    heap: Vec<Entry>,
    len: usize,
    /// The root has been taken. The next push fills it, which spares a sift, and
    /// costs next to nothing when that entry is the best.
    hollow: bool,
}

impl Frontier {
    #[inline]
    pub fn clear(&mut self) {
        self.heap[..self.len].fill(Entry::LAST);
        self.len = 0;
        self.hollow = false;
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if self.hollow {
            self.fill_root(entry);
            return;
        }
        if self.len + 4 > self.heap.len() {
            self.heap.resize(16.max(self.len * 2), Entry::LAST);
        }
        let mut at = self.len;
        self.len += 1;
        while at > 0 && entry.precedes(&self.heap[(at - 1) / 4]) {
            self.heap[at] = self.heap[(at - 1) / 4];
            at = (at - 1) / 4;
        }
        self.heap[at] = entry;
    }

    /// The first entry, which stays until [`remove_first`](Self::remove_first).
    #[inline]
    pub fn first(&mut self) -> Option<Entry> {
        if self.hollow {
            self.len -= 1;
            let last = std::mem::replace(&mut self.heap[self.len], Entry::LAST);
            self.hollow = false;
            if self.len > 0 {
                self.fill_root(last);
            }
        }
        (self.len > 0).then(|| self.heap[0])
    }

    #[inline]
    pub fn remove_first(&mut self) {
        self.hollow = true;
    }

    #[inline]
    fn fill_root(&mut self, entry: Entry) {
        self.hollow = false;
        let heap = &mut self.heap[..];
        let mut at = 0;
        while 4 * at + 1 < self.len {
            let children = &heap[4 * at + 1..4 * at + 5];
            let left = usize::from(children[1].precedes(&children[0]));
            let right = 2 + usize::from(children[3].precedes(&children[2]));
            let best = select_unpredictable(children[right].precedes(&children[left]), right, left);
            if !children[best].precedes(&entry) {
                break;
            }
            heap[at] = children[best];
            at = 4 * at + 1 + best;
        }
        heap[at] = entry;
    }
}
