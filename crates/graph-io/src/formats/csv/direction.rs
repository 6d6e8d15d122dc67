//! Which ways a row can be travelled, and at what costs.

use super::marker::{Marker, OVERRIDE, Way};
use crate::error::quoted;
use crate::formats::columns::sounds_like_cost;
use crate::sheet::{Column, Ends, Header, Numbers, Sheet};
use crate::{Error, Options};

/// More columns of costs than any real file has; it bounds the search for a pair.
const MOST_COSTS: usize = 100;

/// What a row costs from its start to its end, and back. `None` is not that way.
pub(super) enum Costs<'a> {
    Known { forward: Option<f64>, back: Option<f64> },
    Missing(&'a Column),
}

/// The columns and the flag that decide.
pub(super) struct Direction<'a> {
    cost: &'a Column,
    forced: Option<bool>,
    reverse: Option<Reverse<'a>>,
    markers: Vec<Marker<'a>>,
    /// A column whose name speaks of direction, understood or not.
    suspect: Option<&'a Column>,
}

/// A column such as `reverse_cost`, and the one that it is the reverse of. A negative number closes that way.
struct Reverse<'a> {
    forward: &'a Column,
    back: &'a Column,
    /// If not, these are in another unit than the cost, and only their signs count.
    is_of_cost: bool,
}

impl<'a> Reverse<'a> {
    /// The reverse of the cost, else of any other cost.
    fn of(header: &'a Header, cost: &'a Column) -> Result<Option<Self>, Error> {
        let pair = |forward: &'a Column| {
            let key = &forward.key;
            let keys = [
                format!("reverse{key}"),
                format!("{key}reverse"),
                format!("rev{key}"),
                format!("{key}rev"),
                format!("r{key}"),
            ];
            let back = header.find(&keys.each_ref().map(String::as_str)).transpose()?;
            Some(back.map(|back| Self { forward, back, is_of_cost: forward.position == cost.position }))
        };
        let others = header.columns().filter(|column| sounds_like_cost(column)).take(MOST_COSTS);
        let reverse =
            [cost].into_iter().filter(|cost| !cost.key.is_empty()).chain(others).find_map(pair).transpose()?;
        let is_stray = |column: &&Column| {
            let has = |wanted: &str| column.words.iter().any(|word| word == wanted);
            // Unlike `reverse`, these are common in other names too, so they count only beside a word of the cost's.
            let is_back =
                ["back", "backward", "backwards"].into_iter().any(has) && cost.words.iter().any(|word| has(word));
            column.position != cost.position && column.words.len() > 1 && (has("reverse") || is_back)
        };
        match header.columns().find(is_stray) {
            Some(stray) if reverse.is_none() => {
                let cause = format!("{} may or may not be the way back of the cost {}", stray.quoted(), cost.quoted());
                let name = quoted(&format!("reverse_{}", cost.name));
                Err(Error::ambiguous(cause).mend(format!("if it is, name it {name}; if not, {OVERRIDE}")))
            }
            _ => Ok(reverse),
        }
    }
}

impl<'a> Direction<'a> {
    pub fn of(header: &'a Header, ends: &Ends<'_>, cost: &'a Column, options: &Options) -> Result<Self, Error> {
        let reverse = if options.directed.is_none() { Reverse::of(header, cost)? } else { None };
        let is_gephi = ends.from.key == "source" && ends.to.key == "target";
        let markers =
            header.columns().filter(|_| options.directed.is_none()).filter_map(|column| Marker::of(column, is_gephi));
        let is_taken =
            |column: &Column| [cost, ends.from, ends.to].iter().any(|taken| taken.position == column.position);
        let speaks_of_direction = |column: &Column| {
            ["oneway", "twoway", "directed", "direction", "trafdir"].iter().any(|word| column.key.contains(word))
                || column.words.iter().any(|word| word == "dir")
        };
        let suspect = header.columns().find(|column| !is_taken(column) && speaks_of_direction(column));
        Ok(Self { cost, forced: options.directed, reverse, markers: markers.collect(), suspect })
    }

    pub fn has_reverse(&self) -> bool {
        self.reverse.is_some()
    }

    /// Refuses to assume two-way edges beside a column that may say otherwise.
    pub fn check_none_unread(&self) -> Result<(), Error> {
        self.suspect.map_or(Ok(()), |column| {
            let cause = format!("the column {} may say which way edges lead, but is not understood", column.quoted());
            Err(Error::ambiguous(cause).mend(format!("name it oneway and fill it with yes, no or -1, or {OVERRIDE}")))
        })
    }

    /// Whether nothing so far says which way edges go.
    #[inline]
    pub fn is_assumed(&self) -> bool {
        self.forced.is_none() && self.reverse.is_none() && !self.markers.iter().any(|marker| marker.is_certain)
    }

    #[inline]
    pub fn costs(&mut self, sheet: &Sheet<'_>, numbers: &mut Numbers) -> Result<Costs<'a>, Error> {
        let Some(cost) = numbers.read(sheet, self.cost.position)? else { return Ok(Costs::Missing(self.cost)) };
        if let Some(reverse) = &self.reverse {
            return self.reverse_costs(reverse, cost, sheet, numbers);
        }
        let unmarked = if self.forced == Some(true) { Way::Forward } else { Way::Both };
        let way = self.marked_way(sheet)?.map_or(unmarked, |(way, _)| way);
        Ok(Costs::Known {
            forward: (way != Way::Backward).then_some(cost),
            back: (way != Way::Forward).then_some(cost),
        })
    }

    fn reverse_costs(
        &self,
        reverse: &Reverse<'a>,
        cost: f64,
        sheet: &Sheet<'_>,
        numbers: &mut Numbers,
    ) -> Result<Costs<'a>, Error> {
        let mut costs = [Some(cost); 2];
        for (column, open) in [reverse.forward, reverse.back].into_iter().zip(&mut costs) {
            let numbers = if reverse.is_of_cost { &mut *numbers } else { &mut Numbers::default() };
            match numbers.read(sheet, column.position)? {
                None => return Ok(Costs::Missing(column)),
                Some(number) if number < 0.0 => *open = None,
                Some(number) if reverse.is_of_cost => *open = Some(number),
                Some(_) => {}
            }
        }
        let [forward, back] = costs;
        // osm2pgrouting writes codes of its own beside the reverse costs, so only a plain contradiction counts.
        for marker in
            self.markers.iter().filter(|marker| marker.column.key != "directed" && marker.column.key != "type")
        {
            match marker.understand(sheet.field(marker.column.position)) {
                Some(Way::Forward) if back.is_some() => return Err(disagreement(marker.column, reverse.back)),
                Some(Way::Backward) if forward.is_some() => return Err(disagreement(marker.column, reverse.forward)),
                _ => {}
            }
        }
        Ok(Costs::Known { forward, back })
    }

    #[inline]
    fn marked_way(&mut self, sheet: &Sheet<'_>) -> Result<Option<(Way, &'a Column)>, Error> {
        let mut marked = None;
        for marker in &mut self.markers {
            match (marker.read(sheet)?, marked) {
                (Some(way), None) => marked = Some((way, marker.column)),
                (Some(way), Some((earlier, column))) if way != earlier => {
                    return Err(disagreement(column, marker.column));
                }
                _ => {}
            }
        }
        Ok(marked)
    }

    /// What decided, unless the user did.
    pub fn note(&self) -> Option<String> {
        Some(match (&self.reverse, self.markers.iter().find(|marker| marker.is_certain)) {
            (Some(Reverse { back, is_of_cost: true, .. }), _) => {
                format!("the way back costs {}, and a negative cost closes that way", back.quoted())
            }
            (Some(Reverse { forward, back, .. }), _) => {
                format!(
                    "both ways cost {}, and a negative {} or {} closes that way",
                    self.cost.quoted(),
                    forward.quoted(),
                    back.quoted()
                )
            }
            _ if self.forced.is_some() => return None,
            (None, Some(marker)) => format!("the column {} says which edges are one-way", marker.column.quoted()),
            (None, None) => {
                "every edge is two-way, since no column says otherwise; --directed makes them one-way".to_owned()
            }
        })
    }
}

fn disagreement(one: &Column, other: &Column) -> Error {
    Error::ambiguous(format!("{} and {} disagree on which way this row leads", one.quoted(), other.quoted()))
        .mend(format!("correct one of them, or {OVERRIDE}"))
}
