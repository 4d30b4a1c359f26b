//! The bit-sliced kernel for long messages. Short ones run on the kernels of `Arx`.

use super::{arx::Words, parked::Parked, two_words::WordEngine};
use crate::arch::vector::{Vector, for_word, kernel};
use crate::mode::message::Message;
use crate::repr::sliced::Sliced;
use crate::repr::{interleaved::Interleaved, lanes::Pair, layout::Layout, pairs::Pairs};
use crate::spec::family::{
    AndRxFamily, ArxFamily, MOST_ROUNDS, RotatingFamily, RotatingFeistel, Rotations,
};
use crate::spec::scalar::Scalar;
use crate::spec::word::{AddWord, Word};
use crate::util::list::Room;
use crate::util::unroll::{each_key, inlined};
use crate::util::wipe::{WIDE_KEY_FRAMES, wiping_stack};
use core::marker::PhantomData;

/// The engine of an [`AndRxFamily`].
///
/// It is also an [`ArxFamily`], since a round that needs no addition runs on words that have it.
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

impl<A: RotatingFeistel> RotatingFamily for AndRx<A> {
    #[inline(always)]
    fn amounts(_: u32) -> &'static [u32] {
        &A::ROTATIONS
    }

    #[inline(always)]
    fn round_rotating<W: AddWord>(by: Rotations, [x, y]: [W; 2], key: W) -> [W; 2] {
        [A::feistel_rotating(by, x, y, key), x]
    }

    #[inline(always)]
    fn inverse_round_rotating<W: AddWord>(by: Rotations, [x, y]: [W; 2], key: W) -> [W; 2] {
        [y, A::feistel_rotating(by, y, x, key)]
    }

    #[inline(always)]
    fn next_key_rotating<W: AddWord>(by: Rotations, window: &mut [W], constant: W) {
        A::next_key_rotating(by, window, constant);
    }
}

impl<A: AndRxFamily> AndRx<A> {
    #[inline(always)]
    fn feistel_round<const DECRYPT: bool, W: Word>([x, y]: [W; 2], key: W) -> [W; 2] {
        if DECRYPT { [y, A::feistel(y, x, key)] } else { [A::feistel(x, y, key), x] }
    }

    /// Runs bit slices until at most `leftover` bytes are left. It slices the keys on each call, so
    /// that a cipher need not store them.
    #[inline(never)]
    fn in_slices<const DECRYPT: bool, T: Scalar, V: Vector>(
        isa: V::Isa,
        leftover: usize,
        message: &mut Message<T>,
    ) {
        let (room, keys) = (&mut Room::<_, MOST_ROUNDS>::new(), message.keys);
        let keys =
            &*kernel!(isa, u64, room.map(keys, inlined!(|&key| Sliced::<T, V>::key(isa, key))));
        let rounds = inlined!(move |_: &[T], batch: &mut [Pair<T, V>; 8], _| {
            let ([x, y], idle) = (Interleaved::join(*batch), usize::from(!DECRYPT));
            let mut block = [Sliced(x).transposed(), Sliced(y).transposed()];
            let mut slots = [block[idle].0.0; 2];
            let mut parked = Parked::new::<V>(u8::MAX, &mut slots);
            let round = inlined!(|key| {
                block[idle].0.0 = parked.swap(block[idle].0.0, block[1 - idle].0.0);
                block = Self::feistel_round::<DECRYPT, _>(block, Sliced::splat(isa, key));
            });
            each_key::<DECRYPT, 2, _>(keys, round);
            block[idle].0.0 = parked.restore(block[idle].0.0);
            *batch = Interleaved::split([block[0].transposed().0, block[1].transposed().0]);
        });
        message.in_pairs::<DECRYPT, 8, V>(isa, leftover, rounds);
    }
}

impl<A: AndRxFamily> WordEngine for AndRx<A> {
    type Family = Self;

    #[inline(always)]
    fn vector<const DECRYPT: bool, T: Scalar, V: Vector>(isa: V::Isa, message: &mut Message<T>) {
        if const { for_word::<T>(V::UNSLICED_PAIRS) < usize::MAX } {
            let leftover = for_word::<T>(V::UNSLICED_PAIRS) * Pairs::<T, V>::BYTES;
            if message.data.len() > leftover && message.keys.len() <= MOST_ROUNDS {
                let sliced = || Self::in_slices::<DECRYPT, T, V>(isa, leftover, message);
                wiping_stack::<WIDE_KEY_FRAMES, ()>(sliced);
            }
        }
        Words::<Self, T, DECRYPT>::in_lanes::<4, V>(isa, message);
    }
}
