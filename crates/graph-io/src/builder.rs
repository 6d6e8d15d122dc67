//! The checks that every format's nodes and edges pass on their way into a [`Map`].

use petgraph::graph::NodeIndex;

use crate::names::normalised;
use crate::{Edge, Error, Map, Point, Surface, limits};

/// Checks a cost or an estimate, which `what` names.
#[inline]
pub(crate) fn checked_cost(value: f64, what: &str) -> Result<f64, Error> {
    // Adding zero turns -0 into 0, whose bits sort first.
    if (0.0..=f64::MAX).contains(&value) { Ok(value + 0.0) } else { Err(bad_cost(value, what)) }
}

#[cold]
fn bad_cost(value: f64, what: &str) -> Error {
    if value < 0.0 {
        Error::invalid(format!("the {what} {value:?} is negative").replace(".0 ", " "))
            .mend(format!("every {what} must be 0 or more"))
    } else {
        Error::invalid(format!("the {what} is not a finite number"))
            .mend("write a number from 0 to 1.79e308, and leave out what cannot be travelled")
    }
}

impl Map {
    #[inline]
    pub(crate) fn add_edge(&mut self, edge: Edge, one_way: bool, name: &str) -> Result<(), Error> {
        limits::at_most(self.edge_count() as u64 + 1, limits::EDGES, "edges")?;
        if !name.is_empty() {
            self.name_next_edge(name)?;
        }
        limits::push(&mut self.edges, Edge { cost: checked_cost(edge.cost, "cost")?, ..edge })?;
        limits::push(&mut self.one_way, one_way)
    }

    #[inline(never)]
    fn name_next_edge(&mut self, name: &str) -> Result<(), Error> {
        self.edge_names.set(self.edge_count(), &normalised(name))
    }

    /// Labels a node that comes after all labelled so far.
    pub(crate) fn set_label(&mut self, node: NodeIndex, label: &str) -> Result<(), Error> {
        self.labels.set(node.index(), &normalised(label))
    }

    pub(crate) fn place(&mut self, node: NodeIndex, point: Point, surface: Surface) -> Result<(), Error> {
        if *self.surface.get_or_insert(surface) != surface {
            return Err(Error::invalid("some nodes have lat and lon, and others x and y")
                .mend("use one kind of coordinates for the whole map"));
        }
        if !point.lies_on(surface) {
            let Point { x, y } = point;
            return Err(if surface == Surface::Sphere {
                Error::invalid(format!("latitude {y:?}, longitude {x:?} is not on the Earth"))
                    .mend("latitude runs from -90 to 90, and longitude from -180 to 180; are they swapped?")
            } else {
                Error::invalid(format!("a coordinate must be a number within {:e} of 0", limits::COORDINATE))
            });
        }
        limits::grow(&mut self.positions, node.index() + 1, Point::NOWHERE)?;
        self.positions[node.index()] = point;
        Ok(())
    }

    /// Takes x and y as longitude and latitude, if they all can be.
    pub(crate) fn take_as_degrees(&mut self) -> bool {
        let can_be = self.positions.iter().all(|point| point.x.is_nan() || point.lies_on(Surface::Sphere));
        if can_be {
            self.surface = Some(Surface::Sphere);
        }
        can_be
    }

    /// The last step of every reader.
    pub(crate) fn finished(mut self) -> Result<Self, Error> {
        /// What a graph and one search on it take.
        const NODE_BYTES: usize = 48;
        const ARC_BYTES: usize = 24;

        let nodes = self.node_count();
        if nodes == 0 {
            return Err(Error::invalid("the map is empty").mend("give it at least one edge"));
        }
        if self.surface.is_some() {
            limits::grow(&mut self.positions, nodes, Point::NOWHERE)?;
        }
        let graph_bytes = nodes.saturating_mul(NODE_BYTES).saturating_add(self.edge_count().saturating_mul(ARC_BYTES));
        limits::room_for(graph_bytes)?;
        Ok(self)
    }
}
