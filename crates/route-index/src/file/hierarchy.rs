//! The hierarchy section, and the checks that let queries trust it.

use std::io::Read;
use std::ops::Range;

use graph_io::Map;
use rayon::prelude::*;

use super::Fault;
use super::section::{Reader, Writer};
use crate::direction::Direction::{self, Backward, Forward};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;
use crate::upward::{Halves, Leg, Rank, Upward};

/// The ranks that one job checks.
const BLOCK: Rank = 1024;

pub(super) fn write<'a>(hierarchy: &'a Hierarchy, out: &mut Writer<'a>) {
    out.number(hierarchy.core_size());
    out.array(&hierarchy.nodes);
    out.sides(&hierarchy.upward, |upward, out| {
        out.array(&upward.first);
        out.array(&upward.arcs);
        out.array(&upward.origins);
    });
}

pub(super) fn read(input: &mut Reader<impl Read>) -> Result<Unchecked, Fault> {
    Ok(Unchecked {
        core: input.number()?,
        nodes: input.array()?,
        upward: input
            .sides(|input| Ok(Upward { first: input.array()?, arcs: input.array()?, origins: input.array()? }))?,
    })
}

/// A hierarchy as a file gives it.
pub(super) struct Unchecked {
    core: u64,
    nodes: Vec<u32>,
    upward: Sides<Upward>,
}

impl Unchecked {
    /// Passes a hierarchy in which every arc leads upwards, and unpacks into as many edges of `map` as it says.
    pub fn check(self, map: &Map) -> Option<Hierarchy> {
        let Self { core, nodes, upward } = self;
        let count = map.node_count();
        let is_whole = |Upward { first, arcs, origins }: &Upward| {
            first.len() == count + 1
                && first.is_sorted()
                && (first[0], first[count] as usize, origins.len()) == (0, arcs.len(), arcs.len())
        };
        let is_node = |&node: &u32| (node as usize) < count;
        if nodes.len() != count || core > count as u64 || !nodes.iter().all(is_node) || !upward.iter().all(is_whole) {
            return None;
        }
        let hierarchy = Hierarchy::from_parts(nodes, core as Rank, upward);
        let is_sound = |start: Rank| {
            let tails = start..(start + BLOCK).min(count as Rank);
            tails.clone().all(|rank| hierarchy.ranks[hierarchy.nodes[rank as usize] as usize] == rank)
                && hierarchy
                    .upward
                    .directions()
                    .iter()
                    .all(|&direction| are_sound(&hierarchy, map, direction, tails.clone()))
        };
        (0..count as Rank).into_par_iter().step_by(BLOCK as usize).all(is_sound).then_some(hierarchy)
    }
}

/// Checks the arcs of some ranks. The shortcuts get a loop of their own, in which the cache misses overlap.
#[allow(clippy::needless_bitwise_bool, reason = "a branch on the kind of arc would often be mispredicted")]
fn are_sound(hierarchy: &Hierarchy, map: &Map, direction: Direction, tails: Range<Rank>) -> bool {
    let upward = &hierarchy.upward[direction];
    let count = upward.first[tails.end as usize] - upward.first[tails.start as usize];
    let (mut shortcuts, mut end) = (vec![Leg { direction, tail: 0, arc: 0 }; count as usize], 0);
    let mut is_sound = true;
    for tail in tails {
        for index in upward.range(tail) {
            let (arc, origin) = (upward.arcs[index], upward.origins[index]);
            let is_edge =
                (arc.hops == 1) & ((origin.edge(Forward).max(origin.edge(Backward)) as usize) < map.edge_count());
            let is_cost = arc.cost.to_bits() <= f64::INFINITY.to_bits();
            is_sound &= (arc.head < tail.max(hierarchy.core)) & is_cost & (is_edge | arc.is_shortcut());
            shortcuts[end] = Leg { direction, tail, arc: index as u32 };
            end += usize::from(arc.is_shortcut());
        }
    }
    is_sound && shortcuts[..end].iter().all(|&leg| joins_its_halves(hierarchy, leg))
}

#[inline]
fn joins_its_halves(hierarchy: &Hierarchy, leg: Leg) -> bool {
    let Halves { middle, near, far } = hierarchy.upward[leg.direction].origins[leg.arc as usize].halves();
    // A middle that lies ever lower is what ends unpacking.
    if middle <= leg.tail || middle as usize >= hierarchy.node_count() {
        return false;
    }
    let half = |direction, place| hierarchy.upward[direction].arcs_of(middle).get(usize::from(place));
    let arc = hierarchy.arc(leg);
    half(leg.direction.opposite(), near).zip(half(leg.direction, far)).is_some_and(|(near, far)| {
        (near.head, far.head, near.hops.saturating_add(far.hops)) == (leg.tail, arc.head, arc.hops)
            && (near.cost + far.cost).to_bits() == arc.cost.to_bits()
    })
}
