//! The abstract words that rounds are written over.

/// A word of [`BITS`](Word::BITS) bits, or many such words side by side.
///
/// No operation may branch on the value or index memory with it. Rotation amounts are constants
/// once the round is inlined.
pub trait Word: Copy {
    /// The word size, `n` in the papers.
    const BITS: u32;

    /// `self ^ other`
    fn xor(self, other: Self) -> Self;

    /// `self & other`
    fn and(self, other: Self) -> Self;

    /// Rotates left. An amount past the width goes round again.
    fn rol(self, amount: u32) -> Self;

    /// Rotates right.
    #[inline(always)]
    fn ror(self, amount: u32) -> Self {
        self.rol((Self::BITS - amount % Self::BITS) % Self::BITS)
    }

    /// `self ^ b ^ c`, which some machines do in one instruction.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.xor(b).xor(c)
    }

    /// `self ^ (b & c)`, which some machines do in one instruction.
    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        self.xor(b.and(c))
    }

    /// `self ^ (x <<< near & x <<< far)`, which Arm does in two instructions.
    #[inline(always)]
    fn xor_and_rotations(self, x: Self, near: u32, far: u32) -> Self {
        self.xor_and(x.rol(near), x.rol(far))
    }
}

/// A [`Word`] with arithmetic modulo 2<sup>`BITS`</sup>. Bit-sliced words lack it.
pub trait AddWord: Word {
    /// `self + other`
    fn add(self, other: Self) -> Self;

    /// `self - other`
    fn sub(self, other: Self) -> Self;
}

/// Implements each method by calling the one of the same name on field 0, and `$wrap` on the result.
macro_rules! forward {
    ($wrap:path: $($method:ident$(<$word:ident>)?($($operand:ident),+)),+) => {$(
        #[cfg_attr(not(opt_level = "0"), inline(always))]
        fn $method(self, $($operand: Self),+) -> Self {
            $wrap(self.0.$method$(::<$word>)?($($operand.0),+))
        }
    )+};
}
pub(crate) use forward;

/// A word whose bits go through a circuit side by side.
pub trait Wire: Word {
    /// `self | other`
    fn or(self, other: Self) -> Self;
}

impl<W: Word + core::ops::BitOr<Output = W>> Wire for W {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
}

/// A 4-bit S-box.
pub trait Sbox {
    /// The image of each nibble. Secrets index it only once it is in a register, or on AVR, which has no cache.
    const TABLE: [u8; 16];

    /// `S[x] ^ S[0]` as a Boolean circuit, which needs no inverters. Wire `i` carries bit `i` of many
    /// nibbles `x`.
    fn circuit<W: Wire>(bits: [W; 4]) -> [W; 4];
}

/// One nibble of a key schedule, or many side by side.
pub trait Nibble: Copy {
    /// `self ^ other`
    fn xor(self, other: Self) -> Self;

    /// `S[self]`
    fn substitute<S: Sbox>(self) -> Self;
}

/// A row of eight nibbles, which is half of a block, or many such rows side by side.
///
/// As a 32-bit number, a row has nibble 0 on top. `S` is the S-box that it substitutes with.
pub trait Row<S: Sbox>: Copy {
    /// A round key, in the form that this row applies fastest.
    type Key: Copy;

    /// `self ^ other`
    fn xor(self, other: Self) -> Self;

    /// `S[self[j] ^ key[j]]` for each nibble `j`.
    fn substitute(self, key: Self::Key) -> Self;

    /// Moves the nibbles. Each hex digit of `SOURCES` says where the nibble in its place comes from,
    /// so `0x1023_4567` swaps the first two.
    fn permute<const SOURCES: u32>(self) -> Self;
}

/// Where [`Row::permute`] takes nibble `j` from.
#[inline(always)]
pub const fn row_source(sources: u32, j: usize) -> usize {
    (sources >> (28 - 4 * j) & 7) as usize
}
