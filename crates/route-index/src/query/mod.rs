//! One route or cost from a hierarchy.
//!
//! A query climbs from both ends. The two climbs meet on their way, or they are joined at the top:
//! by a table of costs or, where the hierarchy has a core, by a search from both sides.

mod circles;
mod summit;
mod unpack;

use petgraph::graph::NodeIndex;
use searchers::{Error, Route, Stats, TOLERANCE};

use self::circles::Places;
pub(crate) use self::summit::{Gate, Summit};
use self::unpack::{Pieces, Steps};
use crate::climb::Climb;
use crate::direction::Direction;
use crate::hierarchy::Hierarchy;
use crate::upward::{Leg, Rank};

/// Tables that make queries several times faster. They take milliseconds to derive, so no file holds them.
#[derive(Debug, Default)]
pub(crate) struct Express {
    pub summit: Summit,
    pieces: Pieces,
}

impl Express {
    pub fn bytes(&self) -> usize {
        self.summit.bytes() + self.pieces.bytes()
    }
}

impl Hierarchy {
    /// Scratch for any number of queries; keep one for each thread.
    ///
    /// The first call also derives tables that all queries share, in a small part of the time
    /// that contraction took.
    pub fn query(&self) -> Query<'_> {
        Query::new(self, self.express())
    }

    pub(crate) fn express(&self) -> &Express {
        // Not on rayon: a worker that waits in here could pick up a job that calls this again.
        self.express.get_or_init(|| Express { summit: Summit::new(self), pieces: Pieces::new(self) })
    }

    /// A cheapest route, for a program that wants only a few: it skips the tables of [`query`](Self::query).
    ///
    /// # Errors
    /// As [`Query::route`].
    pub fn route(&self, from: NodeIndex, to: NodeIndex) -> Result<Option<Route>, Error> {
        Query::new(self, &Express::default()).route(from, to)
    }
}

/// Answers queries on a [`Hierarchy`], reusing its scratch.
#[derive(Debug)]
pub struct Query<'h> {
    hierarchy: &'h Hierarchy,
    express: &'h Express,
    climbs: [Climb<'h>; 2],
    /// For each climb, the nodes at which a cheapest route may enter the summit.
    gates: [Vec<Gate>; 2],
    legs: [Vec<Leg>; 2],
    places: Option<Places>,
}

/// The best route so far: where each climb's share of it ends. Between the two lies the summit.
#[derive(Clone, Copy)]
struct Meeting {
    cost: f64,
    ends: [Rank; 2],
}

impl Meeting {
    #[inline]
    fn offer(&mut self, cost: f64, ends: [Rank; 2]) {
        if cost < self.cost {
            *self = Self { cost, ends };
        }
    }
}

impl<'h> Query<'h> {
    fn new(hierarchy: &'h Hierarchy, express: &'h Express) -> Self {
        Self {
            hierarchy,
            express,
            climbs: Direction::BOTH.map(|direction| Climb::new(hierarchy, direction)),
            gates: Default::default(),
            legs: Default::default(),
            places: None,
        }
    }

    /// The cost of a cheapest route, or `None` if there is no route.
    ///
    /// # Errors
    /// If a node is not in the map, or the cost of every route overflows.
    pub fn cost(&mut self, from: NodeIndex, to: NodeIndex) -> Result<Option<f64>, Error> {
        Ok(self.meet(from, to)?.map(|meeting| meeting.cost))
    }

    /// A cheapest route, in the map's own nodes and edges, or `None` if there is none.
    ///
    /// # Errors
    /// If a node is not in the map, or the cost of every route overflows.
    pub fn route(&mut self, from: NodeIndex, to: NodeIndex) -> Result<Option<Route>, Error> {
        let Some(meeting) = self.meet(from, to)? else { return Ok(None) };
        let Steps { nodes, edges } = self.unpack(from, meeting);
        let [forward, backward] = &self.climbs;
        let stats = Stats {
            expanded: (forward.expanded + backward.expanded) as u64,
            generated: (forward.generated + backward.generated) as u64,
            reopened: 0,
            peak_frontier: (forward.peak_frontier + backward.peak_frontier) as u64,
            peak_nodes: self.climbs.iter().map(|climb| (climb.below().len() + climb.above().len()) as u64).sum(),
        };
        Ok(Some(Route { cost: meeting.cost, nodes, edges, stats }))
    }

    fn meet(&mut self, from: NodeIndex, to: NodeIndex) -> Result<Option<Meeting>, Error> {
        let ends = [self.hierarchy.rank(from)?, self.hierarchy.rank(to)?];
        let ceiling = self.hierarchy.core.max(self.express.summit.size());
        for (climb, start) in self.climbs.iter_mut().zip(ends) {
            climb.begin([start], ceiling);
        }
        let mut best = Meeting { cost: f64::INFINITY, ends };
        let [forward, backward] = &mut self.climbs;
        // Taking turns, close ends meet early, and their cost then cuts off the rest of both climbs.
        while let taken @ ([Some(_), _] | [_, Some(_)]) = [forward.step(best.cost), backward.step(best.cost)] {
            for rank in taken.into_iter().flatten() {
                best.offer(forward.cost(rank) + backward.cost(rank), [rank; 2]);
            }
        }
        if self.hierarchy.core > 0 {
            self.cross_core(&mut best);
        } else {
            self.cross_summit(&mut best);
        }
        Ok(self.hierarchy.answer(best.cost, ends[0], ends[1])?.map(|_| best))
    }

    fn cross_summit(&mut self, best: &mut Meeting) {
        let summit = &self.express.summit;
        // A gate is of use only if it beats the best route together with the cheapest gate of the other side.
        let [inward, onward] = self.climbs.each_ref().map(Climb::least_above);
        if inward + onward >= best.cost {
            return;
        }
        for ((gates, climb), other) in self.gates.iter_mut().zip(&self.climbs).zip([onward, inward]) {
            summit.find_gates(climb, best.cost - other, gates);
        }
        let [entries, exits] = &self.gates;
        for entry in entries {
            let row = summit.row(entry.rank);
            for exit in exits {
                best.offer(entry.cost + row[exit.column as usize] + exit.cost, [entry.rank, exit.rank]);
            }
        }
    }

    fn cross_core(&mut self, best: &mut Meeting) {
        let [forward, backward] = &mut self.climbs;
        forward.enter_core();
        backward.enter_core();
        while forward.core_radius() + backward.core_radius() < best.cost {
            let behind = if forward.generated <= backward.generated { &mut *forward } else { &mut *backward };
            let Some(rank) = behind.settle_in_core() else { break };
            best.offer(forward.cost(rank) + backward.cost(rank), [rank; 2]);
        }
    }

    fn unpack(&mut self, from: NodeIndex, meeting: Meeting) -> Steps {
        let Self { hierarchy, express, legs, .. } = self;
        // Each half lists its legs from its own end of the route towards the top.
        for ((legs, climb), end) in legs.iter_mut().zip(&self.climbs).zip(meeting.ends) {
            legs.clear();
            legs.extend(climb.legs_back_from(end));
            legs.reverse();
        }
        express.summit.walk(hierarchy, meeting.ends, |leg| legs[leg.direction as usize].push(leg));
        let [legs, spare] = legs;
        legs.extend(spare.drain(..).rev());

        let length = legs.iter().map(|&leg| hierarchy.arc(leg).hops as usize).fold(0, usize::saturating_add);
        let steps =
            (length < hierarchy.node_count()).then(|| express.pieces.unpack(hierarchy, from, legs, length, spare));
        // A circle in a cheapest route costs nothing, or so little that rounding hides it.
        let may_circle = hierarchy.costs.least <= meeting.cost * TOLERANCE;
        match steps {
            Some(steps) if !may_circle => steps,
            steps => {
                let places = self.places.get_or_insert_with(|| Places::new(hierarchy.node_count()));
                let sound = steps.filter(|steps| !places.any_repeats(&steps.nodes));
                sound.unwrap_or_else(|| places.unpack_without_circles(hierarchy, from, legs))
            }
        }
    }
}
