//! Code shared by Speck, Simon and Simeck, whose block is two words.

use super::{Engine, Schedule, arx::Words, by_width};
use crate::arch::vector::{Vector, for_word};
use crate::arch::{Available, dispatch};
use crate::mode::message::{AllRounds, Message};
use crate::repr::lanes::{Lanes, Pair};
use crate::repr::{interleaved::Interleaved, layout::Layout, pairs::Pairs};
use crate::spec::{endian::Endian, family::ArxFamily, scalar::Scalar};
use crate::util::unroll::{each_key_unrolled, inlined, unroll};
use crate::util::{
    slices::part_mut,
    target::{MICROCONTROLLER, UNROLLS_ALL_ROUNDS},
};
use cipher::array::{Array, ArraySize};

/// An engine whose family runs on words with addition. Such engines differ only on long messages.
pub trait WordEngine: 'static {
    type Family: ArxFamily;

    /// See [`Engine::SPILLS_LITTLE`].
    const SPILLS_LITTLE: bool = false;

    /// Does a whole message, in SIMD registers wherever those are faster.
    fn vector<const DECRYPT: bool, T: Scalar, V: Vector>(isa: V::Isa, message: &mut Message<T>);
}

type Rounds<E, T, const DECRYPT: bool> = Words<<E as WordEngine>::Family, T, DECRYPT>;

impl<E: WordEngine, T: Scalar> Engine<T> for E {
    const KEY_BYTES: (usize, usize, usize) = (2 * T::BYTES, 4 * T::BYTES, T::BYTES);

    const SPILLS_LITTLE: bool = <E as WordEngine>::SPILLS_LITTLE;

    #[inline(always)]
    fn round_keys<const BACK: bool>(
        of: Schedule,
        end: Option<&mut [u8]>,
        visit: impl FnMut(usize, T),
    ) {
        let (mut words, len) = ([T::default(); 4], of.start.len() / T::BYTES);
        let window = part_mut(&mut words, 0, len);
        unroll!(small i < 4 => if i < len { window[i] = of.order.read_word(of.start, i) });
        Rounds::<E, T, BACK>::walk(window, of.rounds, inlined!(|word| word), visit);
        if let Some(end) = end {
            unroll!(small i < 4 => if i < len { of.order.write_word(window[i], end, i) });
        }
    }

    #[cfg(target_arch = "avr")]
    #[inline(always)]
    fn block_from<const DECRYPT: bool, const IN_FLASH: bool>(
        keys: super::avr::Keys<T, DECRYPT, IN_FLASH>,
        block: [T; 2],
    ) -> [T; 2] {
        super::avr::two_words::<DECRYPT, IN_FLASH, E::Family, T>(keys, block)
    }

    #[cfg(not(target_arch = "avr"))]
    #[inline(always)]
    fn block<const DECRYPT: bool>(keys: &[T], [mut x, mut y]: [T; 2]) -> [T; 2] {
        #[cfg(shifts_operands)]
        if const { T::BITS == 64 } {
            return super::arm::wide_words::<DECRYPT, E::Family, T>(keys, [x, y]);
        }
        if UNROLLS_ALL_ROUNDS && T::BITS == usize::BITS {
            let round = inlined!(|&key: &T| [x, y] = Rounds::<E, T, DECRYPT>::round([x, y], key));
            each_key_unrolled::<DECRYPT, T>(keys, round);
            return [x, y];
        }
        const UNROLL: usize =
            if UNROLLS_ALL_ROUNDS && MICROCONTROLLER && !cfg!(shifts_operands) { 2 } else { 1 };
        Rounds::<E, T, DECRYPT>::rounds::<UNROLL, 1, T>(keys, inlined!(|key| key), [[x, y]])[0]
    }

    #[inline(always)]
    fn block_on_the_fly<const DECRYPT: bool>(schedule: Schedule, [mut x, mut y]: [T; 2]) -> [T; 2] {
        let round = inlined!(|_, key| [x, y] = Rounds::<E, T, DECRYPT>::round([x, y], key));
        Self::round_keys::<DECRYPT>(schedule, None, round);
        [x, y]
    }

    #[inline(always)]
    fn message<const DECRYPT: bool>(message: &mut Message<T>) {
        dispatch!(Available::active(), Rounds::<E, T, DECRYPT>::in_integers(message), |isa: V| {
            E::vector::<DECRYPT, T, V>(isa, message)
        })
    }

    /// Vector rounds leave the integer units idle, so the schedule runs there at no cost.
    #[inline(always)]
    fn fused<K: ArraySize, V: Vector>(
        isa: V::Isa,
        key: &Array<u8, K>,
        rounds: usize,
        message: &mut Message<T>,
    ) {
        // In integers the schedule is extra work, so they must be twice as fast at the rounds to win.
        let pairs = message.data.len().div_ceil(Pairs::<T, V>::BYTES);
        if 2 * pairs * Pairs::<T, V>::BLOCKS <= for_word::<T>(V::INTEGER_BLOCKS) {
            return;
        }
        // The blocks may have half of the registers.
        let order = message.order;
        match const { V::REGISTERS } {
            32 => message
                .in_one_counter_batch::<8, V>(isa, fused::<E, T, V, K, 8>(key, order, rounds)),
            _ => message
                .in_one_counter_batch::<4, V>(isa, fused::<E, T, V, K, 4>(key, order, rounds)),
        }
    }
}

#[inline(always)]
fn fused<E: WordEngine, T: Scalar, V: Vector, K: ArraySize, const N: usize>(
    key: &Array<u8, K>,
    order: Endian,
    rounds: usize,
) -> impl AllRounds<T, Pair<T, V>, N> {
    inlined!(move |_: &[T], batch: &mut [Pair<T, V>; N], pairs: usize| {
        let schedule = Schedule { start: key, order, rounds };
        by_width!(batch[..pairs] in [1 2 3 4 6], fused_rounds::<E, T, V, _>(schedule, batch));
        fused_rounds::<E, T, V, N>(schedule, batch);
    })
}

#[inline(always)]
fn fused_rounds<E: WordEngine, T: Scalar, V: Vector, const N: usize>(
    schedule: Schedule,
    batch: &mut [Pair<T, V>; N],
) {
    let (isa, mut block) = (batch[0][0].0.isa(), Interleaved::join(*batch));
    let round = inlined!(
        |_, key: T| block = E::Family::round(block, Interleaved([Lanes::splat(isa, key); N]))
    );
    E::round_keys::<false>(schedule, None, round);
    *batch = Interleaved::split(block);
}
