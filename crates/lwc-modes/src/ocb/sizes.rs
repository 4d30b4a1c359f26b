//! The sizes of block and nonce that OCB takes, as bounds that fail with a plain message.

use core::ops::Sub;
use lwc_simd::BatchEncrypt;
use lwc_simd::cipher::{
    array::ArraySize,
    consts::{U15, U16},
    typenum::NonZero,
};

/// A cipher with a 128-bit block. Use it as a bound, to be generic over them.
#[diagnostic::on_unimplemented(
    message = "this needs a cipher with a 128-bit block",
    label = "this cipher's block has another size",
    note = "take one such as `Speck128_128`; to seal with a 64-bit block, use `Eax`"
)]
pub trait WideBlock: BatchEncrypt<Word = u64, BlockSize = U16> {}

#[diagnostic::do_not_recommend]
impl<C: BatchEncrypt<Word = u64, BlockSize = U16>> WideBlock for C {}

/// The sizes of nonce that [`Ocb`](crate::Ocb) takes: from 1 to 15 bytes.
#[diagnostic::on_unimplemented(message = "OCB takes a nonce of 1 to 15 bytes")]
pub trait OcbNonceSize: ArraySize {}

// A difference of sizes exists only if it is not negative.
#[diagnostic::do_not_recommend]
impl<N: ArraySize + NonZero> OcbNonceSize for N where U15: Sub<N> {}
