//! Training data for neural distinguishers, in the layout of Gohr's deep_speck.

use crate::arrays::Scratch;
use crate::lane::{lanes, lanes_mut};
use crate::{Error, Lane, Study, Workers, random::Random, study::check_words};
use lwc_simd::{hazmat::Column, internal::vectorised};

impl<L: Lane> Study<L> {
    /// Makes a sample for each of the `labels`, under a new key.
    ///
    /// A label is 1 if the sample's two plaintexts differ by `difference`, and 0 if they are unrelated. Its row
    /// of `bits` is the words of the two ciphertexts, each with its top bit first and a byte for each bit.
    /// A longer run with the same `seed` starts with the same samples.
    ///
    /// # Errors
    ///
    /// If a word has too many bits, or `bits` does not have a row for each label.
    pub fn training_data(
        &self,
        difference: [L; 2],
        seed: u128,
        bits: &mut [u8],
        labels: &mut [u8],
        workers: &mut Workers<'_>,
    ) -> Result<(), Error> {
        let word_bits = self.columns.word_bits();
        let row = 4 * word_bits as usize;
        check_words("the difference", &difference, word_bits)?;
        if labels.len().checked_mul(row) != Some(bits.len()) {
            return Err(Error::Length { of: "the bits", row });
        }
        let step = workers.task_blocks(labels.len(), 1 << 15);
        let tasks = bits.chunks_mut(step * row).zip(labels.chunks_mut(step)).enumerate();
        workers.share(
            tasks,
            || (Scratch::new(self), Random::new(seed)),
            |(scratch, random), (task, (bits, labels))| {
                let Scratch { key, round_keys, block, .. } = scratch;
                let (other, coins) = (&mut [Column::ZERO; 2], &mut [Column::ZERO]);
                let batches = bits.chunks_mut(L::COUNT * row).zip(labels.chunks_mut(L::COUNT));
                for (batch, (bits, labels)) in (task * step / L::COUNT..).zip(batches) {
                    random.fill::<L>(0, batch as u64, &mut [block, key, other, coins]);
                    pair_up(block, difference, &coins[0], other, labels);
                    self.columns.expand(key, round_keys);
                    self.columns.encrypt(round_keys, true, block);
                    self.columns.encrypt(round_keys, true, other);
                    let words = [&block[0], &block[1], &other[0], &other[1]].map(lanes::<L>);
                    match word_bits {
                        16 => spread::<16, L>(words, bits),
                        24 => spread::<24, L>(words, bits),
                        32 => spread::<32, L>(words, bits),
                        48 => spread::<48, L>(words, bits),
                        _ => spread::<64, L>(words, bits),
                    }
                }
            },
        )
    }
}

/// Where a coin's lowest bit is 1, makes the `other` block differ from the first by `difference`.
fn pair_up<L: Lane>(
    first: &[Column; 2],
    difference: [L; 2],
    coins: &Column,
    other: &mut [Column; 2],
    labels: &mut [u8],
) {
    vectorised(
        #[inline(always)]
        || {
            let (coins, is_real) =
                (lanes::<L>(coins), |coin: L| coin & L::truncate(1) != L::zeroed());
            for ((first, other), difference) in first.iter().zip(other).zip(difference) {
                for ((&first, other), &coin) in
                    lanes::<L>(first).iter().zip(lanes_mut(other)).zip(coins)
                {
                    *other = if is_real(coin) { first ^ difference } else { *other };
                }
            }
            labels.iter_mut().zip(coins).for_each(|(label, &coin)| *label = is_real(coin).into());
        },
    );
}

/// Writes each lane's four words as rows of bits.
fn spread<const BITS: usize, L: Lane>(words: [&[L]; 4], bits: &mut [u8]) {
    if const { BITS.next_power_of_two() != 8 * size_of::<L>() } {
        unreachable!("a word's lane is the smallest that holds it");
    }
    vectorised(
        #[inline(always)]
        || {
            // Two plain loops become SIMD code, where one that did both jobs would not.
            let mut packed = [0; 4 * Column::BYTES];
            for (lane, row) in packed.chunks_exact_mut(BITS / 2).take(L::COUNT).enumerate() {
                for (bytes, words) in row.chunks_exact_mut(BITS / 8).zip(words) {
                    bytes.copy_from_slice(&words[lane].into().to_be_bytes()[8 - BITS / 8..]);
                }
            }
            for (eight, &byte) in bits.as_chunks_mut().0.iter_mut().zip(&packed) {
                // The product has copies of the byte nine bits apart, so each of its own bytes has the next bit on top.
                *eight = (u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7
                    & 0x0101_0101_0101_0101)
                    .to_le_bytes();
            }
        },
    );
}
