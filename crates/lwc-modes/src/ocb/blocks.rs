//! The whole blocks of a message, on the SIMD kernels.

use super::offsets::{Table, Wide};
use crate::group::{splat, where_set, xor, xor_where};
use crate::value::Value;
use core::cell::Cell;
use lwc_simd::cipher::InOutBuf;
use lwc_simd::mode::{Driver, Job, Layout, Mode, run_job};
use lwc_simd::{AddWord, Endian, Word, internal::each_index};

/// XORs an offset into each block before and after the cipher. It also XORs into `checksum` every
/// block of the input, or with `SUMS_OUTPUT` every block of the output.
#[derive(Clone, Copy)]
pub struct Blocks<'a, const SUMS_OUTPUT: bool> {
    pub table: &'a Table,
    /// How many blocks came before.
    pub done: usize,
    /// The offset of the last of those.
    pub offset: Wide,
    pub checksum: &'a Cell<Wide>,
}

impl<const SUMS_OUTPUT: bool> Blocks<'_, SUMS_OUTPUT> {
    /// The offsets of the next group, but for the last block's own step.
    ///
    /// Within a group the steps are always the same. Only the last depends on where the group lies.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn first_group<L: Layout<u64>>(&self, layout: L, is_last: L::Words) -> [L::Words; 2] {
        // `is_last` is minus one where it holds.
        let counts = layout.block_numbers().add(layout.splat(1)).add(is_last);
        let mut offsets = splat(layout, self.offset.0);
        each_index::<3, false>(
            #[inline(always)]
            |bit| {
                if 1 << bit < L::BLOCKS {
                    let change = splat(layout, self.table.sum_of_steps(1 << bit).0);
                    offsets = xor_where(offsets, change, where_set(layout, counts, bit as u32));
                }
            },
        );
        offsets
    }
}

impl<const SUMS_OUTPUT: bool> Mode<u64> for Blocks<'_, SUMS_OUTPUT> {
    #[inline(always)]
    fn after(self, blocks: usize) -> Self {
        let done = self.done + blocks;
        Self { done, offset: self.offset.xor(self.table.sum_of_steps(self.done ^ done)), ..self }
    }

    #[inline(always)]
    fn run<L: Layout<u64>>(self, layout: L, driver: impl Driver<L::Words>) {
        const { assert!(L::BLOCKS <= 8) };
        let counts = layout.block_numbers().add(layout.splat(1));
        let is_last = where_set(layout, counts, L::BLOCKS.ilog2());
        let inner_steps = splat(layout, self.table.sum_of_steps(L::BLOCKS - 1).0);
        let (mut next, mut done) = (self.first_group(layout, is_last), self.done);
        let [mut input_sum, mut output_sum] = [splat(layout, [0; 2]); 2];
        driver.each_group(
            #[inline(always)]
            |input: &[u8]| {
                done += L::BLOCKS;
                let [high, low] = splat(layout, self.table.step_to(done).0);
                let offsets =
                    layout.words_of(Endian::Little, xor_where(next, [high, low], is_last));
                next = [next[0].xor3(high, inner_steps[0]), next[1].xor3(low, inner_steps[1])];
                let blocks = layout.read(input);
                if !SUMS_OUTPUT {
                    input_sum = add_blocks(layout, input_sum, blocks, input.len());
                }
                (xor(blocks, offsets), offsets)
            },
            #[inline(always)]
            |blocks, offsets, mut data: InOutBuf<'_, '_, u8>| {
                let blocks = xor(blocks, offsets);
                if SUMS_OUTPUT {
                    output_sum = add_blocks(layout, output_sum, blocks, data.len());
                }
                layout.write(blocks, data.get_out());
            },
        );
        let [high, low] = layout.words_of(Endian::Little, xor(input_sum, output_sum));
        let sum = Value([layout.xor_across(high), layout.xor_across(low)]);
        self.checksum.set(self.checksum.get().xor(sum));
    }

    #[inline(always)]
    fn run_job(&self, job: &mut Job<'_, u64>) {
        let Self { table, done, offset, checksum } = *self;
        match SUMS_OUTPUT {
            true => run_summing_output(&Blocks { table, done, offset, checksum }, job),
            false => run_summing_input(&Blocks { table, done, offset, checksum }, job),
        }
    }
}

/// XORs into `sum` those blocks of a group that its `len` bytes hold.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn add_blocks<L: Layout<u64>>(
    layout: L,
    sum: [L::Words; 2],
    blocks: [L::Words; 2],
    len: usize,
) -> [L::Words; 2] {
    if len >= L::BYTES {
        return xor(sum, blocks);
    }
    let past_the_end = layout.block_numbers().sub(layout.splat((len / Wide::BYTES) as u64));
    xor_where(sum, blocks, where_set(layout, past_the_end, u64::BITS - 1))
}

// These two are not generic, so OCB is compiled once, in this crate.
#[inline(never)]
fn run_summing_input(blocks: &Blocks<'_, false>, job: &mut Job<'_, u64>) {
    run_job(blocks, job);
}

#[inline(never)]
fn run_summing_output(blocks: &Blocks<'_, true>, job: &mut Job<'_, u64>) {
    run_job(blocks, job);
}
