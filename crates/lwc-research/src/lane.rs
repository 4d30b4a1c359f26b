//! The integers that hold words, and columns seen as slices of them.

use lwc_simd::hazmat::Column;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The integer that holds a word: `u16`, `u32` for 24 and 32 bits, or `u64` for 48 and 64.
pub trait Lane:
    bytemuck::Pod
    + Eq
    + Send
    + Sync
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// How many fill a column.
    const COUNT: usize = Column::BYTES / size_of::<Self>();

    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;

    /// The number that its bytes spell, least significant first.
    fn little_endian(self) -> Self;

    /// Whether it has an odd number of ones, as 1 or 0.
    fn parity(self) -> Self;
}

macro_rules! lanes {
    ($($int:ty)+) => {$(
        impl Lane for $int {
            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn little_endian(self) -> Self {
                Self::from_le(self)
            }

            #[inline(always)]
            fn parity(self) -> Self {
                self.count_ones() as Self & 1
            }
        }
    )+};
}
lanes!(u16 u32 u64);

#[inline(always)]
pub fn lanes<L: Lane>(column: &Column) -> &[L] {
    bytemuck::cast_slice(&column.0)
}

#[inline(always)]
pub fn lanes_mut<L: Lane>(column: &mut Column) -> &mut [L] {
    bytemuck::cast_slice_mut(&mut column.0)
}

/// The largest word of so many bits.
#[inline(always)]
pub fn largest<L: Lane>(bits: u32) -> L {
    L::truncate(u64::MAX >> (64 - bits))
}
