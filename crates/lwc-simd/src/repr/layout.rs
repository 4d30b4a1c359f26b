//! How a group of blocks moves between bytes and words.

use crate::spec::{endian::Endian, scalar::Scalar, word::AddWord};
use crate::util::{short, slices::xor_bytes, target::MICROCONTROLLER};
use cipher::{Array, InOutBuf};

/// Moves a *group* of blocks between bytes and words, in the cipher's byte order.
///
/// A group is one block in two integers, or several in the lanes of two SIMD registers. Its words are
/// `[x, y]`. A message's last group may be short, so every method takes fewer bytes too.
pub trait Layout<T: Scalar>: Copy {
    /// One word of each block in the group.
    type Words: AddWord;

    /// The blocks in a whole group: a power of two, from 1 to 32.
    const BLOCKS: usize;
    /// The bytes in a whole group.
    const BYTES: usize = Self::BLOCKS * 2 * T::BYTES;

    /// The order in which the cipher reads a block.
    fn order(self) -> Endian;

    /// The same word for every block.
    fn splat(self, word: T) -> Self::Words;

    /// Each block's place in its group, counted from zero.
    fn block_numbers(self) -> Self::Words;

    /// The XOR of the word of every block in a whole group.
    fn xor_across(self, words: Self::Words) -> T;

    /// The blocks that the cipher would read, if each number `[high, low]` were stored in the byte
    /// order `written`. Counters and masks have an order of their own.
    fn words_of(self, written: Endian, number: [Self::Words; 2]) -> [Self::Words; 2];

    /// Reads the blocks. Those that `input` does not hold in full get any value.
    fn read(self, input: &[u8]) -> [Self::Words; 2];

    /// Writes as many of the blocks as `output` holds, which the caller must check is a whole number.
    fn write(self, blocks: [Self::Words; 2], output: &mut [u8]);

    /// XORs the blocks' bytes into `data`, which may end in the middle of one.
    fn xor_into(self, blocks: [Self::Words; 2], data: InOutBuf<'_, '_, u8>);
}

/// A group is one block, in two integers.
#[derive(Clone, Copy)]
pub struct Integers(pub Endian);

impl<T: Scalar> Layout<T> for Integers {
    type Words = T;

    const BLOCKS: usize = 1;

    #[inline(always)]
    fn order(self) -> Endian {
        self.0
    }

    #[inline(always)]
    fn splat(self, word: T) -> T {
        word
    }

    #[inline(always)]
    fn block_numbers(self) -> T {
        T::default()
    }

    #[inline(always)]
    fn xor_across(self, word: T) -> T {
        word
    }

    #[inline(always)]
    fn words_of(self, written: Endian, number: [T; 2]) -> [T; 2] {
        self.0.reread(written, number)
    }

    #[inline(always)]
    fn read(self, input: &[u8]) -> [T; 2] {
        if input.len() >= 2 * T::BYTES { self.0.read_block(input) } else { [T::default(); 2] }
    }

    #[inline(always)]
    fn write(self, block: [T; 2], output: &mut [u8]) {
        if output.len() >= 2 * T::BYTES {
            self.0.write_block(block, output);
        }
    }

    #[inline(always)]
    fn xor_into(self, block: [T; 2], mut data: InOutBuf<'_, '_, u8>) {
        let [second, first] = Endian::Little.reread(self.0, block);
        if data.len() >= 2 * T::BYTES {
            let input = Endian::Little.read_block::<T>(data.get_in());
            let output = [input[0].xor(second), input[1].xor(first)];
            Endian::Little.write_block(output, data.get_out());
        } else if MICROCONTROLLER {
            // The 128-bit shifts below would take more flash than the rounds do.
            let mut bytes = Array::<u8, T::BlockSize>::default();
            self.0.write_block(block, &mut bytes);
            xor_bytes(data, &bytes);
        } else {
            let bytes = u128::from(second.to_u64()) << T::BITS | u128::from(first.to_u64());
            let input = short::read(data.get_in());
            short::write(data.get_out(), input ^ bytes);
        }
    }
}
