//! Numbers named nodes in the order in which a file brings them up.

use petgraph::graph::NodeIndex;

use crate::error::quoted;
use crate::map::Ids;
use crate::names::{nearest_spellings, normalised, twins};
use crate::string_index::{Key, StringIndex};
use crate::strings::Strings;
use crate::{Error, Map, limits};

#[derive(Default)]
pub(crate) struct Roster {
    ids: Strings,
    index: StringIndex,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn get(&self, id: &str) -> Option<NodeIndex> {
        let id = normalised(id);
        self.index.get(&self.ids, &id, self.index.key(&id)).map(NodeIndex::new)
    }

    /// Adds an entry of a node list.
    pub fn declare(&mut self, id: &str) -> Result<NodeIndex, Error> {
        let known = self.len();
        let node = self.mention(id)?;
        if node.index() < known {
            let error = Error::invalid(format!("the node {} is listed twice", quoted(id)));
            return Err(error.mend("remove one, or give them different names"));
        }
        Ok(node)
    }

    /// Finds a node that must be known by now. `list` says where nodes are listed.
    #[inline]
    pub fn listed(&self, id: &str, list: &str) -> Result<NodeIndex, Error> {
        self.get(id).ok_or_else(|| self.unlisted(id, list))
    }

    /// Finds or adds a node of a file without a node list, which must end with [`Roster::twins`].
    pub fn mention(&mut self, id: &str) -> Result<NodeIndex, Error> {
        let id = normalised(id);
        let key = self.index.key(&id);
        self.index.get(&self.ids, &id, key).map_or_else(|| self.add(&id, key), |position| Ok(NodeIndex::new(position)))
    }

    /// Appends the node of each of these normalised `ids`, up to the first error, faster than one at a time. They are
    /// [listed](Roster::listed) if there is a `list`, else [mentioned](Roster::mention).
    pub fn number_all(&mut self, ids: &Strings, list: Option<&str>, nodes: &mut Vec<NodeIndex>) -> Result<(), Error> {
        let keys: Vec<_> = ids.iter().map(|id| self.index.key(id)).collect();
        self.index.prefetch(&self.ids, &keys);
        for (id, key) in ids.iter().zip(keys) {
            nodes.push(match (self.index.get(&self.ids, id, key), list) {
                (Some(position), _) => NodeIndex::new(position),
                (None, Some(list)) => return Err(self.unlisted(id, list)),
                (None, None) => self.add(id, key)?,
            });
        }
        Ok(())
    }

    /// Without a node list, a slip of the shift key or a `.0` must not split a node in two. Gives a node that is an
    /// earlier one spelled otherwise, and the error. `how_to_list` says how this format lists nodes.
    pub fn twins(&self, how_to_list: &str) -> Option<(NodeIndex, Error)> {
        let (first, second, how) = twins(&self.ids)?;
        let cause = format!("{} and {} {how}", quoted(self.ids.get(first)), quoted(self.ids.get(second)));
        let mend = format!("if they are one node, spell it one way; to keep them apart, {how_to_list}");
        Some((NodeIndex::new(second), Error::ambiguous(cause).mend(mend)))
    }

    /// Gives `map` these nodes, and finishes it.
    pub fn finish(self, mut map: Map) -> Result<Map, Error> {
        map.ids = Ids::Names(self.ids);
        map.indexes.ids = Some(self.index).into();
        map.finished()
    }

    #[cold]
    fn unlisted(&self, id: &str, list: &str) -> Error {
        let mend = match nearest_spellings(id, self.ids.iter()).first() {
            Some(near) => format!("did you mean {}? If not, add it to {list}", quoted(near)),
            None => format!("add it to {list}"),
        };
        Error::invalid(format!("the node {} is not in {list}", quoted(id))).mend(mend)
    }

    #[inline]
    fn add(&mut self, id: &str, key: Key) -> Result<NodeIndex, Error> {
        if id.is_empty() {
            return Err(Error::invalid("a node's name is empty").mend("give every node a name"));
        }
        let position = self.len();
        limits::at_most(position as u64 + 1, limits::NODES, "nodes")?;
        self.ids.push(id)?;
        self.index.insert(key, position)?;
        Ok(NodeIndex::new(position))
    }
}
