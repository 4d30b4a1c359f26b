//! A key in each SIMD lane, for modes that work on many messages side by side.

use super::variant::{Variant, check_sizes};
use super::{block_cipher::Cipher, for_modes::BatchEncrypt};
use crate::arch::{Available, dispatch};
use crate::kernel::key_per_lane::{KeyPerLane, LaneBatch, ROWS, stage};
use crate::spec::endian::{ByteOrder, Endian};
use crate::util::wipe::wipe;
use cipher::{Array, Block, Key, KeyInit};
use core::marker::PhantomData;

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

/// Memory for the lanes of the active back end. It is wiped on drop.
///
/// Its owner must wipe the stack that its own code uses.
pub struct LaneRoom<C: BatchKeys> {
    available: Available,
    store: Store<C::Variant>,
}

impl<C: BatchKeys> Default for LaneRoom<C> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn default() -> Self {
        const { check_sizes::<C::Variant>() };
        Self { available: Available::active(), store: Default::default() }
    }
}

impl<C: BatchKeys> LaneRoom<C> {
    /// How many lanes there are: at most 64 for a block of 64 bits or more, and none without SIMD.
    #[inline(always)]
    pub fn width(&self) -> usize {
        type Engine<C> = <<C as BatchKeys>::Variant as Variant>::Engine;
        type Rounds<C> = <<C as BatchKeys>::Variant as Variant>::Rounds;
        dispatch!(self.available, 0, |_isa: V| Engine::<C>::lanes::<Rounds<C>, V>()[1])
    }

    /// The lanes' keys, and rows for a mode's own use, each with a block for every lane.
    #[inline(always)]
    pub fn split(&mut self) -> (LaneKeys<'_, C>, [&mut [Block<C>]; ROWS]) {
        let (width, store) = (self.width(), self.store.as_mut());
        let (store, rows) = store.split_at_mut(store.len() - ROWS * width * size_of::<Block<C>>());
        let (first, rest) = Array::slice_as_chunks_mut(rows).0.split_at_mut(width);
        let (second, third) = rest.split_at_mut(width);
        (LaneKeys { available: self.available, store, cipher: PhantomData }, [first, second, third])
    }
}

impl<C: BatchKeys> Drop for LaneRoom<C> {
    #[inline]
    fn drop(&mut self) {
        wipe(self.store.as_mut());
    }
}

/// A key of the cipher `C` in each lane.
pub struct LaneKeys<'a, C> {
    available: Available,
    store: &'a mut [u8],
    cipher: PhantomData<C>,
}

impl<C: BatchKeys> LaneKeys<'_, C> {
    /// Gives the first lanes these keys.
    pub fn set<'k>(&mut self, keys: impl Iterator<Item = &'k Key<C>>) {
        stage::put::<C::Word, _>(self.store, keys);
        (C::Variant::lane_key_kernels().prepare)(self.available, C::ORDER, self.store);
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
        let (keys, blocks) = (&mut *self.store, Array::slice_as_flattened_mut(blocks));
        kernel(self.available, &mut LaneBatch { order: C::ORDER, keys, blocks });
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
