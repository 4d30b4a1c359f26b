//! Kernels with a word in each lane, and enough registers in flight to hide a round's latency.

use super::{by_width, schedule::walk, two_words::WordEngine};
use crate::arch::vector::{Vector, for_word};
use crate::mode::message::Message;
use crate::repr::interleaved::Interleaved;
use crate::repr::lanes::{Lanes, Pair};
use crate::spec::{family::ArxFamily, scalar::Scalar, word::AddWord};
use crate::util::unroll::{array, each_key, inlined, unroll};
use crate::util::wipe::MARGIN;
use core::marker::PhantomData;

/// The engine of an [`ArxFamily`].
#[derive(Debug)]
pub struct Arx<A>(PhantomData<A>);

impl<A: ArxFamily> WordEngine for Arx<A> {
    type Family = A;

    // A 32-bit processor has too few registers, and other builds than release inline less.
    const SPILLS_LITTLE: bool = usize::BITS == 64 && MARGIN == 1;

    #[inline(always)]
    fn vector<const DECRYPT: bool, T: Scalar, V: Vector>(isa: V::Isa, message: &mut Message<T>) {
        // These widths leave a few registers for the key and for values on their way.
        match const { V::REGISTERS } {
            32 => Words::<A, T, DECRYPT>::in_lanes::<8, V>(isa, message),
            16 => Words::<A, T, DECRYPT>::in_lanes::<6, V>(isa, message),
            _ => Words::<A, T, DECRYPT>::in_lanes::<3, V>(isa, message),
        }
    }
}

/// The family `A` on words of type `T`, in one direction.
pub struct Words<A, T, const DECRYPT: bool>(PhantomData<(A, T)>);

impl<A: ArxFamily, T: Scalar, const DECRYPT: bool> Words<A, T, DECRYPT> {
    #[inline(always)]
    pub fn round<W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        if DECRYPT { A::inverse_round(block, key) } else { A::round(block, key) }
    }

    /// [`walk`] in this direction. `splat` makes a `W` of a round constant.
    #[inline(always)]
    pub fn walk<W: AddWord>(
        window: &mut [W],
        rounds: usize,
        splat: impl Fn(T) -> W,
        mut visit: impl FnMut(usize, W),
    ) {
        let words = window.len();
        let constant =
            inlined!(|round| splat(T::from_u64(A::round_constant(T::BITS, words, round))));
        let step = inlined!(|window: &mut [W], constant| match DECRYPT {
            true => A::previous_key(window, constant),
            false => A::next_key(window, constant),
        });
        walk::<DECRYPT, 1, W, W>(window, rounds, constant, step, inlined!(|i, w| visit(i, w[0])));
    }

    /// All the rounds on `N` independent blocks, `UNROLL` rounds to a loop iteration.
    #[inline(always)]
    pub fn rounds<const UNROLL: usize, const N: usize, W: AddWord>(
        keys: &[T],
        splat: impl Fn(T) -> W,
        blocks: [[W; 2]; N],
    ) -> [[W; 2]; N] {
        // Tuples, because the compiler would pack a short array into one register between rounds.
        let mut blocks: [(W, W); N] = array!(small i < N => (blocks[i][0], blocks[i][1]));
        let round = inlined!(|&key: &T| {
            let key = splat(key);
            unroll!(small i < N => {
                let [x, y] = Self::round([blocks[i].0, blocks[i].1], key);
                blocks[i] = (x, y);
            });
        });
        each_key::<DECRYPT, UNROLL, T>(keys, round);
        array!(small i < N => [blocks[i].0, blocks[i].1])
    }

    /// Does a whole message in batches of up to `N` pairs of registers, and then in integers.
    #[inline(always)]
    pub fn in_lanes<const N: usize, V: Vector>(isa: V::Isa, message: &mut Message<T>) {
        let rounds = inlined!(move |keys: &[T], batch: &mut [Pair<T, V>; N], pairs: usize| {
            let splat = inlined!(|key| Lanes::<T, V>::splat(isa, key));
            // A narrower batch waits on latency, so unrolling its rounds would only add code.
            by_width!(batch[..pairs] in [1 2 3 4 5 6],
                *batch = Self::rounds::<1, _, _>(keys, splat, *batch));
            if const { N == 8 && !DECRYPT } {
                // Taking each step on all registers in turn makes the widest kernel encrypt 5%
                // faster, and would make it decrypt 5% slower.
                let splat = inlined!(|key| Interleaved([splat(key); N]));
                let [block] = Self::rounds::<2, 1, _>(keys, splat, [Interleaved::join(*batch)]);
                *batch = Interleaved::split(block);
            } else {
                *batch = Self::rounds::<2, N, _>(keys, splat, *batch);
            }
        });
        if const { for_word::<T>(V::INTEGER_BLOCKS) < usize::MAX } {
            let leftover = for_word::<T>(V::INTEGER_BLOCKS) * 2 * T::BYTES;
            message.in_pairs::<DECRYPT, N, V>(isa, leftover, rounds);
        }
        if const { for_word::<T>(V::INTEGER_BLOCKS) > 0 } {
            Self::in_integers(message);
        }
    }

    /// Does a whole message in integer registers.
    #[inline(always)]
    pub fn in_integers(message: &mut Message<T>) {
        // A 32-bit processor has too few registers for four blocks, or for two of 64-bit words.
        if const { usize::BITS == 64 } {
            message.in_integers::<DECRYPT, 4>(
                2 * 2 * T::BYTES,
                inlined!(|keys: &_, batch: &mut _, _| Self::integer_rounds(keys, batch)),
            );
        }
        if const { usize::BITS >= T::BITS } {
            message.in_integers::<DECRYPT, 2>(
                0,
                inlined!(|keys: &_, batch: &mut _, _| Self::integer_rounds(keys, batch)),
            );
        } else {
            message.in_integers::<DECRYPT, 1>(
                0,
                inlined!(|keys: &_, batch: &mut _, _| Self::integer_rounds(keys, batch)),
            );
        }
    }

    #[inline(always)]
    fn integer_rounds<const N: usize>(keys: &[T], batch: &mut [[T; 2]; N]) {
        // Unrolled, 48-bit rounds tempt the compiler into vector code that is a third slower.
        *batch = match const { T::BITS } {
            48 => Self::rounds::<1, N, T>(keys, inlined!(|key| key), *batch),
            _ => Self::rounds::<2, N, T>(keys, inlined!(|key| key), *batch),
        };
    }
}
