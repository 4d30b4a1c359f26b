//! Bit slices for long messages, and the lanes of [`Arx`] for short ones.

use super::{Arx, WordEngine, parked::Parked};
use crate::{
    AddWord, Scalar, Word,
    arch::{Vector, for_word},
    batch::{Feed, Job},
    family::{AndRxFamily, ArxFamily},
    layout::{Layout, Words},
    scratch::{Scratch, WideKey},
    unroll::{each_key, inlined},
    words::Sliced,
};
use core::marker::PhantomData;

/// The engine of an [`AndRxFamily`].
///
/// It is also an [`ArxFamily`], since a round that needs no addition runs on words that have it.
///
/// [`family`](crate::family) has an example.
#[derive(Debug)]
pub struct AndRx<A>(PhantomData<A>);

impl<A: AndRxFamily> ArxFamily for AndRx<A> {
    #[inline(always)]
    fn round<W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        Self::feistel_round::<false, W>(block, key)
    }

    #[inline(always)]
    fn inverse_round<W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        Self::feistel_round::<true, W>(block, key)
    }

    #[inline(always)]
    fn next_key<W: AddWord>(window: &mut [W], constant: W) {
        A::next_key(window, constant);
    }

    #[inline(always)]
    fn previous_key<W: AddWord>(window: &mut [W], constant: W) {
        A::previous_key(window, constant);
    }

    #[inline(always)]
    fn round_constant(word_bits: u32, key_words: usize, round: usize) -> u64 {
        A::round_constant(word_bits, key_words, round)
    }
}

impl<A: AndRxFamily> AndRx<A> {
    #[inline(always)]
    fn feistel_round<const DECRYPT: bool, W: Word>([x, y]: [W; 2], key: W) -> [W; 2] {
        if DECRYPT { [y, A::feistel(y, x, key)] } else { [A::feistel(x, y, key), x] }
    }

    #[inline(always)]
    fn sliced_rounds<const DECRYPT: bool, T: Scalar, V: Vector>(
        keys: &[WideKey],
        [x, y]: Words<V, 8>,
    ) -> Words<V, 8> {
        let isa = x[0].isa();
        let mut block = [Sliced::<T, V>::from_lanes(x), Sliced::from_lanes(y)];
        let idle = usize::from(!DECRYPT);
        let mut slots = [block[idle].slices(); 2];
        let mut parked = Parked::new(u8::MAX, &mut slots);
        let round = inlined!(|key| {
            block[idle] = Sliced::new(parked.swap(block[idle].slices(), block[1 - idle].slices()));
            block = Self::feistel_round::<DECRYPT, _>(block, Sliced::splat(isa, key));
        });
        each_key::<DECRYPT, 2, _>(keys, round);
        block[idle] = Sliced::new(parked.restore(block[idle].slices()));
        [block[0].into_lanes(), block[1].into_lanes()]
    }

    /// The bit-sliced kernel. It slices the keys on each call, so that a cipher need not store them.
    #[inline(always)]
    fn sliced<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
    ) {
        let kernel = inlined!(move |job: &mut Job<'_, T, F>| {
            let (keys, mut scratch) = (job.keys, Scratch::new());
            let key = |round: usize| keys.get(round).copied().unwrap_or_default();
            let slice = inlined!(|round: usize| Sliced::<T, V>::key(isa, key(round)));
            let keys = scratch.fill(keys.len(), slice);
            let rounds = inlined!(|words| Self::sliced_rounds::<DECRYPT, T, V>(keys, words));
            job.drive_vectors(isa, rounds);
        });
        if const { for_word::<T>(V::UNSLICED_PAIRS) < usize::MAX } {
            let pairs = for_word::<T>(V::UNSLICED_PAIRS);
            job.wide_kernel::<V>(isa, pairs * Layout::<T, V>::PAIR_BYTES, kernel);
        }
    }
}

impl<A: AndRxFamily> WordEngine for AndRx<A> {
    type Family = Self;

    #[inline(always)]
    fn kernels<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
    ) {
        Self::sliced::<DECRYPT, T, F, V>(isa, job);
        Arx::<Self>::narrow::<DECRYPT, T, F, V>(isa, job);
    }
}
