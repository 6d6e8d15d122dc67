//! Large arrays, and scratch for each thread.

use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;
use graph_io::ask_for_huge_pages;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array, on huge pages where the system offers them.
///
/// They spare most of the page faults of filling the array, and most of the TLB misses of reading it.
pub(crate) fn large_array<T: Zeroable + Clone>(len: usize) -> Vec<T> {
    try_large_array(len).expect("out of memory")
}

/// As [`large_array`], unless memory runs out.
pub(crate) fn try_large_array<T: Zeroable + Clone>(len: usize) -> Option<Vec<T>> {
    // Spare room lets the end of the array lie on a huge page too.
    let spare = if len >= HUGE_PAGE / size_of::<T>() { HUGE_PAGE / size_of::<T>() } else { 0 };
    let capacity = len.checked_add(spare)?;
    // The allocator hands out untouched zeros at its own alignment only. Otherwise it would fill small pages.
    let mut array = if align_of::<T>() <= 16 { bytemuck::try_zeroed_vec(capacity).ok()? } else { Vec::new() };
    array.try_reserve_exact(capacity - array.len()).ok()?;
    ask_for_huge_pages(&mut array);
    ask_for_huge_pages(array.spare_capacity_mut());
    array.resize(len, T::zeroed());
    Some(array)
}

/// Scratch that outlives one parallel loop. No more is made than is ever in use at once.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Lends `work` some scratch, which `make` makes if none is free.
    pub fn lend<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let free = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = free().pop();
        let mut scratch = found.unwrap_or_else(make);
        let result = work(&mut scratch);
        free().push(scratch);
        result
    }
}
