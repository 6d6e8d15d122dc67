//! Running out of memory is an error like any other, rather than an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Status;

#[global_allocator]
static ALLOCATOR: Guarded = Guarded;
static IS_GUARDED: AtomicBool = AtomicBool::new(false);

/// From now on, a refusal of memory ends the process. The map's readers handle one themselves, and name the line.
pub fn guard() {
    IS_GUARDED.store(true, Ordering::Relaxed);
}

struct Guarded;

fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_GUARDED.load(Ordering::Relaxed) {
        let _ = io::stderr().write_all(b"error: this work on this map needs more memory than the system allows\n");
        std::process::exit(Status::BadInput as i32);
    }
    memory
}

// SAFETY: every call goes to the system's allocator unchanged, under the caller's own promises, and nothing unwinds.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Guarded {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(System.realloc(memory, layout, size))
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}
