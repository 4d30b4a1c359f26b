//! Byte orders, as values and as types.

use super::scalar::Scalar;
use crate::util::slices::{part, part_mut};
use core::fmt;

/// How a block, a key or a counter is read as one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endian {
    /// Least significant byte first: word `y` of a block, or `K[0]` of a key, leads.
    Little,
    /// Most significant byte first: word `x` of a block, or `K[m-1]` of a key, leads.
    Big,
}

impl Endian {
    /// Where word `index` starts in an integer of `len` bytes. Word 0 is the least significant.
    #[inline(always)]
    fn offset<T: Scalar>(self, len: usize, index: usize) -> usize {
        match self {
            Self::Little => index * T::BYTES,
            Self::Big => len - (index + 1) * T::BYTES,
        }
    }

    /// Swaps the word's bytes if this order is `Big`.
    #[inline(always)]
    fn orient<T: Scalar>(self, word: T) -> T {
        if self == Self::Big { word.reverse_bytes() } else { word }
    }

    /// Word `index` of the integer that `bytes` hold. Word 0 is the least significant.
    #[inline(always)]
    pub fn read_word<T: Scalar>(self, bytes: &[u8], index: usize) -> T {
        self.orient(T::read_le(part(bytes, self.offset::<T>(bytes.len(), index), T::BYTES)))
    }

    /// Undoes [`read_word`](Self::read_word).
    #[inline(always)]
    pub(crate) fn write_word<T: Scalar>(self, word: T, bytes: &mut [u8], index: usize) {
        let offset = self.offset::<T>(bytes.len(), index);
        self.orient(word).write_le(part_mut(bytes, offset, T::BYTES));
    }

    /// The words `[x, y]` of the block at the start of `bytes`.
    #[inline(always)]
    pub fn read_block<T: Scalar>(self, bytes: &[u8]) -> [T; 2] {
        let block = part(bytes, 0, 2 * T::BYTES);
        [self.read_word(block, 1), self.read_word(block, 0)]
    }

    /// The words that this order reads from a block that holds `[high, low]` in the order `written`.
    #[inline(always)]
    pub(crate) fn reread<T: Scalar>(self, written: Self, [high, low]: [T; 2]) -> [T; 2] {
        if self == written { [high, low] } else { [low.reverse_bytes(), high.reverse_bytes()] }
    }

    /// Writes the words `[x, y]` to the start of `bytes`.
    #[inline(always)]
    pub fn write_block<T: Scalar>(self, block: [T; 2], bytes: &mut [u8]) {
        let [second, first] = Self::Little.reread(self, block);
        let bytes = part_mut(bytes, 0, 2 * T::BYTES);
        first.write_le(bytes);
        second.write_le(part_mut(bytes, T::BYTES, T::BYTES));
    }
}

/// `le` or `be`, as the cipher crates name their modules.
impl fmt::Display for Endian {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Little { "le" } else { "be" })
    }
}

/// An [`Endian`] as a type parameter.
pub trait ByteOrder: Send + Sync + 'static {
    /// The order that this type names.
    const ENDIAN: Endian;
}

/// [`Endian::Little`] as a type.
#[derive(Clone, Copy, Debug)]
pub enum Le {}

/// [`Endian::Big`] as a type.
#[derive(Clone, Copy, Debug)]
pub enum Be {}

impl ByteOrder for Le {
    const ENDIAN: Endian = Endian::Little;
}

impl ByteOrder for Be {
    const ENDIAN: Endian = Endian::Big;
}
