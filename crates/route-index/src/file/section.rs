//! A section's bytes: numbers and arrays, laid out as they are in memory, under one checksum.

use std::borrow::Cow;
use std::io::{self, Read};

use bytemuck::Pod;
use crc32fast::Hasher;

use super::Fault;
use super::header::{Entry, Part};
use crate::direction::Sides;
use crate::memory::try_large_array;

/// Bytes are read and summed this many at a time, so that they are still in the cache for the sum.
const CHUNK: usize = 128 << 10;

pub(super) fn require_little_endian() -> io::Result<()> {
    if cfg!(target_endian = "little") {
        Ok(())
    } else {
        Err(io::Error::new(io::ErrorKind::Unsupported, "index files need a little-endian processor"))
    }
}

/// Collects a section without copying its arrays, since the header needs its length and checksum first.
#[derive(Default)]
pub(super) struct Writer<'a>(Vec<Cow<'a, [u8]>>);

impl<'a> Writer<'a> {
    pub fn bytes(&mut self, bytes: &'a [u8]) {
        self.0.push(bytes.into());
    }

    pub fn number(&mut self, number: usize) {
        self.0.push((number as u64).to_le_bytes().to_vec().into());
    }

    pub fn array<T: Pod>(&mut self, array: &'a [T]) {
        self.number(array.len());
        self.bytes(bytemuck::cast_slice(array));
    }

    pub fn sides<T>(&mut self, sides: &'a Sides<T>, write: impl Fn(&'a T, &mut Self)) {
        self.number(sides.directions().len());
        sides.iter().for_each(|side| write(side, self));
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|piece| &**piece)
    }

    pub fn entry(&self, part: Part) -> Entry {
        let mut hasher = Hasher::new();
        self.pieces().for_each(|piece| hasher.update(piece));
        let length = self.pieces().map(|piece| piece.len() as u64).sum();
        Entry { version: part.version(), checksum: hasher.finalize(), length }
    }
}

/// Reads a section. It allocates no more than the section's length.
pub(super) struct Reader<R> {
    input: R,
    part: Part,
    unread: u64,
    checksum: u32,
    hasher: Hasher,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R, part: Part, entry: Entry) -> Self {
        Self { input, part, unread: entry.length, checksum: entry.checksum, hasher: Hasher::new() }
    }

    /// Runs `read`, which must use up the section. A wrong checksum is the first cause to report.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let result = read(&mut self).and_then(|read| if self.unread == 0 { Ok(read) } else { Err(self.invalid()) });
        if !matches!(result, Err(Fault::Io(_))) {
            self.skip()?;
            if self.hasher.finalize() != self.checksum {
                return Err(self.part.fails_checksum());
            }
        }
        result
    }

    pub fn invalid(&self) -> Fault {
        self.part.is_invalid()
    }

    pub fn number(&mut self) -> Result<u64, Fault> {
        let mut bytes = [0; 8];
        self.fill(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    pub fn array<T: Pod>(&mut self) -> Result<Vec<T>, Fault> {
        let length = self.number()?;
        self.items(length)
    }

    pub fn sides<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<Sides<T>, Fault> {
        match self.number()? {
            1 => Ok(Sides { forward: read(self)?, backward: None }),
            2 => Ok(Sides { forward: read(self)?, backward: Some(read(self)?) }),
            _ => Err(self.invalid()),
        }
    }

    pub fn rest(&mut self) -> Result<Vec<u8>, Fault> {
        self.items(self.unread)
    }

    pub fn skip(&mut self) -> Result<(), Fault> {
        while self.unread > 0 {
            self.items::<u8>(self.unread.min(CHUNK as u64))?;
        }
        Ok(())
    }

    fn items<T: Pod>(&mut self, count: u64) -> Result<Vec<T>, Fault> {
        if count > self.unread / size_of::<T>() as u64 {
            return Err(self.invalid());
        }
        let array = usize::try_from(count).ok().and_then(try_large_array);
        let mut array = array.ok_or_else(|| io::Error::from(io::ErrorKind::OutOfMemory))?;
        self.fill(bytemuck::cast_slice_mut(&mut array))?;
        Ok(array)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Fault> {
        self.unread = self.unread.checked_sub(bytes.len() as u64).ok_or(self.invalid())?;
        for chunk in bytes.chunks_mut(CHUNK) {
            self.input.read_exact(chunk)?;
            self.hasher.update(chunk);
        }
        Ok(())
    }
}
