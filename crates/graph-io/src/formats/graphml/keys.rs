//! The `<key>` declarations, and which of them the map needs.

use foldhash::{HashMap, HashSet};

use crate::formats::columns::{self, Axes, EDGE_NAMES, NODE_LABELS};
use crate::sheet::{Column, Header};
use crate::{Error, Options, Surface, limits};

/// One `<key>`.
pub(super) struct Key {
    pub id: String,
    pub name: String,
    /// `node`, `edge`, `graph` or `all`.
    pub domain: String,
    pub default: String,
}

impl Key {
    fn is_for(&self, domain: &str) -> bool {
        self.domain == domain || self.domain == "all"
    }
}

/// What a `<data>` element gives the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    X,
    Y,
    Label,
    Cost,
    EdgeName,
    MapName,
    Crs,
    CreatedWith,
}

/// The fields of the current node, the current edge and the graph.
#[derive(Clone, Default)]
pub(super) struct Values([String; 8]);

impl Values {
    #[inline]
    pub fn get(&self, field: Field) -> &str {
        &self.0[field as usize]
    }

    #[inline]
    pub fn set(&mut self, field: Field, text: &str) {
        text.clone_into(&mut self.0[field as usize]);
    }
}

/// The keys that hold the fields of one kind of element.
#[derive(Default)]
pub(super) struct Domain(HashMap<String, Field>);

impl Domain {
    #[inline]
    pub fn field(&self, key: &str) -> Option<Field> {
        if self.0.len() <= 4 {
            self.0.iter().find(|(id, _)| *id == key).map(|(_, &field)| field)
        } else {
            self.0.get(key).copied()
        }
    }
}

/// What the declarations come to.
pub(super) struct Schema {
    pub graph: Domain,
    pub node: Domain,
    pub edge: Domain,
    pub defaults: Values,
    pub surface: Surface,
    /// The attribute that holds the cost.
    pub cost: Column,
}

impl Schema {
    pub fn of(keys: &[Key], options: &Options, notes: &mut Vec<String>) -> Result<Self, Error> {
        // NetworkX declares a name once for each type that its values have.
        let names = |domain| {
            let mut seen = HashSet::default();
            Header::new(
                keys.iter()
                    .filter(|key| key.is_for(domain))
                    .map(|key| key.name.as_str())
                    .filter(|&name| seen.insert(name)),
            )
        };
        let mut defaults = Values::default();
        let mut domain = |domain, fields: &[(Option<&Column>, Field)]| {
            let mut ids = HashMap::default();
            for key in keys.iter().filter(|key| key.is_for(domain)) {
                if let Some(&(_, field)) =
                    fields.iter().find(|(column, _)| column.is_some_and(|column| column.name == key.name))
                {
                    ids.insert(key.id.clone(), field);
                    if !key.default.is_empty() {
                        defaults.set(field, &key.default);
                    }
                }
            }
            Domain(ids)
        };

        let (of_graph, of_nodes, of_edges) = (names("graph"), names("node"), names("edge"));
        let cost = columns::cost(&of_edges, |_| true, options, "edge attribute", notes)?;
        let axes = Axes::of(&of_nodes)?;
        let (x, y) = axes.map(|axes| (axes.x, axes.y)).unzip();
        let about = [("name", Field::MapName), ("crs", Field::Crs), ("createdwith", Field::CreatedWith)];
        let schema = Self {
            graph: domain("graph", &about.map(|(key, field)| (first(&of_graph, &[key]), field))),
            node: domain("node", &[(x, Field::X), (y, Field::Y), (first(&of_nodes, &NODE_LABELS), Field::Label)]),
            edge: domain("edge", &[(Some(cost), Field::Cost), (first(&of_edges, &EDGE_NAMES), Field::EdgeName)]),
            defaults,
            surface: axes.map_or(Surface::Plane, |axes| axes.surface),
            cost: cost.clone(),
        };
        for default in &schema.defaults.0 {
            limits::at_most(default.len() as u64, limits::DEFAULT_BYTES, "bytes in a key's default")?;
        }
        Ok(schema)
    }
}

fn first<'a>(header: &'a Header, keys: &[&str]) -> Option<&'a Column> {
    keys.iter().find_map(|&key| header.columns().find(|column| column.key == key))
}
