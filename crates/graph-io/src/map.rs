//! The one type that every format loads into.

use std::borrow::Cow;
use std::sync::OnceLock;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex, UnGraph};

use crate::error::quoted;
use crate::lookup::Indexes;
use crate::strings::Strings;
use crate::{Error, limits};

/// An edge as the file gives it. Unless it [is one-way](Map::is_one_way), it also leads back at the same cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Where it starts.
    pub from: NodeIndex,
    /// Where it ends.
    pub to: NodeIndex,
    /// Finite and not negative.
    pub cost: f64,
}

/// What a map's coordinates lie on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A plane, in any unit.
    Plane,
    /// The Earth: x is longitude and y latitude, in degrees.
    Sphere,
    /// Square cells with eight neighbours: x is the column and y the row, from the top left.
    Grid,
}

/// A position on a [`Surface`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// On a sphere, the longitude.
    pub x: f64,
    /// On a sphere, the latitude.
    pub y: f64,
}

impl Point {
    pub(crate) const NOWHERE: Self = Self { x: f64::NAN, y: f64::NAN };

    #[expect(clippy::cast_sign_loss, reason = "a cell's coordinates are whole and not negative")]
    pub(crate) fn row_and_column(self) -> (u64, u64) {
        (self.y as u64, self.x as u64)
    }

    pub(crate) fn lies_on(self, surface: Surface) -> bool {
        match surface {
            // Some data sets count longitude from 0 to 360.
            Surface::Sphere => (-180.0..=360.0).contains(&self.x) && self.y.abs() <= 90.0,
            Surface::Plane | Surface::Grid => self.x.abs() <= limits::COORDINATE && self.y.abs() <= limits::COORDINATE,
        }
    }
}

/// A heuristic written into the map, for one goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The goal that the estimates are for.
    pub goal: NodeIndex,
    /// Estimated costs to the goal, in file order. An unlisted node counts as 0.
    pub estimates: Vec<(NodeIndex, f64)>,
}

/// A map as the kind of petgraph graph that keeps its directions.
#[derive(Clone, Debug)]
pub enum Graph {
    /// Every edge is two-way: [`Map::un_graph`].
    Undirected(UnGraph<(), f64>),
    /// Some edge is one-way: [`Map::di_graph`].
    Directed(DiGraph<(), f64>),
}

/// How nodes are named.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ids {
    /// From 1 up to this count.
    Numbers(usize),
    /// `x,y` of each position. Positions run row by row.
    Cells,
    Names(Strings),
}

impl Default for Ids {
    fn default() -> Self {
        Self::Numbers(0)
    }
}

/// Nodes and edges, numbered from 0 in file order, with their names and coordinates.
///
/// A method that takes a node or an edge may panic on one that is not of this map.
#[derive(Debug, Default)]
pub struct Map {
    pub(crate) name: Option<String>,
    pub(crate) unit: Option<String>,
    pub(crate) ids: Ids,
    pub(crate) labels: Strings,
    pub(crate) surface: Option<Surface>,
    /// One for each node, or none without a surface.
    pub(crate) positions: Vec<Point>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) one_way: Vec<bool>,
    pub(crate) edge_names: Strings,
    pub(crate) tables: Vec<Table>,
    pub(crate) two_way_edges: OnceLock<Vec<EdgeIndex>>,
    pub(crate) indexes: Indexes,
}

impl Map {
    /// The map's own name, if the file gives one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The unit of the costs, if the file gives one.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// How many nodes there are: at least one.
    pub fn node_count(&self) -> usize {
        match &self.ids {
            Ids::Numbers(count) => *count,
            Ids::Cells => self.positions.len(),
            Ids::Names(names) => names.len(),
        }
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeIndex> + Clone + use<> {
        (0..self.node_count()).map(NodeIndex::new)
    }

    /// A node's unique name: the file's own, a DIMACS number, or `x,y` on a grid.
    pub fn id(&self, node: NodeIndex) -> Cow<'_, str> {
        match &self.ids {
            Ids::Numbers(_) => (node.index() + 1).to_string().into(),
            Ids::Cells => {
                let (y, x) = self.positions[node.index()].row_and_column();
                format!("{x},{y}").into()
            }
            Ids::Names(names) => names.get(node.index()).into(),
        }
    }

    /// A node's second name, which need not be unique.
    pub fn label(&self, node: NodeIndex) -> Option<&str> {
        self.labels.non_empty(node.index())
    }

    /// What the coordinates lie on, or `None` if no node has any.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// A node's coordinates. Some nodes may have them and others not.
    #[inline]
    pub fn position(&self, node: NodeIndex) -> Option<Point> {
        self.positions.get(node.index()).copied().filter(|point| !point.x.is_nan())
    }

    /// How many edges there are. A two-way edge counts once.
    pub fn edge_count(&self) -> usize {
        self.one_way.len()
    }

    /// One edge.
    #[inline]
    pub fn edge(&self, edge: EdgeIndex) -> Edge {
        self.edges[edge.index()]
    }

    /// Every edge, in order.
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Whether an edge leads only from its `from` to its `to`.
    #[inline]
    pub fn is_one_way(&self, edge: EdgeIndex) -> bool {
        self.one_way[edge.index()]
    }

    /// Whether any edge is one-way.
    pub fn is_directed(&self) -> bool {
        self.one_way.contains(&true)
    }

    /// The name of an edge's road or line.
    pub fn edge_name(&self, edge: EdgeIndex) -> Option<&str> {
        self.edge_names.non_empty(edge.index())
    }

    /// The heuristic tables, each for another goal.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// Builds an undirected graph if every edge is two-way, else a directed one.
    pub fn graph(&self) -> Graph {
        self.un_graph().map_or_else(|_| Graph::Directed(self.di_graph()), Graph::Undirected)
    }

    /// Builds an undirected graph with the map's node and edge numbers.
    ///
    /// # Errors
    /// If an edge is one-way, since its direction would be lost.
    pub fn un_graph(&self) -> Result<UnGraph<(), f64>, Error> {
        if let Some(edge) = self.one_way.iter().position(|&one_way| one_way) {
            let Edge { from, to, .. } = self.edge(EdgeIndex::new(edge));
            let (from, to) = (quoted(&self.id(from)), quoted(&self.id(to)));
            let cause = format!("edge {edge}, from {from} to {to}, is one-way, which an UnGraph cannot hold");
            return Err(Error::usage(cause).mend("ask for the DiGraph"));
        }
        Ok(self.graph_with(&[]))
    }

    /// Builds a directed graph with the map's node numbers. Arc `i` is edge `i`; after those come the ways back
    /// along the two-way edges, in order. [`Map::edge_of_arc`] gives any arc's edge.
    pub fn di_graph(&self) -> DiGraph<(), f64> {
        self.graph_with(self.two_way_edges())
    }

    /// The map's edge behind an edge of [`Map::di_graph`] or [`Map::un_graph`].
    #[inline]
    pub fn edge_of_arc(&self, arc: EdgeIndex) -> EdgeIndex {
        arc.index().checked_sub(self.edge_count()).map_or(arc, |back| self.two_way_edges()[back])
    }

    fn two_way_edges(&self) -> &[EdgeIndex] {
        self.two_way_edges
            .get_or_init(|| (0..self.edge_count()).map(EdgeIndex::new).filter(|&edge| !self.is_one_way(edge)).collect())
    }

    fn graph_with<Ty: petgraph::EdgeType>(&self, ways_back: &[EdgeIndex]) -> petgraph::Graph<(), f64, Ty> {
        let mut graph = petgraph::Graph::with_capacity(self.node_count(), self.edge_count() + ways_back.len());
        for _ in self.nodes() {
            graph.add_node(());
        }
        for &Edge { from, to, cost } in self.edges() {
            graph.add_edge(from, to, cost);
        }
        for &edge in ways_back {
            let Edge { from, to, cost } = self.edge(edge);
            graph.add_edge(to, from, cost);
        }
        graph
    }
}
