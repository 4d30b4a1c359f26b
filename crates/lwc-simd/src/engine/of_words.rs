//! What the engines share whose block is two words.

use super::{Arx, Engine, KeyBytes, Schedule};
use crate::{
    Endian, Scalar,
    arch::Vector,
    batch::{Feed, Job},
    family::ArxFamily,
    slices::part_mut,
    unroll::{each_key_unrolled, inlined, unroll},
};
use cipher::array::ArraySize;

/// An engine whose family runs on words with addition. Such engines differ only on long messages.
pub trait WordEngine: 'static {
    type Family: ArxFamily;

    /// [`Engine::vector`]
    fn kernels<const DECRYPT: bool, T: Scalar, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, T, F>,
    );
}

impl<E: WordEngine, T: Scalar> Engine<T> for E {
    const KEY_BYTES: KeyBytes =
        KeyBytes { least: 2 * T::BYTES, most: 4 * T::BYTES, step: T::BYTES };

    #[inline(always)]
    fn walk<const BACK: bool>(
        start: &[u8],
        order: Endian,
        rounds: usize,
        end: Option<&mut [u8]>,
        mut visit: impl FnMut(usize, T),
    ) {
        let mut words = [T::default(); 4];
        let len = start.len() / T::BYTES;
        let window = part_mut(&mut words, 0, len);
        unroll!(i < 4 => if i < len { window[i] = order.read_word(start, i) });
        for step in 0..rounds {
            let round = if BACK { rounds - 1 - step } else { step };
            let constant = T::from_u64(E::Family::round_constant(T::BITS, len, round));
            if BACK {
                E::Family::previous_key(window, constant);
            }
            visit(round, window[0]);
            if !BACK {
                E::Family::next_key(window, constant);
            }
        }
        if let Some(end) = end {
            unroll!(i < 4 => if i < len { order.write_word(window[i], end, i) });
        }
    }

    #[inline(always)]
    fn on_the_fly<const DECRYPT: bool>(
        start: &[u8],
        order: Endian,
        rounds: usize,
        [mut x, mut y]: [T; 2],
    ) -> [T; 2] {
        let round = inlined!(|_, key| [x, y] = Arx::<E::Family>::round::<DECRYPT, T>([x, y], key));
        Self::walk::<DECRYPT>(start, order, rounds, None, round);
        [x, y]
    }

    #[inline(always)]
    fn fused<const DECRYPT: bool, F: Feed<T>, V: Vector>(
        isa: V::Isa,
        schedule: &Schedule<'_, impl ArraySize>,
        job: &mut Job<'_, T, F>,
    ) {
        Arx::<E::Family>::one_fused_batch::<DECRYPT, T, F, V>(isa, schedule, job);
    }

    #[inline(always)]
    fn block<const DECRYPT: bool>(keys: &[T], block: [T; 2]) -> [T; 2] {
        // A round of one-register words is a handful of instructions here, so the loop's own count.
        if cfg!(all(built_for_speed, target_pointer_width = "32")) && T::BITS == u32::BITS {
            let [mut x, mut y] = block;
            let round =
                inlined!(|&key: &T| [x, y] = Arx::<E::Family>::round::<DECRYPT, T>([x, y], key));
            each_key_unrolled::<DECRYPT, T>(keys, round);
            return [x, y];
        }
        Arx::<E::Family>::rounds::<DECRYPT, 1, 1, T, T>(keys, |key| key, [block])[0]
    }

    #[inline(always)]
    fn portable<const DECRYPT: bool, F: Feed<T>>(job: &mut Job<'_, T, F>) {
        // Smaller processors gain nothing from interleaving, and have no room for the code.
        if cfg!(target_pointer_width = "64") {
            Arx::<E::Family>::scalars::<DECRYPT, 4, T, F>(job, 2);
            Arx::<E::Family>::scalars::<DECRYPT, 2, T, F>(job, 0);
        } else {
            Arx::<E::Family>::scalars::<DECRYPT, 1, T, F>(job, 0);
        }
    }

    #[inline(always)]
    fn vector<const DECRYPT: bool, F: Feed<T>, V: Vector>(isa: V::Isa, job: &mut Job<'_, T, F>) {
        E::kernels::<DECRYPT, T, F, V>(isa, job);
    }
}
