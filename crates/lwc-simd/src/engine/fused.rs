//! A short message under a key that is not expanded.
//!
//! Its few registers leave the processor waiting on each round, so the key schedule runs in integer
//! registers meanwhile, for nothing.

use super::{Arx, Engine, arx::integer_bytes};
use crate::{
    Scalar,
    arch::Vector,
    batch::{Feed, Job},
    family::ArxFamily,
    layout::{Layout, Words},
    unroll::{array, inlined},
    words::{Interleaved, Lanes},
};
use cipher::array::{Array, ArraySize};

/// Where a [`walk`](Engine::walk) of the key schedule starts, and how far it goes.
pub struct Schedule<'a, K: ArraySize> {
    pub start: &'a Array<u8, K>,
    pub rounds: usize,
}

impl<A: ArxFamily> Arx<A> {
    /// The kernel for `N` pairs of registers.
    #[inline(always)]
    fn fused_lanes<const DECRYPT: bool, const N: usize, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        &Schedule { start, rounds }: &Schedule<'_, impl ArraySize>,
        job: &mut Job<'_, T, F>,
    ) {
        let kernel = inlined!(move |job: &mut Job<'_, T, F>| {
            let order = job.order;
            let all_rounds = inlined!(|words: Words<V, N>| {
                let mut block = array!(word < 2 => Interleaved::of_lanes(words[word]));
                let round = inlined!(|_, key: T| {
                    let key = Interleaved([Lanes::splat(isa, key); N]);
                    block = Self::round::<DECRYPT, _>(block, key);
                });
                Self::walk::<DECRYPT>(start, order, rounds, None, round);
                array!(word < 2 => block[word].registers())
            });
            job.drive_vectors(isa, all_rounds);
        });
        // Integer registers have the schedule to run too, so they must win by a wider margin.
        if const { 2 * N * Layout::<T, V>::PAIR_BYTES > integer_bytes::<T, V>() } {
            job.vector_kernel::<V>(isa, (N - 1) * Layout::<T, V>::PAIR_BYTES, kernel);
        }
    }

    #[inline(always)]
    pub(super) fn one_fused_batch<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        schedule: &Schedule<'_, impl ArraySize>,
        job: &mut Job<'_, T, F>,
    ) {
        if job.len() <= 4 * Layout::<T, V>::PAIR_BYTES {
            Self::fused_lanes::<DECRYPT, 4, T, F, V>(isa, schedule, job);
            Self::fused_lanes::<DECRYPT, 3, T, F, V>(isa, schedule, job);
            Self::fused_lanes::<DECRYPT, 2, T, F, V>(isa, schedule, job);
            Self::fused_lanes::<DECRYPT, 1, T, F, V>(isa, schedule, job);
        }
    }
}
