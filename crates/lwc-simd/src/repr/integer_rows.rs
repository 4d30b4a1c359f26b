//! Nibbles, and rows of them, in integer registers.
//!
//! Nibble 0 of a block is the top of word `x`, and nibble 15 the bottom of word `y`.

use crate::spec::word::{Nibble, Row, Sbox, row_source};
use crate::util::unroll::{array, inlined, unroll};

/// The S-box on each of eight nibbles.
#[inline(always)]
pub fn substitute_packed<S: Sbox>(nibbles: u32) -> u32 {
    // The circuit runs on bit 0 of each nibble. The other bits of each wire hold anything.
    const WIRE: u32 = 0x1111_1111;
    let [a, b, c, d] = S::circuit([nibbles, nibbles >> 1, nibbles >> 2, nibbles >> 3]);
    (a & WIRE | (b & WIRE) << 1 | (c & WIRE) << 2 | (d & WIRE) << 3) ^ (S::TABLE[0] as u32 * WIRE)
}

impl Nibble for u8 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[cfg(target_arch = "avr")]
    #[inline(always)]
    fn substitute<S: Sbox>(self) -> Self {
        super::avr_row::Table::of::<S>().xor_image(0, self, 0)
    }

    #[cfg(not(target_arch = "avr"))]
    #[inline(always)]
    fn substitute<S: Sbox>(self) -> Self {
        // Elsewhere, a shift may take a time that depends on its amount.
        if !cfg!(any(target_pointer_width = "64", target_arch = "arm")) {
            return substitute_packed::<S>(self.into()) as u8 & 15;
        }
        // The low and the high two bits of every entry each fill a register.
        let [low, high] = const {
            let (mut halves, mut x) = ([0u32; 2], 0);
            while x < 16 {
                halves[0] |= (S::TABLE[x] as u32 & 3) << (2 * x);
                halves[1] |= (S::TABLE[x] as u32 >> 2) << (2 * x);
                x += 1;
            }
            halves
        };
        let shift = 2 * u32::from(self);
        (low.wrapping_shr(shift) & 3 | (high.wrapping_shr(shift) & 3) << 2) as u8
    }
}

/// One row in an integer.
#[derive(Clone, Copy)]
pub struct PackedRow(pub u32);

impl PackedRow {
    /// Turns nibbles `a0 b0 a1 b1 a2 b2 a3 b3` into `a0 a1 a2 a3 b0 b1 b2 b3`, or back.
    #[inline(always)]
    fn regroup<const BACK: bool>(mut word: u32) -> u32 {
        const SWAPS: [(u32, u32); 2] = [(0x00f0_00f0, 4), (0x0000_ff00, 8)];
        unroll!(i < 2 => {
            let (mask, distance) = SWAPS[if BACK { 1 - i } else { i }];
            // Not the usual XOR trick, which the compiler turns into a multiplication. On some small
            // processors that takes a time that depends on the data.
            let kept = word & !(mask | mask << distance);
            word = kept | (word & mask) << distance | word >> distance & mask;
        });
        word
    }

    /// Swaps the bottom half of `a` with the top half of `b`.
    #[inline(always)]
    fn trade_halves(a: u32, b: u32) -> [u32; 2] {
        [a & 0xffff_0000 | b >> 16, a << 16 | b & 0xffff]
    }

    #[inline(always)]
    pub fn split([x, y]: [u32; 2]) -> [Self; 2] {
        let [even, odd] = Self::trade_halves(Self::regroup::<false>(x), Self::regroup::<false>(y));
        [Self(even), Self(odd)]
    }

    #[inline(always)]
    pub fn join([even, odd]: [Self; 2]) -> [u32; 2] {
        let [x, y] = Self::trade_halves(even.0, odd.0);
        [Self::regroup::<true>(x), Self::regroup::<true>(y)]
    }
}

impl<S: Sbox> Row<S> for PackedRow {
    type Key = u32;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn substitute(self, key: u32) -> Self {
        Self(substitute_packed::<S>(self.0 ^ key))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        // Nibbles that travel equally far share a rotation. Mask `d` marks those that come from `d`
        // places further on.
        let masks = const {
            let (mut masks, mut j) = ([0u32; 8], 0);
            while j < 8 {
                masks[(row_source(SOURCES, j) + 8 - j) % 8] |= 0xf000_0000 >> (4 * j);
                j += 1;
            }
            masks
        };
        let mut row = 0;
        unroll!(d < 8 => row |= self.0.rotate_left(4 * d as u32) & masks[d]);
        Self(row)
    }
}

/// A row of each of 64 blocks, with an integer for each bit of each nibble.
#[derive(Clone, Copy)]
pub struct SlicedRow([[u64; 4]; 8]);

impl SlicedRow {
    #[inline(always)]
    pub fn split(blocks: &[[u32; 2]; 64]) -> [Self; 2] {
        let mut bits =
            core::array::from_fn(|i| u64::from(blocks[i][0]) << 32 | u64::from(blocks[i][1]));
        transpose(&mut bits);
        let nibbles = bits.as_chunks().0;
        array!(parity < 2 => Self(array!(j < 8 => nibbles[15 - 2 * j - parity])))
    }

    #[inline(always)]
    pub fn join(rows: [Self; 2], blocks: &mut [[u32; 2]; 64]) {
        let mut bits = core::array::from_fn(|i| rows[(15 - i / 4) % 2].0[(15 - i / 4) / 2][i % 4]);
        transpose(&mut bits);
        for (block, bits) in blocks.iter_mut().zip(bits) {
            *block = [(bits >> 32) as u32, bits as u32];
        }
    }
}

impl<S: Sbox> Row<S> for SlicedRow {
    type Key = u32;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(j < 8 => array!(bit < 4 => self.0[j][bit] ^ other.0[j][bit])))
    }

    #[inline(always)]
    fn substitute(self, key: u32) -> Self {
        let wire = inlined!(|bits: u32, bit: usize| u64::from(bits >> bit & 1).wrapping_neg());
        Self(array!(j < 8 => {
            let outputs = S::circuit(array!(i < 4 => self.0[j][i] ^ wire(key, 28 - 4 * j + i)));
            array!(i < 4 => outputs[i] ^ wire(S::TABLE[0].into(), i))
        }))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        Self(array!(j < 8 => self.0[row_source(SOURCES, j)]))
    }
}

/// Transposes a matrix of bits, by swapping the off-diagonal quarters of ever larger squares.
#[inline(never)]
fn transpose(rows: &mut [u64; 64]) {
    unroll!(stage < 6 => {
        let (step, low) = (1 << stage, u64::MAX / ((1 << (1 << stage)) + 1));
        for square in rows.chunks_exact_mut(2 * step) {
            for i in 0..step {
                let difference = (square[i] >> step ^ square[i + step]) & low;
                square[i] ^= difference << step;
                square[i + step] ^= difference;
            }
        }
    });
}
