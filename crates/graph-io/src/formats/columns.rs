//! Which column of a CSV file, or attribute of `GraphML`, holds the cost, the coordinates or a name.

use crate::error::listed;
use crate::sheet::{Column, Header};
use crate::{Error, Options, Surface};

const COST_WORDS: [&str; 20] = [
    "cost",
    "weight",
    "length",
    "len",
    "distance",
    "dist",
    "time",
    "traveltime",
    "duration",
    "price",
    "fare",
    "km",
    "kilometres",
    "kilometers",
    "miles",
    "metres",
    "meters",
    "hours",
    "minutes",
    "seconds",
];
/// What may stand beside a cost word without making it something else, as `speed` does in `speed_km`.
const QUALIFIERS: [&str; 9] = ["travel", "drive", "driving", "walk", "walking", "edge", "road", "total", "in"];
const UNITS: [(&str, &[&str]); 6] = [
    ("m", &["m", "metres", "meters"]),
    ("km", &["km", "kilometres", "kilometers"]),
    ("mi", &["mi", "miles"]),
    ("s", &["s", "sec", "secs", "seconds"]),
    ("min", &["min", "mins", "minutes"]),
    ("h", &["h", "hours"]),
];

pub(super) const NODE_LABELS: [&str; 5] = ["label", "name", "title", "stopname", "code"];
pub(super) const EDGE_NAMES: [&str; 8] =
    ["name", "label", "edgelabel", "road", "roadname", "street", "streetname", "line"];

/// The column that `--cost` names, else the only one that sounds like a cost, else `cost`, `weight` or `length`.
/// `free` are the columns that hold nothing else, and `noun` is what the format calls one.
pub(super) fn cost<'a>(
    header: &'a Header,
    free: impl Fn(&Column) -> bool,
    options: &Options,
    noun: &str,
    notes: &mut Vec<String>,
) -> Result<&'a Column, Error> {
    let mut others = String::new();
    let column = if let Some(name) = &options.cost {
        header.named(name, "--cost")?
    } else {
        let candidates: Vec<_> = header.columns().filter(|column| free(column) && sounds_like_cost(column)).collect();
        let names = |except: Option<usize>| {
            listed(candidates.iter().filter(|column| Some(column.position) != except).map(|column| column.quoted()))
        };
        match (&candidates[..], header.find(&["cost", "weight", "length"])?) {
            ([], _) => {
                let error = Error::usage(format!("no {noun} is named as a cost; the file has {}", header.names()));
                return Err(error.mend("say which holds the cost with --cost NAME, or add one named cost"));
            }
            (&[only], _) => only,
            (_, Some(first)) => {
                others = format!("; --cost NAME takes another, such as {}", names(Some(first.position)));
                first
            }
            (_, None) => {
                return Err(Error::ambiguous(format!("any of {} could be the cost", names(None)))
                    .mend("choose one with --cost NAME"));
            }
        }
    };
    if !free(column) {
        return Err(Error::usage(format!("{} holds an end, so it cannot be the cost", column.quoted())));
    }
    notes.push(format!("the cost is the {noun} {}{others}", column.quoted()));
    Ok(column)
}

pub(super) fn sounds_like_cost(column: &Column) -> bool {
    let is_cost = |word: &String| COST_WORDS.contains(&word.as_str());
    let fits = |word: &String| is_cost(word) || QUALIFIERS.contains(&word.as_str()) || unit_of(word).is_some();
    // A bracket may hold any unit: `Cost (EUR)`.
    let outside = Column::new(0, column.name.split(['(', '[']).next().unwrap_or_default()).words;
    outside.iter().any(is_cost) && outside.iter().all(fits)
}

fn unit_of(word: &str) -> Option<&'static str> {
    UNITS.iter().find(|(_, spellings)| spellings.contains(&word)).map(|&(unit, _)| unit)
}

/// The unit that a cost's name ends in, as `length_m` and `Distance (km)` do.
pub(super) fn unit(cost: &Column) -> Option<String> {
    unit_of(cost.words.last()?).map(str::to_owned)
}

/// The columns of a node's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Axes<'a> {
    pub x: &'a Column,
    pub y: &'a Column,
    pub surface: Surface,
}

impl<'a> Axes<'a> {
    /// Latitude and longitude if both are there, else x and y.
    pub fn of(header: &'a Header) -> Result<Option<Self>, Error> {
        let longitude = header.find(&["lon", "longitude", "lng", "long", "stoplon", "longitudedeg"])?;
        let latitude = header.find(&["lat", "latitude", "stoplat", "latitudedeg"])?;
        if let Some((x, y)) = longitude.zip(latitude) {
            return Ok(Some(Self { x, y, surface: Surface::Sphere }));
        }
        let plane = header.find(&["x", "xcoord", "easting"])?.zip(header.find(&["y", "ycoord", "northing"])?);
        Ok(plane.map(|(x, y)| Self { x, y, surface: Surface::Plane }))
    }
}

pub(super) fn half_a_position() -> Error {
    Error::invalid("this node has only one of its two coordinates").mend("give both, or neither")
}

/// The error for an edge that lacks `what`.
pub(super) fn incomplete(edge: &str, what: &str) -> Error {
    Error::invalid(format!("{edge} has no {what}"))
        .mend("fill it in, or drop all that are incomplete with --skip-incomplete")
}
