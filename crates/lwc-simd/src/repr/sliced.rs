//! Eight registers that act as one word.

use super::{interleaved::Interleaved, lanes::Lanes};
use crate::arch::vector::{Vector, piece};
use crate::spec::{
    scalar::Scalar,
    word::{Word, forward},
};
use crate::util::unroll::{array, unroll};

/// Register `i` holds bit `i` of every byte of every word.
///
/// Rotating by a few bits then mostly renames registers, and what is left is a byte shuffle.
#[derive(Clone, Copy)]
pub struct Sliced<T, V>(pub Interleaved<Lanes<T, V>, 8>);

/// A round key with each bit widened to a byte: eight bytes for each register to repeat.
pub type SlicedKey = [[u8; 8]; 8];

impl<T: Scalar, V: Vector> Sliced<T, V> {
    #[inline(always)]
    pub fn key(isa: V::Isa, key: T) -> SlicedKey {
        const BITS: SlicedKey =
            [[1; 8], [2; 8], [4; 8], [8; 8], [16; 8], [32; 8], [64; 8], [128; 8]];
        let (key, mut sliced) = (V::splat(isa, key), [[0; 8]; 8]);
        unroll!(i < 4 => if i * V::BYTES < size_of::<SlicedKey>() {
            let bit = V::load(isa, &BITS.as_flattened()[i * V::BYTES..]);
            key.and(bit).equal_bytes(bit).store(&mut sliced.as_flattened_mut()[i * V::BYTES..]);
        });
        sliced
    }

    #[inline(always)]
    pub fn splat(isa: V::Isa, key: &SlicedKey) -> Self {
        Self(Interleaved(array!(small i < 8 => Lanes::new(V::load_repeated(isa, &key[i])))))
    }

    /// Slices eight registers of words, or undoes that. It transposes the 8 by 8 bit matrices that
    /// run across the registers.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn transposed(self) -> Self {
        let mut rows = array!(small i < 8 => self.0.0[i].0);
        transpose(&mut rows);
        Self(Interleaved(array!(small i < 8 => Lanes::new(rows[i]))))
    }
}

impl<T: Scalar, V: Vector> Word for Sliced<T, V> {
    const BITS: u32 = T::BITS;

    forward!(Self: xor(b), and(b), xor3(b, c), xor_and(b, c));

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn rol(self, amount: u32) -> Self {
        let (bytes, bits) = (amount / 8, amount as usize % 8);
        Self(Interleaved(array!(i < 8 => {
            self.0.0[(i + 8 - bits) % 8].rol(8 * (bytes + u32::from(i < bits)))
        })))
    }
}

#[inline(always)]
fn transpose<V: Vector>(rows: &mut [V; 8]) {
    piece!(
        rows[0].isa(),
        unroll!(stage < 3 => {
            let step = 1 << stage;
            let low = V::splat(rows[0].isa(), u64::MAX / ((1 << step) + 1));
            unroll!(i < 8 => if i & step == 0 {
                [rows[i], rows[i + step]] = rows[i].exchange_bits(rows[i + step], low, step as u32);
            });
        })
    );
}
