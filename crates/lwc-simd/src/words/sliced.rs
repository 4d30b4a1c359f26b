//! Eight registers that act as one word.

use super::{Interleaved, Lanes, Scalar, Word};
use crate::{
    arch::Vector,
    scratch::WideKey,
    unroll::{array, inlined, unroll},
};

/// Register `i` holds bit `i` of every byte of every word.
///
/// Rotating by a few bits then mostly renames registers, and what is left is a byte shuffle.
#[derive(Clone, Copy)]
pub struct Sliced<T, V>(Interleaved<Lanes<T, V>, 8>);

impl<T: Scalar, V: Vector> Sliced<T, V> {
    /// Slices a round key, which widens each of its bits to a byte.
    #[inline(always)]
    pub fn key(isa: V::Isa, key: T) -> WideKey {
        const BITS: [[u8; 8]; 8] =
            [[1; 8], [2; 8], [4; 8], [8; 8], [16; 8], [32; 8], [64; 8], [128; 8]];
        let key = V::splat(isa, key);
        WideKey::new(isa, &BITS, inlined!(|bit| key.and(bit).equal_bytes(bit)))
    }

    #[inline(always)]
    pub fn new(slices: [V; 8]) -> Self {
        Self(Interleaved::of_lanes(slices))
    }

    #[inline(always)]
    pub fn slices(self) -> [V; 8] {
        self.0.registers()
    }

    /// Slices eight registers of words.
    #[inline(always)]
    pub fn from_lanes(registers: [V; 8]) -> Self {
        Self::new(transpose(registers))
    }

    #[inline(always)]
    pub fn into_lanes(self) -> [V; 8] {
        transpose(self.slices())
    }

    #[inline(always)]
    pub fn splat(isa: V::Isa, key: &WideKey) -> Self {
        Self::new(key.registers(isa))
    }
}

impl<T: Scalar, V: Vector> Word for Sliced<T, V> {
    const BITS: u32 = T::BITS;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    #[inline(always)]
    fn rol(self, amount: u32) -> Self {
        let (bytes, bits) = (amount / 8, amount as usize % 8);
        Self(Interleaved(array!(i < 8 => {
            self.0.0[(i + 8 - bits) % 8].rol(8 * (bytes + u32::from(i < bits)))
        })))
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        Self(self.0.xor3(b.0, c.0))
    }

    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        Self(self.0.xor_and(b.0, c.0))
    }
}

/// Transposes the 8 by 8 bit matrices that run across eight registers.
#[inline(always)]
fn transpose<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    unroll!(stage < 3 => {
        let step = 1 << stage;
        let low = V::splat(rows[0].isa(), u64::MAX / ((1 << step) + 1));
        unroll!(i < 8 => if i & step == 0 {
            [rows[i], rows[i + step]] = rows[i].exchange_bits(rows[i + step], low, step as u32);
        });
    });
    rows
}
