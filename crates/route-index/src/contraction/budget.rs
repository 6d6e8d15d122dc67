//! When to stop contracting a graph that has no hierarchy.
//!
//! Work is counted in arcs looked at, so that the point depends on the graph alone.

/// The work that finishing at the present pace may take, for each link of the map. Road maps
/// stay under 20 and grids under 100, while random graphs pass 200 in their first rounds.
const WORK_AHEAD_PER_LINK: u64 = 150;
/// The work that may be done in all, for each link. Road maps need about 100.
const WORK_PER_LINK: u64 = 1000;
/// What any map may take and gain, so that small ones are contracted whole.
const FREE_WORK: u64 = 300_000_000;
const FREE_LINKS: usize = 50_000;

pub(super) struct Budget {
    work_left: u64,
    most_work_ahead: u64,
    most_links: usize,
}

impl Budget {
    pub fn new(links: usize) -> Self {
        Self {
            work_left: links as u64 * WORK_PER_LINK + FREE_WORK,
            most_work_ahead: links as u64 * WORK_AHEAD_PER_LINK + FREE_WORK,
            most_links: links + links / 4 + FREE_LINKS,
        }
    }

    /// Books a round's `work`, and says whether another may follow. `links` are left, and `arcs` are in the hierarchy.
    pub fn allows(&mut self, work: u64, work_ahead: u64, links: usize, arcs: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        work_ahead < self.work_left.min(self.most_work_ahead)
            && links <= self.most_links
            && links + arcs <= u32::MAX as usize / 2
    }
}
