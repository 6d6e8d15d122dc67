//! Nodes by id, by label, and by either without case and accents.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use petgraph::graph::NodeIndex;

use crate::map::Ids;
use crate::names::{folded, nearest_spellings, normalised, whole_number};
use crate::string_index::StringIndex;
use crate::{LookupError, Map};

/// Nodes, sorted by the hashes of their folded ids and labels.
#[derive(Debug)]
pub(super) struct FoldedIndex {
    hasher: RandomState,
    entries: Vec<(u64, NodeIndex)>,
}

impl FoldedIndex {
    fn of(map: &Map) -> Self {
        let hasher = RandomState::default();
        let mut entries: Vec<_> = map.spellings().map(|(node, name)| (hasher.hash_one(folded(name)), node)).collect();
        entries.sort_unstable();
        Self { hasher, entries }
    }

    fn candidates(&self, folded: &str) -> impl Iterator<Item = NodeIndex> {
        let wanted = self.hasher.hash_one(folded);
        let first = self.entries.partition_point(|&(hash, _)| hash < wanted);
        self.entries[first..].iter().take_while(move |&&(hash, _)| hash == wanted).map(|&(_, node)| node)
    }
}

impl Map {
    /// Finds a node by name. An exact id wins, then an exact label, then the only match ignoring case and accents.
    ///
    /// ```
    /// let text = r#"edges = [{ from = "Arad", to = "Timisoara", cost = 118 }]"#;
    /// let map = graph_io::Map::from_toml(text, "roads.toml")?;
    /// assert_eq!(map.id(map.find("timișoara")?), "Timisoara");
    /// assert_eq!(map.find("Arda").unwrap_err().to_string(), r#"no node is named "Arda"; did you mean "Arad"?"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no node matches, with the nearest spellings; if several do, with the candidates.
    #[inline]
    pub fn find(&self, name: &str) -> Result<NodeIndex, LookupError> {
        self.with_id(name).map_or_else(|| self.find_loosely(&normalised(name)), Ok)
    }

    #[inline]
    pub(crate) fn with_id(&self, id: &str) -> Option<NodeIndex> {
        let position = match &self.ids {
            Ids::Numbers(count) => whole_number(id.as_bytes())?.checked_sub(1).filter(|&n| n < *count as u64)? as usize,
            Ids::Cells => {
                let (x, y) = cell(id)?;
                self.positions.binary_search_by_key(&(y, x), |point| point.row_and_column()).ok()?
            }
            Ids::Names(ids) => match self.indexes.ids.get(|| StringIndex::of(ids).ok()) {
                Some(Some(index)) => index.get(ids, id, index.key(id))?,
                _ => ids.iter().position(|other| other == id)?,
            },
        };
        Some(NodeIndex::new(position))
    }

    fn find_loosely(&self, name: &str) -> Result<NodeIndex, LookupError> {
        if let Some(node) = self.with_id(name) {
            return Ok(node);
        }
        let mut matches = self.folded_matches(&folded(name));
        let has_label = |node: &NodeIndex| self.label(*node) == Some(name);
        if matches.iter().any(has_label) {
            matches.retain(has_label);
        }
        match matches[..] {
            [node] => Ok(node),
            [] => Err(LookupError::Unknown {
                name: name.to_owned(),
                suggestions: nearest_spellings(name, self.spellings().map(|(_, spelling)| spelling)),
                rule: self.naming_rule(name),
            }),
            _ => {
                let describe = |&node| (self.id(node).into_owned(), self.label(node).map(str::to_owned));
                Err(LookupError::Ambiguous {
                    name: name.to_owned(),
                    candidates: matches.iter().map(describe).collect(),
                })
            }
        }
    }

    fn folded_matches(&self, wanted: &str) -> Vec<NodeIndex> {
        let is_match = |name: &str| {
            if name.is_ascii() { name.eq_ignore_ascii_case(wanted) } else { folded(name) == wanted }
        };
        let mut matches: Vec<_> = match self.indexes.folded.get(|| FoldedIndex::of(self)) {
            Some(index) => index
                .candidates(wanted)
                .filter(|&node| self.label(node).is_some_and(is_match) || is_match(&self.id(node)))
                .collect(),
            None => self.spellings().filter(|(_, name)| is_match(name)).map(|(node, _)| node).collect(),
        };
        matches.sort_unstable();
        matches.dedup();
        matches
    }

    /// Every stored id and label.
    fn spellings(&self) -> impl Iterator<Item = (NodeIndex, &str)> {
        let ids = if let Ids::Names(ids) = &self.ids { Some(ids) } else { None };
        let all = ids.into_iter().chain([&self.labels]).flat_map(|names| self.nodes().zip(names.iter()));
        all.filter(|(_, name)| !name.is_empty())
    }

    fn naming_rule(&self, name: &str) -> Option<String> {
        match &self.ids {
            Ids::Numbers(count) => Some(format!("this map's nodes are numbered from 1 to {count}")),
            Ids::Cells if cell(name).is_some() => Some("that cell is blocked or outside the grid".to_owned()),
            Ids::Cells => Some("a grid's nodes are named x,y: the column and the row, from 0".to_owned()),
            Ids::Names(_) => None,
        }
    }
}

fn cell(id: &str) -> Option<(u64, u64)> {
    let (x, y) = id.split_once(',')?;
    Some((whole_number(x.as_bytes().trim_ascii())?, whole_number(y.as_bytes().trim_ascii())?))
}
