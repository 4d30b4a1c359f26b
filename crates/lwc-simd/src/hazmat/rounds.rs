//! A cipher over round keys that the caller supplies.

use crate::{
    BatchDecrypt, BatchEncrypt, ByteOrder, Cipher, Endian, Variant,
    batch::{Feed, Job},
    direction::{as_words, direction},
    engine::{self, Engine},
    variant::MAX_ROUNDS,
};
use cipher::{Block, BlockSizeUser, InOut, InOutBuf, ParBlocksSizeUser};
use core::fmt;

/// The cipher `C` with one round for each of the round keys that it borrows, however many.
///
/// It has the block cipher traits, so batches run on the SIMD kernels and every mode but XTS takes
/// it. Past 72 rounds, batches run in integer registers. TWINE's last round, whichever that is, does
/// not shuffle the nibbles.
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

impl<'a, V: Variant, O: ByteOrder> Rounds<'a, Cipher<V, O>> {
    /// Takes the round keys, first round first. A cipher's `round_keys` gives its own.
    pub fn new(round_keys: &'a [V::Word]) -> Self {
        Self { keys: round_keys }
    }

    /// Encrypts the block `[x, y]`. TWINE's `x` is nibbles 0 to 7, with nibble 0 on top.
    #[inline]
    #[must_use]
    pub fn encrypt_words(&self, block: [V::Word; 2]) -> [V::Word; 2] {
        self.rounds::<false>(block)
    }

    /// Undoes [`encrypt_words`](Self::encrypt_words).
    #[inline]
    #[must_use]
    pub fn decrypt_words(&self, block: [V::Word; 2]) -> [V::Word; 2] {
        self.rounds::<true>(block)
    }

    /// The words `[x, y]` of a block in this cipher's byte order.
    #[inline]
    pub fn words(block: &Block<Self>) -> [V::Word; 2] {
        O::ENDIAN.read_block(block)
    }

    /// Undoes [`words`](Self::words).
    #[inline]
    pub fn block(words: [V::Word; 2]) -> Block<Self> {
        let mut block = Block::<Self>::default();
        O::ENDIAN.write_block(words, &mut block);
        block
    }

    #[inline(always)]
    fn rounds<const DECRYPT: bool>(&self, block: [V::Word; 2]) -> [V::Word; 2] {
        V::Engine::block::<DECRYPT>(self.keys, block)
    }

    #[inline(always)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        as_words(O::ENDIAN, block, |words| self.rounds::<DECRYPT>(words));
    }

    #[inline]
    fn run<const DECRYPT: bool>(&self, feed: impl Feed<V::Word>, mut data: InOutBuf<'_, '_, u8>) {
        let mut job =
            Job { keys: self.keys, order: O::ENDIAN, feed, data: data.reborrow(), floor: 0 };
        if self.keys.len() <= MAX_ROUNDS {
            engine::run::<DECRYPT, V::Engine, _, _>(job);
        } else {
            // The widest kernels have no room to prepare this many keys.
            V::Engine::portable::<DECRYPT, _>(&mut job);
        }
    }
}

impl<C: BatchEncrypt> BlockSizeUser for Rounds<'_, C> {
    type BlockSize = C::BlockSize;
}

impl<C: BatchEncrypt + ParBlocksSizeUser> ParBlocksSizeUser for Rounds<'_, C> {
    type ParBlocksSize = C::ParBlocksSize;
}

direction!(encrypt for Rounds<'_, Cipher<V, O>>);
direction!(decrypt for Rounds<'_, Cipher<V, O>>);

impl<V: Variant, O: ByteOrder> BatchEncrypt for Rounds<'_, Cipher<V, O>> {
    type Word = V::Word;
    const ORDER: Endian = O::ENDIAN;

    #[inline(always)]
    fn encrypt_batches(&self, feed: impl Feed<V::Word>, data: InOutBuf<'_, '_, u8>) {
        self.run::<false>(feed, data);
    }
}

impl<V: Variant, O: ByteOrder> BatchDecrypt for Rounds<'_, Cipher<V, O>> {
    #[inline(always)]
    fn decrypt_batches(&self, feed: impl Feed<V::Word>, data: InOutBuf<'_, '_, u8>) {
        self.run::<true>(feed, data);
    }
}

impl<C: BatchEncrypt> Clone for Rounds<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: BatchEncrypt> Copy for Rounds<'_, C> {}

impl<V: Variant, O: ByteOrder> fmt::Debug for Rounds<'_, Cipher<V, O>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(V::NAME)
            .field("rounds", &self.keys.len())
            .field("byte_order", &O::ENDIAN)
            .finish_non_exhaustive()
    }
}
