//! The random words of an experiment, which depend only on the seed and on where they are used.
//!
//! They are Speck128/128 in counter mode, in the byte order `le`, with the seed as the key. Samples go a
//! column at a time, and batch number b of stream s starts at the counter s · 2<sup>64</sup> + 256 b. Its
//! keystream fills one column after another, with little-endian lanes.

use crate::lane::{Lane, lanes_mut};
use lwc_ciphers::cipher::KeyInit;
use lwc_ciphers::{BatchEncrypt, Endian, Speck128_128};
use lwc_simd::{Counter, hazmat::Column};

/// The most columns in a batch: a key of five words, two blocks, and the labels.
const MOST_COLUMNS: usize = 10;

pub struct Random {
    cipher: Speck128_128,
    bytes: Vec<u8>,
}

impl Random {
    pub fn new(seed: u128) -> Self {
        Self {
            cipher: Speck128_128::new(&seed.to_le_bytes().into()),
            bytes: vec![0; MOST_COLUMNS * Column::BYTES],
        }
    }

    /// Fills each group of columns in turn. Their lanes may have more bits than a word.
    pub fn fill<L: Lane>(&mut self, stream: u64, batch: u64, groups: &mut [&mut [Column]]) {
        let bytes = &mut self.bytes[..groups.iter().map(|group| group.len() * Column::BYTES).sum()];
        bytes.fill(0);
        let counter = Counter {
            high: stream,
            low: batch.wrapping_mul(256),
            endian: Endian::Little,
            carries: false,
        };
        self.cipher.xor_counter_blocks(counter, (&mut *bytes).into());
        for (column, bytes) in
            groups.iter_mut().flat_map(|group| &mut **group).zip(bytes.as_chunks().0)
        {
            column.0 = *bytes;
            lanes_mut::<L>(column).iter_mut().for_each(|lane| *lane = lane.little_endian());
        }
    }
}
