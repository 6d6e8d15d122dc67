//! The nodes and edges of a `<graph>`, on their way into a map.

use petgraph::graph::NodeIndex;

use super::keys::{Field, Schema, Values};
use crate::error::{counted, quoted};
use crate::formats::columns::{self, half_a_position, incomplete};
use crate::roster::Roster;
use crate::sheet::is_missing;
use crate::strings::Strings;
use crate::{Edge, Error, Loaded, Map, Options, Point, Surface, limits};

pub(super) struct Graph<'a> {
    pub schema: Schema,
    values: Values,
    /// A bit for each field that the current node or edge has given.
    given: u8,
    options: &'a Options,
    map: Map,
    roster: Roster,
    /// The element that is being read: its line, and what its start tag said.
    line: u64,
    node: NodeIndex,
    ends: [String; 2],
    directed: bool,
    /// Edges that came before one of their nodes, each with its line, and their ends.
    early: Vec<(usize, u64)>,
    early_ends: Strings,
    skipped: usize,
}

impl<'a> Graph<'a> {
    pub fn new(schema: Schema, options: &'a Options) -> Self {
        Self {
            values: schema.defaults.clone(),
            given: 0,
            schema,
            options,
            map: Map::default(),
            roster: Roster::default(),
            line: 0,
            node: NodeIndex::end(),
            ends: Default::default(),
            directed: false,
            early: Vec::new(),
            early_ends: Strings::default(),
            skipped: 0,
        }
    }

    pub fn start_node(&mut self, id: &str, line: u64) -> Result<(), Error> {
        (self.node, self.line) = (self.roster.declare(id)?, line);
        self.reset([Field::X, Field::Y, Field::Label]);
        Ok(())
    }

    pub fn end_node(&mut self) -> Result<(), Error> {
        self.add_node().map_err(|error| error.on_line(self.line, ""))
    }

    pub fn start_edge(&mut self, ends: [&str; 2], directed: bool, line: u64) {
        ends.into_iter().zip(&mut self.ends).for_each(|(end, kept)| end.clone_into(kept));
        (self.directed, self.line) = (self.options.directed.unwrap_or(directed), line);
        self.reset([Field::Cost, Field::EdgeName]);
    }

    pub fn end_edge(&mut self) -> Result<(), Error> {
        self.add_edge().map_err(|error| error.on_line(self.line, ""))
    }

    pub fn set(&mut self, field: Field, text: &str) -> Result<(), Error> {
        let bit = 1 << field as u8;
        if self.given & bit != 0 && matches!(field, Field::Cost | Field::X | Field::Y) && self.values.get(field) != text
        {
            let cause = format!("one value is given as both {} and {}", quoted(self.values.get(field)), quoted(text));
            return Err(Error::ambiguous(cause).mend("remove one <data>"));
        }
        self.given |= bit;
        self.values.set(field, text);
        Ok(())
    }

    fn reset<const COUNT: usize>(&mut self, fields: [Field; COUNT]) {
        self.given = 0;
        for field in fields {
            self.values.set(field, self.schema.defaults.get(field));
        }
    }

    fn number(&self, field: Field, what: &str) -> Result<Option<f64>, Error> {
        let text = self.values.get(field);
        let not_a_number = |_| {
            Error::invalid(format!("the {what} {} is not a number", quoted(text)))
                .mend("write digits and a decimal point")
        };
        (!is_missing(text)).then(|| text.parse().map_err(not_a_number)).transpose()
    }

    fn add_node(&mut self) -> Result<(), Error> {
        self.map.set_label(self.node, self.values.get(Field::Label))?;
        match (self.number(Field::X, "coordinate")?, self.number(Field::Y, "coordinate")?) {
            (Some(x), Some(y)) => self.map.place(self.node, Point { x, y }, self.schema.surface),
            (None, None) => Ok(()),
            _ => Err(half_a_position()),
        }
    }

    fn add_edge(&mut self) -> Result<(), Error> {
        let [from, to] = &self.ends;
        let Some(cost) = self.number(Field::Cost, "cost")?.filter(|_| !from.is_empty() && !to.is_empty()) else {
            self.skipped += 1;
            return match (self.options.skip_incomplete, from.is_empty() || to.is_empty()) {
                (true, _) => Ok(()),
                (false, true) => Err(incomplete("this edge", if from.is_empty() { "source" } else { "target" })),
                (false, false) => Err(incomplete(
                    &format!("the edge from {} to {}", quoted(from), quoted(to)),
                    &self.schema.cost.quoted(),
                )),
            };
        };
        let known = self.roster.get(from).zip(self.roster.get(to));
        if known.is_none() {
            limits::push(&mut self.early, (self.map.edge_count(), self.line))?;
            self.early_ends.push(from)?;
            self.early_ends.push(to)?;
        }
        let (from, to) = known.unwrap_or_default();
        self.map.add_edge(Edge { from, to, cost }, self.directed, self.values.get(Field::EdgeName))
    }

    pub fn finish(mut self, mut notes: Vec<String>) -> Result<Loaded, Error> {
        for (position, &(edge, line)) in self.early.iter().enumerate() {
            let end = |side| {
                self.roster
                    .listed(self.early_ends.get(2 * position + side), "the graph's nodes")
                    .map_err(|error| error.on_line(line, ""))
            };
            self.map.edges[edge] = Edge { from: end(0)?, to: end(1)?, ..self.map.edges[edge] };
        }
        if self.skipped > 0 {
            notes.push(format!("skipped {}", counted(self.skipped, "incomplete edge")));
        }

        let is_osmnx = self.values.get(Field::CreatedWith).starts_with("OSMnx");
        let crs = self.values.get(Field::Crs).to_ascii_lowercase();
        let in_degrees = crs.contains("epsg:4326") || crs.contains("longlat") || (is_osmnx && crs.is_empty());
        if in_degrees && self.map.surface == Some(Surface::Plane) && !self.map.take_as_degrees() {
            notes.push(
                "x and y are not degrees, whatever the graph's crs says, so they are taken to lie on a plane"
                    .to_owned(),
            );
        }
        self.map.unit = match self.schema.cost.name.as_str() {
            "length" if is_osmnx => Some("m".to_owned()),
            "travel_time" if is_osmnx => Some("s".to_owned()),
            _ => columns::unit(&self.schema.cost),
        };
        self.map.name = Some(self.values.get(Field::MapName).to_owned()).filter(|name| !name.is_empty());
        Ok(Loaded { map: self.roster.finish(self.map)?, notes })
    }
}
