//! The names of columns, and what they mean whatever their case, punctuation and type marks.

use crate::Error;
use crate::error::{listed, quoted};
use crate::names::folded;

/// A column of a sheet, or an attribute of `GraphML`.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub position: usize,
    /// As written.
    pub name: String,
    /// In lower case: `travel`, `time` and `min` for `travelTime (min):float`.
    pub words: Vec<String>,
    /// The words run together.
    pub key: String,
}

impl Column {
    pub fn new(position: usize, name: &str) -> Self {
        const LONGEST_UNDERSTOOD: usize = 200;
        let words = if name.len() <= LONGEST_UNDERSTOOD { words(meaningful_part(name)) } else { Vec::new() };
        Self { position, name: name.to_owned(), key: words.concat(), words }
    }

    pub fn quoted(&self) -> String {
        quoted(&self.name)
    }
}

/// Neo4j and Gremlin write `name:type`, and mark a column's role with `:ROLE`, `:ROLE(group)` or `~role`.
fn meaningful_part(name: &str) -> &str {
    let (before, after) = name.split_once(':').unwrap_or((name, ""));
    let role = after.split('(').next().unwrap_or_default();
    if ["start_id", "end_id", "id"].iter().any(|known| role.eq_ignore_ascii_case(known)) {
        role
    } else if before == "~label" {
        // Like `:LABEL` and `:TYPE`, a class and not a name.
        ""
    } else {
        before
    }
}

fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    folded(&spaced).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The columns, up to the last that has a name.
#[derive(Debug)]
pub(crate) struct Header(Vec<Column>);

impl Header {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut columns: Vec<_> = names.enumerate().map(|(position, name)| Column::new(position, name)).collect();
        columns.truncate(columns.iter().rposition(|column| !column.name.is_empty()).map_or(0, |last| last + 1));
        Self(columns)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.0.iter()
    }

    /// The column with the first of `keys` that any has.
    pub fn find(&self, keys: &[&str]) -> Result<Option<&Column>, Error> {
        keys.iter().find_map(|&key| self.only(|column| column.key == key).transpose()).transpose()
    }

    /// The column that the user named after `flag`.
    pub fn named(&self, name: &str, flag: &str) -> Result<&Column, Error> {
        let key = Column::new(0, name).key;
        let column = match self.only(|column| column.name == name)? {
            None if !key.is_empty() => self.only(|column| column.key == key)?,
            exact => exact,
        };
        column.ok_or_else(|| {
            Error::usage(format!("{flag} asks for {}, which the file does not have", quoted(name)))
                .mend(format!("it has {}", self.names()))
        })
    }

    /// The columns, for a message.
    pub fn names(&self) -> String {
        if self.0.is_empty() { "none".to_owned() } else { listed(self.columns().map(Column::quoted)) }
    }

    fn only(&self, is_it: impl Fn(&Column) -> bool) -> Result<Option<&Column>, Error> {
        let mut matches = self.columns().filter(|column| is_it(column));
        match (matches.next(), matches.next()) {
            (Some(first), Some(second)) => Err(Error::ambiguous(format!(
                "{} and {} are two columns of one meaning",
                first.quoted(),
                second.quoted()
            ))
            .mend("rename or remove one")),
            (only, _) => Ok(only),
        }
    }
}
