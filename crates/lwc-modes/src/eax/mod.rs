//! EAX: counter mode, with CMAC over the nonce, the associated data and the ciphertext.

mod batch;
mod lanes;
mod part;

pub use batch::Packet;

use crate::data_limit::{Meter, default_data_limit};
use crate::{TagSize, cmac, tag, value::Value, wiped::Wiped};
use aead::{AeadCore, AeadInOut, Error, Nonce, Tag, TagPosition};
use core::{fmt, marker::PhantomData};
use lwc_simd::cipher::{
    AlgorithmName, BlockSizeUser, InOutBuf, InvalidLength, Key, KeyInit, array::ArraySize,
    common::InnerUser, typenum::NonZero,
};
use lwc_simd::{
    BatchEncrypt, Scalar,
    internal::{LARGE_FRAME, ZeroizeOnDrop, wiping_stack},
};
use part::Part;

/// Authenticated encryption in the EAX mode of Bellare, Rogaway and Wagner.
///
/// `C` has a 64- or 128-bit block, and may be a reference. The nonce has `N` bytes and the tag `T`:
/// one block each by default. **Never use a nonce twice under one key.** Number the messages, since
/// 64 bits are too few to choose at random.
///
/// ```
/// use lwc_modes::Eax;
/// use lwc_modes::aead::{AeadInOut, KeyInit};
/// use lwc_speck::Speck64_128;
///
/// let eax = Eax::<Speck64_128>::new(&[0x42; 16].into());
/// let nonce = 1u64.to_be_bytes().into();
/// let mut packet = *b"21.5 C";
///
/// let tag = eax.encrypt_inout_detached(&nonce, b"sensor 7", packet.as_mut_slice().into())?;
/// assert_ne!(&packet, b"21.5 C");
///
/// let forged = eax.decrypt_inout_detached(&nonce, b"sensor 8", packet.as_mut_slice().into(), &tag);
/// assert!(forged.is_err());
/// eax.decrypt_inout_detached(&nonce, b"sensor 7", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"21.5 C");
/// # Ok::<(), lwc_modes::aead::Error>(())
/// ```
///
/// With the `alloc` feature, `aead::Aead` adds `encrypt` and `decrypt`, which return a `Vec` with the
/// tag at its end. [`TagSize`] shows other sizes of nonce and tag.
///
/// # The data limit
///
/// With a 64-bit block, an `Eax` counts the blocks that sealing puts through its cipher, and refuses
/// to seal past [`DATA_LIMIT`](Self::DATA_LIMIT). A packet takes two for each block of its message,
/// one for each block of its nonce and associated data, and two more. Opening is never counted or
/// refused.
///
/// The count belongs to this object. It misses what a clone seals from then on, and what any other
/// `Eax` seals under the same key: at the far end of a link, or before a restart.
///
/// # Errors
///
/// `aead::Error` carries no cause. Every failure leaves the buffer as it was.
///
/// - Encrypting: the packet would pass the data limit, as [`data_remaining`](Self::data_remaining)
///   shows, or the buffer has no room for the tag.
/// - Decrypting: the buffer is shorter than a tag, or the tag is wrong. Either the packet was changed,
///   or the sender had another key, nonce, associated data, byte order or tag size.
#[derive(Clone)]
pub struct Eax<
    C: BatchEncrypt,
    N = <C as BlockSizeUser>::BlockSize,
    T: TagSize<C::BlockSize> = <C as BlockSizeUser>::BlockSize,
> {
    cipher: C,
    /// The encryption of the zero block, from which CMAC's subkeys come.
    encrypted_zero: Wiped<Value<C::Word>>,
    meter: Meter<C::Word>,
    sizes: PhantomData<(N, T)>,
}

impl<C: BatchEncrypt, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> Eax<C, N, T> {
    /// The default limit on the bytes that sealing puts through the cipher under one key: 128 MiB
    /// with a 64-bit block. With a 128-bit block it is 1 EiB, which is too far off to be counted.
    pub const DATA_LIMIT: u64 = default_data_limit::<C::Word>() as u64;

    /// `new` for a cipher that has its key already, or a reference to one.
    #[inline]
    pub fn from_cipher(cipher: C) -> Self {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let mut eax = Self {
                cipher,
                encrypted_zero: Wiped::default(),
                meter: Meter::new(),
                sizes: PhantomData,
            };
            *eax.encrypted_zero = eax.encrypted_zero.encrypted(&eax.cipher);
            eax
        })
    }

    /// Lets it seal any amount, and stops counting. A 128-bit block is never counted anyway.
    #[inline]
    #[must_use]
    pub fn without_data_limit(mut self) -> Self {
        self.meter.lift_limit();
        self
    }

    /// The bytes that sealing may still put through the cipher, or `u64::MAX` if none are counted.
    #[inline]
    pub fn data_remaining(&self) -> u64 {
        self.meter.remaining()
    }

    /// Does what `Aead::encrypt` does, and takes its place in a method call.
    ///
    /// The trait's version starts with a copy of the plaintext, which it frees unwiped if the data
    /// limit refuses the packet. This one makes no copy.
    ///
    /// # Errors
    ///
    /// If the packet would pass the data limit.
    #[cfg(feature = "alloc")]
    pub fn encrypt<'msg, 'aad>(
        &self,
        nonce: &Nonce<Self>,
        plaintext: impl Into<aead::Payload<'msg, 'aad>>,
    ) -> Result<alloc::vec::Vec<u8>, Error> {
        let aead::Payload { msg, aad } = plaintext.into();
        let mut packet = alloc::vec![0; msg.len() + T::USIZE];
        let (ciphertext, tag) = tag::split_off(&mut packet)?;
        let buffer = InOutBuf::new(msg, ciphertext).map_err(|_| Error)?;
        *tag = self.encrypt_inout_detached(nonce, aad, buffer)?;
        Ok(packet)
    }

    /// The blocks that sealing puts through the cipher, given the lengths in bytes.
    #[inline(always)]
    pub(crate) fn cipher_calls(nonce: usize, associated_data: usize, message: usize) -> usize {
        let blocks = |bytes: usize| bytes.div_ceil(2 * C::Word::BYTES);
        blocks(nonce) + blocks(associated_data) + 2 * blocks(message) + 2
    }

    /// Counts a packet with these lengths against the data limit, if it may be sealed.
    #[inline(always)]
    pub(crate) fn admit(
        &self,
        nonce: usize,
        associated_data: usize,
        message: usize,
    ) -> aead::Result<()> {
        self.meter
            .admit(Self::cipher_calls(nonce, associated_data, message))
            .then_some(())
            .ok_or(Error)
    }

    /// Seals without counting. `place_tag` gets the full tag, while the stack is still to be wiped.
    #[inline(always)]
    pub(crate) fn seal<R>(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        place_tag: impl FnOnce(Value<C::Word>) -> R,
    ) -> R {
        wiping_stack::<LARGE_FRAME, R>(|| {
            let nonce_mac = self.omac(Part::Nonce, nonce);
            self.apply_keystream(nonce_mac, buffer.reborrow());
            place_tag(self.full_tag(nonce_mac, associated_data, buffer.get_out()))
        })
    }

    #[inline(always)]
    pub(crate) fn open(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let nonce_mac = self.omac(Part::Nonce, nonce);
            if !tag::matches(self.full_tag(nonce_mac, associated_data, buffer.get_in()), tag) {
                return Err(Error);
            }
            self.apply_keystream(nonce_mac, buffer);
            Ok(())
        })
    }

    fn omac(&self, part: Part, mut data: &[u8]) -> Value<C::Word> {
        let mut state = match part {
            Part::Nonce => *self.encrypted_zero,
            _ => part.first_block(data, *self.encrypted_zero).encrypted(&self.cipher),
        };
        while !data.is_empty() {
            state = state
                .xor(cmac::next_block(&mut data, *self.encrypted_zero))
                .encrypted(&self.cipher);
        }
        state
    }

    /// The tag, before it is cut to size.
    fn full_tag(
        &self,
        nonce_mac: Value<C::Word>,
        associated_data: &[u8],
        ciphertext: &[u8],
    ) -> Value<C::Word> {
        let header_mac = self.omac(Part::AssociatedData, associated_data);
        nonce_mac.xor(header_mac).xor(self.omac(Part::Ciphertext, ciphertext))
    }

    /// The counter is secret, so this does not go through `Ctr`, which looks at its own.
    fn apply_keystream(&self, nonce_mac: Value<C::Word>, data: InOutBuf<'_, '_, u8>) {
        self.cipher.xor_counter_blocks(nonce_mac.counter(), data);
    }
}

impl<C: BatchEncrypt<Word = u32>, N, T: TagSize<C::BlockSize>> Eax<C, N, T> {
    /// Moves the limit on the bytes that sealing puts through the cipher. Those counted so far stay
    /// counted.
    ///
    /// Only a 64-bit block has a count, and so this call. On a processor without 64-bit atomics the
    /// limit stops at 32 GiB.
    #[inline]
    #[must_use]
    pub fn with_data_limit(mut self, bytes: u64) -> Self {
        self.meter.set_limit(bytes);
        self
    }
}

impl<C: BatchEncrypt, N, T: TagSize<C::BlockSize>> InnerUser for Eax<C, N, T> {
    type Inner = C;
}

impl<C: BatchEncrypt + KeyInit, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> KeyInit
    for Eax<C, N, T>
{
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

impl<C: BatchEncrypt, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> AeadCore for Eax<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: BatchEncrypt, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> AeadInOut for Eax<C, N, T> {
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>, Error> {
        self.admit(N::USIZE, associated_data.len(), buffer.len())?;
        self.seal(nonce, associated_data, buffer, |full| Ok(tag::truncate(full)))
    }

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

impl<C: BatchEncrypt + AlgorithmName, N, T: TagSize<C::BlockSize>> AlgorithmName for Eax<C, N, T> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Eax<")?;
        C::write_alg_name(f)?;
        f.write_str(">")
    }
}

impl<C: BatchEncrypt, N: ArraySize, T: TagSize<C::BlockSize>> fmt::Debug for Eax<C, N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Eax")
            .field("nonce_size", &N::USIZE)
            .field("tag_size", &T::USIZE)
            .finish_non_exhaustive()
    }
}

impl<C: BatchEncrypt + ZeroizeOnDrop, N, T: TagSize<C::BlockSize>> ZeroizeOnDrop for Eax<C, N, T> {}
