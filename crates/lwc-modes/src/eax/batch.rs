//! Many packets at once, each under its own key.

use super::Eax;
use crate::TagSize;
use crate::batch::{self, Batched, Edit, PacketError, State, View};
use aead::{AeadCore, Key, KeySizeUser, Nonce};
use core::fmt;
use lwc_simd::BatchKeys;
use lwc_simd::cipher::{
    array::ArraySize,
    typenum::{NonZero, Unsigned},
};

/// One packet of a batch for the [`Eax`] type `A`.
///
/// It remembers what has been done to its buffer, so a batch, or any part of one, can safely be run
/// again. Retry with the same `Packet`s: like a second `encrypt_in_place`, sealing a buffer through a
/// second `Packet` turns it back into plaintext.
pub struct Packet<'a, A: AeadCore + KeySizeUser> {
    key: &'a Key<A>,
    nonce: Nonce<A>,
    associated_data: &'a [u8],
    buffer: &'a mut [u8],
    state: State,
}

impl<'a, A: AeadCore + KeySizeUser> Packet<'a, A> {
    /// `buffer` is the message followed by its tag. For sealing, the tag's bytes may hold anything.
    #[inline]
    pub fn new(
        key: &'a Key<A>,
        nonce: Nonce<A>,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
    ) -> Self {
        Self { key, nonce, associated_data, buffer, state: State::Waiting }
    }
}

impl<A: AeadCore + KeySizeUser> fmt::Debug for Packet<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packet").field("len", &self.buffer.len()).finish_non_exhaustive()
    }
}

impl<A: AeadCore + KeySizeUser> Batched<A> for Packet<'_, A> {
    #[inline(always)]
    fn view(&self) -> View<'_, A> {
        let Self { key, nonce, associated_data, buffer, state } = self;
        View { key, nonce, associated_data, buffer, state: *state }
    }

    #[inline(always)]
    fn edit(&mut self) -> Edit<'_, A> {
        let Self { key, nonce, associated_data, buffer, state } = self;
        Edit { key, nonce, associated_data, buffer, state }
    }
}

impl<C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> Eax<C, N, T> {
    /// Seals each packet in place under its own key, with SIMD lanes running across the packets.
    ///
    /// The work is done when this returns. The iterator then gives, for each packet in order, its
    /// ciphertext and tag or the reason that it failed. The bytes are those of `encrypt_in_place`.
    /// A packet that is sealed already, or has failed, stays as it is and gives the same result again.
    ///
    /// A batch keeps nothing about a key, so it holds each packet to the data limit but not their total.
    ///
    /// ```
    /// use lwc_modes::{Eax, Packet, PacketError};
    ///
    /// type Link = Eax<lwc_speck::Speck64_128>;
    /// let keys = [[1; 16].into(), [2; 16].into()];
    /// let nonce = 1u64.to_be_bytes().into();
    ///
    /// // Each buffer ends in eight bytes for the tag.
    /// let (mut a, mut b) = (*b"open valve________", *b"sleep________");
    /// let mut batch =
    ///     [Packet::new(&keys[0], nonce, b"", &mut a), Packet::new(&keys[1], nonce, b"", &mut b)];
    /// assert!(Link::seal_batch(&mut batch).all(|sealed| sealed.is_ok()));
    ///
    /// b[0] ^= 1;
    /// let mut batch =
    ///     [Packet::new(&keys[0], nonce, b"", &mut a), Packet::new(&keys[1], nonce, b"", &mut b)];
    /// let opened: Vec<_> = Link::open_batch(&mut batch).collect();
    /// assert_eq!(opened, [Ok(&b"open valve"[..]), Err(PacketError::WrongTag)]);
    /// ```
    #[must_use = "a packet that failed is still plaintext"]
    pub fn seal_batch<'p>(
        packets: &'p mut [Packet<'_, Self>],
    ) -> impl ExactSizeIterator<Item = Result<&'p [u8], PacketError>> {
        Self::process::<false>(packets)
    }

    /// Checks and opens each packet in place, as [`seal_batch`](Self::seal_batch) seals them.
    ///
    /// The iterator gives each packet's message without its tag, or the reason that it failed. A
    /// packet that is open already, or has failed, stays as it is and gives the same result again.
    #[must_use = "a packet that failed must not be read"]
    pub fn open_batch<'p>(
        packets: &'p mut [Packet<'_, Self>],
    ) -> impl ExactSizeIterator<Item = Result<&'p [u8], PacketError>> {
        Self::process::<true>(packets)
    }

    fn process<'p, const OPEN: bool>(
        packets: &'p mut [Packet<'_, Self>],
    ) -> impl ExactSizeIterator<Item = Result<&'p [u8], PacketError>> {
        let done = if OPEN { State::Opened } else { State::Sealed };
        for packet in &mut *packets {
            if packet.state != done && !matches!(packet.state, State::Failed(_)) {
                packet.state =
                    Self::check_length::<OPEN>(packet).err().map_or(State::Waiting, State::Failed);
            }
        }
        batch::process::<OPEN, Self>(packets);
        packets.iter().map(|packet| match packet.state {
            State::Failed(cause) => Err(cause),
            _ => Ok(&packet.buffer[..packet.buffer.len() - if OPEN { T::USIZE } else { 0 }]),
        })
    }

    fn check_length<const OPEN: bool>(packet: &Packet<'_, Self>) -> Result<(), PacketError> {
        let len = packet.buffer.len().checked_sub(T::USIZE).ok_or(PacketError::TooShort)?;
        let calls = Self::cipher_calls(N::USIZE, packet.associated_data.len(), len) as u64;
        if OPEN || calls <= Self::DATA_LIMIT / C::BlockSize::U64 {
            Ok(())
        } else {
            Err(PacketError::TooLong)
        }
    }
}
