//! Many short strings in one allocation, and a hash index over them.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{Error, limits};

/// A list of strings. A position past the end reads as empty, so a list of optional texts that is never
/// set costs nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Strings {
    pub text: String,
    pub ends: Vec<u32>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, position: usize) -> &str {
        let Some(&end) = self.ends.get(position) else {
            return "";
        };
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    pub fn non_empty(&self, position: usize) -> Option<&str> {
        Some(self.get(position)).filter(|text| !text.is_empty())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|position| self.get(position))
    }

    /// Sets the string at a position past all earlier ones. Those between stay empty.
    pub fn set(&mut self, position: usize, text: &str) -> Result<(), Error> {
        debug_assert!(position >= self.len());
        if text.is_empty() {
            return Ok(());
        }
        limits::grow(&mut self.ends, position, self.text.len() as u32)?;
        self.push(text)
    }

    #[inline]
    pub fn push(&mut self, text: &str) -> Result<(), Error> {
        let end = limits::at_most((self.text.len() + text.len()) as u64, u32::MAX as usize, "bytes of names")?;
        self.text.try_reserve(text.len()).map_err(limits::out_of_memory)?;
        self.text.push_str(text);
        limits::push(&mut self.ends, end as u32)
    }

    pub fn has_no_empty(&self) -> bool {
        self.ends.first() != Some(&0) && self.ends.is_sorted_by(|a, b| a < b)
    }
}

/// Finds a string's position in a [`Strings`].
#[derive(Clone, Debug, Default)]
pub(crate) struct StringIndex {
    slots: HashTable<Slot>,
    hasher: RandomState,
}

/// A short string is its own key, so finding it never touches the list. A longer one's key is its hash.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Slot {
    key: u64,
    position: u32,
}

const LONGEST_IN_KEY: usize = 7;

impl StringIndex {
    pub fn of(strings: &Strings) -> Result<Self, Error> {
        let mut index = Self::default();
        index.reserve(strings.len())?;
        for (position, text) in strings.iter().enumerate() {
            if index.get(strings, text).is_none() {
                index.insert(text, position)?;
            }
        }
        Ok(index)
    }

    #[inline]
    pub fn get(&self, strings: &Strings, text: &str) -> Option<usize> {
        let key = self.key(text);
        let is_it = |&Slot { key: held, position }: &Slot| {
            held == key && (text.len() <= LONGEST_IN_KEY || strings.get(position as usize) == text)
        };
        self.slots.find(self.hasher.hash_one(key), is_it).map(|slot| slot.position as usize)
    }

    /// Adds a string that is not yet in the index.
    pub fn insert(&mut self, text: &str, position: usize) -> Result<(), Error> {
        self.reserve(1)?;
        let key = self.key(text);
        let slot = Slot { key, position: position as u32 };
        self.slots.insert_unique(self.hasher.hash_one(key), slot, |slot| self.hasher.hash_one(slot.key));
        Ok(())
    }

    fn reserve(&mut self, more: usize) -> Result<(), Error> {
        self.slots.try_reserve(more, |slot| self.hasher.hash_one(slot.key)).map_err(limits::out_of_memory)
    }

    #[inline]
    fn key(&self, text: &str) -> u64 {
        if text.len() <= LONGEST_IN_KEY {
            // The leading 1 records the length.
            text.bytes().fold(1, |key, byte| key << 8 | u64::from(byte))
        } else {
            self.hasher.hash_one(text) | 1 << 63
        }
    }
}
