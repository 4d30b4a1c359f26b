//! Slicing that is always inlined.
//!
//! A build for size calls the library's versions out of line. Their bounds checks then cannot be
//! folded away, and link the panic machinery into firmware that can never panic.
#![allow(unsafe_code)]

use cipher::{Array, InOutBuf, array::ArraySize};
use core::ptr;

/// `pointer.add(count)`. With debug assertions that has a check which keeps arrays out of registers.
#[inline(always)]
unsafe fn offset<T>(pointer: *mut T, count: usize) -> *mut T {
    // SAFETY: the caller promises what `add` needs.
    if cfg!(debug_assertions) { pointer.wrapping_add(count) } else { unsafe { pointer.add(count) } }
}

/// `&items[start..start + len]`
#[inline(always)]
pub fn part<T>(items: &[T], start: usize, len: usize) -> &[T] {
    assert!(start <= items.len() && len <= items.len() - start);
    // SAFETY: the range lies within `items`.
    unsafe { &*ptr::slice_from_raw_parts(offset(items.as_ptr().cast_mut(), start), len) }
}

/// `&mut items[start..start + len]`
#[inline(always)]
pub fn part_mut<T>(items: &mut [T], start: usize, len: usize) -> &mut [T] {
    assert!(start <= items.len() && len <= items.len() - start);
    // SAFETY: the range lies within `items`.
    unsafe { &mut *ptr::slice_from_raw_parts_mut(offset(items.as_mut_ptr(), start), len) }
}

/// Puts `new` at `start`, and returns what was there.
#[inline(always)]
pub fn exchange<T: Copy, const N: usize>(items: &mut [T], start: usize, new: [T; N]) -> [T; N] {
    // SAFETY: the part has `N` items.
    let place = unsafe { &mut *part_mut(items, start, N).as_mut_ptr().cast::<[T; N]>() };
    let old = *place;
    *place = new;
    old
}

/// Copies the first `len` bytes.
#[inline(always)]
pub fn copy(from: &[u8], to: &mut [u8], len: usize) {
    let (from, to) = (part(from, 0, len), part_mut(to, 0, len));
    // SAFETY: both have `len` bytes, and `to` is borrowed exclusively.
    unsafe { to.as_mut_ptr().copy_from_nonoverlapping(from.as_ptr(), len) }
}

/// `bytes.clone()`, which would go a byte at a time.
#[inline(always)]
pub fn duplicate<N: ArraySize>(bytes: &Array<u8, N>) -> Array<u8, N> {
    // SAFETY: an array of bytes owns nothing.
    unsafe { ptr::read(bytes) }
}

/// `Array::default()`, which a build for size would also fill a byte at a time.
#[inline(always)]
pub fn zeros<N: ArraySize>() -> Array<u8, N> {
    // SAFETY: zero is a byte.
    unsafe { core::mem::zeroed() }
}

/// The first `len` bytes, or all that there are, and the rest.
#[inline(always)]
pub fn split_up_to<'i, 'o>(
    data: InOutBuf<'i, 'o, u8>,
    len: usize,
) -> (InOutBuf<'i, 'o, u8>, InOutBuf<'i, 'o, u8>) {
    let (len, total) = (len.min(data.len()), data.len());
    let (input, output) = data.into_raw();
    // SAFETY: the two parts lie within `data`, which is consumed, and do not overlap.
    unsafe {
        let rest = InOutBuf::from_raw(input.add(len), output.add(len), total - len);
        (InOutBuf::from_raw(input, output, len), rest)
    }
}

/// `len` bytes of `data`, from `start` on, if it has them.
#[inline(always)]
pub fn section<'a>(
    data: &'a mut InOutBuf<'_, '_, u8>,
    start: usize,
    len: usize,
) -> Option<InOutBuf<'a, 'a, u8>> {
    data.len().checked_sub(start)?.checked_sub(len)?;
    let (input, output) = data.reborrow().into_raw();
    // SAFETY: the range lies within `data`, which stays borrowed.
    Some(unsafe { InOutBuf::from_raw(offset(input.cast_mut(), start), offset(output, start), len) })
}

/// XORs as much of `data` as `keystream` covers.
#[inline(always)]
pub fn xor_bytes(data: InOutBuf<'_, '_, u8>, keystream: &[u8]) {
    let len = data.len().min(keystream.len());
    let (input, output) = data.into_raw();
    for i in 0..len {
        // SAFETY: all three have at least `len` bytes.
        unsafe { *output.add(i) = *input.add(i) ^ *keystream.as_ptr().add(i) }
    }
}

/// The same buffers, as bytes.
#[inline(always)]
pub fn flatten<'i, 'o, N: ArraySize>(
    blocks: InOutBuf<'i, 'o, Array<u8, N>>,
) -> InOutBuf<'i, 'o, u8> {
    let len = blocks.len() * N::USIZE;
    let (input, output) = blocks.into_raw();
    // SAFETY: blocks are arrays of bytes, so these are the same two buffers, borrowed for as long.
    unsafe { InOutBuf::from_raw(input.cast(), output.cast(), len) }
}
