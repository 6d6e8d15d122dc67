//! The hierarchy and all that stands on it, against `fast_paths`, `routingkit-cch` and `cch`.
//!
//! Parts: `peers`, and `alone`, which runs no peer and so suits maps of millions of nodes.
//! Needs `--features hierarchy-peers`.

mod heap;
mod peers;

use std::hint::black_box;

use anyhow::{Result, ensure};
use bench::Cell::{self, Blank, Bytes, Ratio, Time};
use bench::{Args, Pair, Race, Table, cost_of, random_pairs, short_pairs, timed};
use petgraph::graph::NodeIndex;
use rayon::ThreadPoolBuilder;
use route_index::{Atlas, Hierarchy, Labels};
use searchers::Network;

use self::peers::{Customizable, Peers, whole_costs};

const PAIRS: usize = 8000;
/// Enough that the labels come from memory rather than from the cache.
const LABEL_PAIRS: usize = 400_000;
const MATRIX_SIDE: usize = 1000;

fn main() -> Result<()> {
    let args = Args::parse()?;
    ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let mut report = Report::new();
    for source in args.sources() {
        let atlas = Atlas::new(source.load()?);
        let peak = report.alone(&source.name, &atlas, args.pairs_or(PAIRS))?;
        if args.wants("peers") {
            report.against_peers(&source.name, &atlas, args.pairs_or(PAIRS), peak)?;
        }
    }
    let Report { routes, short_routes, building, size, labels, matrix, alone } = report;
    println!("{routes}\n{short_routes}\n{building}\n{size}\n{labels}\n{matrix}\n{alone}");
    Ok(())
}

struct Report {
    routes: Table,
    short_routes: Table,
    building: Table,
    size: Table,
    labels: Table,
    matrix: Table,
    alone: Table,
}

impl Report {
    fn new() -> Self {
        let routes = ["hierarchy", "fast_paths", "ratio", "routingkit-cch", "ratio"];
        Self {
            routes: Table::new("Whole routes, random queries (targets: 3.5x fast_paths, 2x routingkit-cch)", &routes),
            short_routes: Table::new("Whole routes, short queries", &routes),
            building: Table::new(
                "Building on 2 threads (targets: 3x fast_paths, a peak of at most 600 B a node)",
                &["hierarchy", "fast_paths", "ratio", "peak a node"],
            ),
            size: Table::new(
                "Size a node, and as a multiple of fast_paths' (target: at most 2x)",
                &["fast_paths", "in memory", "ratio", "on disk", "ratio", "ratio to its 32-bit file"],
            ),
            labels: Table::new(
                "Hub labels, cost only (targets: 30x the fastest peer, at most 1 KB a node on a two-way map)",
                &["labels", "fastest peer", "ratio", "short queries", "fastest peer", "ratio", "size a node"],
            ),
            matrix: Table::new(
                "1,000 x 1,000 cost matrix on one thread (target: 3x the faster peer)",
                &["hierarchy", "routingkit-cch", "cch", "ratio"],
            ),
            alone: Table::new(
                "On the map's own costs, without peers",
                &[
                    "build",
                    "peak a node",
                    "size a node",
                    "route",
                    "cost",
                    "matrix",
                    "labels: build",
                    "size a node",
                    "cost",
                ],
            ),
        }
    }

    /// Returns the peak memory of building, for each node.
    fn alone(&mut self, name: &str, atlas: &Atlas, pair_count: usize) -> Result<Cell> {
        let (network, nodes) = (atlas.network(), atlas.map().node_count());
        let a_node = |bytes| Bytes(bytes as f64 / nodes as f64);
        let peak = a_node(heap::peak(|| build(network)));
        let (hierarchy, building) = timed(|| {
            let hierarchy = atlas.prepare(|_| {});
            hierarchy.query();
            hierarchy
        });
        let (mut for_routes, mut for_costs) = (hierarchy.query(), hierarchy.query());
        let [route, cost] = Race::new(&random_pairs(nodes, pair_count))
            .enter("route", |from, to| cost_of(for_routes.route(from, to)))
            .enter("cost", |from, to| for_costs.cost(from, to).ok()?)
            .run()?;
        let (sources, targets): (Vec<_>, Vec<_>) = random_pairs(nodes, MATRIX_SIDE).into_iter().unzip();
        let (_, matrix) = time_matrix(hierarchy, &sources, &targets)?;
        let mut cells = vec![Time(building), peak, a_node(hierarchy.bytes()), Time(route), Time(cost), Time(matrix)];
        cells.extend(match timed(|| Labels::new(hierarchy)) {
            (Ok(labels), building) => {
                let cost = time_labels(&labels, &random_pairs(nodes, LABEL_PAIRS))?;
                [Time(building), a_node(labels.bytes()), Time(cost)]
            }
            (Err(_), _) => [Blank; 3],
        });
        self.alone.row(name, cells);
        Ok(peak)
    }

    fn against_peers(&mut self, name: &str, atlas: &Atlas, pair_count: usize, peak: Cell) -> Result<()> {
        let network = whole_costs(atlas)?;
        let nodes = network.node_count();
        let a_node = |bytes| Bytes(bytes / nodes as f64);
        let (hierarchy, building) = timed(|| build(&network));
        let peers = Peers::new(&network, atlas.map());
        self.building.row(name, [Time(building), Time(peers.building), Ratio(peers.building / building), peak]);

        let (theirs, memory, disk) = (peers.bytes() as f64, hierarchy.bytes() as f64, disk_bytes(atlas)? as f64);
        let [memory, disk_cells] = [memory, disk].map(|ours| [a_node(ours), Ratio(ours / theirs)]);
        self.size.row(name, [&[a_node(theirs)][..], &memory, &disk_cells, &[Ratio(2.0 * disk / theirs)]].concat());

        let labels = Labels::new(&hierarchy)?;
        let mut label_cells = Vec::new();
        for (table, pairs) in [
            (&mut self.routes, random_pairs(nodes, LABEL_PAIRS)),
            (&mut self.short_routes, short_pairs(&network, LABEL_PAIRS / 4)),
        ] {
            let mut query = hierarchy.query();
            let race = Race::new(&pairs[..pair_count.min(pairs.len())])
                .enter("labels", |from, to| labels.cost(from, to).ok()?)
                .enter("hierarchy", |from, to| cost_of(query.route(from, to)));
            let times: Vec<f64> = peers.enter(race).run()?;
            let versus = |peer: Option<&f64>| peer.map_or([Blank; 2], |&peer| [Time(peer), Ratio(peer / times[1])]);
            table.row(name, [&[Time(times[1])][..], &versus(times.get(2)), &versus(times.get(3))].concat());

            let (ours, fastest) = (time_labels(&labels, &pairs)?, times[2..].iter().copied().fold(f64::MAX, f64::min));
            label_cells.extend([Time(ours), Time(fastest), Ratio(fastest / ours)]);
        }
        self.labels.row(name, label_cells.into_iter().chain([a_node(labels.bytes() as f64)]));

        if let Some(peers) = &peers.customizable {
            self.matrix.row(name, race_matrices(&hierarchy, peers)?);
        }
        Ok(())
    }
}

/// Builds a hierarchy with the tables that its queries share.
fn build(network: &Network) -> Hierarchy {
    let hierarchy = Hierarchy::new(network);
    hierarchy.query();
    hierarchy
}

/// The index file without names and coordinates, counting each edge of the map at its widest.
fn disk_bytes(atlas: &Atlas) -> Result<usize> {
    let (mut file, mut map) = (Vec::new(), Vec::new());
    atlas.write(&mut file)?;
    atlas.map().write_binary(&mut map)?;
    Ok(file.len() - map.len() + size_of_val(atlas.map().edges()) + atlas.map().edge_count().div_ceil(8))
}

fn time_labels(labels: &Labels, pairs: &[Pair]) -> Result<f64> {
    let [seconds] = Race::new(pairs).enter("labels", |from, to| labels.cost(from, to).ok()?).run()?;
    Ok(seconds)
}

/// A matrix, and the time that it takes on one thread.
fn time_matrix(hierarchy: &Hierarchy, sources: &[NodeIndex], targets: &[NodeIndex]) -> Result<(Vec<Vec<f64>>, f64)> {
    let work = || hierarchy.matrix(targets)?.rows(sources).collect::<Result<Vec<_>, _>>();
    let (rows, seconds) = ThreadPoolBuilder::new().num_threads(1).build()?.install(|| timed(work));
    Ok((rows?, seconds))
}

fn race_matrices(hierarchy: &Hierarchy, peers: &Customizable) -> Result<[Cell; 4]> {
    let (sources, targets): (Vec<_>, Vec<_>) = random_pairs(hierarchy.node_count(), MATRIX_SIDE).into_iter().unzip();
    let mut best = [f64::MAX; 3];
    for _ in 0..3 {
        let (rows, ours) = time_matrix(hierarchy, &sources, &targets)?;
        let [routingkit, cch] = black_box(peers.matrices(&sources, &targets));
        ensure!(rows.concat() == routingkit.0 && routingkit.0 == cch.0, "the matrices differ");
        for (best, seconds) in best.iter_mut().zip([ours, routingkit.1, cch.1]) {
            *best = best.min(seconds);
        }
    }
    let [ours, routingkit, cch] = best;
    Ok([Time(ours), Time(routingkit), Time(cch), Ratio(routingkit.min(cch) / ours)])
}
