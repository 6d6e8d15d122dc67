//! Which ways a row can be travelled, and at what costs.

use crate::error::quoted;
use crate::sheet::{Column, Ends, Header, Numbers, Sheet, is_missing};
use crate::{Error, Options};

const OVERRIDE: &str = "pass --directed or --undirected to settle every row";

/// What a row costs from its start to its end, and back. `None` is not that way.
pub(super) enum Costs<'a> {
    Known { forward: Option<f64>, back: Option<f64> },
    Missing(&'a Column),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Both,
    Forward,
    Backward,
}

/// The columns and the flag that decide.
pub(super) struct Direction<'a> {
    cost: &'a Column,
    forced: Option<bool>,
    reverse: Option<Reverse<'a>>,
    markers: Vec<Marker<'a>>,
}

/// A column such as `reverse_cost`, and the one that it is the reverse of. A negative number closes that way.
struct Reverse<'a> {
    forward: &'a Column,
    back: &'a Column,
    /// If not, these are in another unit than the cost, and only their signs count.
    is_of_cost: bool,
}

impl<'a> Direction<'a> {
    pub fn of(header: &'a Header, ends: &Ends<'_>, cost: &'a Column, options: &Options) -> Result<Self, Error> {
        let reverse_of = |key: &str| match key {
            "" => Ok(None),
            _ => header.find(&[&format!("reverse{key}"), &format!("{key}reverse"), &format!("rev{key}")]),
        };
        let mut reverse = reverse_of(&cost.key)?.map(|back| Reverse { forward: cost, back, is_of_cost: true });
        for key in ["cost", "costs", "weight", "length", "distance", "time", "traveltime"] {
            if reverse.is_none()
                && let Some(back) = reverse_of(key)?
            {
                reverse = Some(Reverse { forward: header.find(&[key])?.unwrap_or(cost), back, is_of_cost: false });
            }
        }
        let is_gephi = ends.from.key == "source" && ends.to.key == "target";
        let markers =
            header.columns().filter(|_| options.directed.is_none()).filter_map(|column| Marker::of(column, is_gephi));
        Ok(Self { cost, forced: options.directed, reverse, markers: markers.collect() })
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

/// A column that says which way its row leads.
struct Marker<'a> {
    column: &'a Column,
    /// What yes and no mean, if the column's name is a question.
    yes_and_no: Option<[Way; 2]>,
    /// What an empty field means.
    blank: Option<Way>,
    /// A `type` may as well be a class of road, until a value shows otherwise.
    is_certain: bool,
    /// The first value that was not understood.
    fault: Option<Error>,
}

impl<'a> Marker<'a> {
    fn of(column: &'a Column, is_gephi: bool) -> Option<Self> {
        let (yes_and_no, blank, is_certain) = match column.key.as_str() {
            "directed" | "isdirected" => (Some([Way::Forward, Way::Both]), None, true),
            "oneway" | "isoneway" => (Some([Way::Forward, Way::Both]), Some(Way::Both), true),
            "twoway" | "bidirectional" | "undirected" => (Some([Way::Both, Way::Forward]), None, true),
            "type" => (None, None, is_gephi),
            "direction" => (None, None, false),
            _ => return None,
        };
        Some(Self { column, yes_and_no, blank, is_certain, fault: None })
    }

    #[inline]
    fn read(&mut self, sheet: &Sheet<'_>) -> Result<Option<Way>, Error> {
        let value = sheet.field(self.column.position);
        let way = self.understand(value);
        self.is_certain |= way.is_some();
        if way.is_none() && self.fault.is_none() {
            let known =
                if self.yes_and_no.is_some() { "yes or no (true or false, 1 or 0)" } else { "directed or undirected" };
            let cause = format!("{} in the column {} is not a direction", quoted(value), self.column.quoted());
            self.fault = Some(sheet.blame(Error::invalid(cause).mend(format!("write {known}, or {OVERRIDE}"))));
        }
        self.fault.take_if(|_| self.is_certain).map_or(Ok(way), Err)
    }

    fn understand(&self, value: &str) -> Option<Way> {
        let is_any = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        if let Some([yes, no]) = self.yes_and_no {
            // Only in lower case are t and f PostgreSQL's booleans: in shapefiles, F is forward and T is backward.
            if is_any(&["1", "true", "yes", "y", "1.0"]) || value == "t" {
                return Some(yes);
            } else if is_any(&["0", "false", "no", "n", "0.0"]) || value == "f" {
                return Some(no);
            } else if yes == Way::Forward && is_any(&["-1", "-1.0"]) {
                return Some(Way::Backward);
            }
        }
        if is_any(&["directed", "oneway", "one-way", "one way", "forward"]) {
            Some(Way::Forward)
        } else if is_any(&["undirected", "mutual", "twoway", "two-way", "two way", "both", "bidirectional"]) {
            Some(Way::Both)
        } else if is_any(&["backward", "reverse", "reversed"]) {
            Some(Way::Backward)
        } else {
            self.blank.filter(|_| is_missing(value))
        }
    }
}
