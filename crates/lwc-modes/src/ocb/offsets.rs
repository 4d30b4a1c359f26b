//! The offsets of OCB, which mask each block on both sides of the cipher.
//!
//! Block number i, counted from 1, has the offset of the block before it XOR one *step*: the RFC's
//! `L_k`, where k is the number of trailing zeros in i.

use crate::{tag::copy_prefix, value::Value};
use lwc_simd::internal::MICROCONTROLLER;

/// A 128-bit block.
pub type Wide = Value<u64>;

/// Ten steps serve 16 KiB. A microcontroller would rather have the RAM.
const USUAL_STEPS: usize = if MICROCONTROLLER { 1 } else { 10 };

/// The values that depend only on the key. It holds the first `STEPS` steps, and doubles the last of
/// those when it needs a later one.
#[derive(Clone)]
pub struct Table<const STEPS: usize = USUAL_STEPS> {
    /// The RFC's `L_*`.
    for_tail: Wide,
    /// The RFC's `L_$`.
    for_tag: Wide,
    steps: [Wide; STEPS],
}

impl<const STEPS: usize> Default for Table<STEPS> {
    #[inline(always)]
    fn default() -> Self {
        let zero = Wide::default();
        Self { for_tail: zero, for_tag: zero, steps: [zero; STEPS] }
    }
}

impl<const STEPS: usize> Table<STEPS> {
    /// Fills the table in place, so that no copy of it is left behind.
    #[inline(always)]
    pub fn fill(&mut self, encrypted_zero: Wide) {
        let mut power = encrypted_zero.doubled();
        (self.for_tail, self.for_tag) = (encrypted_zero, power);
        for step in &mut self.steps {
            power = power.doubled();
            *step = power;
        }
    }

    /// What is added to reach the offset of the block with this number, which is not zero.
    #[inline(always)]
    pub fn step_to(&self, number: usize) -> Wide {
        let level = number.trailing_zeros() as usize;
        if level < STEPS { self.steps[level] } else { self.later_step(level) }
    }

    #[inline]
    fn later_step(&self, level: usize) -> Wide {
        (STEPS - 1..level).fold(self.steps[STEPS - 1], |step, _| step.doubled())
    }

    /// The XOR of the steps to blocks 1 to `count`.
    ///
    /// Most steps cancel, which leaves one for each bit in the Gray code of `count`. That code is
    /// linear, so the result for `a ^ b` is the XOR of those for `a` and `b`.
    #[inline(always)]
    pub fn sum_of_steps(&self, count: usize) -> Wide {
        let (mut bits, mut sum) = (count ^ count >> 1, Wide::default());
        while bits != 0 {
            sum = sum.xor(self.step_to(bits));
            bits &= bits - 1;
        }
        sum
    }

    /// The offsets of a message's blocks, one at a time.
    #[inline(always)]
    pub fn offsets_after(&self, first_offset: Wide) -> Offsets<'_, STEPS> {
        Offsets { table: self, done: 0, latest: first_offset }
    }

    /// What the cipher turns into the keystream for a *tail*: the bytes after the last whole block.
    #[inline(always)]
    pub fn tail_offset(&self, last_offset: Wide) -> Wide {
        last_offset.xor(self.for_tail)
    }

    /// What the cipher turns into the tag, once the plaintext's checksum is XORed in.
    #[inline(always)]
    pub fn tag_offset(&self, last_offset: Wide, has_tail: bool) -> Wide {
        let offset = if has_tail { self.tail_offset(last_offset) } else { last_offset };
        offset.xor(self.for_tag)
    }
}

/// See [`Table::offsets_after`].
pub struct Offsets<'a, const STEPS: usize = USUAL_STEPS> {
    table: &'a Table<STEPS>,
    done: usize,
    pub latest: Wide,
}

impl<const STEPS: usize> Offsets<'_, STEPS> {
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
    let mut bytes = [0; 16];
    copy_prefix(&mut bytes, nonce);
    let number = u128::from_be_bytes(bytes) >> (128 - 8 * nonce.len()) | 1 << (8 * nonce.len());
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
