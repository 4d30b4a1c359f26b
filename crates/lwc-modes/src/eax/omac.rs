//! The blocks that EAX's three CMACs absorb, for one packet or for many side by side.

use crate::field;
use core::hint::black_box;
use lwc_simd::{Counter, Endian, Scalar};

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

    #[inline(always)]
    pub fn write(self, bytes: &mut [u8]) {
        Endian::Little.write_block(self.0, bytes);
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        Self([self.0[0].xor(other.0[0]), self.0[1].xor(other.0[1])])
    }

    /// Turns the little-endian integer into the big-endian one, or back.
    #[inline(always)]
    fn reversed(self) -> Self {
        Self([self.0[1].reverse_bytes(), self.0[0].reverse_bytes()])
    }

    /// The big-endian counter that starts at this block.
    #[inline(always)]
    pub fn counter(self) -> Counter<W> {
        let [high, low] = self.reversed().0;
        Counter { high, low, endian: Endian::Big, carries: true }
    }

    /// Multiplies by x in the block's field.
    #[inline]
    fn doubled(self) -> Self {
        let [high, low] = self.reversed().0;
        let (high, low) = (high.to_u64(), low.to_u64());
        // Hidden from the optimiser, which could otherwise turn the mask into a branch.
        let overflow = black_box(((high >> (W::BITS - 1)) as u8).wrapping_neg());
        let reduction = overflow & Self::REDUCTION;
        let (high, low) = (high << 1 | low >> (W::BITS - 1), low << 1 ^ u64::from(reduction));
        Self([W::from_u64(high), W::from_u64(low)]).reversed()
    }
}

/// What a CMAC covers. Its number comes before the data, as a block of its own.
///
/// The nonce is never empty, so its CMAC starts from the encryption of the zero block.
#[derive(Clone, Copy)]
pub enum Part {
    Nonce,
    AssociatedData,
    Ciphertext,
}

impl Part {
    /// The block that comes before `data`. It is also the last block if there is no data.
    #[inline(always)]
    pub fn first_block<W: Scalar>(self, data: &[u8], encrypted_zero: Value<W>) -> Value<W> {
        let number = Value([W::default(), W::from_u64(self as u64)]).reversed();
        if data.is_empty() { number.xor(encrypted_zero.doubled()) } else { number }
    }
}

/// Takes a block off `data`, which is not empty. The last is padded, and masked with a subkey.
#[inline(always)]
pub fn next_block<W: Scalar>(data: &mut &[u8], encrypted_zero: Value<W>) -> Value<W> {
    if let Some((block, rest)) = data.split_at_checked(Value::<W>::BYTES) {
        *data = rest;
        let block = Value::read(block);
        return if rest.is_empty() { block.xor(encrypted_zero.doubled()) } else { block };
    }
    let bytes = core::mem::take(data).iter().rev();
    let padded = bytes.fold(0x80, |padded: u128, &byte| padded << 8 | u128::from(byte));
    let words = [W::from_u64((padded >> W::BITS) as u64), W::from_u64(padded as u64)];
    Value(words).xor(encrypted_zero.doubled().doubled())
}
