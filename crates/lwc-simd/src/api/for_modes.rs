//! What modes of operation ask of a cipher.

use super::{
    block_cipher::Cipher, erased::Erased, hazmat::Rounds, in_flash::InFlash,
    on_the_fly::Unexpanded, variant::Variant,
};
use crate::mode::{Mode, counter::Counter};
use crate::spec::endian::{ByteOrder, Endian};
use crate::spec::scalar::Scalar;
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf};

/// Modes trust a batch to be encrypted, so no other crate may supply one.
pub trait Sealed {}

impl<P: Variant, O: ByteOrder> Sealed for Cipher<P, O> {}
impl<P: Variant, O: ByteOrder, const D: bool> Sealed for Unexpanded<Cipher<P, O>, D> {}
impl<C: BatchEncrypt> Sealed for Rounds<'_, C> {}
impl<P: Variant, O: ByteOrder> Sealed for InFlash<Cipher<P, O>> {}
impl<T: Scalar> Sealed for Erased<T> {}
impl<C: Sealed> Sealed for &C {}

/// A cipher that modes can drive a whole buffer at a time. References to one are one too.
///
/// Use it as a bound, to be generic over ciphers. Only this crate can implement it.
pub trait BatchEncrypt: BlockCipherEncrypt + Clone + Sealed {
    /// Half a block.
    type Word: Scalar<BlockSize = Self::BlockSize>;

    /// The order in which the cipher reads a block.
    const ORDER: Endian;

    /// Runs a [`Mode`] over `data`, encrypting the blocks that it makes.
    fn encrypt_with_mode(&self, mode: impl Mode<Self::Word>, data: InOutBuf<'_, '_, u8>);

    /// XORs `data`, of any length, with the encryptions of `counter` and the blocks that follow it.
    ///
    /// Nothing here limits the length: use the streams of `lwc-modes`.
    #[inline(always)]
    fn xor_counter_blocks(&self, counter: Counter<Self::Word>, data: InOutBuf<'_, '_, u8>) {
        self.encrypt_with_mode(counter, data);
    }
}

impl<C: BatchEncrypt> BatchEncrypt for &C {
    type Word = C::Word;

    const ORDER: Endian = C::ORDER;

    #[inline(always)]
    fn encrypt_with_mode(&self, mode: impl Mode<C::Word>, data: InOutBuf<'_, '_, u8>) {
        C::encrypt_with_mode(self, mode, data);
    }
}

/// A [`BatchEncrypt`] that decrypts too: a cipher with stored keys, or a reference to one.
pub trait BatchDecrypt: BatchEncrypt + BlockCipherDecrypt {
    /// Runs a [`Mode`] over `data`, decrypting the blocks that it makes.
    fn decrypt_with_mode(&self, mode: impl Mode<Self::Word>, data: InOutBuf<'_, '_, u8>);
}

impl<C: BatchDecrypt> BatchDecrypt for &C {
    #[inline(always)]
    fn decrypt_with_mode(&self, mode: impl Mode<C::Word>, data: InOutBuf<'_, '_, u8>) {
        C::decrypt_with_mode(self, mode, data);
    }
}
