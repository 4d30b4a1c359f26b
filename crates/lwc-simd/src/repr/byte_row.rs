//! A row of nibbles in eight bytes of a register, for short messages.

use crate::arch::vector::Vector;
use crate::spec::word::{Row, Sbox, row_source};
use crate::util::unroll::{inlined, unroll};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// A row in each 64-bit lane, a nibble to a byte. The S-box and the permutation are byte shuffles.
#[derive(Clone, Copy)]
pub struct ByteRow<V>(pub V);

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

    /// Repeats each nibble of the row `BYTES` times, and passes the result through `then`.
    #[inline(always)]
    pub fn spread<const BYTES: usize>(self, then: impl Fn(V) -> V) -> [[u8; BYTES]; 8] {
        let selectors = const {
            let (mut selectors, mut j) = ([[0; BYTES]; 8], 0);
            while j < 8 {
                selectors[j] = [BYTE_OF_NIBBLE[j] as u8; BYTES];
                j += 1;
            }
            selectors
        };
        let mut spread = [[0; BYTES]; 8];
        unroll!(i < 8 => if i * V::BYTES < 8 * BYTES {
            let selector = V::load(self.0.isa(), &selectors.as_flattened()[i * V::BYTES..]);
            then(self.0.shuffle(selector)).store(&mut spread.as_flattened_mut()[i * V::BYTES..]);
        });
        spread
    }

    /// Each nibble eight times, for a register to repeat.
    #[inline(always)]
    pub fn widen(self) -> [[u8; 8]; 8] {
        self.spread(inlined!(|nibbles| nibbles))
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

impl<S: Sbox, V: Vector> Row<S> for ByteRow<V> {
    type Key = V;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn substitute(self, key: V) -> Self {
        Self(V::repeat(key.isa(), &S::TABLE).shuffle(self.0.xor(key)))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        let pattern = const { &lane_shuffle(BYTE_OF_NIBBLE, BYTE_OF_NIBBLE, SOURCES) };
        Self(self.0.shuffle(V::pattern(self.0.isa(), pattern)))
    }
}

/// The high and the low nibble of each byte.
#[inline(always)]
pub fn split_bytes<V: Vector>(bytes: V) -> [V; 2] {
    let mask = V::splat(bytes.isa(), LOW_NIBBLES);
    [bytes.shr::<u64>(4).and(mask), bytes.and(mask)]
}

#[inline(always)]
pub fn join_bytes<V: Vector>(high: V, low: V) -> V {
    high.shl::<u64>(4).or(low)
}
