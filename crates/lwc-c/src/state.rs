//! Keeps a Rust value in a struct that C owns, and notices when C has not left it there.

use crate::arguments::{Span, check};
use crate::error::{Result, lwc_error, lwc_error::*, report};
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};
use lwc_simd::internal::{BATCH_FRAMES, wiping_stack};

/// A C struct that has room for a value. Wiping its bytes does all that dropping the value would.
pub trait State: Sized {
    type Value;
}

/// What the struct really holds.
#[repr(C)]
struct Slot<T> {
    /// Zero if there is no value. Otherwise the address where it was made, plus one while it is in use.
    /// A copy of a sealer would repeat nonces, and a copy of an opener would accept replays.
    home: usize,
    value: T,
}

fn slot<S: State>(state: *mut S) -> *mut Slot<S::Value> {
    const {
        assert!(size_of::<Slot<S::Value>>() <= size_of::<S>(), "the C struct is too small");
        assert!(align_of::<Slot<S::Value>>() <= align_of::<S>(), "the C struct is underaligned");
    }
    state.cast()
}

/// Puts what `make` returns into the struct. If that fails, it leaves the struct wiped, so that a
/// caller who misses the error cannot go on under an old key.
///
/// # Safety
///
/// Unless `state` is null or misaligned, it can be written.
#[inline(always)]
pub unsafe fn init<S: State>(state: *mut S, make: impl FnOnce() -> Result<S::Value>) -> lwc_error {
    report(|| {
        check(&[Span::of(state)], &[])?;
        let slot = slot(state);
        // SAFETY: the pointer is not null, is aligned, and has room for a slot.
        wiping_stack::<BATCH_FRAMES, _>(|| unsafe {
            wipe(state);
            (&raw mut (*slot).value).write(make()?);
            compiler_fence(SeqCst);
            (*slot).home = slot.addr();
            Ok(())
        })
    })
}

/// Lends the struct's value to `work`.
///
/// # Safety
///
/// `state` has passed [`check`] as a span that is written, and no other thread uses it.
#[inline(always)]
pub unsafe fn with<S: State, R>(
    state: *mut S,
    work: impl FnOnce(&mut S::Value) -> Result<R>,
) -> Result<R> {
    let slot = slot(state);
    let (idle, busy) = (slot.addr(), slot.addr() + 1);
    // SAFETY: the caller vouches for the pointer. Only `init` writes a struct's own address into it,
    // after the value, and the mark of a busy struct keeps a second reference from being made.
    unsafe {
        let home = &raw mut (*slot).home;
        match home.read_volatile() {
            0 => return Err(LWC_ERROR_UNINITIALISED),
            mark if mark == busy => return Err(LWC_ERROR_BUSY),
            mark if mark != idle => return Err(LWC_ERROR_COPIED),
            _ => home.write_volatile(busy),
        }
        // The fences keep the work between the two marks, as an interrupt sees them.
        compiler_fence(SeqCst);
        let outcome = work(&mut (*slot).value);
        compiler_fence(SeqCst);
        home.write_volatile(idle);
        outcome
    }
}

/// # Safety
///
/// Unless `state` is null, it can be written.
pub unsafe fn wipe<S: State>(state: *mut S) {
    // SAFETY: the caller vouches for the pointer.
    unsafe { crate::keys::lwc_wipe(state.cast(), size_of::<S>()) }
}
