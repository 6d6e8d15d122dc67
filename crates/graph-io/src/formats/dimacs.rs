//! The `.gr` and `.co` files of the 9th DIMACS challenge.

use petgraph::graph::NodeIndex;

use crate::error::quoted;
use crate::input::Input;
use crate::map::Ids;
use crate::names::whole_number;
use crate::{Edge, Error, Loaded, Map, Options, Point, Surface, limits};

pub(super) fn read(mut input: Input<'_>, options: &Options) -> Result<Loaded, Error> {
    let mut map = Map::default();
    let mut promised_arcs = None;
    input.for_each_line(|line| match (line.as_bytes()[0], promised_arcs) {
        (b'a', Some(promised)) if map.edge_count() < promised => {
            let [_, from, to, cost] = words(line, "a FROM TO COST")?;
            let edge = Edge { from: node(&map, from)?, to: node(&map, to)?, cost: number(cost)? };
            map.add_edge(edge, true, "")
        }
        (b'a', Some(promised)) => Err(Error::invalid(format!("there are more arcs than the {promised} of the p line"))
            .mend("correct the count on the p line")),
        (b'c', _) => Ok(()),
        (b'p', None) => {
            let [_, _, nodes, arcs] = words(line, "p sp NODES ARCS")?;
            map.ids = Ids::Numbers(limits::count(nodes, limits::NODES, "nodes")?);
            let arcs = limits::count(arcs, limits::EDGES, "arcs")?;
            // If the count is false, the message should say that, and not that memory ran out.
            (map.edges, promised_arcs) = (limits::with_capacity(arcs).unwrap_or_default(), Some(arcs));
            Ok(())
        }
        (_, None) => Err(missing_problem_line()),
        (_, Some(_)) => Err(Error::invalid("expected an arc (a FROM TO COST) or a comment (c ...)")),
    })?;
    let (promised, found) = (promised_arcs.ok_or_else(missing_problem_line)?, map.edge_count());
    if found < promised {
        return Err(Error::invalid(format!("the p line promises {promised} arcs, but the file ends after {found}"))
            .mend("if the file is not cut short, correct the count on the p line"));
    }
    let mut notes = Vec::new();
    if let Some(path) = &options.coords {
        Input::open(path)
            .and_then(|input| read_coordinates(input, &mut map, &mut notes))
            .map_err(|error| error.in_file(path.display()))?;
    }
    Ok(Loaded { map: map.finished()?, notes })
}

fn missing_problem_line() -> Error {
    Error::invalid("a DIMACS map starts with a p line").mend("write p sp NODES ARCS above the first arc")
}

fn read_coordinates(mut input: Input<'_>, map: &mut Map, remarks: &mut Vec<String>) -> Result<(), Error> {
    let (nodes, mut placed) = (map.node_count(), 0);
    input.for_each_line(|line| match line.as_bytes()[0] {
        b'v' => {
            let [_, id, x, y] = words(line, "v NODE X Y")?;
            let node = node(map, id)?;
            if map.position(node).is_some() {
                return Err(
                    Error::invalid(format!("node {id} has coordinates already")).mend("remove one of its lines")
                );
            }
            placed += 1;
            map.place(node, Point { x: number(x)?, y: number(y)? }, Surface::Plane)
        }
        b'c' => Ok(()),
        b'p' => match words::<5>(line, "p aux sp co NODES")? {
            [.., listed] if limits::count(listed, limits::NODES, "nodes")? == nodes => Ok(()),
            [.., listed] => {
                Err(Error::invalid(format!("these are coordinates of {listed} nodes, but the map has {nodes}"))
                    .mend("pass the .co file that belongs to this map"))
            }
        },
        _ => Err(Error::invalid("expected coordinates (v NODE X Y) or a comment (c ...)")),
    })?;
    if placed < nodes {
        remarks.push(format!("only {placed} of the {nodes} nodes have coordinates"));
    }

    let in_degrees = |point: Point| Point { x: point.x / 1e6, y: point.y / 1e6 };
    let is_millionths = |point: Point| {
        point.x == point.x as i64 as f64
            && point.y == point.y as i64 as f64
            && in_degrees(point).lies_on(Surface::Sphere)
    };
    if !map.nodes().filter_map(|node| map.position(node)).all(is_millionths) {
        remarks
            .push("the coordinates are not millionths of a degree, so they are taken as x and y on a plane".to_owned());
    } else if placed > 0 {
        map.surface = Some(Surface::Sphere);
        for point in &mut map.positions {
            *point = in_degrees(*point);
        }
    }
    Ok(())
}

/// Splits a line that must have the given `form`.
#[inline]
fn words<'a, const COUNT: usize>(line: &'a str, form: &str) -> Result<[&'a str; COUNT], Error> {
    let mut rest = line.split_ascii_whitespace();
    let words: [&str; COUNT] = std::array::from_fn(|_| rest.next().unwrap_or_default());
    if words[0].len() != 1 || words[COUNT - 1].is_empty() || rest.next().is_some() {
        return Err(Error::invalid(format!("this line does not have the form {form}")));
    }
    Ok(words)
}

#[inline]
fn node(map: &Map, word: &str) -> Result<NodeIndex, Error> {
    let nodes = map.node_count();
    match whole_number(word.as_bytes()) {
        Some(number) if (1..=nodes as u64).contains(&number) => Ok(NodeIndex::new(number as usize - 1)),
        _ => Err(Error::invalid(format!("there is no node {}", quoted(word)))
            .mend(format!("nodes are numbered from 1 to {nodes}, the count on the map's p line"))),
    }
}

#[inline]
fn number(word: &str) -> Result<f64, Error> {
    let number = whole_number(word.as_bytes()).map(|whole| whole as f64).or_else(|| word.parse().ok());
    number.ok_or_else(|| Error::invalid(format!("{} is not a number", quoted(word))))
}
