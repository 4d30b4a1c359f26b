//! Columns of TWINE. Each step is a loop over the integers of a column, which the compiler turns into SIMD.

use super::InColumns;
use crate::arch::vectorised;
use crate::kernel::nibblewise::{Nibblewise, Rows};
use crate::repr::column::{Column, InIntegers};
use crate::repr::integer_rows::{PackedRow, substitute_packed};
use crate::spec::family::{NibbleFamily, Rotations};
use crate::spec::word::{Nibble, Sbox};
use crate::util::slices::part_mut;
use crate::util::unroll::{array, each_key, inlined};
use cipher::array::ArraySize;

const LANES: usize = Column::BYTES / size_of::<u32>();

/// One nibble of every key in a column. Lanes `i`, `i + 8`, `i + 16` and so on share integer `i`.
#[derive(Clone, Copy)]
struct Nibbles([u32; LANES / 8]);

impl Nibble for Nibbles {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(small i < 8 => self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn substitute<S: Sbox>(self) -> Self {
        Self(array!(small i < 8 => substitute_packed::<S>(self.0[i])))
    }
}

/// Swaps the rows and the columns of eight matrices of nibbles, each of which has a row in each array.
#[inline(always)]
fn transposed(mut rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
    for (step, low) in [(1, 0x0f0f_0f0f), (2, 0x00ff_00ff), (4, 0x0000_ffff)] {
        for row in (0..8).filter(|row| row & step == 0) {
            let (a, b) = (rows[row], rows[row + step]);
            let difference = array!(small i < 8 => (a[i] >> (4 * step) ^ b[i]) & low);
            rows[row] = array!(small i < 8 => a[i] ^ difference[i] << (4 * step));
            rows[row + step] = array!(small i < 8 => b[i] ^ difference[i]);
        }
    }
    rows
}

impl<A: NibbleFamily> InColumns<u32> for Nibblewise<A> {
    fn rotations() -> &'static [u32] {
        &[]
    }

    /// A key of 80 bits is not whole words of 32.
    fn key_word_bits(key_bytes: usize) -> u32 {
        8 << key_bytes.trailing_zeros().min(2)
    }

    fn expand<K: ArraySize>(_: Option<Rotations>, key: &[Column], round_keys: &mut [Column]) {
        let per_word = Self::key_word_bits(K::USIZE) as usize / 4;
        vectorised(inlined!(|| {
            let mut nibbles = [Nibbles([0; 8]); 32];
            let window = part_mut(&mut nibbles, 0, 2 * K::USIZE);
            for (nibbles, word) in window.chunks_mut(per_word).zip(key) {
                let lanes =
                    array!(row < 8 => array!(small i < 8 => InIntegers::get(word, 8 * row + i)));
                let from_the_bottom = transposed(lanes);
                nibbles
                    .iter_mut()
                    .rev()
                    .zip(from_the_bottom)
                    .for_each(|(nibble, all)| *nibble = Nibbles(all));
            }
            let (count, splat) = (
                round_keys.len(),
                inlined!(|nibble: u8| Nibbles([u32::from(nibble) * 0x1111_1111; 8])),
            );
            let put = inlined!(|round: usize, window: &[Nibbles]| {
                let key = A::round_key(window);
                let lanes = transposed(array!(j < 8 => key[7 - j].0));
                for (lane, &word) in lanes.as_flattened().iter().enumerate() {
                    InIntegers::set(&mut round_keys[round], lane, word);
                }
            });
            Rows::<A, false>::walk::<1, _>(window, count, &splat, put);
        }));
    }

    fn rounds<const DECRYPT: bool>(
        _: Option<Rotations>,
        keys: &[Column],
        are_last: bool,
        block: &mut [Column; 2],
    ) {
        let Some((last, others)) = Rows::<A, DECRYPT>::last_and_others(keys) else { return };
        vectorised(inlined!(|| {
            each_lane(
                block,
                last,
                inlined!(|words: [PackedRow; 2], _| PackedRow::split([words[0].0, words[1].0])),
            );
            if DECRYPT && !are_last {
                // A last round is its own inverse, so this undoes only the shuffle.
                each_lane(
                    block,
                    last,
                    inlined!(|rows, _| A::inverse_round(A::last_round(rows, 0), 0)),
                );
            }
            let round = inlined!(|key: &Column| each_lane(
                block,
                key,
                inlined!(|rows, key| Rows::<A, DECRYPT>::round(rows, key))
            ));
            each_key::<DECRYPT, 1, Column>(others, round);
            match DECRYPT || are_last {
                true => each_lane(block, last, inlined!(|rows, key| A::last_round(rows, key))),
                false => each_lane(block, last, inlined!(|rows, key| A::round(rows, key))),
            }
            each_lane(block, last, inlined!(|rows, _| PackedRow::join(rows).map(PackedRow)));
        }));
    }
}

/// Passes each lane's two words and its key through `step`.
#[inline(always)]
fn each_lane(
    [x, y]: &mut [Column; 2],
    key: &Column,
    step: impl Fn([PackedRow; 2], u32) -> [PackedRow; 2],
) {
    for lane in 0..LANES {
        let rows = [PackedRow(InIntegers::get(x, lane)), PackedRow(InIntegers::get(y, lane))];
        let [first, second] = step(rows, InIntegers::get(key, lane));
        InIntegers::set(x, lane, first.0);
        InIntegers::set(y, lane, second.0);
    }
}
