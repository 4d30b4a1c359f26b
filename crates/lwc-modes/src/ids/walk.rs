//! Cycle walking: a permutation of a range, from one of a larger range.
//!
//! A value goes through the larger permutation again and again, until the result is in range. Its cycle
//! leads back to the start, which is in range, so the walk ends.

use super::{OutOfRange, at_most};
use lwc_simd::cipher::{Array, array::ArraySize};

/// The bytes of the walks that a batch keeps going together: a batch of every kernel.
const WALKING_BYTES: usize = 1024;

/// The larger permutation, on values that are held in blocks.
pub trait Step {
    /// An integer type that holds every value.
    type Value: Copy + Ord + Into<u128>;
    type BlockSize: ArraySize;

    /// The bytes of registers that a block takes. A padded word takes a whole lane.
    const REGISTER_BYTES: usize;

    fn write(&self, value: Self::Value, block: &mut [u8]);

    fn read(&self, block: &[u8]) -> Self::Value;

    fn one(&self, block: &mut Array<u8, Self::BlockSize>);

    fn many(&self, blocks: &mut [Array<u8, Self::BlockSize>]);
}

#[inline(always)]
pub fn walk<S: Step>(step: S, largest: S::Value, value: S::Value) -> Result<S::Value, OutOfRange> {
    at_most(value.into(), largest.into())?;
    let mut block = Array::default();
    step.write(value, &mut block);
    loop {
        step.one(&mut block);
        let value = step.read(&block);
        if value <= largest {
            return Ok(value);
        }
    }
}

/// Keeps a batch of walks going, and starts a new one in place of each that ends.
///
/// `WALKS` is at least as many as a batch has. It sets the stack that their places take.
pub fn walk_all<const WALKS: usize, S: Step>(
    step: S,
    largest: S::Value,
    values: &mut [S::Value],
) -> Result<(), OutOfRange> {
    if let Some(&value) = values.iter().find(|&&value| value > largest) {
        return Err(OutOfRange { value: value.into(), largest: largest.into() });
    }
    let (mut bytes, mut owners) = ([0; WALKING_BYTES], [0; WALKS]);
    const { assert!(WALKS * S::REGISTER_BYTES >= WALKING_BYTES) };
    let blocks = &mut Array::slice_as_chunks_mut(&mut bytes).0[..WALKING_BYTES / S::REGISTER_BYTES];
    let (mut started, mut walking) = (0, 0);
    while started < values.len() || walking > 0 {
        let fresh = values[started..].iter().zip(&mut blocks[walking..]);
        for ((&value, block), owner) in fresh.zip(&mut owners[walking..]) {
            step.write(value, block);
            *owner = started;
            (started, walking) = (started + 1, walking + 1);
        }
        step.many(&mut blocks[..walking]);
        // Every result is written out and kept, because a branch here could not be predicted.
        let mut kept = 0;
        for i in 0..walking {
            let value = step.read(&blocks[i]);
            values[owners[i]] = value;
            (blocks[kept], owners[kept]) = (blocks[i].clone(), owners[i]);
            kept += usize::from(value > largest);
        }
        walking = kept;
    }
    Ok(())
}
