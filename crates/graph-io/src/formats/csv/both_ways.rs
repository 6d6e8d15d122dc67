//! A file that says nothing of direction, but lists a pair in both directions, may mean its rows to be one-way.

use crate::error::quoted;
use crate::{Edge, Error, Map, limits};

/// Refuses a map that lists some pair both ways, unless one-way and two-way rows would give the same costs.
/// `lines` holds the line of each edge.
pub(super) fn check(map: &Map, lines: &[u32]) -> Result<(), Error> {
    let edges = map.edges();
    let (mut equal, mut unequal, mut single) = (None, None, None);
    for_each_pair(map, |pair| {
        let cheapest = |upwards: bool| {
            let that_way = pair
                .iter()
                .map(|&(_, edge)| edge as usize)
                .filter(|&edge| (edges[edge].from < edges[edge].to) == upwards);
            that_way.min_by(|&a, &b| edges[a].cost.total_cmp(&edges[b].cost))
        };
        match (pair.len() > 1).then(|| cheapest(true).zip(cheapest(false))).flatten() {
            Some((up, down)) if edges[up].cost == edges[down].cost => {
                _ = equal.get_or_insert((up.min(down), up.max(down)));
            }
            Some((up, down)) => _ = unequal.get_or_insert((up.min(down), up.max(down))),
            None => _ = single.get_or_insert(pair[0].1 as usize),
        }
    })?;

    let describe = |edge: usize| {
        let Edge { from, to, cost } = edges[edge];
        format!("{} to {} (line {}, cost {cost})", quoted(&map.id(from)), quoted(&map.id(to)), lines[edge])
    };
    let ((first, second), but) = match (unequal, equal, single) {
        (Some(pair), ..) => (pair, String::new()),
        (None, Some(pair), Some(single)) => (pair, format!(", but no way back for {}", describe(single))),
        _ => return Ok(()),
    };
    let cause = format!(
        "rows may be one-way or two-way: the file lists both {} and {}{but}",
        describe(first),
        describe(second)
    );
    let mend = "pass --directed if each row is one-way, or --undirected if each is two-way";
    Err(Error::ambiguous(cause).mend(mend).on_line(lines[second].into(), ""))
}

/// Hands over the edges between each two nodes, as (higher end, edge). Loops are left out.
fn for_each_pair(map: &Map, mut visit: impl FnMut(&[(u32, u32)])) -> Result<(), Error> {
    let links = || {
        let ends = map.edges().iter().map(|edge| (edge.from.min(edge.to).index(), edge.from.max(edge.to).index()));
        (0_u32..).zip(ends).filter(|(_, (low, high))| low != high)
    };
    // A counting sort by the lower end.
    let (mut next, mut sorted) = (Vec::new(), limits::with_capacity(map.edge_count())?);
    limits::grow(&mut next, map.node_count(), 0_u32)?;
    links().for_each(|(_, (low, _))| next[low] += 1);
    let total = next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    limits::grow(&mut sorted, total as usize, (0, 0))?;
    for (edge, (low, high)) in links() {
        sorted[next[low] as usize] = (high as u32, edge);
        next[low] += 1;
    }
    let mut start = 0;
    for end in next {
        let of_one_node = &mut sorted[start..end as usize];
        of_one_node.sort_unstable();
        of_one_node.chunk_by(|a, b| a.0 == b.0).for_each(&mut visit);
        start = end as usize;
    }
    Ok(())
}
