//! For authors of a mode of operation whose blocks can be encrypted side by side.
//!
//! A [`Mode`] makes the blocks that go into the cipher, and uses those that come out. It is written
//! once, over any [`Layout`], and so runs on integers and on every SIMD width. The cipher's kernels
//! know nothing about it.
//! The repository's `docs/architecture.md` builds a small mode step by step.
//!
//! Mark `run`, its closures and whatever they call `#[inline(always)]`. Code that is left out of line
//! is still right, but it loses the SIMD instructions and runs many times slower.

pub(crate) mod blocks;
mod buffered;
pub(crate) mod counter;
pub(crate) mod message;
pub(crate) mod one_by_one;
#[cfg(feature = "rayon")]
pub(crate) mod threads;

pub use crate::repr::layout::Layout;
pub use buffered::{Job, run_job};

use crate::spec::scalar::Scalar;
use cipher::InOutBuf;
use message::Feed;

/// A mode of operation for blocks of two `T`s, at the start of a message.
pub trait Mode<T: Scalar>: Copy {
    /// The mode at the point `blocks` further on. A message may be cut into parts that each start so.
    #[must_use]
    fn after(self, blocks: usize) -> Self;

    /// Sets up the mode's state in `layout`'s words, and calls [`Driver::each_group`].
    ///
    /// The blocks that came before in the message are a whole number of `layout`'s groups.
    fn run<L: Layout<T>>(self, layout: L, driver: impl Driver<L::Words>);

    /// Does one part of a message.
    ///
    /// By default this is compiled in the crate of each program that uses the mode. To compile it once
    /// in your own, have it call a function that is neither generic nor inline, and [`run_job`] there.
    #[inline(always)]
    fn run_job(&self, job: &mut Job<'_, T>) {
        run_job(self, job);
    }

    #[doc(hidden)]
    #[inline(always)]
    fn feed<const DECRYPT: bool>(&self) -> Feed<'_, T> {
        Feed::Mode(self, 0)
    }
}

/// Takes a message through the cipher, a group at a time. `W` is a [`Layout::Words`].
pub trait Driver<W> {
    /// Calls `fill` and then `drain` on the bytes of each group, in order.
    ///
    /// `fill` returns the blocks for the cipher, and anything that `drain` will need for that group,
    /// such as a mask. `drain` gets the cipher's result. Many groups are filled before one is drained.
    fn each_group<Kept: Copy>(
        self,
        fill: impl FnMut(&[u8]) -> ([W; 2], Kept),
        drain: impl FnMut([W; 2], Kept, InOutBuf<'_, '_, u8>),
    );
}
