//! The sending half of a link.

use super::epoch_key::{self, Compact, Expanded, KeyForm};
use super::{End, LinkMode, SealError, header::Header};
use crate::{tag, wiped::Wiped};
use aead::Key;
use core::fmt;
use lwc_simd::cipher::InOutBuf;
use lwc_simd::internal::{BATCH_FRAMES, LARGE_FRAME, ZeroizeOnDrop, wiping_stack};

/// Durable memory for one number: how many epochs a sealer has started under its key.
///
/// **If the number ever goes back, nonces repeat**, and packets can be read and forged. So keep the
/// store for as long as the key, never restore it from a backup, and give it to one sealer at a time.
pub trait EpochStore {
    /// Why the memory failed.
    type Error;

    /// The number that was last saved, or zero if none ever was.
    ///
    /// After a save that failed or lost power, it is either the number being saved or the last one that
    /// was saved in full. If the memory is damaged, return an error and not zero.
    fn load(&mut self) -> Result<u32, Self::Error>;

    /// Saves a greater number, and returns only once it would survive a loss of power.
    fn save(&mut self, epochs_started: u32) -> Result<(), Self::Error>;
}

impl<S: EpochStore + ?Sized> EpochStore for &mut S {
    type Error = S::Error;

    fn load(&mut self) -> Result<u32, S::Error> {
        S::load(self)
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), S::Error> {
        S::save(self, epochs_started)
    }
}

/// Seals the messages that one end of a link sends, in the mode `A`. See the [module](super).
///
/// It numbers its packets within *epochs*, each of which has a key of its own. It starts an epoch for
/// its first packet, and another whenever one is full. Each is saved in the store `S` before it is used.
pub struct Sealer<A: LinkMode, S, K: KeyForm = Expanded> {
    link_key: Wiped<Key<A>>,
    store: S,
    /// The header of the next packet, if that fits in the epoch.
    next: Header,
    blocks_left: u64,
    /// There is none until the first packet.
    epoch_key: Option<K::Held<A>>,
}

/// A [`Sealer`] that keeps no round keys: 56 bytes and its store, with a 128-bit key.
pub type CompactSealer<A, S> = Sealer<A, S, Compact>;

impl<A: LinkMode, S: EpochStore, K: KeyForm> Sealer<A, S, K> {
    /// A sealer for `this_end`. The key belongs to this one link, and is used for nothing else.
    #[inline]
    pub fn new(key: &Key<A>, this_end: End, store: S) -> Self {
        let next = Header::first(this_end, 0);
        wiping_stack::<LARGE_FRAME, _>(|| Self {
            link_key: Wiped::new(key),
            store,
            next,
            blocks_left: 0,
            epoch_key: None,
        })
    }

    /// Writes the packet for `message` at the start of `buffer`, and returns it.
    ///
    /// A packet is [`A::OVERHEAD`](LinkMode::OVERHEAD) bytes longer than its message.
    ///
    /// # Errors
    ///
    /// See [`SealError`]. Nothing is written then.
    #[inline]
    pub fn seal<'b>(
        &mut self,
        message: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<&'b mut [u8], SealError<S::Error>> {
        let (header, epoch_key, packet) = self.start_packet(message.len(), buffer)?;
        if let Some((_, sealed)) = packet.split_at_mut_checked(Header::BYTES)
            && let Ok((ciphertext, tag)) = tag::split_off(sealed)
            && let Ok(data) = InOutBuf::new(message, ciphertext)
        {
            K::with_mode(epoch_key, |mode| mode.seal_message(&header.nonce::<A>(), data, tag));
        }
        Ok(packet)
    }

    /// [`seal`](Self::seal), into a new `Vec`.
    ///
    /// # Errors
    ///
    /// See [`SealError`].
    #[cfg(feature = "alloc")]
    pub fn seal_to_vec(
        &mut self,
        message: &[u8],
    ) -> Result<alloc::vec::Vec<u8>, SealError<S::Error>> {
        let mut packet = alloc::vec![0; message.len() + A::OVERHEAD];
        self.seal(message, &mut packet)?;
        Ok(packet)
    }

    /// Takes the next header for a message of `len` bytes, and writes it to the buffer. It returns the
    /// header, its key, and the part of the buffer that the packet fills.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "the three parts have one caller each")]
    pub(super) fn start_packet<'b>(
        &mut self,
        len: usize,
        buffer: &'b mut [u8],
    ) -> Result<(Header, &K::Held<A>, &'b mut [u8]), SealError<S::Error>> {
        let (needed, blocks) = (len + A::OVERHEAD, A::blocks_for(len) as u64);
        if blocks > A::EPOCH_BLOCKS {
            return Err(SealError::TooLong);
        }
        let packet = buffer.get_mut(..needed).ok_or(SealError::BufferTooSmall { needed })?;
        if blocks > self.blocks_left || self.next.sequence() == u32::MAX {
            self.start_epoch()?;
        }
        let header = self.next;
        self.next = header.after(1);
        self.blocks_left -= blocks;
        if let Some(front) = packet.first_chunk_mut() {
            *front = header.to_bytes();
        }
        Ok((header, self.epoch_key.as_ref().ok_or(SealError::EpochsSpent)?, packet))
    }

    #[cold]
    fn start_epoch(&mut self) -> Result<(), SealError<S::Error>> {
        // A store that has gone back cannot make this sealer repeat an epoch of its own.
        let unused = self.next.epoch() + u32::from(self.epoch_key.is_some());
        let epoch = self.store.load().map_err(SealError::Store)?.max(unused);
        if epoch >= A::EPOCHS {
            return Err(SealError::EpochsSpent);
        }
        self.store.save(epoch + 1).map_err(SealError::Store)?;
        (self.next, self.blocks_left) = (Header::first(self.next.sender(), epoch), A::EPOCH_BLOCKS);
        wiping_stack::<BATCH_FRAMES, ()>(|| {
            self.epoch_key = Some(epoch_key::derive_and_hold::<A, K>(&self.link_key, self.next));
        });
        Ok(())
    }
}

impl<A: LinkMode, S, K: KeyForm> fmt::Debug for Sealer<A, S, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let epoch = self.epoch_key.is_some().then_some(self.next.epoch());
        let mut fields = f.debug_struct("Sealer");
        fields.field("end", &self.next.sender()).field("epoch", &epoch).finish_non_exhaustive()
    }
}

impl<A: LinkMode + ZeroizeOnDrop, S, K: KeyForm> ZeroizeOnDrop for Sealer<A, S, K> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ocb;

    struct Memory(u32);

    impl EpochStore for Memory {
        type Error = ();

        fn load(&mut self) -> Result<u32, ()> {
            Ok(self.0)
        }

        fn save(&mut self, epochs_started: u32) -> Result<(), ()> {
            self.0 = epochs_started;
            Ok(())
        }
    }

    /// Four billion packets would take too long, so this sets the count.
    #[test]
    fn a_new_epoch_starts_before_the_sequence_number_wraps() {
        type Mode = Ocb<lwc_speck::Speck128_128>;
        let mut sealer = Sealer::<Mode, _>::new(&[1; 16].into(), End::Device, Memory(5));
        let buffer = &mut [0; 24];
        sealer.seal(b"", buffer).unwrap();
        sealer.next = sealer.next.after(u32::MAX - 2);
        assert_eq!(sealer.seal(b"", buffer).unwrap()[..8], [0x10, 0, 0, 5, 255, 255, 255, 254]);
        assert_eq!(sealer.seal(b"", buffer).unwrap()[..8], [0x10, 0, 0, 6, 0, 0, 0, 0]);
    }
}
