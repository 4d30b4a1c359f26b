//! A column: the same word of many blocks or keys, side by side in memory.

use super::{interleaved::Interleaved, lanes::Lanes};
use crate::arch::vector::Vector;
use crate::spec::{scalar::Scalar, word::AddWord};
use crate::util::slices::{part, part_mut};
use crate::util::unroll::{array, unroll};

/// The same word of many blocks or keys: an array of `u16`, `u32` or `u64`, in the host's byte order.
///
/// A 24-bit word takes a `u32`, and a 48-bit one a `u64`. Bits above the word are ignored on the way in,
/// and are zero on the way out.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Column(pub [u8; Column::BYTES]);

impl Column {
    /// Its size: four of the widest registers.
    pub const BYTES: usize = 256;

    /// A column of zeros.
    pub const ZERO: Self = Self([0; Self::BYTES]);
}

/// Moves a column between memory and words, a part at a time.
pub trait Parts<T: Scalar>: Copy {
    type Words: AddWord;

    /// The parts in a column.
    const COUNT: usize;

    fn splat(self, word: T) -> Self::Words;
    fn load(self, column: &Column, index: usize) -> Self::Words;
    fn store(self, words: Self::Words, column: &mut Column, index: usize);
}

/// A part is four integers.
#[derive(Clone, Copy)]
pub struct InIntegers;

impl InIntegers {
    #[inline(always)]
    pub fn get<T: Scalar>(column: &Column, lane: usize) -> T {
        let bytes = part(&column.0, lane * size_of::<T>(), size_of::<T>());
        let mut wide = [0; 8];
        part_mut(&mut wide, Self::low_bytes::<T>(), size_of::<T>()).copy_from_slice(bytes);
        T::from_u64(u64::from_ne_bytes(wide))
    }

    #[inline(always)]
    pub fn set<T: Scalar>(column: &mut Column, lane: usize, word: T) {
        let wide = word.to_u64().to_ne_bytes();
        part_mut(&mut column.0, lane * size_of::<T>(), size_of::<T>()).copy_from_slice(part(
            &wide,
            Self::low_bytes::<T>(),
            size_of::<T>(),
        ));
    }

    /// Where a lane's bytes lie among those of a `u64` of the same value.
    #[inline(always)]
    const fn low_bytes<T>() -> usize {
        if cfg!(target_endian = "big") { 8 - size_of::<T>() } else { 0 }
    }
}

impl<T: Scalar> Parts<T> for InIntegers {
    type Words = Interleaved<T, 4>;

    const COUNT: usize = Column::BYTES / (4 * size_of::<T>());

    #[inline(always)]
    fn splat(self, word: T) -> Self::Words {
        Interleaved([word; 4])
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn load(self, column: &Column, index: usize) -> Self::Words {
        Interleaved(array!(small i < 4 => Self::get(column, 4 * index + i)))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn store(self, words: Self::Words, column: &mut Column, index: usize) {
        unroll!(small i < 4 => Self::set(column, 4 * index + i, words.0[i]));
    }
}

/// A part is four SIMD registers.
#[derive(Clone, Copy)]
pub struct InLanes<V: Vector>(pub V::Isa);

impl<T: Scalar, V: Vector> Parts<T> for InLanes<V> {
    type Words = Interleaved<Lanes<T, V>, 4>;

    const COUNT: usize = Column::BYTES / (4 * V::BYTES);

    #[inline(always)]
    fn splat(self, word: T) -> Self::Words {
        Interleaved([Lanes::splat(self.0, word); 4])
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn load(self, column: &Column, index: usize) -> Self::Words {
        let register = |i: usize| part(&column.0, (4 * index + i) * V::BYTES, V::BYTES);
        Interleaved(array!(small i < 4 => Lanes::new(V::load(self.0, register(i)))))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn store(self, words: Self::Words, column: &mut Column, index: usize) {
        let mask = V::splat(self.0, T::from_u64(u64::MAX >> (64 - T::BITS)));
        unroll!(small i < 4 => {
            let register = words.0[i].0.and(mask);
            register.store(part_mut(&mut column.0, (4 * index + i) * V::BYTES, V::BYTES));
        });
    }
}
