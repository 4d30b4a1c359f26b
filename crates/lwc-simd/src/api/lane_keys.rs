//! A key in each SIMD lane, for modes that work on many messages side by side.

use super::variant::{Variant, check_sizes};
use super::{block_cipher::Cipher, for_modes::BatchEncrypt};
use crate::arch::{Available, dispatch};
use crate::kernel::key_per_lane::{KeyPerLane, LaneBatch, stage};
use crate::spec::endian::{ByteOrder, Endian};
use crate::util::wipe::wipe;
use cipher::{Array, Block, Key, KeyInit};

type Store<P> = <<P as Variant>::Engine as KeyPerLane<<P as Variant>::Word>>::Store;

/// A cipher that can run under many keys at once. Every variant's own type is one.
///
/// Use it as a bound, to be generic over ciphers.
pub trait BatchKeys: BatchEncrypt + KeyInit {
    #[doc(hidden)]
    type Variant: Variant<Word = Self::Word, KeySize = Self::KeySize>;
}

impl<P: Variant, O: ByteOrder> BatchKeys for Cipher<P, O> {
    type Variant = P;
}

/// The lanes of the active back end, each with a key of the cipher `C`.
///
/// The keys are wiped on drop. Their owner must wipe the stack that its own code uses.
pub struct LaneKeys<C: BatchKeys> {
    available: Available,
    store: Store<C::Variant>,
}

impl<C: BatchKeys> Default for LaneKeys<C> {
    #[inline(always)]
    fn default() -> Self {
        const { check_sizes::<C::Variant>() };
        Self { available: Available::active(), store: Default::default() }
    }
}

impl<C: BatchKeys> LaneKeys<C> {
    /// How many lanes there are: at most twice the word's `ParBlocksSize`, and none without SIMD.
    #[inline(always)]
    pub fn width(&self) -> usize {
        type Engine<C> = <<C as BatchKeys>::Variant as Variant>::Engine;
        type Rounds<C> = <<C as BatchKeys>::Variant as Variant>::Rounds;
        dispatch!(self.available, 0, |_isa: V| Engine::<C>::lanes::<Rounds<C>, V>()[1])
    }

    /// Gives the first lanes these keys.
    pub fn set<'k>(&mut self, keys: impl Iterator<Item = &'k Key<C>>) {
        stage::put::<C::Word, _>(self.store.as_mut(), keys);
        (C::Variant::lane_key_kernels().prepare)(self.available, C::ORDER, self.store.as_mut());
    }

    /// Encrypts a block under each lane's key. There must be a block for every lane.
    pub fn encrypt(&mut self, blocks: &mut [Block<C>]) {
        self.run(C::Variant::lane_key_kernels().encrypt, blocks);
    }

    /// Undoes [`encrypt`](Self::encrypt).
    pub fn decrypt(&mut self, blocks: &mut [Block<C>])
    where
        C: BatchKeys<Word = u64>,
    {
        self.run(C::Variant::lane_key_kernels().decrypt.expect("the block has 128 bits"), blocks);
    }

    #[inline(always)]
    fn run(&mut self, kernel: fn(Available, &mut LaneBatch), blocks: &mut [Block<C>]) {
        let (keys, blocks) = (self.store.as_mut(), Array::slice_as_flattened_mut(blocks));
        kernel(self.available, &mut LaneBatch { order: C::ORDER, keys, blocks });
    }
}

impl<C: BatchKeys> Drop for LaneKeys<C> {
    #[inline]
    fn drop(&mut self) {
        wipe(self.store.as_mut());
    }
}

pub fn prepare<P: Variant>(available: Available, order: Endian, store: &mut [u8]) {
    dispatch!(available, (), |isa: V| P::Engine::prepare::<P::KeySize, P::Rounds, V>(
        isa, order, store
    ));
}

pub fn run<const DECRYPT: bool, P: Variant>(available: Available, batch: &mut LaneBatch) {
    dispatch!(available, (), |isa: V| {
        P::Engine::run_prepared::<DECRYPT, P::KeySize, P::Rounds, V>(isa, batch)
    });
}
