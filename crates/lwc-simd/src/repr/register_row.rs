//! A row of nibbles across eight registers, for long messages and for a key in each lane.

use super::byte_row::{ByteRow, join_bytes, split_bytes};
use super::lanes::{Lanes, Pair};
use crate::arch::vector::Vector;
use crate::spec::word::{Nibble, Row, Sbox, row_source};
use crate::util::unroll::{array, inlined};
use core::marker::PhantomData;

/// A nibble in each byte of a register.
#[derive(Clone, Copy)]
pub struct Nibbles<V>(pub V);

impl<V: Vector> Nibble for Nibbles<V> {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self) -> Self {
        Self(V::pattern(self.0.isa(), &S::TABLE).shuffle(self.0))
    }
}

/// A nibble of a round key, in a form that a [`RegisterRow`] can apply.
pub trait KeyNibble<V>: Copy {
    /// `S[nibbles ^ self]`
    fn substitute_with<S: Sbox>(self, nibbles: V) -> V;
}

/// Each block has a key of its own.
impl<V: Vector> KeyNibble<V> for Nibbles<V> {
    #[inline(always)]
    fn substitute_with<S: Sbox>(self, nibbles: V) -> V {
        self.xor(Self(nibbles)).substitute::<S>().0
    }
}

/// The key nibble 0.
#[derive(Clone, Copy)]
pub struct Zero;

impl<V: Vector> KeyNibble<V> for Zero {
    #[inline(always)]
    fn substitute_with<S: Sbox>(self, nibbles: V) -> V {
        Nibbles(nibbles).substitute::<S>().0
    }
}

/// The table of `S[x ^ k]` for a key nibble `k` that all blocks share. Looking up in it adds the key
/// and substitutes in one instruction.
#[derive(Clone, Copy)]
pub struct KeyedSbox<'a>(pub &'a [u8; 16]);

impl<'a> KeyedSbox<'a> {
    #[inline(always)]
    pub fn each(tables: &'a [[u8; 16]; 8]) -> [Self; 8] {
        array!(small j < 8 => Self(&tables[j]))
    }

    /// The table for each nibble of a round key.
    #[inline(always)]
    pub fn tables<S: Sbox, V: Vector>(isa: V::Isa, key: u32) -> [[u8; 16]; 8] {
        let inputs = V::repeat(isa, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let key = ByteRow(ByteRow::<V>::key(isa, key));
        key.spread(inlined!(|nibbles| Nibbles(nibbles).substitute_with::<S>(inputs)))
    }
}

impl<V: Vector> KeyNibble<V> for KeyedSbox<'_> {
    #[inline(always)]
    fn substitute_with<S: Sbox>(self, nibbles: V) -> V {
        V::repeat(nibbles.isa(), self.0).shuffle(nibbles)
    }
}

/// A register for each nibble of the row, with a block in each byte, so that a permutation only
/// renames registers. `K` is the form of its round keys' nibbles.
#[derive(Clone, Copy)]
pub struct RegisterRow<V, K>(pub [V; 8], PhantomData<K>);

impl<V: Vector, K: Copy> RegisterRow<V, K> {
    #[inline(always)]
    pub fn xor_repeated(self, bytes: &[[u8; 8]; 8]) -> Self {
        let isa = self.0[0].isa();
        Self(array!(small j < 8 => self.0[j].xor(V::load_repeated(isa, &bytes[j]))), PhantomData)
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn split(pairs: [Pair<u32, V>; 4]) -> [Self; 2] {
        let bytes = array!(word < 2 => words_to_bytes(array!(i < 4 => pairs[i][word].0)));
        let nibbles = array!(small j < 8 => split_bytes(bytes[j / 4][3 - j % 4]));
        array!(parity < 2 => Self(array!(small j < 8 => nibbles[j][parity]), PhantomData))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn join([even, odd]: [Self; 2]) -> [Pair<u32, V>; 4] {
        let bytes = array!(small j < 8 => join_bytes(even.0[j], odd.0[j]));
        let [x, y] = array!(word < 2 => bytes_to_words(array!(i < 4 => bytes[4 * word + 3 - i])));
        array!(i < 4 => [Lanes::new(x[i]), Lanes::new(y[i])])
    }
}

impl<S: Sbox, V: Vector, K: KeyNibble<V>> Row<S> for RegisterRow<V, K> {
    type Key = [K; 8];

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(small j < 8 => self.0[j].xor(other.0[j])), PhantomData)
    }

    #[inline(always)]
    fn substitute(self, key: [K; 8]) -> Self {
        Self(array!(small j < 8 => key[j].substitute_with::<S>(self.0[j])), PhantomData)
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        Self(array!(small j < 8 => self.0[row_source(SOURCES, j)]), PhantomData)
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
