//! Each lane holds a word of its block, and each word of its key's window.
//!
//! Slicing would not pay here: a key and a block together need too many registers.

use super::{Aligned, KeyPerLane, LaneBatch, ROWS, stage};
use crate::arch::vector::{Vector, kernel};
use crate::kernel::{arx::Words, two_words::WordEngine};
use crate::repr::{
    batch::Batches, interleaved::Interleaved, lanes::Lanes, layout::Layout, pairs::Pairs,
};
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::unroll::{array, inlined, unroll};
use crate::util::{
    slices::{part, part_mut},
    wipe::{MARGIN, wiping_stack},
};
use cipher::array::{Array, ArraySize};

/// The bytes of stored round keys and a mode's rows: what the stack limit leaves.
const STORE_BYTES: usize = 10 * 1024;

/// The stack that a kernel takes beside that store. It spills far more in other builds than release.
const FRAME: usize = 576 * MARGIN;

type Wide<T, V, const N: usize> = Interleaved<Lanes<T, V>, N>;

/// The first window of each staged key of `len` words. Words past its end hold anything.
#[inline(always)]
fn read_keys<const N: usize, T: Scalar, V: Vector>(
    layout: Pairs<T, V>,
    stage: &[u8],
    len: usize,
) -> [Wide<T, V, N>; 4] {
    let back = usize::from(len > 2);
    let [low, high] = if layout.order() == Endian::Little { [0, back] } else { [back, 0] };
    let [k1, k0] = Interleaved::join(layout.read_full_batch(stage::end(stage, low)));
    let [last, before] = Interleaved::join(layout.read_full_batch(stage::end(stage, high)));
    [k0, k1, if len == 3 { last } else { before }, last]
}

/// How many registers wide a batch is: when it runs the schedules beside the rounds, and when it
/// reads stored round keys. Staged keys fill at most four.
const fn registers<R: ArraySize, V: Vector>() -> [usize; 2] {
    let room = STORE_BYTES / ((R::USIZE + 2 * ROWS) * V::BYTES);
    [if V::REGISTERS >= 32 { 4 } else { 2 }, if room < 4 { room } else { 4 }]
}

/// Evaluates `$body` with `N` as a constant of the value `$count`, which is 2, 3 or 4.
macro_rules! with_n {
    ($count:expr, $body:expr) => { with_n!($count, $body, 2 3 4) };
    ($count:expr, $body:expr, $($value:literal)+) => {{$(
        if const { $count == $value } {
            const N: usize = $value;
            $body
        }
    )+}};
}

impl<E: WordEngine, T: Scalar> KeyPerLane<T> for E {
    type Store = Aligned<STORE_BYTES>;

    #[inline(always)]
    fn lanes<R: ArraySize, V: Vector>() -> [usize; 2] {
        array!(i < 2 => registers::<R, V>()[i] * Pairs::<T, V>::BLOCKS)
    }

    #[inline(always)]
    fn run<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
        rounds: usize,
        next: &[Array<u8, K>],
    ) {
        kernel!(
            isa,
            T,
            with_n!(registers::<R, V>()[0], {
                let layout = Pairs::<T, V>::new(isa, batch.order);
                let mut words = read_keys::<N, T, V>(layout, batch.keys, K::USIZE / T::BYTES);
                let window = part_mut(&mut words, 0, K::USIZE / T::BYTES);
                stage::put::<T, K>(batch.keys, next.iter());
                let splat = inlined!(|constant| Interleaved([layout.splat(constant); N]));
                if DECRYPT {
                    Words::<E::Family, T, false>::walk(window, rounds, splat, inlined!(|_, _| {}));
                }
                let mut block = Interleaved::join(layout.read_full_batch(batch.blocks));
                let round =
                    inlined!(|_, key| block = Words::<E::Family, T, DECRYPT>::round(block, key));
                Words::<E::Family, T, DECRYPT>::walk(window, rounds, splat, round);
                layout.write_full_batch(Interleaved::split(block), batch.blocks);
            })
        );
    }

    /// Stores every round key, so that each batch pays for the rounds alone.
    #[inline(always)]
    fn prepare<K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        order: Endian,
        store: &mut [u8],
    ) {
        wiping_stack::<FRAME, ()>(|| {
            kernel!(
                isa,
                T,
                with_n!(registers::<R, V>()[1], {
                    let layout = Pairs::<T, V>::new(isa, order);
                    let mut words = read_keys::<N, T, V>(layout, store, K::USIZE / T::BYTES);
                    let window = part_mut(&mut words, 0, K::USIZE / T::BYTES);
                    let splat = inlined!(|constant| Interleaved([layout.splat(constant); N]));
                    let put = inlined!(|round: usize, key: Wide<T, V, N>| {
                        let slot = part_mut(store, round * N * V::BYTES, N * V::BYTES);
                        unroll!(small i < N => key.0[i].0.store(&mut slot[i * V::BYTES..]));
                    });
                    Words::<E::Family, T, false>::walk(window, R::USIZE, splat, put);
                })
            )
        });
    }

    #[inline(always)]
    fn run_prepared<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
    ) {
        wiping_stack::<FRAME, ()>(|| {
            kernel!(
                isa,
                T,
                with_n!(registers::<R, V>()[1], {
                    let layout = Pairs::<T, V>::new(isa, batch.order);
                    let mut block = Interleaved::join(layout.read_full_batch::<N>(batch.blocks));
                    let keys = part(batch.keys, 0, R::USIZE * N * V::BYTES);
                    for step in 0..R::USIZE {
                        let round = if DECRYPT { R::USIZE - 1 - step } else { step };
                        let slot = part(keys, round * N * V::BYTES, N * V::BYTES);
                        let key =
                            array!(small i < N => Lanes::new(V::load(isa, &slot[i * V::BYTES..])));
                        block = Words::<E::Family, T, DECRYPT>::round(block, Interleaved(key));
                    }
                    layout.write_full_batch(Interleaved::split(block), batch.blocks);
                })
            )
        });
    }
}
