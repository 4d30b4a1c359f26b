//! What modes of operation ask of a cipher.

use crate::{
    ByteOrder, Cipher, Counter, Endian, OnTheFly, Scalar, Variant, batch::Feed, hazmat::Rounds,
};
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf};

/// Modes trust a batch to be encrypted, so no other crate may supply one.
pub trait Sealed {}

impl<V: Variant, O: ByteOrder> Sealed for Cipher<V, O> {}
impl<V: Variant, O: ByteOrder> Sealed for OnTheFly<Cipher<V, O>> {}
impl<C: BatchEncrypt> Sealed for Rounds<'_, C> {}
impl<C: Sealed> Sealed for &C {}

/// A cipher that modes can drive a whole buffer at a time. References to one are one too.
///
/// Use it as a bound, to be generic over ciphers. Only this crate can implement it.
///
/// `lwc_modes::Ctr` has an example.
pub trait BatchEncrypt: BlockCipherEncrypt + Sealed {
    /// Half a block.
    type Word: Scalar<BlockSize = Self::BlockSize>;

    /// The order in which the cipher reads a block.
    const ORDER: Endian;

    /// Encrypts the blocks that `feed` makes of `data`.
    #[doc(hidden)]
    fn encrypt_batches(&self, feed: impl Feed<Self::Word>, data: InOutBuf<'_, '_, u8>);

    /// XORs `data`, of any length, with the encryptions of `counter` and the blocks that follow it.
    ///
    /// Nothing here limits the length: use the streams of `lwc-modes`.
    #[inline(always)]
    fn xor_counter_blocks(&self, counter: Counter<Self::Word>, data: InOutBuf<'_, '_, u8>) {
        self.encrypt_batches(counter, data);
    }
}

impl<C: BatchEncrypt> BatchEncrypt for &C {
    type Word = C::Word;

    const ORDER: Endian = C::ORDER;

    #[inline(always)]
    fn encrypt_batches(&self, feed: impl Feed<C::Word>, data: InOutBuf<'_, '_, u8>) {
        C::encrypt_batches(self, feed, data);
    }
}

/// A [`BatchEncrypt`] that runs all its variant's rounds: any but [`Rounds`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` may have too few rounds to protect a secret",
    note = "`hazmat::Rounds` is for research: use the cipher's own type"
)]
pub trait FullRounds: BatchEncrypt {}

impl<V: Variant, O: ByteOrder> FullRounds for Cipher<V, O> {}
impl<V: Variant, O: ByteOrder> FullRounds for OnTheFly<Cipher<V, O>> {}
impl<C: FullRounds> FullRounds for &C {}

/// A [`BatchEncrypt`] that decrypts too: a cipher with stored keys, or a reference to one.
///
/// `lwc_modes::Xts` has an example.
pub trait BatchDecrypt: BatchEncrypt + BlockCipherDecrypt {
    /// Decrypts the blocks that `feed` makes of `data`.
    #[doc(hidden)]
    fn decrypt_batches(&self, feed: impl Feed<Self::Word>, data: InOutBuf<'_, '_, u8>);
}

impl<C: BatchDecrypt> BatchDecrypt for &C {
    #[inline(always)]
    fn decrypt_batches(&self, feed: impl Feed<C::Word>, data: InOutBuf<'_, '_, u8>) {
        C::decrypt_batches(self, feed, data);
    }
}
