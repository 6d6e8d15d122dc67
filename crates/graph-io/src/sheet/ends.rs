//! Which two columns hold the ends of an edge or a query.

use super::{Column, Header};
use crate::error::listed;
use crate::{Error, Options};

/// The words for the two ends. One of [`SUFFIXES`] may follow them.
const PAIRS: [[&str; 2]; 17] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["start", "end"],
    ["start", "goal"],
    ["u", "v"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["city1", "city2"],
    ["station1", "station2"],
    ["initnode", "termnode"],
];
const SUFFIXES: [&str; 11] =
    ["", "id", "node", "nodeid", "name", "city", "station", "stop", "stopid", "airport", "vertex"];

/// The columns where a row starts and ends.
pub(crate) struct Ends<'a> {
    pub from: &'a Column,
    pub to: &'a Column,
}

impl<'a> Ends<'a> {
    /// Whether a row names both ends, if perhaps in more than one way.
    pub fn are_in(header: &Header, options: &Options) -> bool {
        [0, 1].into_iter().all(|side| candidates(header, options, side).is_ok_and(|columns| !columns.is_empty()))
    }

    /// `otherwise` ends the advice for a header that does not settle it.
    pub fn of(header: &'a Header, options: &Options, otherwise: &str) -> Result<Self, Error> {
        let (starts, ends) = (candidates(header, options, 0)?, candidates(header, options, 1)?);
        let ends = match (&starts[..], &ends[..]) {
            ([], _) | (_, []) => {
                let cause = format!("no header names the columns from and to; this line has {}", header.names());
                return Err(
                    Error::usage(cause).mend(format!("start the file with a header that has from and to{otherwise}"))
                );
            }
            (&[from], &[to]) => Self { from, to },
            _ => Self::only_pair(&starts, &ends).ok_or_else(|| {
                let names = listed(starts.iter().chain(&ends).map(|column| column.quoted()));
                Error::ambiguous(format!("any of {names} could hold the ends"))
                    .mend(format!("rename those that do not{otherwise}"))
            })?,
        };
        if ends.from.position == ends.to.position {
            return Err(Error::usage(format!("{} cannot hold both ends", ends.from.quoted())));
        }
        Ok(ends)
    }

    /// `from` goes with `to`, whatever else is called `source`.
    fn only_pair(starts: &[&'a Column], ends: &[&'a Column]) -> Option<Self> {
        let mut pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| Self { from, to })).filter(
            |Self { from, to }| {
                PAIRS.iter().any(|[start, end]| suffix(from, start).is_some_and(|rest| suffix(to, end) == Some(rest)))
            },
        );
        pairs.next().filter(|_| pairs.next().is_none())
    }
}

fn suffix<'a>(column: &'a Column, word: &str) -> Option<&'a str> {
    column.key.strip_prefix(word).filter(|rest| SUFFIXES.contains(rest))
}

fn candidates<'a>(header: &'a Header, options: &Options, side: usize) -> Result<Vec<&'a Column>, Error> {
    /// More than any real header has; it bounds the search for pairs.
    const MOST: usize = 100;
    match [(&options.from_column, "--from-column"), (&options.to_column, "--to-column")][side] {
        (Some(name), flag) => Ok(vec![header.named(name, flag)?]),
        (None, _) => Ok(header
            .columns()
            .filter(|column| PAIRS.iter().any(|pair| suffix(column, pair[side]).is_some()))
            .take(MOST)
            .collect()),
    }
}
