//! Why an index file cannot be opened.

use std::io;
use std::path::PathBuf;

/// A [`Fault`] in a named file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", graph_io::printable(&path.to_string_lossy()))]
pub struct OpenError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with an index file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read, or does not fit in memory.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as an index does.
    #[error("this is not a waypath index\n  help: `waypath prepare` makes one from a map")]
    NotAnIndex,
    /// It ends too soon.
    #[error(
        "the index is cut short: it has {length} bytes, and needs {expected}\n  help: copy it again, or prepare it again"
    )]
    Cut {
        /// The bytes that it has.
        length: u64,
        /// The bytes that its header calls for, or those of the header.
        expected: u64,
    },
    /// Its bytes are not those that were written.
    #[error("the index has been altered or damaged: its {part} {problem}\n  help: copy it again, or prepare it again")]
    Damaged {
        /// The header, or one of the sections.
        part: &'static str,
        /// What gives it away.
        problem: &'static str,
    },
    /// Its map section passes the checksum, but holds no valid map.
    #[error(transparent)]
    Map(graph_io::Error),
    /// A later release wrote it.
    #[error(
        "the index is from a newer waypath: its {part} has version {version}, and this release reads up to {known}\n  \
         help: upgrade waypath, or prepare the map again"
    )]
    Newer {
        /// The header, or one of the sections.
        part: &'static str,
        /// The version in the file.
        version: u32,
        /// The version that this release writes.
        known: u32,
    },
}
