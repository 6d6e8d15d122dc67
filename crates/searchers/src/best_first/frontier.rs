//! The priority queue: a knock-out tournament.
//!
//! Every change replays the matches from one seat up to the final. Unlike a heap's, that path is known beforehand and
//! always as long, so the processor fetches it all at once and has no branch to guess.

use petgraph::graph::NodeIndex;

use crate::Slot;

/// A player, ranked by priority, tie, node and slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    priority: u64,
    tie: u64,
    node_and_slot: u64,
}

impl Entry {
    /// Sits in a free seat, and loses to all.
    const NOBODY: Self = Self { priority: u64::MAX, tie: u64::MAX, node_and_slot: u64::MAX };

    #[inline]
    pub fn new(priority: u64, tie: u64, node: NodeIndex, slot: Slot) -> Self {
        Self { priority, tie, node_and_slot: (node.index() as u64) << 32 | u64::from(slot.0) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline]
    fn better(self, other: Self) -> Self {
        std::hint::select_unpredictable(self < other, self, other)
    }

    /// [`Ord::min`] as one chain of borrows. The compiler turns that into a branch, which slows a search by a third.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn better(mut self, other: Self) -> Self {
        // SAFETY: only the named registers and the flags are touched, and every x86-64 has these instructions.
        unsafe {
            std::arch::asm!(
                "cmp {low}, {other_low}",
                "mov {spare}, {middle}",
                "sbb {spare}, {other_middle}",
                "mov {spare}, {high}",
                "sbb {spare}, {other_high}",
                "cmovae {low}, {other_low}",
                "cmovae {middle}, {other_middle}",
                "cmovae {high}, {other_high}",
                high = inout(reg) self.priority,
                middle = inout(reg) self.tie,
                low = inout(reg) self.node_and_slot,
                other_high = in(reg) other.priority,
                other_middle = in(reg) other.tie,
                other_low = in(reg) other.node_and_slot,
                spare = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        self
    }
}

/// Where an entry waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seat(u32);

impl Seat {
    /// For a node that has left the frontier.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The winner of match `m` plays on in match `m / 2`, on side `m % 2`. The seats are the sides of the later half.
    /// Match 0 is not played, and holds the champion.
    matches: Vec<[Entry; 2]>,
    free: Vec<Seat>,
    /// The last seat to be freed still holds its entry: if a new one takes it, one replay serves for both.
    is_stale: bool,
}

impl Frontier {
    #[inline]
    pub fn clear(&mut self) {
        const SEATS: u32 = 8;
        self.matches.clear();
        self.matches.resize(SEATS as usize, [Entry::NOBODY; 2]);
        self.free.clear();
        self.free.extend((0..SEATS).map(Seat));
        self.is_stale = false;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.matches.len() - self.free.len()
    }

    /// The slot of the best entry.
    #[inline(always)]
    pub fn first(&mut self) -> Option<Slot> {
        if let (true, Some(&seat)) = (self.is_stale, self.free.last()) {
            self.is_stale = false;
            self.put(seat, Entry::NOBODY);
        }
        (self.len() > 0).then(|| Slot(self.matches[0][1].node_and_slot as u32))
    }

    /// Removes the entry that [`first`](Self::first) has just given.
    #[inline]
    pub fn leave(&mut self, seat: Seat) {
        self.free.push(seat);
        self.is_stale = true;
    }

    /// A seat, which must be [filled](Self::put) next.
    #[inline]
    pub fn free_seat(&mut self) -> Seat {
        self.is_stale = false;
        self.free.pop().unwrap_or_else(|| self.grow())
    }

    /// Fills a free seat, or gives an entry a better rank.
    #[inline(always)]
    pub fn put(&mut self, seat: Seat, mut entry: Entry) {
        let matches = &mut self.matches[..];
        let mut at = matches.len() + seat.0 as usize;
        while at > 1 {
            let players = &mut matches[at / 2];
            players[at % 2] = entry;
            entry = entry.better(players[1 - at % 2]);
            at /= 2;
        }
        matches[0][1] = entry;
    }

    /// Doubles the seats, and gives one of the new. The old tournament becomes one half of the draw.
    #[cold]
    fn grow(&mut self) -> Seat {
        let seats = self.matches.len();
        self.matches.resize(2 * seats, [Entry::NOBODY; 2]);
        for round in (0..seats.ilog2()).rev().map(|level| 1 << level) {
            self.matches.copy_within(round..2 * round, 2 * round);
            self.matches[round..2 * round].fill([Entry::NOBODY; 2]);
        }
        self.matches[1][0] = self.matches[0][1];
        self.free.extend((seats + 1..2 * seats).rev().map(|seat| Seat(seat as u32)));
        Seat(seats as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_leave_in_order_through_ties_changes_and_growth() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut frontier = Frontier::default();
        for _ in 0..3 {
            frontier.clear();
            let mut waiting: Vec<(Entry, Seat)> = Vec::new();
            for slot in 0..2000 {
                let mut word = || [0, 1, 1 << 40, 1 << 63, u64::MAX][rng.usize(..5)];
                let entry = Entry::new(word(), word(), NodeIndex::new(slot as usize % 3), Slot(slot));
                match rng.u8(..6) {
                    0..3 => waiting.push((entry, frontier.free_seat())),
                    3 if !waiting.is_empty() => waiting.last_mut().unwrap().0 = entry,
                    _ => {
                        waiting.sort_by_key(|&(entry, _)| std::cmp::Reverse(entry));
                        let best = waiting.pop();
                        assert_eq!(frontier.first(), best.map(|(entry, _)| Slot(entry.node_and_slot as u32)));
                        if let Some((_, seat)) = best {
                            frontier.leave(seat);
                        }
                        continue;
                    }
                }
                frontier.put(waiting[waiting.len() - 1].1, entry);
                assert_eq!(frontier.len(), waiting.len());
            }
        }
    }
}
