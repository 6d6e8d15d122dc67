//! Many short strings in one allocation.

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
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// An empty list with room for as much as this one.
    pub fn empty_like(&self) -> Self {
        Self { text: String::with_capacity(self.text.capacity()), ends: Vec::with_capacity(self.len()) }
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
