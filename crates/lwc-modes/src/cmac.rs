//! The blocks that CMAC absorbs, for EAX and for deriving keys.

use crate::value::Value;
use lwc_simd::Scalar;

/// Takes a block off `data`, which is not empty. The last is padded, and masked with a subkey.
#[inline(always)]
pub fn next_block<W: Scalar>(data: &mut &[u8], encrypted_zero: Value<W>) -> Value<W> {
    if let Some((block, rest)) = data.split_at_checked(Value::<W>::BYTES) {
        *data = rest;
        let block = Value::read(block);
        return if rest.is_empty() { block.xor(encrypted_zero.doubled()) } else { block };
    }
    Value::read_padded(core::mem::take(data)).xor(encrypted_zero.doubled().doubled())
}
