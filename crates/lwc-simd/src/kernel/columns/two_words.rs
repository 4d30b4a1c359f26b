//! Columns of Speck, Simon and Simeck. A part of each stays in registers through all the rounds.

use super::InColumns;
use crate::arch::vector::{Vector, kernel};
use crate::arch::{Available, dispatch};
use crate::kernel::{schedule::walk, two_words::WordEngine};
use crate::repr::column::{Column, InIntegers, InLanes, Parts};
use crate::spec::family::{ArxFamily, RotatingFamily, Rotations};
use crate::spec::scalar::Scalar;
use crate::util::slices::part_mut;
use crate::util::unroll::{array, each_key, inlined};
use cipher::array::ArraySize;

/// Evaluates `$body` with the `$parts` of the active back end. The family `$family`'s own amounts get a
/// copy of it, in which they are constants.
macro_rules! in_parts {
    ($family:ty, $given:expr, |$parts:ident, $amounts:ident| $body:expr) => {{
        macro_rules! with {
            ($chosen:expr) => {{
                let $parts = $chosen;
                match $given {
                    Some($amounts) => $body,
                    None => {
                        let $amounts = <$family>::rotations(T::BITS);
                        $body
                    }
                }
            }};
        }
        dispatch!(Available::active(), with!(InIntegers), |isa: V| kernel!(
            isa,
            T,
            with!(InLanes::<V>(isa))
        ))
    }};
}

impl<E: WordEngine<Family: RotatingFamily>, T: Scalar> InColumns<T> for E {
    fn rotations() -> &'static [u32] {
        E::Family::amounts(T::BITS)
    }

    fn key_word_bits(_: usize) -> u32 {
        T::BITS
    }

    fn expand<K: ArraySize>(given: Option<Rotations>, key: &[Column], round_keys: &mut [Column]) {
        let key = &key[..K::USIZE / T::BYTES];
        in_parts!(E::Family, given, |parts, amounts| expand::<E::Family, T, K, _>(
            parts, amounts, key, round_keys
        ));
    }

    fn rounds<const DECRYPT: bool>(
        given: Option<Rotations>,
        keys: &[Column],
        _: bool,
        block: &mut [Column; 2],
    ) {
        in_parts!(E::Family, given, |parts, amounts| rounds::<DECRYPT, E::Family, T, _>(
            parts, amounts, keys, block
        ));
    }
}

#[inline(always)]
fn expand<A: ArxFamily + RotatingFamily, T: Scalar, K: ArraySize, P: Parts<T>>(
    parts: P,
    amounts: Rotations,
    key: &[Column],
    round_keys: &mut [Column],
) {
    let len = K::USIZE / T::BYTES;
    for index in 0..P::COUNT {
        let mut words = array!(i < 4 => parts.load(&key[len.saturating_sub(i + 1)], index));
        let constant =
            inlined!(|round| parts.splat(T::from_u64(A::round_constant(T::BITS, len, round))));
        let step = inlined!(|window: &mut [P::Words], constant| A::next_key_rotating(
            amounts, window, constant
        ));
        let count = round_keys.len();
        let put = inlined!(|round: usize, window: &[P::Words]| parts.store(
            window[0],
            &mut round_keys[round],
            index
        ));
        walk::<false, 1, _, _>(part_mut(&mut words, 0, len), count, constant, step, put);
    }
}

#[inline(always)]
fn rounds<const DECRYPT: bool, A: RotatingFamily, T: Scalar, P: Parts<T>>(
    parts: P,
    amounts: Rotations,
    keys: &[Column],
    [x, y]: &mut [Column; 2],
) {
    for index in 0..P::COUNT {
        let mut block = [parts.load(x, index), parts.load(y, index)];
        let round = inlined!(|key: &Column| {
            block = match DECRYPT {
                true => A::inverse_round_rotating(amounts, block, parts.load(key, index)),
                false => A::round_rotating(amounts, block, parts.load(key, index)),
            };
        });
        each_key::<DECRYPT, 1, Column>(keys, round);
        parts.store(block[0], x, index);
        parts.store(block[1], y, index);
    }
}
