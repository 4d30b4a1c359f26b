//! Keys made from a key: NIST SP 800-108 in counter mode, over CMAC.

use crate::{TagSize, cmac, tag::copy_prefix, value::Value, wiped::Wiped};
use lwc_simd::BatchEncrypt;
use lwc_simd::cipher::{Array, Block, Key, KeyInit, array::ArraySize};
use lwc_simd::internal::{LARGE_FRAME, wiping_stack};

/// A key for one purpose, made from `key`. Knowing it tells nothing of `key`, or of any other that is
/// derived from it.
///
/// `label` names the purpose, and `context` says which one of its kind this is. Use a fixed label with
/// no zero byte, since a zero byte ends it. Use `key` for nothing but deriving.
///
/// ```
/// use lwc_modes::derive_key;
/// use lwc_speck::Speck128_128;
///
/// let fleet_key = [0x42; 16].into();
/// let key_of = |serial: u32| derive_key::<Speck128_128>(&fleet_key, b"sensor", &serial.to_be_bytes());
/// assert_ne!(key_of(7), key_of(8));
/// ```
///
/// This is NIST SP 800-108 in counter mode, with CMAC over `C`, whose block has 64 or 128 bits. Block i
/// of the output, counted from 1, is the CMAC of i, the label, a zero byte, the context, and the output's
/// length in bits. Both numbers are 32-bit and big-endian.
///
/// Nothing counts these calls. With a 64-bit block, derive at most about a million keys from one.
pub fn derive_key<C>(key: &Key<C>, label: &[u8], context: &[u8]) -> Key<C>
where
    C: BatchEncrypt<BlockSize: TagSize<C::BlockSize>> + KeyInit,
{
    derive_bytes::<C, _>(key, label, context)
}

/// [`derive_key`] for a key of another size, `N` bytes.
pub fn derive_bytes<C, N>(key: &Key<C>, label: &[u8], context: &[u8]) -> Array<u8, N>
where
    C: BatchEncrypt<BlockSize: TagSize<C::BlockSize>> + KeyInit,
    N: ArraySize,
{
    wiping_stack::<LARGE_FRAME, _>(|| {
        let mut output = Array::default();
        derive_into::<C>(key, label, context, &mut output);
        output
    })
}

/// The same, written in place so that the caller can wipe the only copy.
pub fn derive_into<C: BatchEncrypt + KeyInit>(
    key: &Key<C>,
    label: &[u8],
    context: &[u8],
    output: &mut Array<u8, impl ArraySize>,
) {
    wiping_stack::<LARGE_FRAME, ()>(|| {
        let (cipher, bits) = (&C::new(key), (8 * output.len() as u32).to_be_bytes());
        let encrypted_zero = Value::default().encrypted(cipher);
        let block = &mut *Wiped::<Block<C>>::default();
        let mut number = 0u32;
        for piece in output.chunks_mut(block.len()) {
            number += 1;
            let input = [&number.to_be_bytes(), label, &[0], context, &bits];
            cmac_of_pieces(cipher, encrypted_zero, input).write(block);
            copy_prefix(piece, block);
        }
    });
}

/// The CMAC of the pieces laid end to end. The last of them is not empty.
#[inline(always)]
fn cmac_of_pieces<C: BatchEncrypt>(
    cipher: &C,
    encrypted_zero: Value<C::Word>,
    pieces: [&[u8]; 5],
) -> Value<C::Word> {
    let (mut state, mut block, mut filled) = (Value::default(), Block::<C>::default(), 0);
    for piece in pieces {
        for &byte in piece {
            // A full block waits until more comes, because the last one is treated differently.
            if filled >= block.len() {
                (state, filled) = (state.xor(Value::read(&block)).encrypted(cipher), 0);
            }
            block.get_mut(filled).into_iter().for_each(|slot| *slot = byte);
            filled += 1;
        }
    }
    let last = cmac::next_block(&mut block.get(..filled).unwrap_or_default(), encrypted_zero);
    state.xor(last).encrypted(cipher)
}
