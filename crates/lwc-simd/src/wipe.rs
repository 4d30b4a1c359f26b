//! Clears the stack that a call has used, for the `zeroize` feature.
//!
//! Spilled registers and moved values leave copies that no destructor knows about.

use crate::{
    direction::ONE_BY_ONE,
    unroll::{apart, inlined},
};

/// The stack that one block spills to, with room to spare.
pub const SMALL_FRAME: usize = 512;

/// Likewise for a constructor, a mode, or a kernel that keeps no keys on the stack. What they call
/// wipes after itself.
pub const LARGE_FRAME: usize = 2048;

/// Runs `work`. With `zeroize`, runs it as a function of its own and then clears `BYTES` of the stack
/// where it ran, except on a microcontroller, which may not have that much.
#[inline(always)]
pub fn wiping_stack<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    if !cfg!(feature = "zeroize") || ONE_BY_ONE {
        return work();
    }
    // With a guard inside a single call, the result goes straight to its place and leaves no copy.
    apart(inlined!(|| {
        let _wipe = Wipe::<BYTES>;
        apart(work)
    }))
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
