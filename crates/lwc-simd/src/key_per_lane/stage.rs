//! Moves keys into lanes, by way of the layout that blocks take.

use crate::{
    Endian, Scalar,
    arch::Vector,
    layout::{Layout, Words},
    unroll::array,
};
use cipher::{Array, array::ArraySize};
use core::borrow::Borrow;

/// Bytes of key material, aligned for any register. With `zeroize`, they are wiped on drop.
#[repr(align(64))]
pub struct Secret<const BYTES: usize>(pub [u8; BYTES]);

impl<const BYTES: usize> Secret<BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; BYTES])
    }
}

#[cfg(feature = "zeroize")]
impl<const BYTES: usize> Drop for Secret<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(&self.0);
    }
}

/// The bytes that a [`Stage`] takes: for each end, four pairs of the widest registers.
pub const STAGE_BYTES: usize = 2 * 512;

/// Both ends of each key, laid out as blocks are, so that a key and the block with its index meet in
/// one lane. An end is as long as a block, and the two overlap if the key is shorter than two.
pub struct Stage<'a>(pub &'a mut [u8]);

impl Stage<'_> {
    /// Takes as many keys as `N` pairs of registers have lanes, or all that there are.
    ///
    /// Fill a batch ahead: a wide load stalls on narrow stores that have not landed.
    #[inline(always)]
    pub fn fill<const N: usize, T: Scalar, V: Vector, K: ArraySize>(
        &mut self,
        keys: &[impl Borrow<Array<u8, K>>],
    ) {
        let (size, bytes) = (2 * T::BYTES, N * Layout::<T, V>::PAIR_BYTES);
        let (fronts, backs) = self.0[..STAGE_BYTES].split_at_mut(STAGE_BYTES / 2);
        if size == 6 && K::USIZE > size {
            // One store of eight bytes beats two that make six. The next key overwrites the excess.
            for (key, at) in keys.iter().map(Borrow::borrow).zip((0..bytes).step_by(size)) {
                u64::read_le(key).write_le(&mut fronts[at..]);
                (u64::read_le(&key[K::USIZE - 8..]) >> 16).write_le(&mut backs[at..]);
            }
            return;
        }
        let ends = fronts[..bytes].chunks_exact_mut(size).zip(backs.chunks_exact_mut(size));
        for ((front, back), key) in ends.zip(keys) {
            let key = key.borrow();
            if K::USIZE == 3 * T::BYTES && T::BYTES == 4 {
                // The compiler makes shuffles of whole words, and slow gathers of overlapping pairs.
                let words = array!(i < 3 => T::read_le(&key[i * T::BYTES..]));
                Endian::Little.write_block([words[1], words[0]], front);
                Endian::Little.write_block([words[2], words[1]], back);
                continue;
            }
            front.copy_from_slice(&key[..size]);
            if K::USIZE > size {
                back.copy_from_slice(&key[K::USIZE - size..]);
            }
        }
    }

    /// The front (0) or the back (1) of each key. A key of one block has only a front.
    #[inline(always)]
    pub fn read<const N: usize, T: Scalar, V: Vector>(
        &self,
        layout: Layout<T, V>,
        end: usize,
    ) -> Words<V, N> {
        layout.read(&self.0[end * STAGE_BYTES / 2..][..N * Layout::<T, V>::PAIR_BYTES])
    }
}
