//! Columns such as `oneway`, and the words in them.

use crate::Error;
use crate::error::quoted;
use crate::sheet::{Column, Sheet, is_missing};

pub(super) const OVERRIDE: &str = "pass --directed or --undirected to settle every row";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Both,
    Forward,
    Backward,
}

/// A column that says which way its row leads.
pub(super) struct Marker<'a> {
    pub column: &'a Column,
    /// What yes and no mean, if the column's name is a question.
    yes_and_no: Option<[Way; 2]>,
    /// What an empty field means.
    blank: Option<Way>,
    /// A `type` may as well be a class of road, until a value shows otherwise.
    pub is_certain: bool,
    /// The first value that was not understood.
    fault: Option<Error>,
}

impl<'a> Marker<'a> {
    pub fn of(column: &'a Column, is_gephi: bool) -> Option<Self> {
        let (yes_and_no, blank, is_certain) = match column.key.as_str() {
            "directed" | "isdirected" => (Some([Way::Forward, Way::Both]), None, true),
            "oneway" | "isoneway" | "onewaystreet" | "onewayroad" | "onewayonly" | "onewayyn" => {
                (Some([Way::Forward, Way::Both]), Some(Way::Both), true)
            }
            "twoway" | "bidirectional" | "undirected" => (Some([Way::Both, Way::Forward]), None, true),
            "type" => (None, None, is_gephi),
            "direction" => (None, None, false),
            _ => return None,
        };
        Some(Self { column, yes_and_no, blank, is_certain, fault: None })
    }

    #[inline]
    pub fn read(&mut self, sheet: &Sheet<'_>) -> Result<Option<Way>, Error> {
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

    pub fn understand(&self, value: &str) -> Option<Way> {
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
        if is_any(&["directed", "oneway", "one-way", "one way", "forward", "ft"]) {
            Some(Way::Forward)
        } else if is_any(&["undirected", "mutual", "twoway", "two-way", "two way", "both", "bidirectional"])
            || (value == "B" && self.column.key != "type")
        {
            Some(Way::Both)
        } else if is_any(&["backward", "reverse", "reversed", "tf"]) {
            Some(Way::Backward)
        } else {
            self.blank.filter(|_| is_missing(value))
        }
    }
}
