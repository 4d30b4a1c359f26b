//! A block as a pair of integers, which is how the authenticated modes compute with one.

use crate::field;
use core::hint::black_box;
use lwc_simd::cipher::{Block, InOutBuf};
use lwc_simd::internal::{Integers, MICROCONTROLLER, read_short, write_short, zeros};
use lwc_simd::{BatchEncrypt, Counter, Endian, Scalar, mode::Layout};

/// A block, as the words of a little-endian integer: the more significant, then the less.
#[derive(Clone, Copy, Default)]
pub struct Value<W>(pub [W; 2]);

impl<W: Scalar> Value<W> {
    pub const BYTES: usize = 2 * W::BYTES;

    /// The field's polynomial without its top term.
    const REDUCTION: u8 = {
        let [a, b, c] = field::taps::<W>();
        1 | 1 << a | 1 << b | 1 << c
    };

    #[inline(always)]
    pub fn read(bytes: &[u8]) -> Self {
        Self(Endian::Little.read_block(bytes))
    }

    /// Reads less than a block, and pads it with a one bit and then zeros.
    #[inline(always)]
    pub fn read_padded(bytes: &[u8]) -> Self {
        let padded = if MICROCONTROLLER {
            // This takes less flash.
            bytes.iter().rev().fold(0x80, |padded: u128, &byte| padded << 8 | u128::from(byte))
        } else {
            read_short(bytes) | 0x80 << (8 * (bytes.len() % 16))
        };
        Self([W::from_u64((padded >> W::BITS) as u64), W::from_u64(padded as u64)])
    }

    #[inline(always)]
    pub fn write(self, bytes: &mut [u8]) {
        Endian::Little.write_block(self.0, bytes);
    }

    /// Writes the block's first bytes over `bytes`, which are at most as many.
    #[inline(always)]
    pub fn write_start(self, bytes: &mut [u8]) {
        write_short(
            bytes,
            u128::from(self.0[0].to_u64()) << W::BITS | u128::from(self.0[1].to_u64()),
        );
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        Self([self.0[0].xor(other.0[0]), self.0[1].xor(other.0[1])])
    }

    /// XORs the block's first bytes into `data`, which is at most as long.
    #[inline(always)]
    pub fn xor_into(self, data: InOutBuf<'_, '_, u8>) {
        Integers(Endian::Little).xor_into(self.0, data);
    }

    /// Turns the little-endian integer into the big-endian one, or back.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self([self.0[1].reverse_bytes(), self.0[0].reverse_bytes()])
    }

    /// The big-endian counter that starts at this block.
    #[inline(always)]
    pub fn counter(self) -> Counter<W> {
        let [high, low] = self.reversed().0;
        Counter { high, low, endian: Endian::Big, carries: true }
    }

    /// Multiplies the big-endian integer by x in the block's field.
    #[inline]
    pub fn doubled(self) -> Self {
        let [high, low] = self.reversed().0;
        let (high, low) = (high.to_u64(), low.to_u64());
        // Hidden from the optimiser, which could otherwise turn the mask into a branch.
        let overflow = black_box(((high >> (W::BITS - 1)) as u8).wrapping_neg());
        let reduction = overflow & Self::REDUCTION;
        let (high, low) = (high << 1 | low >> (W::BITS - 1), low << 1 ^ u64::from(reduction));
        Self([W::from_u64(high), W::from_u64(low)]).reversed()
    }

    #[inline]
    pub fn encrypted<C: BatchEncrypt<Word = W>>(self, cipher: &C) -> Self {
        let mut block: Block<C> = zeros();
        self.write(&mut block);
        cipher.encrypt_block(&mut block);
        Self::read(&block)
    }
}
