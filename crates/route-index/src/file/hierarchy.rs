//! The hierarchy section, and the checks that let queries trust it.

use std::io::Read;

use graph_io::Map;
use rayon::prelude::*;

use super::Fault;
use super::section::{Reader, Writer};
use crate::direction::Direction::{self, Forward};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;
use crate::upward::{Halves, Leg, Rank, Upward};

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
    /// Passes a hierarchy in which every arc leads upwards, and stands for a walk on `map` of its cost and length.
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
        let is_sound = |tail: Rank| {
            hierarchy.ranks[hierarchy.nodes[tail as usize] as usize] == tail
                && hierarchy.upward.directions().iter().all(|&direction| {
                    let mut arcs = hierarchy.upward[direction].range(tail);
                    arcs.all(|arc| is_sound(&hierarchy, map, Leg { direction, tail, arc: arc as u32 }))
                })
        };
        (0..count as Rank).into_par_iter().with_min_len(4096).all(is_sound).then_some(hierarchy)
    }
}

#[inline]
fn is_sound(hierarchy: &Hierarchy, map: &Map, leg: Leg) -> bool {
    let arc = hierarchy.arc(leg);
    if arc.head >= leg.tail.max(hierarchy.core) {
        false
    } else if arc.is_shortcut() {
        joins_its_halves(hierarchy, leg)
    } else if hierarchy.upward.is_two_way() {
        Direction::BOTH.into_iter().all(|direction| is_an_edge(hierarchy, map, Leg { direction, ..leg }))
    } else {
        is_an_edge(hierarchy, map, leg)
    }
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

#[inline]
fn is_an_edge(hierarchy: &Hierarchy, map: &Map, leg: Leg) -> bool {
    let (arc, index) = (hierarchy.arc(leg), hierarchy.edge(leg));
    let [tail, head] = [leg.tail, arc.head].map(|rank| hierarchy.nodes[rank as usize].into());
    let ends = if leg.direction == Forward { (tail, head) } else { (head, tail) };
    map.edges().get(index.index()).is_some_and(|edge| {
        (arc.hops, arc.cost.to_bits()) == (1, edge.cost.abs().to_bits())
            && ((edge.from, edge.to) == ends || (edge.to, edge.from) == ends && !map.is_one_way(index))
    })
}
