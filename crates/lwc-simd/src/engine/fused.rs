//! A short message under a key that is not expanded.
//!
//! Vector rounds leave the integer units idle, so the key schedule runs there meanwhile, for nothing.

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
    /// The kernel for `N` pairs of registers. It leaves a job of `floor` pairs or fewer.
    #[inline(always)]
    fn fused_lanes<const DECRYPT: bool, const N: usize, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        &Schedule { start, rounds }: &Schedule<'_, impl ArraySize>,
        job: &mut Job<'_, T, F>,
        floor: usize,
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
            job.vector_kernel::<V>(isa, floor * Layout::<T, V>::PAIR_BYTES, kernel);
        }
    }

    #[inline(always)]
    pub(super) fn one_fused_batch<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        schedule: &Schedule<'_, impl ArraySize>,
        job: &mut Job<'_, T, F>,
    ) {
        // The block may have half of the registers, and one kernel must take the whole job.
        const { assert!(V::REGISTERS == 16 || V::REGISTERS == 32) };
        if job.len() > V::REGISTERS / 4 * Layout::<T, V>::PAIR_BYTES {
            return;
        }
        if const { V::REGISTERS >= 32 } {
            Self::fused_lanes::<DECRYPT, 8, T, F, V>(isa, schedule, job, 6);
            Self::fused_lanes::<DECRYPT, 6, T, F, V>(isa, schedule, job, 4);
        }
        Self::fused_lanes::<DECRYPT, 4, T, F, V>(isa, schedule, job, 3);
        Self::fused_lanes::<DECRYPT, 3, T, F, V>(isa, schedule, job, 2);
        Self::fused_lanes::<DECRYPT, 2, T, F, V>(isa, schedule, job, 1);
        Self::fused_lanes::<DECRYPT, 1, T, F, V>(isa, schedule, job, 0);
    }
}
