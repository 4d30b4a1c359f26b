//! Wiping for the `zeroize` feature: of values, and of the stack that a call has used.
//!
//! The other crates only pass that feature on to this one, and wipe through these items. So turning
//! it on for any of them covers them all.

use super::target::MICROCONTROLLER;
use super::unroll::{inlined, out_of_line};
use core::{marker::PhantomData, mem::MaybeUninit};

#[cfg(feature = "zeroize")]
pub use zeroize::{ZeroizeOnDrop, optimization_barrier};

/// Stands in for the trait of the `zeroize` crate, so that the modes can implement it in any build.
#[cfg(not(feature = "zeroize"))]
pub trait ZeroizeOnDrop {}

#[cfg(not(feature = "zeroize"))]
fn optimization_barrier<T: ?Sized>(_: &T) {}

/// Whether the `zeroize` feature is on.
pub const WIPES: bool = cfg!(feature = "zeroize");

/// With `zeroize`, overwrites each of `secrets` with its default, even if nothing reads it again.
#[inline(always)]
pub fn wipe<T: Clone + Default>(secrets: &mut [T]) {
    if WIPES {
        secrets.fill(T::default());
        optimization_barrier(secrets);
    }
}

/// With `zeroize`, all its bytes are wiped after its value is dropped.
///
/// An enum needs this. The room that a small variant leaves unused holds whatever was on the stack.
pub struct WipedWhole<T>(MaybeUninit<T>);

#[allow(unsafe_code)]
impl<T> WipedWhole<T> {
    /// Takes the value.
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Self(MaybeUninit::new(value))
    }

    /// Lends the value.
    #[inline(always)]
    pub fn get(&self) -> &T {
        // SAFETY: the value is there until `drop`.
        unsafe { self.0.assume_init_ref() }
    }
}

#[allow(unsafe_code)]
impl<T> Drop for WipedWhole<T> {
    fn drop(&mut self) {
        // SAFETY: the value is there, and is not used again.
        unsafe { self.0.assume_init_drop() };
        if WIPES {
            self.0 = MaybeUninit::zeroed();
            optimization_barrier(&self.0);
        }
    }
}

/// The stack that one block takes in an optimised build, with room to spare.
pub const SMALL_FRAME: usize = 512;

/// Likewise for a call that keeps only a few blocks, or a kernel that keeps its words in registers.
pub const MEDIUM_FRAME: usize = 1024;

/// Likewise for a constructor or a mode's own state. What they call wipes after itself.
pub const LARGE_FRAME: usize = 2048;

/// Likewise for a mode's batches and a kernel under them.
pub const MODE_FRAMES: usize = 4 * 1024;

/// Likewise for those, or for any kernel with what it keeps beside it.
pub const BATCH_FRAMES: usize = 5 * 1024;

/// Likewise, under round keys that have been widened for the kernel.
pub const WIDE_KEY_FRAMES: usize = 8 * 1024;

/// Those sizes are for a release build. Other optimised builds inline less and spill more.
pub const MARGIN: usize = if cfg!(all(opt_level = "3", not(debug_assertions))) { 1 } else { 2 };

/// What any of them may take in addition if it is not optimised at all.
const UNOPTIMISED_FRAMES: usize = 40 * 1024;

/// Runs `work`. With `zeroize`, it then clears the stack where `work` ran, except on a
/// microcontroller. Spilled registers and moved values leave copies there that no destructor sees.
///
/// `BYTES` is how deep to clear if `work` is optimised. If it is not, the wipe goes much deeper.
///
/// So a wipe of zero bytes clears nothing in an optimised crate, and a deep stack in an unoptimised
/// one. A cipher crate's code uses it, since its caller cannot know how that crate was compiled.
#[inline(always)]
pub fn wiping_stack<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    if !WIPES || MICROCONTROLLER {
        return work();
    }
    // A guard lets the result go straight to its place. A variable would keep a copy of it.
    out_of_line(inlined!(|| {
        let _wipe = StackWipe::<BYTES, _>::after(&work);
        out_of_line(work)
    }))
}

/// It names the work's type, so that it is compiled in the same crate, at the same level.
struct StackWipe<const BYTES: usize, Work>(PhantomData<Work>);

impl<const BYTES: usize, Work> StackWipe<BYTES, Work> {
    #[inline(always)]
    fn after(_: &Work) -> Self {
        Self(PhantomData)
    }
}

impl<const BYTES: usize, Work> Drop for StackWipe<BYTES, Work> {
    #[inline(never)]
    fn drop(&mut self) {
        // These are variables, because a borrowed constant would not be on the stack. Nothing reads
        // `more`, so an optimiser removes it, and only an unoptimised build clears that much.
        let zeros = [[0u8; BYTES]; MARGIN];
        let more = [0u8; UNOPTIMISED_FRAMES];
        let _borrowed = &more;
        optimization_barrier(&zeros);
    }
}
