//! A cipher over round keys that the caller supplies.

use crate::api::direction::{as_words, direction};
use crate::api::for_modes::{BatchDecrypt, BatchEncrypt};
use crate::api::{block_cipher::Cipher, variant::Variant};
use crate::kernel::Engine;
use crate::mode::{Mode, message::Message};
use crate::spec::endian::{ByteOrder, Endian};
use cipher::{Block, BlockSizeUser, InOut, InOutBuf, ParBlocksSizeUser};
use core::fmt;

/// The cipher `C` with one round for each of the round keys that it borrows, however many.
///
/// It has the block cipher traits, so batches run on the SIMD kernels and every mode but XTS takes
/// it. Past 72 rounds, or 36 of TWINE, long batches may be slower. TWINE's last round, whichever that
/// is, does not shuffle the nibbles.
///
/// ```
/// use lwc_speck::Speck48_96;
/// use lwc_speck::cipher::BlockCipherEncrypt;
/// use lwc_speck::hazmat::{Rounds, Scalar, U24};
///
/// // Three rounds, with independent keys.
/// let keys = [0x000001, 0xabcdef, 0x123456].map(U24::from_u64);
/// let cipher = Rounds::<Speck48_96>::new(&keys);
///
/// let words = [0x6d2073, 0x696874].map(U24::from_u64);
/// let mut blocks = [Rounds::<Speck48_96>::block(words); 100];
/// cipher.encrypt_blocks(&mut blocks);
/// assert_eq!(Rounds::<Speck48_96>::words(&blocks[99]), cipher.encrypt_words(words));
/// ```
pub struct Rounds<'a, C: BatchEncrypt> {
    keys: &'a [C::Word],
}

impl<'a, P: Variant, O: ByteOrder> Rounds<'a, Cipher<P, O>> {
    /// Takes the round keys, first round first. A cipher's `round_keys` gives its own.
    pub fn new(round_keys: &'a [P::Word]) -> Self {
        Self { keys: round_keys }
    }

    /// Encrypts the block `[x, y]`. TWINE's `x` is nibbles 0 to 7, with nibble 0 on top.
    #[inline]
    #[must_use]
    pub fn encrypt_words(&self, block: [P::Word; 2]) -> [P::Word; 2] {
        P::Engine::block::<false>(self.keys, block)
    }

    /// Undoes [`encrypt_words`](Self::encrypt_words).
    #[inline]
    #[must_use]
    pub fn decrypt_words(&self, block: [P::Word; 2]) -> [P::Word; 2] {
        P::Engine::block::<true>(self.keys, block)
    }

    /// The words `[x, y]` of a block in this cipher's byte order.
    #[inline]
    pub fn words(block: &Block<Self>) -> [P::Word; 2] {
        O::ENDIAN.read_block(block)
    }

    /// Undoes [`words`](Self::words).
    #[inline]
    pub fn block(words: [P::Word; 2]) -> Block<Self> {
        let mut block = Block::<Self>::default();
        O::ENDIAN.write_block(words, &mut block);
        block
    }

    #[inline(always)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        as_words(O::ENDIAN, block, |words| P::Engine::block::<DECRYPT>(self.keys, words));
    }

    #[inline(always)]
    fn many<const DECRYPT: bool>(&self, message: Message<P::Word>) {
        P::stored_key_kernels().message[DECRYPT as usize](&mut Message {
            keys: self.keys,
            ..message
        });
    }
}

impl<C: BatchEncrypt> BlockSizeUser for Rounds<'_, C> {
    type BlockSize = C::BlockSize;
}

impl<C: BatchEncrypt + ParBlocksSizeUser> ParBlocksSizeUser for Rounds<'_, C> {
    type ParBlocksSize = C::ParBlocksSize;
}

direction!(encrypt for Rounds<'_, Cipher<P, O>>, [], Sized);
direction!(decrypt for Rounds<'_, Cipher<P, O>>, [], Sized);

impl<P: Variant, O: ByteOrder> BatchDecrypt for Rounds<'_, Cipher<P, O>> {
    #[inline(always)]
    fn decrypt_with_mode(&self, mode: impl Mode<P::Word>, data: InOutBuf<'_, '_, u8>) {
        self.decrypt_mode(mode, data);
    }
}

impl<C: BatchEncrypt> Clone for Rounds<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: BatchEncrypt> Copy for Rounds<'_, C> {}

impl<P: Variant, O: ByteOrder> fmt::Debug for Rounds<'_, Cipher<P, O>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(P::NAME)
            .field("rounds", &self.keys.len())
            .field("byte_order", &O::ENDIAN)
            .finish_non_exhaustive()
    }
}
