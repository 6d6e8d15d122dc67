//! How large an input may be, and allocation that fails with an error instead of aborting.

use crate::Error;
use crate::error::quoted;
use crate::names::whole_number;

pub(crate) const NODES: usize = 250_000_000;
/// With the way back along each two-way edge, arcs still number fewer than 2^31.
pub(crate) const EDGES: usize = 1_000_000_000;
pub(crate) const LINE_BYTES: usize = 16 << 20;
pub(crate) const COLUMNS: usize = 20_000;
/// A default is copied to every node or edge, so a long one could blow up a small file.
pub(crate) const DEFAULT_BYTES: usize = 1000;
pub(crate) const XML_DEPTH: usize = 200;
pub(crate) const TOML_BYTES: usize = 1 << 30;
pub(crate) const UNPACKED_BYTES: u64 = 256 << 30;
/// Maps unpack to between 3 and 100 times their size, and deflate can reach about 1,000.
pub(crate) const UNPACK_RATIO: u64 = 250;
/// The ratio binds only past this size, since an open grid packs as well as a bomb does.
pub(crate) const UNPACKED_BYTES_AT_ANY_RATIO: u64 = 128 << 20;
/// Keeps squared distances finite.
pub(crate) const COORDINATE: f64 = 1e15;

/// Refuses a count of `things` above `limit`.
#[inline]
pub(crate) fn at_most(count: u64, limit: usize, things: &str) -> Result<usize, Error> {
    if count <= limit as u64 { Ok(count as usize) } else { Err(too_many(count, limit, things)) }
}

#[cold]
fn too_many(count: u64, limit: usize, things: &str) -> Error {
    Error::too_large(format!("too many {things}: {count}, and the limit is {limit}"))
}

/// Reads a header's count of `things`.
pub(crate) fn count(word: &str, limit: usize, things: &str) -> Result<usize, Error> {
    let not_a_count = || Error::invalid(format!("{} is not a count of {things}", quoted(word)));
    at_most(whole_number(word.as_bytes()).ok_or_else(not_a_count)?, limit, things)
}

#[cold]
pub(crate) fn out_of_memory<E>(_: E) -> Error {
    Error::too_large("there is not enough memory for this map")
}

/// `Vec::push` for arrays whose length the input decides.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    items.try_reserve(1).map_err(out_of_memory)?;
    items.push(item);
    Ok(())
}

/// `Vec::with_capacity` for arrays whose length the input decides.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(out_of_memory)?;
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

/// Filling a large array otherwise takes less time than the faults for its pages do.
#[cfg(target_os = "linux")]
pub fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let (start, bytes) = (memory.as_mut_ptr().cast::<u8>(), size_of_val(memory));
    let skipped = start.align_offset(HUGE_PAGE);
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes none of its bytes.
        unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, rustix::mm::Advice::LinuxHugepage) }.ok();
    }
}

/// Only Linux takes the advice.
#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages<T>(_memory: &mut [T]) {}

/// Lengthens an array to at least `len`.
pub(crate) fn grow<T: Clone>(items: &mut Vec<T>, len: usize, fill: T) -> Result<(), Error> {
    if let Some(more) = len.checked_sub(items.len()) {
        items.try_reserve(more).map_err(out_of_memory)?;
        items.resize(len, fill);
    }
    Ok(())
}

/// Checks that `bytes` can be had, ahead of code that would abort without them. Touches no page.
pub(crate) fn room_for(bytes: usize) -> Result<(), Error> {
    std::hint::black_box(with_capacity::<u8>(bytes)?);
    Ok(())
}
