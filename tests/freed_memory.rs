//! Sealing frees no memory that holds the plaintext, whatever the features.
#![allow(unsafe_code)]

use lwc_modes::Eax;
use lwc_modes::aead::{AeadInOut, KeyInit};
use lwc_speck::Speck64_128;
use std::alloc::{GlobalAlloc, Layout, System};
use std::{cell::Cell, hint::black_box};

const PLAINTEXT: &[u8] = b"the door code is 4711, tell nobody";

thread_local! {
    /// How many of the allocations that this thread has freed held the plaintext.
    static LEAKS: Cell<usize> = const { Cell::new(0) };
}

/// Searches what is freed. It keeps the default `realloc`, so memory that grows always moves.
struct Searching;

#[global_allocator]
static ALLOCATOR: Searching = Searching;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Searching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on. Zeros keep old contents out of the search.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the allocation is still live, and has this size.
        let bytes = unsafe { std::slice::from_raw_parts(pointer, layout.size()) };
        if bytes.windows(PLAINTEXT.len()).any(|window| window == PLAINTEXT) {
            LEAKS.set(LEAKS.get() + 1);
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn leaks_of(call: impl FnOnce()) -> usize {
    let before = LEAKS.get();
    call();
    LEAKS.get() - before
}

fn eax() -> Eax<Speck64_128> {
    Eax::new(&[1; 16].into())
}

#[test]
fn a_full_vec_is_encrypted_before_it_grows() {
    let mut buffer = PLAINTEXT.to_vec();
    assert_eq!(buffer.capacity(), buffer.len());
    assert_eq!(leaks_of(|| eax().encrypt_in_place(&[2; 8].into(), b"", &mut buffer).unwrap()), 0);
    assert_eq!(buffer.len(), PLAINTEXT.len() + 8);
}

#[test]
fn a_refused_message_leaves_no_copy() {
    let spent = eax().with_data_limit(0);
    assert_eq!(leaks_of(|| assert!(spent.encrypt(&[2; 8].into(), PLAINTEXT).is_err())), 0);
}

#[test]
fn a_planted_leak_is_caught() {
    let mut buffer = PLAINTEXT.to_vec();
    assert_eq!(leaks_of(|| black_box(&mut buffer).push(0)), 1);
}
