//! The first bytes of an index file, which list its sections.

use std::io::{self, Read, Write};

use bytemuck::{Pod, Zeroable};

use super::Fault;

/// The first byte is not text, so that no map file begins like this.
const MAGIC: [u8; 8] = *b"\x89WAYPATH";
const VERSION: u32 = 1;

/// The sections, in the order of the file.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Map,
    Hierarchy,
    Labels,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Map, Self::Hierarchy, Self::Labels];

    /// Raise this with any change to a section's layout or meaning. An earlier map section must stay readable.
    pub fn version(self) -> u32 {
        [1, 1, 1][self as usize]
    }

    fn name(self) -> &'static str {
        ["map section", "hierarchy section", "label section"][self as usize]
    }

    pub fn fails_checksum(self) -> Fault {
        Fault::Damaged { part: self.name(), problem: "fails its checksum" }
    }

    pub fn is_invalid(self) -> Fault {
        Fault::Damaged { part: self.name(), problem: "is not valid" }
    }
}

/// What the header says of a section. One of no length is absent.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub version: u32,
    pub checksum: u32,
    pub length: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: [u8; 8],
    version: u32,
    /// Of the entries.
    checksum: u32,
    pub entries: [Entry; 3],
}

impl Header {
    pub fn new(entries: [Entry; 3]) -> Self {
        Self { magic: MAGIC, version: VERSION, checksum: crc32fast::hash(bytemuck::bytes_of(&entries)), entries }
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(bytemuck::bytes_of(self))
    }

    /// Reads the header of a file of `length` bytes, which its sections must fill exactly.
    pub fn read(input: impl Read, length: u64) -> Result<Self, Fault> {
        const SIZE: u64 = size_of::<Header>() as u64;
        let damaged = |problem| Fault::Damaged { part: "header", problem };

        let mut header = Self::zeroed();
        let read = io::copy(&mut input.take(SIZE), &mut bytemuck::bytes_of_mut(&mut header))?;
        if !MAGIC.iter().zip(header.magic).take(read as usize).all(|(&expected, byte)| byte == expected) {
            return Err(Fault::NotAnIndex);
        }
        if header.version > VERSION {
            return Err(Fault::Newer { part: "header", version: header.version, known: VERSION });
        }
        if read < SIZE {
            return Err(Fault::Cut { length: read, expected: SIZE });
        }
        if bytemuck::bytes_of(&header) != bytemuck::bytes_of(&Self::new(header.entries)) {
            return Err(damaged("fails its checksum"));
        }
        for (part, Entry { version, length, .. }) in Part::ALL.into_iter().zip(header.entries) {
            if length > 0 && version > part.version() {
                return Err(Fault::Newer { part: part.name(), version, known: part.version() });
            }
        }
        match header.entries.iter().map(|entry| entry.length).fold(SIZE, u64::saturating_add) {
            expected if length < expected => Err(Fault::Cut { length, expected }),
            expected if length > expected => Err(damaged("lists fewer bytes than the file has")),
            _ => Ok(header),
        }
    }
}
