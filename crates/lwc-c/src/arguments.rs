//! Checks C's pointers and lengths, before any becomes a reference.

use crate::error::{Result, lwc_error::*};
use crate::suite::Key;
use core::slice;

/// The memory that one argument names.
#[derive(Clone, Copy)]
pub struct Span {
    start: usize,
    len: usize,
    align: usize,
}

impl Span {
    pub fn bytes(start: *const u8, len: usize) -> Self {
        Self { start: start.addr(), len, align: 1 }
    }

    pub fn of<T>(value: *const T) -> Self {
        Self { start: value.addr(), len: size_of::<T>(), align: align_of::<T>() }
    }

    fn check(&self) -> Result {
        if self.start == 0 && self.len > 0 {
            Err(LWC_ERROR_NULL)
        } else if self.start & (self.align - 1) != 0 {
            Err(LWC_ERROR_MISALIGNED)
        } else if self.len > isize::MAX as usize || self.start.checked_add(self.len).is_none() {
            Err(LWC_ERROR_BAD_LENGTH)
        } else {
            Ok(())
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.start.max(other.start) < (self.start + self.len).min(other.start + other.len)
    }
}

/// Succeeds if every span could be a Rust reference: a unique one for those that the call writes.
pub fn check(mut written: &[Span], read: &[Span]) -> Result {
    for spans in [written, read] {
        for span in spans {
            span.check()?;
        }
    }
    while let [span, rest @ ..] = written {
        for others in [rest, read] {
            if others.iter().any(|other| span.overlaps(other)) {
                return Err(LWC_ERROR_OVERLAP);
            }
        }
        written = rest;
    }
    Ok(())
}

/// # Safety
///
/// The span has passed [`check`], and its memory lasts for `'a`.
pub unsafe fn bytes<'a>(start: *const u8, len: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for the memory, and only an empty span can be null.
    if len == 0 { &[] } else { unsafe { slice::from_raw_parts(start, len) } }
}

/// # Safety
///
/// The span has passed [`check`] as one that is written, and its memory lasts for `'a`.
pub unsafe fn bytes_mut<'a>(start: *mut u8, len: usize) -> &'a mut [u8] {
    // SAFETY: the caller vouches for the memory, and only an empty span can be null.
    if len == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(start, len) } }
}

/// Borrows the key where it lies, so that there is no copy to wipe.
pub fn as_key(bytes: &[u8]) -> Result<&Key> {
    bytes.try_into().map_err(|_| LWC_ERROR_KEY_LENGTH)
}
