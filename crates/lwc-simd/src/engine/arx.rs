//! A word to a lane, with enough independent registers in flight to hide the round's latency.

use super::{Engine, WordEngine};
use crate::{
    AddWord, Scalar,
    arch::{Vector, for_word},
    batch::{Feed, Job},
    family::ArxFamily,
    layout::{Layout, Words},
    unroll::{array, each_key, inlined, unroll},
    words::{Interleaved, Lanes},
};
use core::marker::PhantomData;

/// The engine of an [`ArxFamily`].
///
/// [`family`](crate::family) has an example.
#[derive(Debug)]
pub struct Arx<A>(PhantomData<A>);

impl<A: ArxFamily> Arx<A> {
    #[inline(always)]
    pub(super) fn round<const DECRYPT: bool, W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        if DECRYPT { A::inverse_round(block, key) } else { A::round(block, key) }
    }

    /// All the rounds on `N` independent blocks, `GROUP` rounds to a loop iteration.
    #[inline(always)]
    pub(super) fn rounds<
        const DECRYPT: bool,
        const GROUP: usize,
        const N: usize,
        T: Scalar,
        W: AddWord,
    >(
        keys: &[T],
        widen: impl Fn(T) -> W,
        blocks: [[W; 2]; N],
    ) -> [[W; 2]; N] {
        // Tuples, because the compiler would pack a short array into one register between rounds.
        let mut blocks: [(W, W); N] = array!(i < N => (blocks[i][0], blocks[i][1]));
        let round = inlined!(|&key: &T| {
            let key = widen(key);
            unroll!(i < N => {
                let [x, y] = Self::round::<DECRYPT, W>([blocks[i].0, blocks[i].1], key);
                blocks[i] = (x, y);
            });
        });
        each_key::<DECRYPT, GROUP, T>(keys, round);
        array!(i < N => [blocks[i].0, blocks[i].1])
    }

    #[inline(always)]
    fn lane_rounds<const DECRYPT: bool, const N: usize, T: Scalar, V: Vector>(
        keys: &[T],
        words: Words<V, N>,
    ) -> Words<V, N> {
        let widen = inlined!(|key| Lanes::<T, V>::splat(words[0][0].isa(), key));
        // The widest kernel encrypts 5% faster a step at a time, and decrypts 5% slower.
        if const { N == 8 && !DECRYPT } {
            let block = array!(word < 2 => Interleaved::of_lanes(words[word]));
            let widen = inlined!(|key| Interleaved([widen(key); N]));
            let [block] = Self::rounds::<DECRYPT, 2, 1, T, _>(keys, widen, [block]);
            return array!(word < 2 => block[word].registers());
        }
        let blocks = array!(i < N => array!(word < 2 => Lanes::new(words[word][i])));
        let blocks = Self::rounds::<DECRYPT, 2, N, T, _>(keys, widen, blocks);
        array!(word < 2 => array!(i < N => blocks[i][word].0))
    }

    /// The kernel for `N` blocks in integer registers. It leaves up to `floor` blocks undone.
    #[inline(always)]
    pub(super) fn scalars<const DECRYPT: bool, const N: usize, T: Scalar, F: Feed<T>>(
        job: &mut Job<'_, T, F>,
        floor: usize,
    ) {
        let kernel = inlined!(|job: &mut Job<'_, T, F>| {
            let keys = job.keys;
            job.drive_scalars(inlined!(|blocks| {
                Self::rounds::<DECRYPT, 2, N, T, T>(keys, |key| key, blocks)
            }));
        });
        job.scalar_kernel(floor * Job::<T, F>::BLOCK, kernel);
    }

    /// The kernel for `N` pairs of vector registers. It leaves up to `floor` bytes undone.
    #[inline(always)]
    fn lanes<const DECRYPT: bool, const N: usize, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
        floor: usize,
    ) {
        let kernel = inlined!(move |job: &mut Job<'_, T, F>| {
            let keys = job.keys;
            job.drive_vectors(
                isa,
                inlined!(|words| Self::lane_rounds::<DECRYPT, N, T, V>(keys, words)),
            );
        });
        if const { N * Layout::<T, V>::PAIR_BYTES > integer_bytes::<T, V>() } {
            job.vector_kernel::<V>(isa, floor.max(integer_bytes::<T, V>()), kernel);
        }
    }

    /// Does a job with kernels of four pairs of registers or fewer.
    #[inline(always)]
    pub(super) fn narrow<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
    ) {
        let pair = Layout::<T, V>::PAIR_BYTES;
        Self::lanes::<DECRYPT, 4, T, F, V>(isa, job, 3 * pair);
        Self::lanes::<DECRYPT, 3, T, F, V>(isa, job, 2 * pair);
        Self::lanes::<DECRYPT, 2, T, F, V>(isa, job, pair);
        Self::lanes::<DECRYPT, 1, T, F, V>(isa, job, 0);
        if const { integer_bytes::<T, V>() > 2 * Job::<T, F>::BLOCK } {
            Self::portable::<DECRYPT, F>(job);
        } else if const { integer_bytes::<T, V>() > 0 } {
            Self::scalars::<DECRYPT, 2, T, F>(job, 0);
        }
    }
}

/// [`Vector::INTEGER_BLOCKS`] for this word, in bytes.
pub(super) const fn integer_bytes<T: Scalar, V: Vector>() -> usize {
    for_word::<T>(V::INTEGER_BLOCKS).saturating_mul(2 * T::BYTES)
}

impl<A: ArxFamily> WordEngine for Arx<A> {
    type Family = A;

    #[inline(always)]
    fn kernels<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
    ) {
        let pair = Layout::<T, V>::PAIR_BYTES;
        if const { V::REGISTERS >= 32 } {
            Self::lanes::<DECRYPT, 8, T, F, V>(isa, job, 6 * pair);
        }
        Self::lanes::<DECRYPT, 6, T, F, V>(isa, job, 5 * pair);
        Self::lanes::<DECRYPT, 5, T, F, V>(isa, job, 4 * pair);
        Self::narrow::<DECRYPT, T, F, V>(isa, job);
    }
}
