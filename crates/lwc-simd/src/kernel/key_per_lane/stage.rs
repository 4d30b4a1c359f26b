//! Moves keys into lanes, by way of the layout that blocks take.
//!
//! A *stage* holds the front of each key and then the back of each. An end is as long as a block, so
//! a key and the block with its index meet in one lane. The ends of a short key overlap.

use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::{slices::part, unroll::array};
use cipher::array::{Array, ArraySize};

/// The bytes of a stage: for each end, four pairs of the widest registers.
pub const BYTES: usize = 2 * 512;

/// Puts `keys` at the start of `stage`, as many as fit.
#[inline(always)]
pub fn put<'k, T: Scalar, K: ArraySize>(
    stage: &mut [u8],
    keys: impl Iterator<Item = &'k Array<u8, K>>,
) {
    let size = 2 * T::BYTES;
    let (fronts, backs) = stage[..BYTES].split_at_mut(BYTES / 2);
    if size == 6 && K::USIZE > size {
        // One store of eight bytes beats two that make six. The next key overwrites the excess.
        for (key, at) in keys.zip((0..BYTES / 2 - 8).step_by(size)) {
            u64::read_le(key).write_le(&mut fronts[at..]);
            (u64::read_le(&key[K::USIZE - 8..]) >> 16).write_le(&mut backs[at..]);
        }
        return;
    }
    for ((front, back), key) in
        fronts.chunks_exact_mut(size).zip(backs.chunks_exact_mut(size)).zip(keys)
    {
        if K::USIZE == 3 * T::BYTES && T::BYTES == 4 {
            // Copied as whole words, these become shuffles. As overlapping pairs they would be gathers.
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
pub fn end(stage: &[u8], which: usize) -> &[u8] {
    part(stage, which * BYTES / 2, BYTES / 2)
}
