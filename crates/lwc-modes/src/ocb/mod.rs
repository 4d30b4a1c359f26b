//! OCB: each block goes through the cipher once, between two copies of an offset.

mod blocks;
mod lanes;
mod offsets;
mod read_only;
mod short;
mod sizes;

pub use sizes::{OcbNonceSize, WideBlock};

use crate::{TagSize, tag, wiped::Wiped};
use aead::{AeadCore, AeadInOut, Error, Nonce, Tag, TagPosition};
use blocks::Blocks;
use core::{cell::Cell, fmt, marker::PhantomData};
use lwc_simd::cipher::consts::{U12, U16};
use lwc_simd::cipher::{AlgorithmName, InOutBuf, InvalidLength, Key, KeyInit, common::InnerUser};
use lwc_simd::internal::{LARGE_FRAME, MEDIUM_FRAME, ZeroizeOnDrop, split_up_to, wiping_stack};
use lwc_simd::{BatchDecrypt, mode::Mode};
use offsets::{Table, Wide};

/// Authenticated encryption in the OCB mode of RFC 7253, at nearly the speed of the cipher.
///
/// `C` has a 128-bit block, and may be a reference. The nonce has `N` bytes, from 1 to 15, and the tag
/// `T`, from 4 to 16. **Never use a nonce twice under one key:** that lets anyone forge messages. A
/// [`link`](crate::link) keeps the nonces for you.
///
/// ```
/// use lwc_modes::Ocb;
/// use lwc_modes::aead::{AeadInOut, KeyInit};
/// use lwc_speck::Speck128_128;
///
/// let ocb = Ocb::<Speck128_128>::new(&[0x42; 16].into());
/// let nonce = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1].into();
/// let mut packet = *b"21.5 C";
///
/// let tag = ocb.encrypt_inout_detached(&nonce, b"sensor 7", packet.as_mut_slice().into())?;
/// assert_ne!(&packet, b"21.5 C");
///
/// let forged = ocb.decrypt_inout_detached(&nonce, b"sensor 8", packet.as_mut_slice().into(), &tag);
/// assert!(forged.is_err());
/// ocb.decrypt_inout_detached(&nonce, b"sensor 7", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"21.5 C");
/// # Ok::<(), lwc_modes::aead::Error>(())
/// ```
///
/// Opening needs the cipher's decryption, so the `aead` traits need stored round keys. For a 64-bit
/// block, or to open with `OnTheFly`, use [`Eax`](crate::Eax).
///
/// Opening in place is fastest. Into a second buffer it takes twice as long, because the tag is checked
/// before anything is written there.
///
/// # Errors
///
/// `aead::Error` carries no cause. Every failure leaves the buffer as it was.
///
/// - Encrypting: the buffer has no room for the tag.
/// - Decrypting: the buffer is shorter than a tag, or the tag is wrong. Either the packet was changed,
///   or the sender had another key, nonce, associated data, byte order or tag size.
#[derive(Clone)]
pub struct Ocb<C: WideBlock, N: OcbNonceSize = U12, T: TagSize<U16> = U16> {
    cipher: C,
    table: Wiped<Table>,
    sizes: PhantomData<(N, T)>,
}

impl<C: WideBlock, N: OcbNonceSize, T: TagSize<U16>> Ocb<C, N, T> {
    /// `new` for a cipher that has its key already, or a reference to one.
    #[inline]
    pub fn from_cipher(cipher: C) -> Self {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let mut ocb = Self { cipher, table: Wiped::default(), sizes: PhantomData };
            ocb.table.fill(Wide::default().encrypted(&ocb.cipher));
            ocb
        })
    }

    /// The blocks that sealing puts through the cipher, given the message's bytes.
    #[inline(always)]
    pub(crate) fn cipher_calls(message: usize) -> usize {
        message.div_ceil(Wide::BYTES) + 2
    }

    /// Unlike the trait's call, this needs no decryption. `place_tag` gets the full tag, while the
    /// stack is still to be wiped.
    #[inline(always)]
    pub(crate) fn seal<R>(
        &self,
        nonce: &[u8],
        tag_len: usize,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        place_tag: impl FnOnce(Wide) -> R,
    ) -> R {
        // Inlined, it knows the nonce's length, and takes the nonce from registers.
        wiping_stack::<MEDIUM_FRAME, R>(
            #[cfg_attr(target_pointer_width = "64", inline(always))]
            || {
                let offset = self.first_offset(nonce, tag_len);
                let message_tag = match short::is_short(buffer.len()) {
                    true => short::seal(&self.cipher, &self.table, offset, buffer),
                    false => self.encrypt_from(offset, buffer).encrypted(&self.cipher),
                };
                place_tag(self.full_tag(message_tag, associated_data))
            },
        )
    }

    #[inline(always)]
    fn first_offset(&self, nonce: &[u8], tag_len: usize) -> Wide {
        offsets::first_offset(nonce, offsets::nonce_block(nonce, tag_len).encrypted(&self.cipher))
    }

    /// Encrypts a message, and returns the block that the cipher turns into its tag.
    fn encrypt_from(&self, offset: Wide, buffer: InOutBuf<'_, '_, u8>) -> Wide {
        let (whole, tail) = split_off_tail(buffer);
        let checksum = &Cell::new(offsets::padded(tail.get_in()));
        let blocks = Blocks::<false> { table: &self.table, done: 0, offset, checksum };
        let last_offset = blocks.after(whole.len() / Wide::BYTES).offset;
        self.cipher.encrypt_with_mode(blocks, whole);
        self.finish(last_offset, tail).xor(checksum.get())
    }

    /// Encrypts or decrypts a message's tail, and returns the offset for its tag.
    #[inline(always)]
    fn finish(&self, last_offset: Wide, tail: InOutBuf<'_, '_, u8>) -> Wide {
        let has_tail = !tail.is_empty();
        if has_tail {
            self.table.tail_offset(last_offset).encrypted(&self.cipher).xor_into(tail);
        }
        self.table.tag_offset(last_offset, has_tail)
    }

    #[inline(always)]
    fn full_tag(&self, message_tag: Wide, associated_data: &[u8]) -> Wide {
        match associated_data {
            [] => message_tag,
            data => message_tag.xor(self.hash(data)),
        }
    }

    /// The XOR of the encryptions of the blocks of `data`, each after an offset.
    #[inline(never)]
    fn hash(&self, data: &[u8]) -> Wide {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let ((whole, tail), offsets) =
                (data.as_chunks(), &mut self.table.offsets_after(Wide::default()));
            let sum =
                read_only::sum(whole, offsets, |blocks| self.cipher.encrypt_blocks(blocks)).outputs;
            if tail.is_empty() {
                return sum;
            }
            let last = offsets::padded(tail).xor(self.table.tail_offset(offsets.latest));
            sum.xor(last.encrypted(&self.cipher))
        })
    }
}

impl<C: WideBlock + BatchDecrypt, N: OcbNonceSize, T: TagSize<U16>> Ocb<C, N, T> {
    #[inline(always)]
    pub(crate) fn open(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        let in_place = buffer.get_in().as_ptr() == buffer.get_out().as_ptr();
        wiping_stack::<MEDIUM_FRAME, _>(|| {
            let offset = self.first_offset(nonce, tag.len());
            let tag_input = match in_place {
                true => self.decrypt_from(offset, buffer.reborrow()),
                false => self.dry_run(offset, buffer.get_in()),
            };
            let is_right = tag::matches(
                self.full_tag(tag_input.encrypted(&self.cipher), associated_data),
                tag,
            );
            if in_place && !is_right {
                // The tag depends on the plaintext, so only now is it known that none may leave.
                self.encrypt_from(offset, buffer);
            } else if !in_place && is_right {
                self.decrypt_from(offset, buffer);
            }
            is_right.then_some(()).ok_or(Error)
        })
    }

    /// Decrypts a message, and returns the block that the cipher turns into its tag.
    fn decrypt_from(&self, offset: Wide, buffer: InOutBuf<'_, '_, u8>) -> Wide {
        let ((whole, mut tail), checksum) = (split_off_tail(buffer), &Cell::default());
        let blocks = Blocks::<true> { table: &self.table, done: 0, offset, checksum };
        let last_offset = blocks.after(whole.len() / Wide::BYTES).offset;
        self.cipher.decrypt_with_mode(blocks, whole);
        let tag_offset = self.finish(last_offset, tail.reborrow());
        tag_offset.xor(checksum.get()).xor(offsets::padded(tail.get_out()))
    }

    /// What [`decrypt_from`](Self::decrypt_from) would return, with the plaintext thrown away.
    #[inline(never)]
    fn dry_run(&self, offset: Wide, ciphertext: &[u8]) -> Wide {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let ((whole, tail), offsets) =
                (ciphertext.as_chunks(), &mut self.table.offsets_after(offset));
            let sums = read_only::sum(whole, offsets, |blocks| self.cipher.decrypt_blocks(blocks));
            let copy = &mut *Wiped::<[u8; Wide::BYTES]>::default();
            tag::copy_prefix(copy, tail);
            let copy = copy.get_mut(..tail.len()).unwrap_or_default();
            let tag_offset = self.finish(offsets.latest, copy.into());
            tag_offset.xor(sums.outputs).xor(sums.offsets).xor(offsets::padded(copy))
        })
    }
}

/// The whole blocks of a message, and its tail.
#[inline(always)]
fn split_off_tail<'i, 'o>(
    data: InOutBuf<'i, 'o, u8>,
) -> (InOutBuf<'i, 'o, u8>, InOutBuf<'i, 'o, u8>) {
    let whole = data.len() - data.len() % Wide::BYTES;
    split_up_to(data, whole)
}

impl<C: WideBlock, N: OcbNonceSize, T: TagSize<U16>> InnerUser for Ocb<C, N, T> {
    type Inner = C;
}

impl<C: WideBlock + KeyInit, N: OcbNonceSize, T: TagSize<U16>> KeyInit for Ocb<C, N, T> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        wiping_stack::<LARGE_FRAME, _>(|| Self::from_cipher(C::new(key)))
    }

    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        // The default would leave a copy behind as it made the `Result`.
        wiping_stack::<LARGE_FRAME, _>(|| key.try_into().map(Self::new).map_err(|_| InvalidLength))
    }
}

impl<C: WideBlock, N: OcbNonceSize, T: TagSize<U16>> AeadCore for Ocb<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: WideBlock + BatchDecrypt, N: OcbNonceSize, T: TagSize<U16>> AeadInOut for Ocb<C, N, T> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>, Error> {
        self.seal(nonce, T::USIZE, associated_data, buffer, |full| Ok(tag::truncate(full)))
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<(), Error> {
        self.open(nonce, associated_data, buffer, tag)
    }

    tag::in_place_calls!();
}

impl<C: WideBlock + AlgorithmName, N: OcbNonceSize, T: TagSize<U16>> AlgorithmName
    for Ocb<C, N, T>
{
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ocb<")?;
        C::write_alg_name(f)?;
        f.write_str(">")
    }
}

impl<C: WideBlock, N: OcbNonceSize, T: TagSize<U16>> fmt::Debug for Ocb<C, N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ocb")
            .field("nonce_size", &N::USIZE)
            .field("tag_size", &T::USIZE)
            .finish_non_exhaustive()
    }
}

impl<C: WideBlock + ZeroizeOnDrop, N: OcbNonceSize, T: TagSize<U16>> ZeroizeOnDrop
    for Ocb<C, N, T>
{
}
