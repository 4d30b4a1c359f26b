//! Sealing a short message, where the time goes on waiting for the cipher.
//!
//! The tag depends only on the plaintext, so its block goes through the cipher beside the message's.
//! That saves one wait in three.

use super::offsets::{self, Table, Wide};
use super::{WideBlock, split_off_tail};
use lwc_simd::cipher::{Array, InOutBuf};
use lwc_simd::internal::MICROCONTROLLER;

/// The most blocks that go through the cipher, with the tag's. More are faster masked in SIMD registers.
const MOST_BLOCKS: usize = 16;

/// A microcontroller takes one block at a time anyway.
#[inline(always)]
pub fn is_short(len: usize) -> bool {
    !MICROCONTROLLER && len <= (MOST_BLOCKS - 1) * Wide::BYTES
}

/// Encrypts a message that [`is_short`], and returns its tag as if it had no associated data.
///
/// The caller wipes the stack.
#[inline(always)]
pub fn seal<C: WideBlock>(
    cipher: &C,
    table: &Table,
    first_offset: Wide,
    message: InOutBuf<'_, '_, u8>,
) -> Wide {
    let mut room = [Array([0; Wide::BYTES]); MOST_BLOCKS];
    let blocks = room.get_mut(..1 + message.len().div_ceil(Wide::BYTES)).unwrap_or_default();
    let (mut whole, tail) = split_off_tail(message);
    let Some((tag, rest)) = blocks.split_first_mut() else { return Wide::default() };

    let (mut offsets, mut checksum) =
        (table.offsets_after(first_offset), offsets::padded(tail.get_in()));
    for (plain, block) in whole.get_in().as_chunks::<{ Wide::BYTES }>().0.iter().zip(&mut *rest) {
        checksum = checksum.xor(Wide::read(plain));
        Wide::read(plain).xor(offsets.advance()).write(block);
    }
    table.tag_offset(offsets.latest, !tail.is_empty()).xor(checksum).write(tag);
    if let Some(block) = rest.get_mut(whole.len() / Wide::BYTES) {
        table.tail_offset(offsets.latest).write(block);
    }

    cipher.encrypt_blocks(blocks);

    let Some((tag, rest)) = blocks.split_first() else { return Wide::default() };
    let mut offsets = table.offsets_after(first_offset);
    for (output, block) in whole.get_out().as_chunks_mut::<{ Wide::BYTES }>().0.iter_mut().zip(rest)
    {
        Wide::read(block).xor(offsets.advance()).write(output);
    }
    if let Some(keystream) = rest.get(whole.len() / Wide::BYTES) {
        Wide::read(keystream).xor_into(tail);
    }
    Wide::read(tag)
}
