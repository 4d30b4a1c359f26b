//! Kernels in which each lane has a key of its own. Keys are first *staged*: copied so that a
//! register can load the same part of each.

mod nibblewise;
pub mod stage;
mod two_words;

use crate::arch::vector::Vector;
use crate::spec::{endian::Endian, scalar::Scalar};
use cipher::array::{Array, ArraySize};

/// How many batches of blocks a mode may keep beside the prepared keys.
pub const ROWS: usize = 3;

/// One batch for a kernel: a block for every lane, and where the lanes' keys are.
pub struct LaneBatch<'a> {
    pub order: Endian,
    pub keys: &'a mut [u8],
    pub blocks: &'a mut [u8],
}

/// What an engine does when keys differ from lane to lane. Keys have `K` bytes, for `R` rounds.
pub trait KeyPerLane<T: Scalar> {
    /// Room for what [`prepare`](Self::prepare) makes, and at its end for [`ROWS`] batches of blocks.
    type Store: Default + AsMut<[u8]>;

    /// How many lanes [`run`](Self::run) has, and how many the methods on prepared keys have.
    fn lanes<R: ArraySize, V: Vector>() -> [usize; 2];

    /// Runs the first `rounds` rounds, at least one, with the staged keys' schedules beside them. It
    /// also stages the `next` keys, so that those narrow stores land before a wide load needs them.
    fn run<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
        rounds: usize,
        next: &[Array<u8, K>],
    );

    /// Prepares the keys that are staged at the start of `store`, for use on many batches.
    fn prepare<K: ArraySize, R: ArraySize, V: Vector>(_: V::Isa, _: Endian, _store: &mut [u8]) {}

    /// Runs all the rounds under the prepared keys.
    fn run_prepared<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
    );
}

/// Bytes that are aligned for any register.
#[repr(align(64))]
pub struct Aligned<const BYTES: usize>(pub [u8; BYTES]);

impl<const BYTES: usize> Default for Aligned<BYTES> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn default() -> Self {
        Self([0; BYTES])
    }
}

impl<const BYTES: usize> AsMut<[u8]> for Aligned<BYTES> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
