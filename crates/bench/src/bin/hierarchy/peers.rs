//! The peers, each prepared and used as its documentation advises.

#![allow(clippy::cast_sign_loss, reason = "no cost is negative")]

use std::hint::black_box;

use anyhow::Result;
use bench::{Race, timed};
use fast_paths::{FastGraph, InputGraph};
use graph_io::Map;
use petgraph::graph::{EdgeIndex, NodeIndex};
use route_index::Atlas;
use routingkit_cch::{CCH, CCHMetric, CCHOneToMany, CCHQuery};
use searchers::{Link, Network};

/// The map with costs that every peer takes: whole numbers from 1. Fractional costs are first scaled to a mean of 1,000.
pub fn whole_costs(atlas: &Atlas) -> Result<Network> {
    let (map, edges) = (atlas.map(), atlas.map().edges());
    let mean = edges.iter().map(|edge| edge.cost).sum::<f64>() / edges.len() as f64;
    let scale = if edges.iter().all(|edge| edge.cost.fract() == 0.0) { 1.0 } else { 1000.0 / mean };
    let links = edges.iter().enumerate().map(|(index, edge)| Link {
        from: edge.from,
        to: edge.to,
        cost: (edge.cost * scale).round().max(1.0),
        one_way: map.is_one_way(EdgeIndex::new(index)),
    });
    Ok(Network::new(map.node_count(), links)?)
}

pub struct Peers {
    fast_paths: FastGraph,
    /// The seconds that `fast_paths` took to prepare.
    pub building: f64,
    /// These need coordinates.
    pub customizable: Option<Customizable>,
}

impl Peers {
    pub fn new(network: &Network, map: &Map) -> Self {
        let mut input = InputGraph::new();
        for (from, arc) in network.all_arcs() {
            input.add_edge(from.index(), arc.to.index(), arc.cost as usize);
        }
        input.freeze();
        let (fast_paths, building) = timed(|| fast_paths::prepare(&input));
        Self { fast_paths, building, customizable: Customizable::new(network, map) }
    }

    /// What `fast_paths` holds in memory, and writes by default: three words for a node and five for an edge.
    pub fn bytes(&self) -> usize {
        let graph = &self.fast_paths;
        size_of::<u64>() * (3 * graph.get_num_nodes() + 5 * (graph.get_num_in_edges() + graph.get_num_out_edges()))
    }

    /// Enters the routes of `fast_paths` and then, given coordinates, the routes and the costs of `routingkit-cch`.
    pub fn enter<'a>(&'a self, race: Race<'a>) -> Race<'a> {
        let mut calculator = fast_paths::create_calculator(&self.fast_paths);
        let race = race.enter("fast_paths", move |from, to| {
            // It does not know of nodes without edges after the last one with.
            if from.max(to).index() >= self.fast_paths.get_num_nodes() {
                return (from == to).then_some(0.0);
            }
            let route = black_box(calculator.calc_path(&self.fast_paths, from.index(), to.index()));
            route.map(|route| route.get_weight() as f64)
        });
        let Some(peers) = &self.customizable else { return race };
        [true, false].into_iter().fold(race, |race, whole_route| {
            let mut query = CCHQuery::new(&peers.routingkit);
            race.enter("routingkit-cch", move |from, to| {
                query.add_source(from.index() as u32, 0);
                query.add_target(to.index() as u32, 0);
                let found = query.run();
                if whole_route {
                    black_box(found.node_path());
                }
                found.distance().map(f64::from)
            })
        })
    }
}

/// The two customizable hierarchies.
pub struct Customizable {
    routingkit: CCHMetric<'static>,
    cch: (cch::Cch, cch::Metric),
}

impl Customizable {
    fn new(network: &Network, map: &Map) -> Option<Self> {
        let position = |node| map.position(node).map(|point| (point.y as f32, point.x as f32));
        let (latitude, longitude): (Vec<_>, Vec<_>) = map.nodes().map(position).collect::<Option<_>>()?;
        let (tail, (head, weight)): (Vec<_>, (Vec<_>, Vec<_>)) = network
            .all_arcs()
            .map(|(from, arc)| (from.index() as u32, (arc.to.index() as u32, arc.cost as u32)))
            .unzip();
        let nodes = network.node_count() as u32;
        // `cch` ports this same ordering, so both get the one result.
        let order = routingkit_cch::compute_order_inertial(nodes, &tail, &head, &latitude, &longitude);
        // The metric borrows the structure for as long as it lives.
        let structure = Box::leak(Box::new(CCH::new(&order, &tail, &head, |_| {}, false)));
        let routingkit = CCHMetric::new(structure, weight.clone());

        let first_out = (0..=nodes).map(|node| tail.partition_point(|&tail| tail < node) as u32).collect();
        let graph = cch::graph::Graph { first_out, head, weight };
        let structure = cch::Cch::build(&graph, &order);
        let metric = structure.customize(&graph.weight);
        Some(Self { routingkit, cch: (structure, metric) })
    }

    /// The matrices of `routingkit-cch` and `cch`, row after row, each with the seconds that it took.
    pub fn matrices(&self, sources: &[NodeIndex], targets: &[NodeIndex]) -> [(Vec<f64>, f64); 2] {
        let [sources, targets] =
            [sources, targets].map(|nodes| nodes.iter().map(|node| node.index() as u32).collect::<Vec<_>>());
        let (rows, routingkit_seconds) = timed(|| {
            let mut query = CCHOneToMany::new(&self.routingkit, &targets);
            sources.iter().map(|&source| query.distances_from(source)).collect::<Vec<_>>()
        });
        let (costs, cch_seconds) =
            timed(|| cch::distance_matrix(&self.cch.0.view(), &self.cch.1.view(), &sources, &targets));
        let as_ours = |cost: Option<u32>| cost.filter(|&cost| cost != cch::INF_WEIGHT).map_or(f64::INFINITY, f64::from);
        [
            (rows.into_iter().flatten().map(as_ours).collect(), routingkit_seconds),
            (costs.into_iter().map(Some).map(as_ours).collect(), cch_seconds),
        ]
    }
}
