//! Blocks that are only summed: associated data, and a ciphertext whose tag is checked before any
//! plaintext may be written.

use super::offsets::{Offsets, Wide};
use lwc_simd::cipher::{Array, consts::U16};
use lwc_simd::internal::{MICROCONTROLLER, wipe};

/// The blocks that go through the cipher at a time: a batch of every kernel.
const BATCH: usize = if MICROCONTROLLER { 1 } else { 64 };

pub struct Sums {
    /// The XOR of what came out of the cipher.
    pub outputs: Wide,
    /// The XOR of the blocks' offsets.
    pub offsets: Wide,
}

/// XORs a copy of each block with its offset, and passes the copies through `cipher`.
///
/// The caller wipes the stack.
#[inline(always)]
pub fn sum(
    blocks: &[[u8; Wide::BYTES]],
    offsets: &mut Offsets<'_>,
    cipher: impl Fn(&mut [Array<u8, U16>]),
) -> Sums {
    let mut sums = Sums { outputs: Wide::default(), offsets: Wide::default() };
    if blocks.is_empty() {
        return sums;
    }
    let mut room = [Array([0; Wide::BYTES]); BATCH];
    for blocks in blocks.chunks(BATCH) {
        let copies = room.get_mut(..blocks.len()).unwrap_or_default();
        for (block, copy) in blocks.iter().zip(&mut *copies) {
            let offset = offsets.advance();
            sums.offsets = sums.offsets.xor(offset);
            Wide::read(block).xor(offset).write(copy);
        }
        cipher(copies);
        sums.outputs = copies.iter().fold(sums.outputs, |sum, copy| sum.xor(Wide::read(copy)));
    }
    wipe(&mut room);
    sums
}
