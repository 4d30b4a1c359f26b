//! An allocator that gives a call the same addresses in every run. The system's does not, and its
//! addresses on the stack would look like something that depends on the key.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const BYTES: usize = 64 * 1024;

/// The value of `USED` outside a call.
const CLOSED: usize = usize::MAX;

static mut MEMORY: [u128; BYTES / 16] = [0; BYTES / 16];
static USED: AtomicUsize = AtomicUsize::new(CLOSED);

struct Arena;

#[global_allocator]
static ALLOCATOR: Arena = Arena;

/// Runs `call`, which must free all that it allocates.
#[inline(always)]
pub fn with_fixed_addresses(call: impl FnOnce()) {
    USED.store(0, Relaxed);
    call();
    USED.store(CLOSED, Relaxed);
}

// SAFETY: within a call each allocation is a fresh, aligned part of `MEMORY`. There is one thread.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = USED.load(Relaxed);
        if start == CLOSED || layout.align() > align_of::<u128>() || layout.size() > BYTES - start {
            // SAFETY: the caller's promises are passed on.
            return unsafe { System.alloc(layout) };
        }
        USED.store(start + layout.size().next_multiple_of(16), Relaxed);
        (&raw mut MEMORY).cast::<u8>().wrapping_add(start)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if pointer.addr().wrapping_sub((&raw const MEMORY).addr()) >= BYTES {
            // SAFETY: the system's allocator gave it.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}
