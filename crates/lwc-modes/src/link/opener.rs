//! The receiving half of a link.

use super::epoch_key::{self, Compact, Expanded, KeyForm};
use super::{End, LinkMode, OpenError, ReplayWindow, header::Header};
use crate::{tag, wiped::Wiped};
use aead::{AeadInOut, Key};
use core::fmt;
use lwc_simd::internal::{BATCH_FRAMES, ZeroizeOnDrop, wiping_stack};

/// Opens the packets that one end of a link receives, in the mode `A`. See the [module](super).
///
/// It accepts each packet at most once. Only a packet whose tag is right changes its window.
pub struct Opener<A: LinkMode, K: KeyForm = Expanded> {
    pub(super) link_key: Wiped<Key<A>>,
    this_end: End,
    pub(super) window: ReplayWindow,
    /// The key of the epoch `keyed_epoch`. It only saves deriving that key again.
    pub(super) epoch_key: K::Held<A>,
    pub(super) keyed_epoch: u32,
}

/// An [`Opener`] that keeps no round keys: 72 bytes, with a 128-bit key.
pub type CompactOpener<A> = Opener<A, Compact>;

impl<A: LinkMode + AeadInOut, K: KeyForm> Opener<A, K> {
    /// An opener at `this_end`, for what the other end sends.
    ///
    /// `window` is the one that was last saved for this key, or [`ReplayWindow::NEW_KEY`].
    #[inline]
    pub fn new(key: &Key<A>, this_end: End, window: ReplayWindow) -> Self {
        let newest = Header::first(this_end.other(), window.newest_epoch());
        wiping_stack::<BATCH_FRAMES, _>(|| Self {
            link_key: Wiped::new(key),
            this_end,
            window,
            epoch_key: epoch_key::derive_and_hold::<A, K>(key, newest),
            keyed_epoch: newest.epoch(),
        })
    }

    /// What to save, before acting on the messages that have been opened.
    #[inline]
    pub fn window(&self) -> ReplayWindow {
        self.window
    }

    /// Opens a packet in place, and returns the part of it that is now the message.
    ///
    /// # Errors
    ///
    /// See [`OpenError`]. The packet and the window are as they were then.
    #[inline]
    pub fn open<'p>(&mut self, packet: &'p mut [u8]) -> Result<&'p mut [u8], OpenError> {
        let (header, window) = self.screen(packet)?;
        let sealed = packet.get_mut(Header::BYTES..).unwrap_or_default();
        let (message, tag) = tag::split_off(sealed).map_err(|_| OpenError::TooShort)?;
        if header.epoch() != self.keyed_epoch {
            self.change_key(header);
        }
        let nonce = &header.nonce::<A>();
        let open = |mode: &A| mode.decrypt_inout_detached(nonce, &[], (&mut *message).into(), tag);
        K::with_mode(&self.epoch_key, open).map_err(|_| OpenError::WrongTag)?;
        self.window = window;
        Ok(message)
    }

    /// Makes the checks that need no key. It returns the header, and the window to keep if the tag
    /// proves right.
    #[inline(always)]
    pub(super) fn screen(&self, packet: &[u8]) -> Result<(Header, ReplayWindow), OpenError> {
        let header = Header::of_packet::<A>(packet)?;
        if header.sender() == self.this_end {
            return Err(OpenError::Reflected);
        }
        Ok((header, self.window.with(header)?))
    }

    #[cold]
    fn change_key(&mut self, header: Header) {
        wiping_stack::<BATCH_FRAMES, ()>(|| {
            self.epoch_key = epoch_key::derive_and_hold::<A, K>(&self.link_key, header);
        });
        self.keyed_epoch = header.epoch();
    }
}

impl<A: LinkMode, K: KeyForm> fmt::Debug for Opener<A, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Opener");
        fields.field("end", &self.this_end).field("window", &self.window).finish_non_exhaustive()
    }
}

impl<A: LinkMode + ZeroizeOnDrop, K: KeyForm> ZeroizeOnDrop for Opener<A, K> {}
