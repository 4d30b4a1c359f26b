//! Clears the stack that a call has used, for the `zeroize` feature.
//!
//! Spilled registers and moved values leave copies that no destructor knows about.

use crate::{direction::ONE_BY_ONE, unroll::apart};

/// Runs `work`. With `zeroize`, runs it as a function of its own and then clears `BYTES` of the stack
/// where it ran, except on a microcontroller, which may not have that much.
#[inline(always)]
pub fn wiping_stack<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    if !cfg!(feature = "zeroize") || ONE_BY_ONE {
        return work();
    }
    // A guard, so that the result goes straight to its place.
    let _wipe = Wipe::<BYTES>;
    apart(work)
}

struct Wipe<const BYTES: usize>;

impl<const BYTES: usize> Drop for Wipe<BYTES> {
    #[inline(never)]
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        {
            // A variable, because a borrowed constant would not be on the stack.
            let zeros = [0u8; BYTES];
            zeroize::optimization_barrier(&zeros);
        }
    }
}
