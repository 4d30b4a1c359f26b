//! What a call leaves on the stack.
#![allow(unsafe_code)]

use std::hint::black_box;

const SPAN: usize = 256 * 1024;
const PAINT: u8 = 0xa7;

/// Runs `call` on freshly painted stack, and returns the lowest address painted. It does so below a
/// gap, so that the calls which read the stack afterwards do not disturb it.
#[inline(never)]
fn run_on_paint(call: &mut dyn FnMut()) -> usize {
    let gap = [0u8; 2048];
    black_box(&gap);
    let bottom = paint();
    black_box(call)();
    black_box(&gap);
    bottom
}

/// Paints the stack below the caller, and returns the lowest address painted.
#[inline(never)]
fn paint() -> usize {
    let mut span = [PAINT; SPAN];
    black_box(&mut span).as_ptr().expose_provenance()
}

/// The stack as `call` left it, from the deepest byte that it changed.
#[inline(never)]
pub fn left_by(call: &mut dyn FnMut()) -> Vec<u8> {
    let mut copy = vec![0; SPAN];
    let bottom = run_on_paint(call);
    // SAFETY: the span is this thread's stack, so it stays mapped, and nothing lives in it now.
    unsafe { copy.as_mut_ptr().copy_from(std::ptr::with_exposed_provenance(bottom), SPAN) };
    // Whole pages go first, because an unoptimised build is slow to compare bytes one by one.
    let pages = copy.chunks(1024).take_while(|&page| page == [PAINT; 1024]).count();
    let bytes = copy[pages * 1024..].iter().take_while(|&&byte| byte == PAINT).count();
    copy.split_off(pages * 1024 + bytes)
}
