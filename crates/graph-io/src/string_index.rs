//! A hash index over [`Strings`].
//!
//! Loading a large edge list is mostly waiting for this table's memory. Unlike a library's table, it can be asked to
//! fetch the slots of many strings at once.

use std::fmt;
use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::quality::RandomState;

use crate::names::whole_number;
use crate::strings::Strings;
use crate::{Error, limits};

const LONGEST_IN_KEY: usize = 7;
const HASHED: u64 = 1 << 63;
/// Numbers of up to seven digits.
const NUMBERS: usize = 10_000_000;

/// A small number or a short string is its own key, so finding it never touches the list. A longer string's key is
/// its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(u64);

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Slot {
    key: Key,
    position: u32,
}

/// No number has a slot.
const VACANT: Key = Key(0);

impl Key {
    #[inline]
    fn number(self) -> Option<usize> {
        (self.0 < NUMBERS as u64).then_some(self.0 as usize)
    }
}

/// Finds a string's position: directly for a small number, as most ids are, else by linear probing.
pub(crate) struct StringIndex {
    /// A power of two, and at most half full.
    slots: Vec<Slot>,
    len: usize,
    /// One more than the position of each number, or 0. Only the pages that are used take memory.
    numbers: Vec<u32>,
    hasher: RandomState,
}

impl fmt::Debug for StringIndex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("StringIndex").finish_non_exhaustive()
    }
}

impl Default for StringIndex {
    fn default() -> Self {
        Self {
            slots: vec![Slot { key: VACANT, position: 0 }; 64],
            len: 0,
            numbers: Vec::new(),
            hasher: RandomState::default(),
        }
    }
}

impl StringIndex {
    pub fn of(strings: &Strings) -> Result<Self, Error> {
        let mut index = Self::default();
        for (position, text) in strings.iter().enumerate() {
            let key = index.key(text);
            if index.get(strings, text, key).is_none() {
                index.insert(key, position)?;
            }
        }
        Ok(index)
    }

    #[inline]
    pub fn key(&self, text: &str) -> Key {
        let bytes = text.as_bytes();
        if bytes.len() > LONGEST_IN_KEY {
            return Key(self.hasher.hash_one(text) | HASHED);
        }
        // 007 is not 7. The bytes follow a 1 that records their count, and one bit sets them apart from numbers.
        let number = whole_number(bytes).filter(|_| bytes[0] != b'0');
        Key(number.unwrap_or_else(|| bytes.iter().fold(1, |key, &byte| key << 8 | u64::from(byte)) | HASHED >> 1))
    }

    #[inline]
    pub fn get(&self, strings: &Strings, text: &str, key: Key) -> Option<usize> {
        match key.number() {
            Some(number) => (*self.numbers.get(number)? as usize).checked_sub(1),
            None => self.probe(key, |position| key.0 < HASHED || strings.get(position) == text).ok(),
        }
    }

    /// Adds a string that is not yet in the index.
    #[inline]
    pub fn insert(&mut self, key: Key, position: usize) -> Result<(), Error> {
        if let Some(number) = key.number() {
            if number >= self.numbers.len() {
                self.lengthen_numbers((number + 1).next_power_of_two())?;
            }
            self.numbers[number] = position as u32 + 1;
            return Ok(());
        }
        if self.len >= self.slots.len() / 2 {
            self.grow()?;
        }
        self.place(Slot { key, position: position as u32 });
        self.len += 1;
        Ok(())
    }

    /// Reads what looking up `keys` will read, in loops whose cache misses overlap.
    pub fn prefetch(&self, strings: &Strings, keys: &[Key]) {
        black_box(keys.iter().filter(|key| key.number().is_none()).fold(0, |seen, &key| {
            let home = self.home(key);
            seen ^ self.slots[home].key.0 ^ self.slots[self.after(home)].key.0
        }));
        let hashed = keys.iter().filter(|key| key.0 >= HASHED);
        let positions: Vec<_> = hashed.filter_map(|&key| self.probe(key, |_| true).ok()).collect();
        let ends: Vec<_> = positions.into_iter().map(|position| strings.ends[position]).collect();
        black_box(ends.into_iter().fold(0, |seen, end| seen ^ strings.text.as_bytes()[end as usize - 1]));
    }

    /// The position in the first slot that has `key` and `is_it`, or else the vacant slot that ends the search.
    #[inline]
    fn probe(&self, key: Key, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut at = self.home(key);
        loop {
            let Slot { key: held, position } = self.slots[at];
            if held == key && is_it(position as usize) {
                return Ok(position as usize);
            } else if held == VACANT {
                return Err(at);
            }
            at = self.after(at);
        }
    }

    /// The hash's top bits, so that growing moves through both tables in order.
    #[inline]
    fn home(&self, key: Key) -> usize {
        (self.hasher.hash_one(key.0) >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        (slot + 1) & (self.slots.len() - 1)
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        if let Err(vacant) = self.probe(slot.key, |_| false) {
            self.slots[vacant] = slot;
        }
    }

    /// Unlike `resize`, this leaves the new pages untouched.
    #[cold]
    fn lengthen_numbers(&mut self, len: usize) -> Result<(), Error> {
        limits::room_for(len * size_of::<u32>())?;
        let earlier = std::mem::replace(&mut self.numbers, vec![0; len]);
        self.numbers[..earlier.len()].copy_from_slice(&earlier);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let mut slots = limits::with_capacity(2 * self.slots.len())?;
        slots.resize(2 * self.slots.len(), Slot { key: VACANT, position: 0 });
        let mut earlier = std::mem::replace(&mut self.slots, slots);
        earlier.retain(|slot| { slot.key } != VACANT);
        for slot in earlier {
            self.place(slot);
        }
        Ok(())
    }
}
