//! The modes that a link runs over, and the limits that follow from their blocks.

use super::header::Header;
use crate::{Eax, Ocb, TagSize, WideBlock, tag::truncate};
use aead::{AeadCore, KeyInit, Nonce, Tag};
use lwc_simd::BatchEncrypt;
use lwc_simd::cipher::consts::{U12, U16};
use lwc_simd::cipher::typenum::{NonZero, Unsigned};
use lwc_simd::cipher::{Block, InOutBuf};

/// A mode that a link can run over: an [`Ocb`] or an [`Eax`] with its default size of nonce.
///
/// The cipher may be an `OnTheFly`, except to open with OCB. Both ends must use the same cipher, mode
/// and size of tag.
#[diagnostic::on_unimplemented(
    message = "a link runs over `Ocb` or `Eax`, with the mode's default size of nonce",
    note = "for example `Ocb<Speck128_128>`, or `Eax<Speck64_128, U8, U4>` for a shorter tag"
)]
pub trait LinkMode: Internals {
    /// The bytes by which a packet is longer than its message.
    const OVERHEAD: usize = Header::BYTES + Self::TagSize::USIZE;

    /// How many epochs each end can start under one key: 2<sup>18</sup> with a 64-bit block, and
    /// 2<sup>24</sup> with a 128-bit one.
    const EPOCHS: u32 = if size_of::<Block<Self::Cipher>>() == 8 { 1 << 18 } else { 1 << 24 };

    /// The most blocks that go through the cipher in one epoch: 2<sup>15</sup> with a 64-bit block,
    /// and 2<sup>44</sup> with a 128-bit one.
    ///
    /// That is far below the data limit, so that all the epochs together risk no more than one key
    /// does at that limit.
    const EPOCH_BLOCKS: u64 = if size_of::<Block<Self::Cipher>>() == 8 { 1 << 15 } else { 1 << 44 };
}

#[diagnostic::do_not_recommend]
impl<A: Internals> LinkMode for A {}

/// What a link needs of a mode. No other crate can name it.
pub trait Internals: AeadCore + KeyInit {
    type Cipher: BatchEncrypt + KeyInit<KeySize = Self::KeySize>;

    /// It goes into each epoch's key, so that two modes never share one.
    const NUMBER: u8;

    /// The blocks that go through the cipher to seal a message of `len` bytes.
    fn blocks_for(len: usize) -> usize;

    fn seal_message(&self, nonce: &Nonce<Self>, message: InOutBuf<'_, '_, u8>, tag: &mut Tag<Self>);
}

impl<C, T> Internals for Eax<C, C::BlockSize, T>
where
    C: BatchEncrypt<BlockSize: NonZero> + KeyInit,
    T: TagSize<C::BlockSize>,
{
    type Cipher = C;

    const NUMBER: u8 = 1;

    #[inline(always)]
    fn blocks_for(len: usize) -> usize {
        Self::cipher_calls(C::BlockSize::USIZE, 0, len)
    }

    #[inline(always)]
    fn seal_message(
        &self,
        nonce: &Nonce<Self>,
        message: InOutBuf<'_, '_, u8>,
        tag: &mut Tag<Self>,
    ) {
        self.seal(nonce, &[], message, |full| *tag = truncate(full));
    }
}

impl<C: WideBlock + KeyInit, T: TagSize<U16>> Internals for Ocb<C, U12, T> {
    type Cipher = C;

    const NUMBER: u8 = 2;

    #[inline(always)]
    fn blocks_for(len: usize) -> usize {
        Self::cipher_calls(len)
    }

    #[inline(always)]
    fn seal_message(
        &self,
        nonce: &Nonce<Self>,
        message: InOutBuf<'_, '_, u8>,
        tag: &mut Tag<Self>,
    ) {
        self.seal(nonce, T::USIZE, &[], message, |full| *tag = truncate(full));
    }
}
