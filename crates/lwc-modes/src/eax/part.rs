//! The three parts of a packet, each of which has a CMAC of its own.

use crate::value::Value;
use lwc_simd::Scalar;

/// What a CMAC covers. Its number comes before the data, as a block of its own.
///
/// The nonce is never empty, so its CMAC starts from the encryption of the zero block.
#[derive(Clone, Copy)]
pub enum Part {
    Nonce,
    AssociatedData,
    Ciphertext,
}

impl Part {
    /// The block that comes before `data`. It is also the last block if there is no data.
    #[inline(always)]
    pub fn first_block<W: Scalar>(self, data: &[u8], encrypted_zero: Value<W>) -> Value<W> {
        let number = Value([W::default(), W::from_u64(self as u64)]).reversed();
        if data.is_empty() { number.xor(encrypted_zero.doubled()) } else { number }
    }
}
