//! Wiping for the `zeroize` feature: of values, and of the stack that a call has used.
//!
//! The other crates only pass that feature on to this one, and wipe through these items. So turning
//! it on for any of them covers them all.

use crate::{
    direction::ONE_BY_ONE,
    unroll::{apart, inlined},
};
use core::ops::{Deref, DerefMut};

#[cfg(feature = "zeroize")]
pub use zeroize::ZeroizeOnDrop;

/// Stands in for the trait of the `zeroize` crate, so that the modes can implement it in any build.
#[cfg(not(feature = "zeroize"))]
pub trait ZeroizeOnDrop {}

/// With `zeroize`, overwrites `secret` with its default, even if nothing reads it again.
#[inline(always)]
#[cfg_attr(not(feature = "zeroize"), allow(unused_variables))]
pub fn wipe<T: Default>(secret: &mut T) {
    #[cfg(feature = "zeroize")]
    {
        *secret = T::default();
        zeroize::optimization_barrier(secret);
    }
}

/// A secret that is [wiped](wipe) when it is dropped.
#[derive(Clone, Default)]
pub struct Wiped<T: Default>(T);

impl<T: Default> Deref for Wiped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[cfg(feature = "zeroize")]
impl<T: Default> Drop for Wiped<T> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// The stack that one block spills to, with room to spare.
pub const SMALL_FRAME: usize = 512;

/// Likewise for a constructor, a mode, or a kernel that keeps no keys on the stack. What they call
/// wipes after itself.
pub const LARGE_FRAME: usize = 2048;

/// A microcontroller may not have the stack that a wipe takes. These operating systems always do.
const HAS_STACK_TO_SPARE: bool =
    !ONE_BY_ONE || cfg!(any(target_os = "linux", target_os = "android", target_os = "windows"));

/// Runs `work`. With `zeroize`, runs it as a function of its own and then clears `BYTES` of the stack
/// where it ran, except on a microcontroller. Spilled registers and moved values leave copies there
/// that no destructor knows about.
#[inline(always)]
pub fn wiping_stack<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    if !cfg!(feature = "zeroize") || !HAS_STACK_TO_SPARE {
        return work();
    }
    // With a guard inside a single call, the result goes straight to its place and leaves no copy.
    apart(inlined!(|| {
        let _wipe = StackWipe::<BYTES>;
        apart(work)
    }))
}

struct StackWipe<const BYTES: usize>;

impl<const BYTES: usize> Drop for StackWipe<BYTES> {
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
