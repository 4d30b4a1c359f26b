//! The masks of XTS, made directly in word form.

use crate::field::{FieldWord, longest_shift, times_x};
use crate::group::{where_set, xor, xor_where};
use lwc_simd::cipher::InOutBuf;
use lwc_simd::mode::{Driver, Job, Layout, Mode};
use lwc_simd::{Endian, internal::each_index};

/// XORs a mask into each block before and after the cipher, and doubles it for the next block.
#[derive(Clone, Copy)]
pub struct Masks<T> {
    first: [T; 2],
}

impl<T: FieldWord> Masks<T> {
    /// Reads the first block's mask, which is little-endian whatever the cipher's order.
    #[inline(always)]
    pub fn new(block: &[u8]) -> Self {
        Self { first: Endian::Little.read_block(block) }
    }

    /// Doubles each block's mask 2<sup>`bit`</sup> times if its number in the group has that bit.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn step_by_number<L: Layout<T>>(layout: L, masks: [L::Words; 2], bit: u32) -> [L::Words; 2] {
        if 1 << bit >= L::BLOCKS {
            return masks;
        }
        let change = xor(masks, Self::later(layout, masks, 1 << bit));
        xor_where(masks, change, where_set(layout, layout.block_numbers(), bit))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn later<L: Layout<T>>(layout: L, masks: [L::Words; 2], blocks: usize) -> [L::Words; 2] {
        times_x(masks, blocks, &{
            #[inline(always)]
            |word| layout.splat(word)
        })
    }
}

impl<T: FieldWord> Mode<T> for Masks<T> {
    #[inline(always)]
    fn after(mut self, mut blocks: usize) -> Self {
        while blocks > 0 {
            let power = blocks.min(longest_shift::<T>());
            self.first = times_x(self.first, power, &|word: T| word);
            blocks -= power;
        }
        self
    }

    #[inline(always)]
    fn run<L: Layout<T>>(self, layout: L, driver: impl Driver<L::Words>) {
        let mut masks = [layout.splat(self.first[0]), layout.splat(self.first[1])];
        each_index::<4, false>(
            #[inline(always)]
            |bit| masks = Self::step_by_number(layout, masks, bit as u32),
        );
        // Each group's masks come from those two groups back, which halves the wait for them.
        let mut next = Self::later(layout, masks, L::BLOCKS);
        driver.each_group(
            #[inline(always)]
            |input: &[u8]| {
                let words = layout.words_of(Endian::Little, masks);
                (masks, next) = (next, Self::later(layout, masks, 2 * L::BLOCKS));
                (xor(layout.read(input), words), words)
            },
            #[inline(always)]
            |blocks, words, mut data: InOutBuf<'_, '_, u8>| {
                layout.write(xor(blocks, words), data.get_out());
            },
        );
    }

    #[inline(always)]
    fn run_job(&self, job: &mut Job<'_, T>) {
        T::run_xts(self, job);
    }
}
