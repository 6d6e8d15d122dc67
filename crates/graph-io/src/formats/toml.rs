//! waypath's own map format.

use std::collections::HashSet;
use std::ops::Range;

use petgraph::graph::NodeIndex;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::builder::checked_cost;
use crate::error::quoted;
use crate::input::Input;
use crate::names::nearest_spellings;
use crate::roster::Roster;
use crate::{Edge, Error, Loaded, Map, Options, Point, Surface, Table, limits};

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const MAP_KEYS: [&str; 6] = ["name", "unit", "directed", "edges", "nodes", "estimates"];
const EDGE_KEYS: [&str; 5] = ["from", "to", "cost", "one_way", "name"];
const NODE_KEYS: [&str; 5] = ["x", "y", "lat", "lon", "label"];
const TOO_LARGE: &str = "keep a map of this size as CSV or DIMACS, which take far less memory to read";
const EDGE: &str = r#"{ from = "A", to = "B", cost = 1 }"#;

pub(super) fn read(input: Input<'_>, _: &Options) -> Result<Loaded, Error> {
    let text = input.into_text(limits::TOML_BYTES)?.ok_or_else(|| {
        Error::too_large(format!("the file is past the limit of {} GiB for TOML", limits::TOML_BYTES >> 30))
            .mend(TOO_LARGE)
    })?;
    Ok(Loaded { map: parse(&text)?, notes: Vec::new() })
}

impl Map {
    /// Reads a TOML map from text. Errors call it `file_name`.
    ///
    /// # Errors
    /// If the text is not a valid map.
    pub fn from_toml(text: &str, file_name: &str) -> Result<Self, Error> {
        parse(text).map_err(|error| error.in_file(file_name))
    }
}

/// A generous guess at what the toml crate allocates, which aborts if it cannot.
fn parser_bytes(text: &str) -> usize {
    let bytes_for = |pair: &[u8]| match pair {
        // Nesting past the parser's limit makes no tables, and should get its own message.
        [b'}' | b']', b'}' | b']'] | [b'{' | b'[', _] => 120,
        [_, b'}' | b']'] => 600,
        [b'.', next] if !next.is_ascii_digit() => 600,
        [b',' | b'=' | b'.' | b'\n', _] => 200,
        _ => 30,
    };
    text.as_bytes().windows(2).map(bytes_for).fold(0, usize::saturating_add)
}

fn parse(text: &str) -> Result<Map, Error> {
    limits::room_for(parser_bytes(text)).map_err(|error| error.mend(TOO_LARGE))?;
    let root = DeTable::parse(text).map_err(|error| {
        let fault = Error::invalid(format!("this is not valid TOML: {}", error.message()))
            .mend(format!("text goes in straight quotes, numbers take a decimal point, and an edge reads {EDGE},"));
        match error.span() {
            Some(span) => fault.at_span(text, span),
            None => fault,
        }
    })?;
    Reader { text, map: Map::default(), roster: Roster::default(), has_node_list: false, first_spans: Vec::new() }
        .read(root.get_ref())
}

struct Reader<'a> {
    text: &'a str,
    map: Map,
    roster: Roster,
    has_node_list: bool,
    /// Where each node is brought up, without a node list.
    first_spans: Vec<Range<usize>>,
}

impl Reader<'_> {
    fn read(mut self, root: &DeTable<'_>) -> Result<Map, Error> {
        let [name, unit, directed, edges, nodes, estimates] = self.fields(root, MAP_KEYS)?;
        self.map.name = name.map(|name| self.string(name).map(str::to_owned)).transpose()?;
        self.map.unit = unit.map(|unit| self.string(unit).map(str::to_owned)).transpose()?;
        let directed = directed.map_or(Ok(false), |directed| self.boolean(directed))?;
        if let Some(nodes) = nodes {
            self.has_node_list = true;
            for (id, node) in self.table(nodes, "a [nodes] table, with lines such as A = { x = 0, y = 0 }")? {
                self.read_node(id, node)?;
            }
        }
        let Some(edges) = edges else {
            return Err(self.edges_under(estimates));
        };
        let list = edges.get_ref().as_array();
        for edge in list.ok_or_else(|| self.expected(edges, &format!("a list, such as edges = [{EDGE}]")))? {
            self.read_edge(edge, directed)?;
        }
        if !self.has_node_list
            && let Some((node, error)) = self.roster.twins("list every node under [nodes]")
        {
            return Err(error.at_span(self.text, self.first_spans[node.index()].clone()));
        }
        if let Some(estimates) = estimates {
            self.read_tables(estimates)?;
        }
        self.roster.finish(self.map)
    }

    fn read_node(&mut self, id: &Key<'_>, value: &Value<'_>) -> Result<(), Error> {
        self.check_not_misplaced(id, value, "[nodes]")?;
        let fields = self.table(value, "a node: { x = 0, y = 0 }, { lat = 0, lon = 0 } or {}")?;
        let [x, y, lat, lon, label] = self.fields(fields, NODE_KEYS)?;
        let node = self.roster.declare(id.get_ref()).map_err(at(self.text, id.span()))?;
        if let Some(label) = label {
            self.map.set_label(node, self.string(label)?)?;
        }
        let (x, y, surface) = match (x, y, lat, lon) {
            (None, None, None, None) => return Ok(()),
            (Some(x), Some(y), None, None) => (x, y, Surface::Plane),
            (None, None, Some(lat), Some(lon)) => (lon, lat, Surface::Sphere),
            _ => {
                let error = Error::invalid(format!("the coordinates of {} are not one pair", quoted(id.get_ref())));
                return Err(error.mend("give x and y, or lat and lon, or neither").at_span(self.text, value.span()));
            }
        };
        let point = Point { x: self.number(x)?, y: self.number(y)? };
        self.map.place(node, point, surface).map_err(at(self.text, value.span()))
    }

    fn read_edge(&mut self, value: &Value<'_>, directed: bool) -> Result<(), Error> {
        let fields = self.table(value, r#"an edge, such as { from = "A", to = "B", cost = 1 }"#)?;
        let [from, to, cost, one_way, name] = self.fields(fields, EDGE_KEYS)?;
        let text = self.text;
        let missing = |key| {
            Error::invalid(format!("this edge has no `{key}`"))
                .mend(format!("an edge reads {EDGE}"))
                .at_span(text, value.span())
        };
        let edge = Edge {
            from: self.end(from.ok_or_else(|| missing("from"))?)?,
            to: self.end(to.ok_or_else(|| missing("to"))?)?,
            cost: self.cost(cost.ok_or_else(|| missing("cost"))?, "cost")?,
        };
        let one_way = one_way.map_or(Ok(directed), |one_way| self.boolean(one_way))?;
        let name = name.map_or(Ok(""), |name| self.string(name))?;
        self.map.add_edge(edge, one_way, name)
    }

    fn end(&mut self, value: &Value<'_>) -> Result<NodeIndex, Error> {
        let id = match (value.get_ref().as_str(), integer(value)) {
            (Some(id), _) => id,
            (_, Some(number)) => &number.to_string(),
            _ => return Err(self.expected(value, "a node's name in quotes, or a whole number")),
        };
        let node = if self.has_node_list {
            self.roster.listed(id, "[nodes]")
        } else {
            self.roster.mention(id).inspect(|_| self.first_spans.resize(self.roster.len(), value.span()))
        };
        node.map_err(at(self.text, value.span()))
    }

    fn read_tables(&mut self, tables: &Value<'_>) -> Result<(), Error> {
        const FORM: &str = "a table for one goal: [estimates.GOAL], then lines such as A = 10";
        let mut goals = HashSet::new();
        for (goal, entries) in self.table(tables, FORM)? {
            let entries = self.table(entries, FORM)?;
            let mut table = Table { goal: self.new_key(goal, &mut goals)?, estimates: Vec::new() };
            let mut nodes = HashSet::new();
            for (node, estimate) in entries {
                self.check_not_misplaced(node, estimate, "[estimates]")?;
                table.estimates.push((self.new_key(node, &mut nodes)?, self.cost(estimate, "estimate")?));
            }
            self.map.tables.push(table);
        }
        Ok(())
    }

    /// TOML lets keys stand side by side that are one name once they are normalised.
    fn new_key(&self, key: &Key<'_>, seen: &mut HashSet<NodeIndex>) -> Result<NodeIndex, Error> {
        let list = if self.has_node_list { "[nodes]" } else { "the edges" };
        let node = self.roster.listed(key.get_ref(), list).map_err(at(self.text, key.span()))?;
        if !seen.insert(node) {
            let error = Error::invalid(format!("{} is listed twice", quoted(key.get_ref())));
            return Err(error.mend("remove one").at_span(self.text, key.span()));
        }
        Ok(node)
    }

    /// In TOML, all that follows a `[header]` belongs to it, which catches people out.
    fn check_not_misplaced(&self, key: &Key<'_>, value: &Value<'_>, header: &str) -> Result<(), Error> {
        let name: &str = key.get_ref();
        match (name, value.get_ref()) {
            ("edges", DeValue::Array(_))
            | ("name" | "unit", DeValue::String(_))
            | ("directed", DeValue::Boolean(_)) => Err(Error::invalid(format!(
                "`{name}` must stand above {header}, or TOML makes it a part of that table"
            ))
            .mend(format!("move `{name}` to the top of the file"))
            .at_span(self.text, key.span())),
            _ => Ok(()),
        }
    }

    /// The error for a map without `edges`, which may have slipped under a table of estimates.
    fn edges_under(&self, estimates: Option<&Value<'_>>) -> Error {
        let tables = estimates.and_then(|tables| tables.get_ref().as_table()).into_iter().flat_map(DeTable::values);
        let mut entries = tables.filter_map(|table| table.get_ref().as_table()).flatten();
        entries
            .find_map(|(key, value)| self.check_not_misplaced(key, value, "[estimates]").err())
            .unwrap_or_else(|| Error::invalid("the map has no `edges`").mend(format!("add edges = [{EDGE}]")))
    }

    /// The values of `keys`, in that order. Any other key is an error.
    fn fields<'v, 'i, const COUNT: usize>(
        &self,
        table: &'v DeTable<'i>,
        keys: [&str; COUNT],
    ) -> Result<[Option<&'v Value<'i>>; COUNT], Error> {
        let mut values = [None; COUNT];
        for (key, value) in table {
            let name: &str = key.get_ref();
            let Some(position) = keys.iter().position(|&known| known == name) else {
                let mend = match nearest_spellings(name, keys.into_iter()).first() {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the keys here are {}", keys.join(", ")),
                };
                return Err(Error::invalid(format!("unknown key {}", quoted(name)))
                    .mend(mend)
                    .at_span(self.text, key.span()));
            };
            values[position] = Some(value);
        }
        Ok(values)
    }

    fn table<'v, 'i>(&self, value: &'v Value<'i>, form: &str) -> Result<&'v DeTable<'i>, Error> {
        value.get_ref().as_table().ok_or_else(|| self.expected(value, form))
    }

    fn string<'v>(&self, value: &'v Value<'_>) -> Result<&'v str, Error> {
        value.get_ref().as_str().ok_or_else(|| self.expected(value, "text in quotes"))
    }

    fn boolean(&self, value: &Value<'_>) -> Result<bool, Error> {
        value.get_ref().as_bool().ok_or_else(|| self.expected(value, "true or false, without quotes"))
    }

    fn number(&self, value: &Value<'_>) -> Result<f64, Error> {
        let float = value.get_ref().as_float().and_then(|float| float.as_str().parse().ok());
        let number = float.or_else(|| integer(value).map(|integer| integer as f64));
        number.ok_or_else(|| self.expected(value, "a number, without quotes"))
    }

    fn cost(&self, value: &Value<'_>, what: &str) -> Result<f64, Error> {
        checked_cost(self.number(value)?, what).map_err(at(self.text, value.span()))
    }

    fn expected(&self, value: &Value<'_>, form: &str) -> Error {
        Error::invalid(format!("this {} does not belong here", value.get_ref().type_str()))
            .mend(format!("write {form}"))
            .at_span(self.text, value.span())
    }
}

fn integer(value: &Value<'_>) -> Option<i128> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn at(text: &str, span: Range<usize>) -> impl FnOnce(Error) -> Error {
    move |error| error.at_span(text, span)
}
