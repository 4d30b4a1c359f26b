//! What each target and each optimisation level does differently.

cfg_if::cfg_if! {
    if #[cfg(any(
        target_pointer_width = "64",
        target_feature = "sse2",
        target_feature = "simd128",
        target_os = "linux",
        target_os = "android",
        target_os = "windows",
    ))] {
        /// This target has flash and stack to spare.
        pub const MICROCONTROLLER: bool = false;

        #[doc(hidden)]
        #[macro_export]
        macro_rules! unless_microcontroller { ($($items:tt)*) => { $($items)* }; }
    } else {
        /// Whether flash and stack may be scarce. A microcontroller takes one block at a time,
        /// compiles only the rounds that its program calls, and does not wipe its stack.
        pub const MICROCONTROLLER: bool = true;

        #[doc(hidden)]
        #[macro_export]
        macro_rules! unless_microcontroller { ($($items:tt)*) => {}; }
    }
}

/// An unoptimised build unrolls no loop, because it would keep stack slots for every copy of the body.
pub const OPTIMISED: bool = !cfg!(opt_level = "0");

/// Whether the compiler can be trusted to unroll a short loop with a small body.
pub const UNROLLS_SMALL_LOOPS: bool =
    !cfg!(any(opt_level = "s", opt_level = "z")) && !MICROCONTROLLER;

/// Whether a single block runs its rounds with no loop. On a 32-bit processor a round takes only a
/// few instructions, so the loop's own would be a large share.
pub const UNROLLS_ALL_ROUNDS: bool = cfg!(opt_level = "3") && usize::BITS == 32;

/// Returns `value`, which is about to be added to a `u128`, in a form that AVR adds correctly.
///
/// LLVM for AVR adds a constant to the lowest two bytes by subtracting, and then takes the borrow for
/// a carry. So there those bytes must not look constant.
#[inline(always)]
pub fn opaque_on_avr(value: u128) -> u128 {
    if cfg!(target_arch = "avr") {
        value & !0xffff | u128::from(core::hint::black_box(value as u16))
    } else {
        value
    }
}
