//! Many packets at once, each under its own key.

use super::{Eax, TagSize, lanes, tag};
use aead::{AeadCore, AeadInOut, Key, KeySizeUser, Nonce};
use core::{error::Error, fmt};
use lwc_simd::cipher::{
    array::ArraySize,
    typenum::{NonZero, Unsigned},
};
use lwc_simd::{
    BatchKeys,
    internal::{LARGE_FRAME, wiping_stack},
};

/// One packet of a batch for the [`Eax`] type `A`.
///
/// It remembers what has been done to its buffer, so a batch, or any part of one, can safely be run
/// again. Retry with the same `Packet`s: like a second `encrypt_in_place`, sealing a buffer through a
/// second `Packet` turns it back into plaintext.
pub struct Packet<'a, A: AeadCore + KeySizeUser> {
    pub(super) key: &'a Key<A>,
    pub(super) nonce: Nonce<A>,
    pub(super) associated_data: &'a [u8],
    pub(super) buffer: &'a mut [u8],
    pub(super) state: State,
}

/// How far a packet has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Waiting,
    Sealed,
    Opened,
    /// This is final. Sealing a packet whose tag was wrong would decrypt it.
    Failed(PacketError),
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

/// Why one [`Packet`] failed. Its buffer is as it was, and the rest of the batch is not affected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PacketError {
    /// The buffer is shorter than a tag.
    TooShort,
    /// Sealing this one packet would pass [`Eax::DATA_LIMIT`].
    TooLong,
    /// The packet was changed, or was sealed with another key, nonce or associated data.
    WrongTag,
}

impl fmt::Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooShort => "the packet is shorter than a tag",
            Self::TooLong => "sealing the packet would pass the data limit",
            Self::WrongTag => {
                "wrong tag: the packet was changed, or has another key, nonce or associated data"
            }
        })
    }
}

impl Error for PacketError {}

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
        if packets.len() >= lanes::FEWEST {
            lanes::process::<OPEN, C, N, T>(packets);
        }
        for packet in packets.iter_mut().filter(|packet| packet.state == State::Waiting) {
            let outcome = wiping_stack::<LARGE_FRAME, _>(|| Self::process_alone::<OPEN>(packet));
            packet.state = outcome.err().map_or(done, State::Failed);
        }
        packets.iter().map(|packet| match packet.state {
            State::Failed(cause) => Err(cause),
            _ => Ok(&packet.buffer[..packet.buffer.len() - if OPEN { T::USIZE } else { 0 }]),
        })
    }

    fn check_length<const OPEN: bool>(packet: &Packet<'_, Self>) -> Result<(), PacketError> {
        let len = packet.buffer.len().checked_sub(T::USIZE).ok_or(PacketError::TooShort)?;
        let calls = Self::cipher_calls(packet.associated_data.len(), len) as u64;
        if OPEN || calls <= Self::DATA_LIMIT / C::BlockSize::U64 {
            Ok(())
        } else {
            Err(PacketError::TooLong)
        }
    }

    // Out of line, so that its cipher is not on the stack while the lanes are.
    #[inline(never)]
    fn process_alone<const OPEN: bool>(packet: &mut Packet<'_, Self>) -> Result<(), PacketError> {
        let (cipher, nonce, header) = (C::new(packet.key), &packet.nonce, packet.associated_data);
        let eax = Eax::<&C, N, T>::from_cipher(&cipher);
        let (message, tag) = tag::split_off(packet.buffer).map_err(|_| PacketError::TooShort)?;
        if OPEN {
            let opened = eax.decrypt_inout_detached(nonce, header, message.into(), tag);
            opened.map_err(|_| PacketError::WrongTag)
        } else {
            let sealed = eax.encrypt_inout_detached(nonce, header, message.into());
            sealed.map(|sealed| *tag = sealed).map_err(|_| PacketError::TooLong)
        }
    }
}
