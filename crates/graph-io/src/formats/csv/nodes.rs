//! The file of nodes beside an edge list.

use crate::formats::columns::{Axes, NODE_LABELS, half_a_position};
use crate::input::Input;
use crate::roster::Roster;
use crate::sheet::{Column, Numbers, Sheet};
use crate::{Error, Map, Point, Surface};

const IDS: [&str; 13] = [
    "id",
    "nodeid",
    "node",
    "osmid",
    "stopid",
    "stationid",
    "vertex",
    "key",
    "name",
    "label",
    "code",
    "city",
    "station",
];

/// Gives the nodes, and what a message calls their list.
pub(super) fn read(input: Input<'_>, map: &mut Map, notes: &mut Vec<String>) -> Result<(Roster, String), Error> {
    let (mut sheet, header) = Sheet::open(input, |header| !matches!(header.find(&IDS), Ok(None)))?;
    notes.extend(sheet.title_note().map(|note| format!("in the node file, {note}")));
    let blame = |error| sheet.blame(error);
    let id = header.find(&IDS).map_err(blame)?.ok_or_else(|| {
        let error = Error::usage(format!("no header names a column of node ids; this line has {}", header.names()));
        blame(error.mend("start the file with a header such as id,label,lat,lon"))
    })?;
    let labels: Vec<_> = NODE_LABELS.into_iter().filter(|&key| key != id.key).collect();
    let (label, axes) = (header.find(&labels).map_err(blame)?, Axes::of(&header).map_err(blame)?);

    let (mut roster, mut numbers) = (Roster::default(), Numbers::default());
    let mut read_row = |sheet: &Sheet<'_>| {
        let node = roster.declare(sheet.name(id.position))?;
        if let Some(label) = label {
            map.set_label(node, sheet.name(label.position))?;
        }
        let Some(axes) = axes else { return Ok(()) };
        match (numbers.read(sheet, axes.x.position)?, numbers.read(sheet, axes.y.position)?) {
            (Some(x), Some(y)) => map.place(node, Point { x, y }, axes.surface),
            (None, None) => Ok(()),
            _ => Err(half_a_position()),
        }
    };
    while sheet.advance()? {
        read_row(&sheet).map_err(|error| sheet.blame(error))?;
    }

    if let Some(axes) = axes
        && map.surface == Some(Surface::Plane)
    {
        let (x, y) = (axes.x.quoted(), axes.y.quoted());
        if may_be_degrees(id, axes) && map.take_as_degrees() {
            notes.push(format!(
                "{x} and {y} are taken as longitude and latitude; if they lie on a plane, name the columns id, x and y"
            ));
        } else {
            // Unlike degrees, these may run into the thousands.
            numbers.finish(&sheet, None)?;
        }
    }
    Ok((roster, format!("the node file's column {}", id.quoted())))
}

/// GMNS and `OSMnx` keep degrees in their x and y, unless the network was projected.
fn may_be_degrees(id: &Column, axes: Axes<'_>) -> bool {
    id.key == "osmid" || (id.key == "nodeid" && axes.x.key == "xcoord")
}
