//! The `.waypath` file: a header, the map, and what has been derived from it. See `docs/index-file.md`.

mod error;
mod header;
mod hierarchy;
mod labels;
mod section;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use graph_io::Map;

pub use self::error::{Fault, OpenError};
use self::header::{Entry, Header, Part};
use self::section::{Reader, Writer};
use crate::Atlas;

impl Atlas {
    /// Writes the map and whatever has been prepared to a file. A file that is there stays whole until the new one is.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("roads.waypath");
    /// use route_index::Atlas;
    ///
    /// let text = r#"edges = [{ from = "A", to = "B", cost = 2 }]"#;
    /// let atlas = Atlas::new(graph_io::Map::from_toml(text, "roads.toml")?);
    /// atlas.prepare(|_| {});
    /// atlas.save(&path)?;
    /// assert!(Atlas::open(&path)?.hierarchy().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        graph_io::write_atomically(path, |out| self.write(out))
    }

    /// Writes the bytes that [`save`](Self::save) would. The same map gives the same bytes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        section::require_little_endian()?;
        let mut map = Vec::new();
        self.map().write_binary(&mut map)?;
        let mut sections = <[Writer; 3]>::default();
        sections[Part::Map as usize].bytes(&map);
        if let Some(hierarchy) = self.hierarchy() {
            hierarchy::write(hierarchy, &mut sections[Part::Hierarchy as usize]);
        }
        if let Some(labels) = self.labels() {
            labels::write(labels, &mut sections[Part::Labels as usize]);
        }
        Header::new(Part::ALL.map(|part| sections[part as usize].entry(part))).write(&mut out)?;
        sections.iter().flat_map(Writer::pieces).try_for_each(|piece| out.write_all(piece))
    }

    /// Reads a file that [`save`](Self::save) wrote, and checks all of it.
    ///
    /// What an earlier release derived in another form is left out: see [`is_outdated`](Self::is_outdated).
    ///
    /// # Errors
    /// If the file cannot be read, is no index, or is cut short, altered or from a newer release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let open = |path| {
            let file = File::open(path)?;
            Self::read(&file, file.metadata()?.len())
        };
        open(path.as_ref()).map_err(|fault| OpenError { path: path.as_ref().to_owned(), fault })
    }

    /// As [`open`](Self::open), from memory.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        Self::read(bytes, bytes.len() as u64)
    }

    fn read(mut input: impl Read + Send, length: u64) -> Result<Self, Fault> {
        section::require_little_endian()?;
        let [map, hierarchy, labels] = Header::read(&mut input, length)?.entries;
        let is_outdated = [(Part::Hierarchy, hierarchy), (Part::Labels, labels)]
            .iter()
            .any(|&(part, entry)| entry.length > 0 && entry.version < part.version());

        let map = Reader::new(&mut input, Part::Map, map).whole(Reader::rest)?;
        let (map, derived) = rayon::join(
            move || Map::from_binary(&map).map_err(Fault::Map),
            || {
                let hierarchy = read_derived(&mut input, Part::Hierarchy, hierarchy, hierarchy::read)?;
                Ok::<_, Fault>((hierarchy, read_derived(&mut input, Part::Labels, labels, labels::read)?))
            },
        );
        let (map, (hierarchy, labels)) = (map?, derived?);
        let hierarchy = hierarchy.map(|stored| stored.check(&map).ok_or(Part::Hierarchy.is_invalid())).transpose()?;
        let labels = labels.map(|stored| stored.check(&map).ok_or(Part::Labels.is_invalid())).transpose()?;
        Ok(Self::with_derived(map, hierarchy, labels, is_outdated))
    }
}

/// Reads a section, unless it is empty or in an earlier form. Its checksum must be right either way.
fn read_derived<R: Read, T>(
    input: R,
    part: Part,
    entry: Entry,
    read: impl FnOnce(&mut Reader<R>) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    let is_current = entry.length > 0 && entry.version == part.version();
    Reader::new(input, part, entry)
        .whole(|reader| if is_current { read(reader).map(Some) } else { reader.skip().map(|()| None) })
}
