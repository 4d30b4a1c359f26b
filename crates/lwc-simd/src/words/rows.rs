//! Rows of eight nibbles: in an integer, in eight bytes of a register, or across eight registers.
//!
//! Each type splits blocks into the rows of their even and odd nibbles, and joins them again. Nibble
//! 0 of a block is the top of word `x`, and nibble 15 the bottom of word `y`.

use super::{Nibble, Row, Sbox, row_source};
use crate::{
    arch::Vector,
    family::NibbleFamily,
    scratch::WideKey,
    unroll::{array, inlined, unroll},
};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl Nibble for u8 {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self) -> Self {
        // Elsewhere, a shift may take a time that depends on its amount.
        if !cfg!(any(target_pointer_width = "64", target_arch = "arm")) {
            return S::circuit(self.into()) as u8 & 15;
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
pub struct PackedRow(u32);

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

impl Row for PackedRow {
    type Key = u32;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self, key: u32) -> Self {
        Self(S::circuit(self.0 ^ key))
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

/// A row in each 64-bit lane, a nibble to a byte. The S-box and the permutation are byte shuffles.
#[derive(Clone, Copy)]
pub struct ByteRow<V>(V);

/// The byte of its lane that holds each nibble of a [`ByteRow`]: where [`ByteRow::key`] leaves it.
const BYTE_OF_NIBBLE: [usize; 8] = [7, 3, 6, 2, 5, 1, 4, 0];

/// The byte that holds each pair of nibbles when a block is a little-endian 64-bit lane.
const BYTE_OF_PAIR: [usize; 8] = [7, 6, 5, 4, 3, 2, 1, 0];

/// The shuffle that fills byte `to[j]` of each 64-bit lane from byte `from[row_source(sources, j)]`.
const fn lane_shuffle(to: [usize; 8], from: [usize; 8], sources: u32) -> [u8; 16] {
    let (mut pattern, mut j) = ([0; 16], 0);
    while j < 8 {
        pattern[to[j]] = from[row_source(sources, j)] as u8;
        pattern[to[j] + 8] = pattern[to[j]] + 8;
        j += 1;
    }
    pattern
}

impl<V: Vector> ByteRow<V> {
    const SPLIT: [u8; 16] = lane_shuffle(BYTE_OF_NIBBLE, BYTE_OF_PAIR, 0x0123_4567);
    const JOIN: [u8; 16] = lane_shuffle(BYTE_OF_PAIR, BYTE_OF_NIBBLE, 0x0123_4567);

    #[inline(always)]
    pub fn key(isa: V::Isa, key: u32) -> V {
        V::splat(isa, (u64::from(key) | u64::from(key >> 4) << 32) & LOW_NIBBLES)
    }

    /// Splits a register that holds a block in each 64-bit lane.
    #[inline(always)]
    pub fn split(blocks: V) -> [Self; 2] {
        let [even, odd] = split_bytes(blocks.shuffle(V::repeat(blocks.isa(), &Self::SPLIT)));
        [Self(even), Self(odd)]
    }

    #[inline(always)]
    pub fn join([even, odd]: [Self; 2]) -> V {
        join_bytes(even.0, odd.0).shuffle(V::repeat(even.0.isa(), &Self::JOIN))
    }
}

impl<V: Vector> Row for ByteRow<V> {
    type Key = V;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self, key: V) -> Self {
        Self(V::repeat(key.isa(), &S::TABLE).shuffle(self.0.xor(key)))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        let pattern = const { &lane_shuffle(BYTE_OF_NIBBLE, BYTE_OF_NIBBLE, SOURCES) };
        Self(self.0.shuffle(V::pattern(self.0.isa(), pattern)))
    }
}

/// A register for each nibble of the row, a block to a byte.
///
/// The permutation only renames registers. An even row already has its round key added, and each key
/// is a [`fold`](Self::fold) that keeps it so. A round is then one shuffle and one three-way XOR for
/// each nibble.
#[derive(Clone, Copy)]
pub struct RegisterRow<V>(pub [V; 8]);

impl<V: Vector> RegisterRow<V> {
    /// The key for a round between the rounds that have the keys `before` and `after`.
    ///
    /// The odd row was the even row a round ago and will be so again, so this takes the old key off
    /// it and puts the new one on, each as the block shuffle places it. Decryption needs the same.
    #[inline(always)]
    pub fn fold<A: NibbleFamily>(before: V, after: V) -> WideKey {
        let [_, old] = A::round([ByteRow(before); 2], before);
        let [_, new] = A::inverse_round([ByteRow(after); 2], after);
        Self::widen(old.xor(new).0)
    }

    /// Widens a key that [`ByteRow::key`] made.
    #[inline(always)]
    fn widen(key: V) -> WideKey {
        const SELECTORS: [[u8; 8]; 8] = {
            let (mut selectors, mut j) = ([[0; 8]; 8], 0);
            while j < 8 {
                selectors[j] = [BYTE_OF_NIBBLE[j] as u8; 8];
                j += 1;
            }
            selectors
        };
        WideKey::new(key.isa(), &SELECTORS, inlined!(|selector| key.shuffle(selector)))
    }

    /// A round key in every block.
    #[inline(always)]
    pub fn splat(isa: V::Isa, key: u32) -> Self {
        Self(Self::widen(ByteRow::<V>::key(isa, key)).registers(isa))
    }

    /// Splits four registers of `x` words and four of `y` words.
    #[inline(always)]
    pub fn split([x, y]: [[V; 4]; 2]) -> [Self; 2] {
        let bytes = [words_to_bytes(x), words_to_bytes(y)];
        let nibbles = array!(j < 8 => split_bytes(bytes[j / 4][3 - j % 4]));
        array!(parity < 2 => Self(array!(j < 8 => nibbles[j][parity])))
    }

    #[inline(always)]
    pub fn join([even, odd]: [Self; 2]) -> [[V; 4]; 2] {
        let bytes = array!(j < 8 => join_bytes(even.0[j], odd.0[j]));
        array!(word < 2 => bytes_to_words(array!(i < 4 => bytes[4 * word + 3 - i])))
    }
}

impl<V: Vector> Row for RegisterRow<V> {
    type Key = [V; 8];

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(j < 8 => self.0[j].xor(other.0[j])))
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self, key: Self::Key) -> Self {
        Self([V::splat(key[0].isa(), 0u64); 8]).xor_substituted::<S>(self, key)
    }

    #[inline(always)]
    fn xor_substituted<S: Sbox>(self, other: Self, key: Self::Key) -> Self {
        let table = V::repeat(key[0].isa(), &S::TABLE);
        Self(array!(j < 8 => self.0[j].xor3(table.shuffle(other.0[j]), key[j])))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        Self(array!(j < 8 => self.0[row_source(SOURCES, j)]))
    }
}

/// Turns four registers of 32-bit words into a register for each of their bytes.
#[inline(always)]
fn words_to_bytes<V: Vector>(words: [V; 4]) -> [V; 4] {
    let by_byte =
        V::pattern(words[0].isa(), &[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
    interleave_twice::<4, 8, V>(array!(i < 4 => words[i].shuffle(by_byte)))
}

#[inline(always)]
fn bytes_to_words<V: Vector>(bytes: [V; 4]) -> [V; 4] {
    interleave_twice::<1, 2, V>(bytes)
}

#[inline(always)]
fn interleave_twice<const BYTES: usize, const TWICE: usize, V: Vector>(
    [a, b, c, d]: [V; 4],
) -> [V; 4] {
    let (front, back) = (a.interleave::<BYTES>(b), c.interleave::<BYTES>(d));
    array!(i < 4 => front[i / 2].interleave::<TWICE>(back[i / 2])[i % 2])
}

/// The high and the low nibble of each byte.
#[inline(always)]
fn split_bytes<V: Vector>(bytes: V) -> [V; 2] {
    let mask = V::splat(bytes.isa(), LOW_NIBBLES);
    [bytes.shr::<u64>(4).and(mask), bytes.and(mask)]
}

#[inline(always)]
fn join_bytes<V: Vector>(high: V, low: V) -> V {
    high.shl::<u64>(4).or(low)
}
