//! Plain blocks.

use super::{Driver, Layout, Mode, message::Feed};
use crate::spec::scalar::Scalar;
use crate::util::unroll::inlined;

/// Whole blocks, read from the input and written to the output: ECB.
#[derive(Clone, Copy)]
pub struct Blocks;

impl<T: Scalar> Mode<T> for Blocks {
    #[inline(always)]
    fn after(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn run<L: Layout<T>>(self, layout: L, driver: impl Driver<L::Words>) {
        driver.each_group(
            inlined!(|input| (layout.read(input), ())),
            inlined!(|blocks, (), mut data| layout.write(blocks, data.get_out())),
        );
    }

    #[inline(always)]
    fn feed<const DECRYPT: bool>(&self) -> Feed<'_, T> {
        Feed::Blocks
    }
}
