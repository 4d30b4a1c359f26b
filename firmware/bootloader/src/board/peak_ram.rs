//! The most RAM that has been in use, found from the paint that `cortex-m-rt` puts on the stack.

use cortex_m_rt::STACK_PAINT_VALUE;
use cortex_m_semihosting::hio;

unsafe extern "C" {
    /// The start of the statics, which is the start of RAM.
    static __sdata: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

/// The bytes of the statics, and of the stack at its deepest.
fn bytes() -> usize {
    let (statics, bottom, top) =
        (&raw const __sdata, &raw const _stack_end, &raw const _stack_start);
    let mut deepest = bottom;
    // SAFETY: every word between the stack's two ends is RAM, and was painted at reset.
    while deepest < top && unsafe { deepest.read_volatile() } == STACK_PAINT_VALUE {
        deepest = deepest.wrapping_add(1);
    }
    (bottom.addr() - statics.addr()) + (top.addr() - deepest.addr())
}

/// Prints the figure on standard error, without the formatting code that would swell the program.
pub fn report() {
    let bytes = bytes();
    let Ok(mut console) = hio::hstderr() else { return };
    _ = console.write_all(b"peak RAM: ");
    for place in (0..=bytes.checked_ilog10().unwrap_or(0)).rev() {
        _ = console.write_all(&[b'0' + (bytes / 10usize.pow(place) % 10) as u8]);
    }
    _ = console.write_all(b" bytes\n");
}
