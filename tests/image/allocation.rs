//! A header cannot make a reader take much memory.
#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use crate::support::{SALT, Speck, cause_of, key, speck_model};
use lwc_modes::image::{self, ImageError, MAX_CHUNK_BYTES, TAG_BYTES};
use std::alloc::{GlobalAlloc, Layout, System};
use std::{cell::Cell, io};

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

/// Notes the largest allocation of each thread.
struct Measuring;

#[global_allocator]
static ALLOCATOR: Measuring = Measuring;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Measuring {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Why a header alone is refused, and the largest allocation on the way.
fn open_header(chunk_len: u32) -> (ImageError, usize) {
    let header = speck_model().header(chunk_len as usize, &SALT);
    LARGEST.set(0);
    let error = image::open::<Speck>(&key::<Speck>(), &header[..], io::sink()).unwrap_err();
    (cause_of(error), LARGEST.get())
}

#[test]
fn a_chunk_size_out_of_range_is_refused_before_a_buffer_is_allocated() {
    for chunk_len in [0, MAX_CHUNK_BYTES + 1, 1 << 31, u32::MAX] {
        let (cause, largest) = open_header(chunk_len);
        assert_eq!(cause, ImageError::ChunkSize(chunk_len.into()));
        assert!(largest < 100, "only the error may be allocated, not {largest} bytes");
    }
    let one_chunk = MAX_CHUNK_BYTES as usize + TAG_BYTES;
    assert_eq!(open_header(MAX_CHUNK_BYTES), (ImageError::Truncated, one_chunk));
}

#[test]
fn sealing_refuses_those_sizes_and_writes_nothing() {
    for chunk_len in [0, MAX_CHUNK_BYTES as usize + 1, usize::MAX] {
        let mut sealed = vec![];
        let error =
            image::seal::<Speck>(&key::<Speck>(), chunk_len, &b""[..], &mut sealed).unwrap_err();
        assert_eq!((cause_of(error), sealed), (ImageError::ChunkSize(chunk_len as u64), vec![]));
    }
}
