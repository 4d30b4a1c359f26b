//! Differentials and linear approximations, counted on samples that are never stored.

use crate::arrays::Scratch;
use crate::lane::{lanes, lanes_mut, largest};
use crate::study::check_words;
use crate::{Error, Lane, Rows, Study, Workers, random::Random};
use lwc_simd::{hazmat::Column, internal::vectorised};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Enough to be worth a thread, and a whole number of columns.
const TASK_SAMPLES: u64 = 1 << 16;

impl<L: Lane> Study<L> {
    /// How many of so many random `pairs` that differ by `input` come out differing by `output`.
    ///
    /// With `keys`, whose rows are keys, there is a count for each. Without, there is one count, and each pair
    /// has a new key. The counts depend only on the arguments and the `seed`.
    ///
    /// # Errors
    ///
    /// If a word has too many bits, or the keys are not whole rows.
    pub fn differential(
        &self,
        input: [L; 2],
        output: [L; 2],
        pairs: u64,
        keys: Option<&[L]>,
        seed: u128,
        workers: &mut Workers<'_>,
    ) -> Result<Vec<u64>, Error> {
        check_words("a difference", [input, output].as_flattened(), self.columns.word_bits())?;
        let mask = largest::<L>(self.columns.word_bits());
        self.count(pairs, keys, seed, workers, |Scratch { round_keys, block, .. }, used| {
            let mut other = *block;
            add(&mut other, input);
            self.columns.encrypt(round_keys, true, block);
            self.columns.encrypt(round_keys, true, &mut other);
            count_lanes(
                block,
                &other,
                used,
                #[inline(always)]
                |[a, b]: [L; 2], [c, d]| {
                    (a ^ c ^ output[0] | b ^ d ^ output[1]) & mask == L::zeroed()
                },
            )
        })
    }

    /// For how many of so many random `samples` the bits under the mask `input` of the plaintext, and those
    /// under `output` of the ciphertext, have an even number of ones together.
    ///
    /// The rest is as for [`differential`](Self::differential). A correlation's sign depends on the key, so
    /// with a new key for each sample it mostly averages to zero.
    ///
    /// # Errors
    ///
    /// Likewise.
    pub fn correlation(
        &self,
        input: [L; 2],
        output: [L; 2],
        samples: u64,
        keys: Option<&[L]>,
        seed: u128,
        workers: &mut Workers<'_>,
    ) -> Result<Vec<u64>, Error> {
        check_words("a mask", [input, output].as_flattened(), self.columns.word_bits())?;
        self.count(samples, keys, seed, workers, |Scratch { round_keys, block, .. }, used| {
            let plain = *block;
            self.columns.encrypt(round_keys, true, block);
            count_lanes(
                &plain,
                block,
                used,
                #[inline(always)]
                |[a, b]: [L; 2], [c, d]| {
                    (a & input[0] ^ b & input[1] ^ c & output[0] ^ d & output[1]).parity()
                        == L::zeroed()
                },
            )
        })
    }

    /// Adds up what `hits` finds in each batch, given its round keys, its random blocks and how many lanes count.
    fn count(
        &self,
        samples: u64,
        keys: Option<&[L]>,
        seed: u128,
        workers: &mut Workers<'_>,
        hits: impl Fn(&mut Scratch, usize) -> u32 + Sync,
    ) -> Result<Vec<u64>, Error> {
        let width = self.columns.key_words();
        keys.map_or(Ok(()), |keys| self.check_keys(Rows::new(keys), 0))?;
        let counts = Vec::from_iter(
            (0..keys.map_or(1, |keys| keys.len() / width)).map(|_| AtomicU64::new(0)),
        );
        let (step, lanes) = (TASK_SAMPLES, L::COUNT as u64);
        let per_key = samples.div_ceil(step);
        let tasks = (0..per_key.saturating_mul(counts.len() as u64))
            .map(|task| (task / per_key, task % per_key * step));
        workers.share(
            tasks,
            || (Scratch::new(self), Random::new(seed)),
            |(scratch, random), (key, first)| {
                if let Some(keys) = keys {
                    Rows::new(&keys[key as usize * width..][..width]).gather(
                        0,
                        L::COUNT,
                        &mut scratch.key,
                    );
                    self.columns.expand(&scratch.key, &mut scratch.round_keys);
                }
                let mut total = 0;
                for start in (first..samples.min(first.saturating_add(step))).step_by(L::COUNT) {
                    if keys.is_some() {
                        random.fill::<L>(key, start / lanes, &mut [&mut scratch.block]);
                    } else {
                        random.fill::<L>(
                            key,
                            start / lanes,
                            &mut [&mut scratch.block, &mut scratch.key],
                        );
                        self.columns.expand(&scratch.key, &mut scratch.round_keys);
                    }
                    total += u64::from(hits(scratch, (samples - start).min(lanes) as usize));
                }
                counts[key as usize].fetch_add(total, Relaxed);
            },
        )?;
        Ok(counts.into_iter().map(AtomicU64::into_inner).collect())
    }
}

/// XORs a difference into every block.
fn add<L: Lane>(block: &mut [Column; 2], difference: [L; 2]) {
    vectorised(
        #[inline(always)]
        || {
            for (column, word) in block.iter_mut().zip(difference) {
                lanes_mut(column).iter_mut().for_each(|lane: &mut L| *lane = *lane ^ word);
            }
        },
    );
}

/// In how many of the first lanes two blocks pass the test.
#[inline(always)]
fn count_lanes<L: Lane>(
    first: &[Column; 2],
    second: &[Column; 2],
    used: usize,
    test: impl Fn([L; 2], [L; 2]) -> bool,
) -> u32 {
    vectorised(
        #[inline(always)]
        || {
            let ([a, b], [c, d]) =
                (first.each_ref().map(lanes::<L>), second.each_ref().map(lanes::<L>));
            let mut hits = 0u16;
            for i in 0..L::COUNT {
                hits += u16::from(test([a[i], b[i]], [c[i], d[i]]) & ((i as u16) < used as u16));
            }
            hits.into()
        },
    )
}
