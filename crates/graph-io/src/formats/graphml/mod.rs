//! `GraphML`, as `OSMnx`, `NetworkX` and Gephi write it.

mod graph;
mod keys;
mod xml;

use quick_xml::events::BytesStart;

use self::graph::Graph;
use self::keys::{Field, Key, Schema};
use self::xml::{Handler, attributes};
use crate::error::quoted;
use crate::input::Input;
use crate::names::trimmed;
use crate::{Error, Loaded, Options, limits};

pub(super) fn read(input: Input<'_>, options: &Options) -> Result<Loaded, Error> {
    let mut document = Document { options, open: Vec::new(), keys: Vec::new(), graph: None, notes: Vec::new() };
    xml::parse(input, &mut document)?;
    let graph = document.graph.ok_or_else(|| Error::invalid("the file has no <graph> inside a <graphml> element"))?;
    graph.finish(document.notes)
}

/// An element that has started and not ended.
#[derive(Clone, Copy)]
enum Open {
    Root,
    Key,
    Default,
    Graph {
        directed: bool,
    },
    /// `directed` is what a graph inside it inherits.
    Node {
        directed: bool,
    },
    /// A node that is already in the map, because a graph has started inside it.
    Group,
    Edge,
    Data(Field),
    Ignored,
}

struct Document<'a> {
    options: &'a Options,
    open: Vec<Open>,
    keys: Vec<Key>,
    graph: Option<Graph<'a>>,
    notes: Vec<String>,
}

impl Handler for Document<'_> {
    #[inline]
    fn start(&mut self, element: &BytesStart<'_>, line: impl FnOnce() -> u64) -> Result<bool, Error> {
        let opened = match (self.open.last().copied(), element.local_name().into_inner(), &mut self.graph) {
            (Some(parent @ (Open::Edge | Open::Node { .. } | Open::Graph { .. })), "data", Some(graph)) => {
                let [key] = attributes(element, ["key"])?;
                let domain = match parent {
                    Open::Edge => &graph.schema.edge,
                    Open::Node { .. } => &graph.schema.node,
                    _ => &graph.schema.graph,
                };
                domain.field(&required(key, "data", "key")?).map_or(Open::Ignored, Open::Data)
            }
            (Some(Open::Graph { directed }), "edge", Some(graph)) => {
                let [from, to, own] = attributes(element, ["source", "target", "directed"])?;
                let directed =
                    own.map_or(Ok(directed), |own| choice(&own, "directed", [["true", "1"], ["false", "0"]]))?;
                graph.start_edge([&from.unwrap_or_default(), &to.unwrap_or_default()], directed, line());
                Open::Edge
            }
            (Some(Open::Graph { directed }), "node", Some(graph)) => {
                let [id] = attributes(element, ["id"])?;
                graph.start_node(&required(id, "node", "id")?, line())?;
                Open::Node { directed }
            }
            (parent, name, _) => self.start_rare(parent, name, element)?,
        };
        self.open.push(opened);
        Ok(matches!(opened, Open::Data(_) | Open::Default))
    }

    #[inline]
    fn end(&mut self, text: &str) -> Result<(), Error> {
        match (self.open.pop(), &mut self.graph, self.keys.last_mut()) {
            (Some(Open::Data(field)), Some(graph), _) => graph.set(field, trimmed(text))?,
            (Some(Open::Edge), Some(graph), _) => graph.end_edge()?,
            (Some(Open::Node { .. }), Some(graph), _) => graph.end_node()?,
            (Some(Open::Default), _, Some(key)) => trimmed(text).clone_into(&mut key.default),
            _ => {}
        }
        Ok(())
    }
}

impl Document<'_> {
    fn start_rare(&mut self, parent: Option<Open>, name: &str, element: &BytesStart<'_>) -> Result<Open, Error> {
        Ok(match (parent, name, &mut self.graph) {
            (None, "graphml", _) => Open::Root,
            (None, ..) => {
                return Err(Error::invalid(format!("the outermost element is {}, not graphml", quoted(name))));
            }
            (Some(Open::Root), "key", None) => {
                let [id, name, domain] = attributes(element, ["id", "attr.name", "for"])?;
                let id = required(id, "key", "id")?.into_owned();
                limits::at_most(self.keys.len() as u64 + 1, limits::COLUMNS, "keys")?;
                let (name, domain) =
                    (name.map_or_else(|| id.clone(), Into::into), domain.unwrap_or("all".into()).into());
                self.keys.push(Key { id, name, domain, default: String::new() });
                Open::Key
            }
            (Some(Open::Key), "default", _) => Open::Default,
            (Some(Open::Root), "graph", None) => {
                let directed = edge_default(element)?;
                self.graph = Some(Graph::new(Schema::of(&self.keys, self.options, &mut self.notes)?, self.options));
                if directed.or(self.options.directed).is_none() {
                    self.notes.push(
                        "the graph has no edgedefault, so its edges are two-way; --directed makes them one-way"
                            .to_owned(),
                    );
                }
                Open::Graph { directed: directed.unwrap_or(false) }
            }
            (Some(Open::Node { directed }), "graph", Some(graph)) => {
                graph.end_node()?;
                self.open.pop();
                self.open.push(Open::Group);
                Open::Graph { directed: edge_default(element)?.unwrap_or(directed) }
            }
            (Some(Open::Root), "graph", Some(_)) => {
                return Err(
                    Error::ambiguous("the file holds more than one graph").mend("save each graph in a file of its own")
                );
            }
            (Some(Open::Root), "key", Some(_)) => {
                return Err(Error::invalid("this key is declared after the graph").mend("move it above <graph>"));
            }
            (Some(Open::Graph { .. }), "hyperedge", _) => {
                return Err(Error::invalid("a hyperedge has no start and end to route along").mend("write it as edges"));
            }
            (
                Some(Open::Root | Open::Node { .. } | Open::Group | Open::Edge | Open::Graph { .. }),
                "node" | "edge" | "graph",
                _,
            ) => {
                return Err(Error::invalid(format!("a <{name}> cannot stand here"))
                    .mend("nodes and edges stand directly inside a <graph>"));
            }
            _ => Open::Ignored,
        })
    }
}

fn required<T>(value: Option<T>, element: &str, attribute: &str) -> Result<T, Error> {
    value.ok_or_else(|| Error::invalid(format!("this <{element}> has no {attribute}")))
}

fn edge_default(graph: &BytesStart<'_>) -> Result<Option<bool>, Error> {
    let [value] = attributes(graph, ["edgedefault"])?;
    value.map(|value| choice(&value, "edgedefault", [["directed"], ["undirected"]])).transpose()
}

fn choice<const WORDS: usize>(value: &str, attribute: &str, [yes, no]: [[&str; WORDS]; 2]) -> Result<bool, Error> {
    let is_any = |words: [&str; WORDS]| words.iter().any(|word| value.trim().eq_ignore_ascii_case(word));
    if is_any(yes) || is_any(no) {
        return Ok(is_any(yes));
    }
    Err(Error::invalid(format!("{attribute} is {}", quoted(value))).mend(format!("write {} or {}", yes[0], no[0])))
}
