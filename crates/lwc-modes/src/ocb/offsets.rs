//! The offsets of OCB, which mask each block on both sides of the cipher.
//!
//! Block number i, counted from 1, has the offset of the block before it XOR one *step*: the RFC's
//! `L_k`, where k is the number of trailing zeros in i.

use crate::field::{longest_shift, times_x};
use crate::{tag::copy_prefix, value::Value};
use lwc_simd::internal::{MICROCONTROLLER, read_short};

/// A 128-bit block.
pub type Wide = Value<u64>;

/// Ten steps serve 16 KiB. A microcontroller would rather have the RAM.
const USUAL_STEPS: usize = if MICROCONTROLLER { 2 } else { 10 };

/// The values that depend only on the key. It holds the first `STEPS` steps, and works out the others.
#[derive(Clone)]
pub struct Table<const STEPS: usize = USUAL_STEPS> {
    /// The RFC's `L_*`, which masks a tail. Doubled once it masks the tag, and twice it is the first step.
    encrypted_zero: Wide,
    steps: [Wide; STEPS],
}

impl<const STEPS: usize> Default for Table<STEPS> {
    #[inline(always)]
    fn default() -> Self {
        Self { encrypted_zero: Wide::default(), steps: [Wide::default(); STEPS] }
    }
}

impl<const STEPS: usize> Table<STEPS> {
    /// Fills the table in place, so that no copy of it is left behind.
    #[inline(always)]
    pub fn fill(&mut self, encrypted_zero: Wide) {
        self.encrypted_zero = encrypted_zero;
        for (level, step) in self.steps.iter_mut().enumerate() {
            *step = doubled(encrypted_zero, level + 2);
        }
    }

    /// What is added to reach the offset of the block with this number, which is not zero.
    #[inline(always)]
    pub fn step_to(&self, number: usize) -> Wide {
        let level = number.trailing_zeros() as usize;
        if level < STEPS { self.steps[level] } else { doubled(self.encrypted_zero, level + 2) }
    }

    /// The XOR of the steps to blocks 1 to `count`.
    ///
    /// Most steps cancel, which leaves one for each bit in the Gray code of `count`. That code is
    /// linear, so the result for `a ^ b` is the XOR of those for `a` and `b`.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn sum_of_steps(&self, count: usize) -> Wide {
        let (mut bits, mut sum) = (count ^ count >> 1, Wide::default());
        while bits != 0 {
            sum = sum.xor(self.step_to(bits));
            bits &= bits - 1;
        }
        sum
    }

    /// What the cipher turns into the keystream for a *tail*: the bytes after the last whole block.
    #[inline(always)]
    pub fn tail_offset(&self, last_offset: Wide) -> Wide {
        last_offset.xor(self.encrypted_zero)
    }

    /// What the cipher turns into the tag, once the plaintext's checksum is XORed in.
    #[inline(always)]
    pub fn tag_offset(&self, last_offset: Wide, has_tail: bool) -> Wide {
        let offset = if has_tail { self.tail_offset(last_offset) } else { last_offset };
        offset.xor(doubled(self.encrypted_zero, 1))
    }
}

impl Table {
    /// The offsets of a message's blocks, one at a time.
    #[inline(always)]
    pub fn offsets_after(&self, first_offset: Wide) -> Offsets<'_> {
        Offsets { table: self, done: 0, latest: first_offset }
    }
}

/// `value`, doubled so many times. No memory holds enough blocks to need more than one shift allows.
#[inline]
fn doubled(value: Wide, times: usize) -> Wide {
    if MICROCONTROLLER {
        // This takes less flash than shifts of 64 bits do.
        return (0..times).fold(value, |value, _| value.doubled());
    }
    Value(times_x(value.reversed().0, times.min(longest_shift::<u64>()), &|word: u64| word))
        .reversed()
}

/// See [`Table::offsets_after`].
pub struct Offsets<'a> {
    table: &'a Table,
    done: usize,
    pub latest: Wide,
}

impl Offsets<'_> {
    /// The offset of the next block.
    #[inline(always)]
    pub fn advance(&mut self) -> Wide {
        self.done += 1;
        self.latest = self.latest.xor(self.table.step_to(self.done));
        self.latest
    }
}

/// What a tail adds to a checksum.
#[inline(always)]
pub fn padded(tail: &[u8]) -> Wide {
    if tail.is_empty() { Wide::default() } else { Wide::read_padded(tail) }
}

/// The block that the cipher makes from a nonce of 1 to 15 bytes, for a tag of `tag_len` bytes.
#[inline(always)]
pub fn nonce_block(nonce: &[u8], tag_len: usize) -> Wide {
    let padded = if MICROCONTROLLER {
        let mut bytes = [0; 16];
        copy_prefix(&mut bytes, nonce);
        u128::from_be_bytes(bytes)
    } else {
        // A copy would have to land in memory before it could be read back.
        read_short(nonce).swap_bytes()
    };
    let number = padded >> (128 - 8 * nonce.len()) | 1 << (8 * nonce.len());
    let number = (8 * tag_len as u128 % 128) << 121 | number & !63;
    Value([(number >> 64) as u64, number as u64]).reversed()
}

/// The offset before a message's first block, given the encryption of its [`nonce_block`].
///
/// That block lacks the nonce's last six bits. They say where to cut 128 bits out of a longer string.
#[inline(always)]
pub fn first_offset(nonce: &[u8], encrypted: Wide) -> Wide {
    let shift = nonce.last().map_or(0, |last| last % 64);
    let [high, low] = encrypted.reversed().0;
    let extension = high ^ (high << 8 | low >> 56);
    let cut = |upper: u64, lower: u64| upper << shift | lower >> 1 >> (63 - shift);
    Value([cut(high, low), cut(low, extension)]).reversed()
}
