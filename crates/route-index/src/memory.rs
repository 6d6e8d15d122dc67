//! Large arrays, and scratch for each thread.

use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;

/// A zeroed array, on huge pages where the system offers them.
///
/// They spare most of the page faults of filling the array, and most of the TLB misses of reading it.
pub(crate) fn large_array<T: Zeroable + Clone>(len: usize) -> Vec<T> {
    try_large_array(len).expect("out of memory")
}

/// As [`large_array`], unless memory runs out.
pub(crate) fn try_large_array<T: Zeroable + Clone>(len: usize) -> Option<Vec<T>> {
    // The allocator hands out untouched zeros at its own alignment only. Otherwise it would fill small pages.
    let mut array = if align_of::<T>() <= 16 { bytemuck::try_zeroed_vec(len).ok()? } else { Vec::new() };
    array.try_reserve_exact(len - array.len()).ok()?;
    ask_for_huge_pages(&mut array);
    array.resize(len, T::zeroed());
    Some(array)
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(array: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = array.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = (array.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within the allocation, and this advice never changes what memory holds.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}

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
